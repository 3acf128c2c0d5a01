// Frames on the caller's stream, and in a CUDA graph. Built only with CUDA.
#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include "gridlight/rasterizer.h"
#include "gridlight/renderer.h"
#include "support/errors.h"
#include "support/meshes.h"

namespace gridlight::test {
namespace {

TEST(Streams, FramesReplayFromAGraphWithTheCamerasOfTheirCapture) {
    if (!Device::best().is_cuda()) GTEST_SKIP() << "no usable GPU";
    cudaStream_t stream = nullptr;
    ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
    {
        const Device device = Device::cuda().with_stream(stream);
        Renderer renderer(device, scene_of(sphere(60, 30, 0.2)));
        const RenderOptions options{.size = {200, 150}};
        // More cameras than fit one kernel's arguments.
        std::vector<Camera> cameras(50), others(50);
        for (int index = 0; index < 50; ++index) cameras[index] = Camera::look_at({0.1 * index, 0, 1.3}, DVec3(0));
        const std::vector<Rgba8> expected = renderer.render(cameras, options).color().download();
        Frame frame = renderer.render(others, options);

        cudaGraph_t graph = nullptr;
        cudaGraphExec_t replay = nullptr;
        ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
        renderer.render_into(frame.view(), cameras, options);
        ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
        ASSERT_EQ(cudaGraphInstantiate(&replay, graph, 0), cudaSuccess);

        renderer.render_into(frame.view(), others, options);
        EXPECT_FALSE(frame.color().download() == expected);
        ASSERT_EQ(cudaGraphLaunch(replay, stream), cudaSuccess);
        EXPECT_TRUE(frame.color().download() == expected);
        const DrawList list(device, {1, 1}, {}, {{}});
        Buffer<Hit> hit(device, 1);
        EXPECT_THAT([&] { Rasterizer(Device::cuda()).draw(list, hit); }, fails_with("different streams"));
        cudaGraphExecDestroy(replay);
        cudaGraphDestroy(graph);
    }
    cudaStreamDestroy(stream);
}

}  // namespace
}  // namespace gridlight::test
