// The passes other than colour, against the rasteriser's.
#include "support/random.h"
#include "trace/tracing.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(TracedPasses);

constexpr Size size{61, 47};

/// The rasteriser snaps corners to 1/256 of a pixel, so the two may differ at a centre that is that close to an edge.
void expect_rasterisers_passes(const Device& device, const Scene& scene, const Camera& camera,
                               const PathTracerOptions& options = {}) {
    const Frame drawn = render(device, scene, {.size = size, .samples = 1}, camera);
    const Frame found =
        PathTracer(device, scene, options)
            .render(camera, {.size = size,
                             .passes = {Pass::depth, Pass::distance, Pass::normal, Pass::position, Pass::albedo,
                                        Pass::uv, Pass::triangle, Pass::instance, Pass::material}});
    std::vector<bool> differs(size.area());
    const auto compare = [&](auto pass, double tolerance) {
        const auto ours = (found.*pass)().download(), theirs = (drawn.*pass)().download();
        for (std::size_t pixel = 0; pixel < ours.size(); ++pixel) {
            if constexpr (std::is_integral_v<typename decltype(ours)::value_type>) {
                if (ours[pixel] != theirs[pixel]) differs[pixel] = true;
            } else if (!differs[pixel]) {
                ASSERT_LE(glm::distance(ours[pixel], theirs[pixel]), tolerance * (1 + glm::length(theirs[pixel])))
                    << pixel;
            }
        }
    };
    compare(&Frame::instance, 0);
    compare(&Frame::triangle, 0);
    compare(&Frame::material, 0);
    EXPECT_LE(std::ranges::count(differs, true), size.area() / 200);
    EXPECT_GT(std::ranges::count_if(found.instance().download(), [](int id) { return id >= 0; }), size.area() / 10);
    compare(&Frame::depth, 1e-4);
    compare(&Frame::distance, 1e-4);
    compare(&Frame::position, 1e-4);
    compare(&Frame::uv, 1e-3);
    compare(&Frame::albedo, 0.01);
    compare(&Frame::normal, 0.01);
}

/// Copies of a single-sided ball, of which some are mirrored and one is flat.
Scene crowd() {
    Scene scene;
    add(scene, sphere(10, 5, 0.2), {.double_sided = false});
    scene.instances.clear();
    Random random(5);
    for (int index = 0; index < 12; ++index) {
        const DMat4 turned =
            glm::rotate(glm::translate(DMat4(1), random.in_cube(2)), random.uniform(0, 6), random.in_cube(1));
        scene.instances.push_back({.transform = glm::scale(turned, {index % 2 == 0 ? 0.7 : -0.7, 0.9, 0.5})});
    }
    scene.meshes.push_back({"", {wall(0)}});
    scene.instances.push_back({.mesh = 1, .transform = placed_at({0, 0, -1}, {1, 2, 0})});
    return scene;
}

TEST_P(TracedPasses, EveryKindOfSurfaceAgrees) {
    expect_rasterisers_passes(device, still_life(), Camera::look_at({0.67, 0.43, 0}, {0, 0, -3}));
    expect_rasterisers_passes(device, still_life(), Camera::look_at({1.3, 0.9, -8}, {0, 0, -3}, {0, 1, 0}, 25));
}

TEST_P(TracedPasses, ClipPlanesAgreeForBothProjections) {
    for (const Camera::Kind kind : {Camera::Kind::perspective, Camera::Kind::orthographic}) {
        Camera camera = Camera::look_at({0.3, 0.2, 0}, {0, 0, -3});
        camera.kind = kind;
        expect_rasterisers_passes(device, still_life(), camera);
        camera.near = kind == Camera::Kind::perspective ? 1.7 : -1;
        camera.far = 3.2;
        expect_rasterisers_passes(device, still_life(), camera);
    }
}

TEST_P(TracedPasses, InstancesAgreeWhetherTheyAreCopiedOrNot) {
    const Camera camera = Camera::from_intrinsics({50.3, 55.7, 28.2, 26.1, size}, glm::translate(DMat4(1), {0, 0, -6}),
                                                  Convention::opencv);
    expect_rasterisers_passes(device, crowd(), camera);
    expect_rasterisers_passes(device, crowd(), camera, {.most_copied_triangles = 0});
}

TEST_P(TracedPasses, InstancesAreLitAlikeWhetherTheyAreCopiedOrNot) {
    Scene scene = crowd();
    scene.materials[0].emissive = {0.3F, 0, 0};
    const auto light_with = [&](std::int64_t most_copied) {
        PathTracer tracer(device, scene, {.most_copied_triangles = most_copied});
        return mean_of(
            tracer.render(Camera::framing(scene), {.size = {16, 16}, .passes = {Pass::linear_color}, .samples = 32})
                .linear_color()
                .download());
    };
    EXPECT_TRUE(is_near(light_with(0), light_with(1 << 20), 1e-3));
}

TEST_P(TracedPasses, AFarSceneKeepsItsDigits) {
    Scene scene = crowd();
    const DMat4 move = glm::translate(DMat4(1), {6e6, -4e6, 5e6});
    for (Instance& instance : scene.instances) instance.transform = move * instance.transform;
    expect_rasterisers_passes(device, scene, Camera::framing(scene));
}

TEST_P(TracedPasses, LinesAndPointsAreMissedWithAWarning) {
    Primitive outline = wall();
    outline.triangles.clear();
    outline.lines = {{0, 3}, {1, 2}};
    outline.points = {0};
    std::string warning;
    PathTracer tracer(device, scene_of(outline), {.on_warning = [&](const std::string& text) { warning = text; }});
    EXPECT_THAT(warning, testing::HasSubstr("leaves out 3"));
    EXPECT_THAT(tracer.render(front_view, {.size = {3, 3}, .passes = {Pass::instance}}).instance().download(),
                testing::Each(-1));
}

}  // namespace
}  // namespace gridlight::test
