// Frames and queries on the caller's stream, and in a CUDA graph. Built only with CUDA.
#include <cuda_runtime_api.h>

#include <functional>

#include "gridlight/rasterizer.h"
#include "polygon/shapes.h"
#include "render/scenes.h"
#include "support/errors.h"

namespace gridlight::test {
namespace {

class Streams : public testing::Test {
protected:
    void SetUp() override {
        if (!Device::best().is_cuda()) GTEST_SKIP() << "no usable GPU";
        ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
        device = Device::cuda().with_stream(stream);
    }

    void TearDown() override {
        if (recorded != nullptr) cudaGraphExecDestroy(recorded);
        if (stream != nullptr) cudaStreamDestroy(stream);
    }

    void capture(const std::function<void()>& work) {
        cudaGraph_t graph = nullptr;
        ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
        work();
        ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
        ASSERT_EQ(cudaGraphInstantiate(&recorded, graph, 0), cudaSuccess);
        cudaGraphDestroy(graph);
    }

    void replay() { ASSERT_EQ(cudaGraphLaunch(recorded, stream), cudaSuccess); }

    Device device = Device::cpu();
    cudaStream_t stream = nullptr;
    cudaGraphExec_t recorded = nullptr;
};

TEST_F(Streams, FramesReplayFromAGraphWithTheCamerasOfTheirCapture) {
    Scene scene = scene_of(sphere(60, 30, 0.2));
    add(scene, cube(), {.roughness = 0.3F, .transmission = 1}, glm::scale(Mat4(1), Vec3(1.1F)));
    Renderer renderer(device, scene);
    const RenderOptions options{.size = {200, 150}, .passes = {Pass::color, Pass::normal}, .samples = 8};
    // More cameras than fit one kernel's arguments.
    std::vector<Camera> cameras(50), others(50);
    for (int index = 0; index < 50; ++index) cameras[index] = Camera::look_at({0.1 * index, 0, 1.3}, DVec3(0));
    const std::vector<Rgba8> expected = renderer.render(cameras, options).color().download();
    Frame frame = renderer.render(others, options);

    capture([&] { renderer.render_into(frame.view(), cameras, options); });
    renderer.render_into(frame.view(), others, options);
    EXPECT_FALSE(frame.color().download() == expected);
    replay();
    EXPECT_TRUE(frame.color().download() == expected);
}

TEST_F(Streams, RelationsReplayFromAGraphWithNewOffsets) {
    const PolygonSet square(device, Polygon{{rectangle({0, 0}, {1, 1})}});
    Buffer<DVec2> offsets(device, 2);
    Buffer<Relation> relations(device, 2);
    capture([&] { relate(square, square, {offsets}, relations); });
    offsets.upload(std::vector<DVec2>{{1, 0}, {2, 0}});
    replay();
    EXPECT_EQ(relations.download(), (std::vector{Relation::touch, Relation::apart}));
    offsets.upload(std::vector<DVec2>{{0, 0}, {0.5, 0}});
    replay();
    EXPECT_EQ(relations.download(), (std::vector{Relation::equal, Relation::overlap}));
}

TEST_F(Streams, AReplayFollowsMovedInstancesAndIsMagentaIfItsLayersDoNotFit) {
    constexpr int count = 40;
    Scene scene = dark_scene();
    for (int layer = 0; layer < count; ++layer) add(scene, wall(), unlit({0, 1, 0, 0.2}, AlphaMode::blend), Mat4(0));
    Renderer renderer(device, scene);
    const RenderOptions options{.size = {64, 64}, .tone_map = ToneMap::none};
    Frame frame = renderer.render(front_view, options);
    capture([&] { renderer.render_into(frame.view(), {&front_view, 1}, options); });
    const auto replay_with = [&](int shown) {
        std::vector<DMat4> transforms(count, DMat4(0));
        std::fill_n(transforms.begin(), shown, DMat4(1));
        renderer.set_transforms(transforms);
        replay();
        return frame.color().download();
    };
    EXPECT_TRUE(replay_with(count) == std::vector(64 * 64, Rgba8{255, 0, 255, 255}));
    EXPECT_TRUE(replay_with(1) == std::vector(64 * 64, Rgba8{0, 255, 0, 51}));
}

TEST_F(Streams, AListAndARasteriserOnDifferentOnesAreRefused) {
    const DrawList list(device, {1, 1}, {}, {{}});
    Buffer<Hit> hit(device, 1);
    EXPECT_THAT([&] { Rasterizer(Device::cuda()).draw(list, hit); }, fails_with("different streams"));
}

}  // namespace
}  // namespace gridlight::test
