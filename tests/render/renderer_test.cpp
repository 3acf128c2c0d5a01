// The passes of a rendered scene.
#include "gridlight/renderer.h"

#include <glm/ext/matrix_transform.hpp>

#include "gridlight/load_scene.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/meshes.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Rendering);

const std::vector<Pass> all_passes{Pass::color, Pass::linear_color, Pass::depth, Pass::triangle, Pass::instance};
/// It sees x and y from -1 to 1.
const Camera front_view{.kind = Camera::Kind::orthographic};

/// Fills the front view, at depth 1, with UV (0, 0) at its top left.
Primitive wall() {
    Primitive mesh{.uv_sets = {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}};
    add_sheet(mesh, 1, 1, [](int column, int row) { return Vec3(2 * column - 1, 1 - 2 * row, -1); });
    return mesh;
}

Scene wall_of(const Material& material, std::vector<Texture> textures = {}) {
    Scene scene = scene_of(wall());
    scene.meshes[0].primitives[0].material = 0;
    scene.materials = {material};
    scene.textures = std::move(textures);
    return scene;
}

Frame render(const Device& device, const Scene& scene, Size size, const Camera& camera = front_view) {
    return Renderer(device, scene).render(camera, {size, all_passes});
}

/// The front view's colours, over that of a white wall.
std::vector<Vec4> base_colors(const Device& device, const Scene& scene, Size size) {
    const Vec4 white = render(device, wall_of({}), {1, 1}).linear_color().download()[0];
    std::vector<Vec4> colors = render(device, scene, size).linear_color().download();
    for (Vec4& color : colors) color /= white;
    return colors;
}

TEST_P(Rendering, AnOrthographicCameraFacingAPlaneAtDistanceOneGivesDepthOne) {
    EXPECT_EQ(render(device, scene_of(wall()), {33, 33}).depth().download(), std::vector(33 * 33, 1.0F));
}

TEST_P(Rendering, DepthIsAlongTheViewAxisEvenFarFromTheOrigin) {
    Scene scene = scene_of(wall());
    scene.instances[0].transform = glm::translate(Mat4(1), {4e6, 0, -5e6});
    const Camera camera = Camera::look_at({4e6, 0, -5e6 + 0.123}, {4e6, 0, -6e6}, {0, 1, 0}, 60);
    for (const float depth : render(device, scene, {9, 9}, camera).depth().download()) EXPECT_FLOAT_EQ(depth, 1.123F);
}

TEST_P(Rendering, TheBackgroundIsTransparentWithNoDepthAndNoIds) {
    const Frame frame = render(device, {}, {3, 2});
    EXPECT_EQ(frame.color().download(), std::vector(6, Rgba8{}));
    EXPECT_EQ(frame.depth().download(), std::vector(6, 0.0F));
    EXPECT_EQ(frame.triangle().download(), std::vector(6, -1));
    EXPECT_EQ(frame.instance().download(), std::vector(6, -1));
}

TEST_P(Rendering, TrianglesCountThroughTheirMeshsPrimitives) {
    Primitive hidden = wall();
    for (Vec3& position : hidden.positions) position.z = -2;
    const Scene scene{.meshes = {{}, {"", {hidden, {}, wall()}}}, .instances = {{"", 0}, {"", 1}}};
    const Frame frame = render(device, scene, {2, 2});
    EXPECT_EQ(frame.triangle().download(), (std::vector{2, 3, 3, 3}));
    EXPECT_EQ(frame.instance().download(), std::vector(4, 1));
}

TEST_P(Rendering, OfTwoIntersectingBoxesEachPixelHasTheNearerOnesIdAndDepth) {
    Scene both = scene_of(cube());
    both.instances.push_back({.transform = glm::rotate(glm::translate(Mat4(1), {0.5, 0.3, 0}), 0.7F, {1, 2, 3})});
    Scene first = both, second = both;
    first.instances.pop_back();
    second.instances.erase(second.instances.begin());
    const Camera camera = Camera::framing(both);
    const Frame frame = render(device, both, {96, 96}, camera);
    const std::vector<float> depths = frame.depth().download();
    const std::vector<float> alone[] = {render(device, first, {96, 96}, camera).depth().download(),
                                        render(device, second, {96, 96}, camera).depth().download()};
    const std::vector<std::int32_t> ids = frame.instance().download();
    for (std::size_t pixel = 0; pixel < ids.size(); ++pixel) {
        if (ids[pixel] < 0) {
            ASSERT_EQ(alone[0][pixel] + alone[1][pixel], 0);
            continue;
        }
        const float other = alone[1 - ids[pixel]][pixel];
        ASSERT_EQ(depths[pixel], alone[ids[pixel]][pixel]);
        ASSERT_TRUE(other == 0 || depths[pixel] < other + 1e-3);
    }
}

TEST_P(Rendering, FactorTextureAndVertexColoursMultiply) {
    const Texture texture{"", {2, 2}, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {188, 188, 188, 255}}};
    Scene scene = wall_of({.base_color = {0.5, 1, 1, 1}, .base_color_texture = {0}}, {texture});
    scene.meshes[0].primitives[0].colors.assign(4, {1, 0.25, 1, 1});
    const std::vector<Vec4> colors = base_colors(device, scene, {2, 2});
    const Vec4 expected[] = {{0.5, 0, 0, 1}, {0, 0.25, 0, 1}, {0, 0, 1, 1}, {0.2514, 0.1257, 0.5029, 1}};
    for (int pixel = 0; pixel < 4; ++pixel) EXPECT_LT(glm::distance(colors[pixel], expected[pixel]), 1e-3) << pixel;
}

TEST_P(Rendering, AFineCheckerboardFadesToItsMeanLight) {
    Texture board{"", {64, 64}};
    for (int texel = 0; texel < 64 * 64; ++texel) {
        const std::uint8_t code = (texel + texel / 64) % 2 == 0 ? 0 : 255;
        board.texels.push_back({code, code, code, 255});
    }
    // The transform shrinks it: without that, each pixel would have a texel of its own.
    const Scene scene = wall_of({.base_color_texture = {.texture = 0, .transform = glm::mat3x2(5)}}, {board});
    for (const Vec4 color : base_colors(device, scene, {64, 64})) ASSERT_NEAR(color.x, 0.5, 0.005);
}

TEST_P(Rendering, BacksAreLitLikeFrontsOrHiddenAndMirroringKeepsTheFront) {
    const auto seen = [&](bool double_sided, Vec3 scale, bool reverse) {
        Scene scene = wall_of({.double_sided = double_sided});
        Primitive& mesh = scene.meshes[0].primitives[0];
        mesh.normals.assign(4, {0, 0, reverse ? -3 : 3});
        if (reverse) std::ranges::for_each(mesh.triangles, [](Triangle& corners) { std::swap(corners.x, corners.y); });
        scene.instances[0].transform = glm::scale(Mat4(1), scale);
        return render(device, scene, {1, 1}).color().download()[0];
    };
    const Rgba8 front = seen(false, Vec3(1), false);
    EXPECT_GT(front.r, 128);
    EXPECT_EQ(seen(true, Vec3(1), true), front);
    EXPECT_EQ(seen(false, Vec3(1), true), Rgba8{});
    EXPECT_EQ(seen(false, {-1, 1, 1}, false), front);
    EXPECT_EQ(seen(false, {-1, 1, 1}, true), Rgba8{});
}

TEST_P(Rendering, NormalsOfAStretchedInstanceAgreeWithItsStretchedFaces) {
    Scene smooth = scene_of(sphere(200, 100)), faceted = smooth;
    smooth.meshes[0].primitives[0].normals = smooth.meshes[0].primitives[0].positions;
    smooth.instances[0].transform = glm::scale(glm::rotate(Mat4(1), 1.0F, {1, 1, 0}), {-2, 1, 0.7});
    for (Vec3& position : faceted.meshes[0].primitives[0].positions)
        position = smooth.instances[0].transform * Vec4(position, 1);
    const Camera camera = Camera::framing(faceted);
    const std::vector<Vec4> one = render(device, smooth, {48, 48}, camera).linear_color().download();
    const std::vector<Vec4> other = render(device, faceted, {48, 48}, camera).linear_color().download();
    for (std::size_t pixel = 0; pixel < one.size(); ++pixel) ASSERT_NEAR(one[pixel].x, other[pixel].x, 0.03);
}

TEST_P(Rendering, BatchesEarlierCallsAndPinnedShapesChangeNothing) {
    const Scene scene = scene_of(sphere(40, 20, 0.2));
    const std::vector<Camera> cameras{Camera::look_at({0, 0, 4}, DVec3(0)), Camera::look_at({3, 1, 0}, DVec3(0))};
    Renderer renderer(device, scene);
    std::vector<Rgba8> singly;
    for (const Camera& camera : cameras) {
        const std::vector<Rgba8> pixels =
            renderer.render(camera, {.size = {50, 40}, .block = Shape{7, 3}}).color().download();
        singly.insert(singly.end(), pixels.begin(), pixels.end());
    }
    EXPECT_TRUE(renderer.render(cameras, {.size = {50, 40}}).color().download() == singly);
}

TEST_P(Rendering, ImpossibleFramesAreRefusedAndTheRendererStaysUsable) {
    Renderer renderer(device, scene_of(wall()));
    const std::vector<Camera> many(1000, front_view);
    EXPECT_THAT([&] { renderer.render(many, {.size = {32768, 32768}}); }, fails_with("out of memory: a batch of 1000"));
    EXPECT_THAT([&] { renderer.render(front_view, {.size = {-4, 4}}); }, fails_with("-4x4"));
    EXPECT_THAT([&] { renderer.render(front_view, {.size = {4, 4}}).depth(); }, fails_with("no depth pass"));
    EXPECT_EQ(renderer.render(front_view, {.size = {1, 1}}).color().download()[0].a, 255);
}

TEST_P(Rendering, RealScenesMatchOneCpuThread) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    for (const std::string name : {"models/ToyCar/ToyCar.glb", "interior/hotel_room.glb", "meshes/skull.ply"}) {
        const Scene scene = load_scene(data_folder() / "scenes" / name);
        const Camera camera = name.starts_with("interior")
                                  ? Camera::look_at({8000, 1400, -10000}, {11000, 700, -7000}, {0, 1, 0}, 70)
                                  : Camera::framing(scene);
        const Frame frame = render(device, scene, {480, 360}, camera);
        const Frame plain =
            Renderer(Device::cpu(1), scene, {.prepare_meshes = false}).render(camera, {{480, 360}, all_passes});
        EXPECT_TRUE(frame.triangle().download() == plain.triangle().download()) << name;
        EXPECT_TRUE(frame.depth().download() == plain.depth().download()) << name;
        const std::vector<Vec4> colors = frame.linear_color().download(), expected = plain.linear_color().download();
        EXPECT_GT(std::ranges::count(colors, 1.0F, [](Vec4 color) { return color.w; }), std::ssize(colors) / 10)
            << name;
        for (std::size_t pixel = 0; pixel < colors.size(); ++pixel)
            ASSERT_LT(glm::distance(colors[pixel], expected[pixel]), 1e-4);
    }
}

}  // namespace
}  // namespace gridlight::test
