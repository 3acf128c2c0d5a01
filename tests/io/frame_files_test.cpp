// The files of frames and of runs of many views. OpenEXR reads back what is written.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <random>
#include <set>

#include "gridlight/camera_files.h"
#include "gridlight/render_to_files.h"
#include "gridlight/save_frame.h"
#include "io/bytes.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/meshes.h"

namespace gridlight::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<Pass> all_floats_and_ids{Pass::linear_color, Pass::depth,   Pass::distance, Pass::normal,
                                           Pass::position,     Pass::albedo,  Pass::uv,       Pass::triangle,
                                           Pass::instance,     Pass::material};

std::set<std::string> names_in(const ScratchFolder& folder) {
    std::set<std::string> names;
    for (const fs::path& entry : fs::directory_iterator(folder.path())) names.insert(entry.filename());
    return names;
}

/// Noise in the upper rows, where ids are past 2^24, and in the others one value, which compresses.
Frame patterned_frame(Size size) {
    Frame frame(Device::cpu(), size, 1, all_floats_and_ids);
    std::mt19937 random(1);
    frame.view().for_each_pass([&]<class T>(Pass, std::string_view, std::span<T> pixels) {
        const std::span values(reinterpret_cast<std::uint32_t*>(pixels.data()), pixels.size_bytes() / 4);
        std::ranges::fill(values, std::is_integral_v<T> ? 0xFFFFFFFF : std::bit_cast<std::uint32_t>(0.5F));
        for (std::uint32_t& value : values.first(values.size() / 2)) value = random() >> 2;
    });
    return frame;
}

template <class Value>
std::vector<Value> read_channel(Imf::InputFile& file, const char* name) {
    const Imath::Box2i window = file.header().dataWindow();
    const Imf::PixelType type = std::is_integral_v<Value> ? Imf::UINT : Imf::FLOAT;
    EXPECT_EQ(file.header().channels()[name].type, type) << name;
    std::vector<Value> values((window.max.x + 1) * (window.max.y + 1));
    Imf::FrameBuffer target;
    target.insert(name, Imf::Slice::Make(type, values.data(), window));
    file.setFrameBuffer(target);
    file.readPixels(0, window.max.y);
    return values;
}

TEST(FrameFiles, ExrHoldsEveryPassExactlyAndColourPremultiplied) {
    const ScratchFolder folder;
    for (const Size size : {Size{1, 1}, Size{37, 50}}) {
        Frame frame = patterned_frame(size);
        const FrameView pixels = frame.view();
        save_frame(folder.path() / "a.exr", frame, {}, all_floats_and_ids);
        EXPECT_THAT(names_in(folder), ElementsAre("a.exr", "a.names.json"));

        Imf::InputFile file((folder.path() / "a.exr").c_str());
        const auto expect_channel = [&](const char* name, const auto& value_at) {
            const auto values = read_channel<decltype(value_at(0))>(file, name);
            ASSERT_EQ(std::ssize(values), size.area());
            for (int index = 0; index < size.area(); ++index) ASSERT_EQ(values[index], value_at(index)) << name;
        };
        expect_channel("G", [&](int at) { return pixels.linear_color[at].y * pixels.linear_color[at].w; });
        expect_channel("A", [&](int at) { return pixels.linear_color[at].w; });
        expect_channel("Z", [&](int at) { return pixels.depth[at]; });
        expect_channel("distance.Z", [&](int at) { return pixels.distance[at]; });
        expect_channel("normal.X", [&](int at) { return pixels.normal[at].x; });
        expect_channel("position.Z", [&](int at) { return pixels.position[at].z; });
        expect_channel("albedo.B", [&](int at) { return pixels.albedo[at].z; });
        expect_channel("uv.V", [&](int at) { return pixels.uv[at].y; });
        expect_channel("triangle.id", [&](int at) { return pixels.triangle[at]; });
        expect_channel("material.id", [&](int at) { return pixels.material[at]; });
    }
}

TEST(FrameFiles, ArraysHaveTheShapeOfTheirPass) {
    const ScratchFolder folder;
    Frame frame = patterned_frame({3, 5});
    save_frame(folder.path() / "a.npy", frame, {}, {Pass::uv, Pass::normal, Pass::material, Pass::uv, Pass::color});
    EXPECT_THAT(names_in(folder), ElementsAre("a.material.npy", "a.names.json", "a.normal.npy", "a.npy", "a.uv.npy"));
    const auto expect_array = [&](const char* name, const char* type, const char* shape, std::string_view values) {
        const std::string bytes = read_bytes(folder.path() / name);
        EXPECT_THAT(bytes, testing::AllOf(HasSubstr(type), HasSubstr(shape)));
        EXPECT_TRUE(bytes.ends_with(values)) << name;
    };
    expect_array("a.npy", "<f4", "(5,3,4,)", io::bytes_of(frame.view().linear_color));
    expect_array("a.normal.npy", "<f4", "(5,3,3,)", io::bytes_of(frame.view().normal));
    expect_array("a.uv.npy", "<f4", "(5,3,2,)", io::bytes_of(frame.view().uv));
    expect_array("a.material.npy", "<i4", "(5,3,)", io::bytes_of(frame.view().material));
}

struct ManyViews : DeviceTest {
    /// Of three sizes, with one of each kind of camera.
    ManyViews() : cameras(orbit(scene, 7)) {
        for (Camera& camera : cameras) camera.intrinsics = camera.intrinsics_at({24, 16}, Convention::opengl);
        cameras[1].intrinsics = {30.1, 25.7, 11.3, 22.9, {20, 40}};
        cameras[2].kind = Camera::Kind::orthographic;
        cameras[2].intrinsics = {5, 5, 16, 16, {32, 32}};
        cameras[3].near = glm::length(DVec3(cameras[3].pose[3])) - 1;
    }

    static OutputOptions into(const ScratchFolder& folder) {
        return {.path = folder.path() / "v.png", .further_passes = {Pass::depth, Pass::triangle}, .numbered = true};
    }

    Scene scene = scene_of(cube());
    std::vector<Camera> cameras;
    ScratchFolder first, second;
};
INSTANTIATE_TEST_SUITE_P(, ManyViews, testing::Values("cpu", "cuda"), device_name);

TEST_P(ManyViews, ReadBackToTheSameFilesWhateverTheBatches) {
    render_to_files(device, scene, cameras, into(first));
    Renderer renderer(device, scene);
    for (std::size_t view = 0; view < cameras.size(); ++view) {
        const Frame alone =
            renderer.render(cameras[view], {.size = cameras[view].natural_size(), .passes = {Pass::depth}});
        const std::string bytes = read_bytes(first.path() / ("v_000" + std::to_string(view) + ".depth.npy"));
        EXPECT_TRUE(bytes.ends_with(io::bytes_of(alone.depth().download()))) << view;
    }

    OutputOptions one_by_one = into(second);
    one_by_one.batch_bytes = 1;
    std::vector<std::size_t> progress;
    one_by_one.on_progress = [&](std::size_t written, std::size_t) { progress.push_back(written); };
    render_to_files(device, scene, load_cameras(first.path() / "v.transforms.json"), one_by_one);
    EXPECT_THAT(progress, ElementsAre(1, 2, 3, 4, 5, 6, 7));
    EXPECT_EQ(names_in(first).size(), 7 * 3 + 2);
    for (const std::string& name : names_in(first)) {
        if (name == "v.transforms.json") continue;
        EXPECT_TRUE(read_bytes(first.path() / name) == read_bytes(second.path() / name)) << name;
    }
}

TEST_P(ManyViews, ATraceThatIsStoppedWhileItWritesLeavesTheNextViewAlone) {
    const fs::path next = first.write("v_0001.png", "old");
    const auto is_unwritten = [&](const TraceProgress&) { return !fs::exists(first.path() / "v_0000.png"); };
    EXPECT_EQ(trace_to_files(device, scene, cameras, into(first), {.samples = 2, .on_progress = is_unwritten}), 1);
    EXPECT_EQ(read_bytes(next), "old");
}

TEST_P(ManyViews, ThatAreBoundToFailWriteNothing) {
    OutputOptions output = into(first);
    const auto rendering = [&] { render_to_files(device, scene, cameras, output); };
    output.size = {48, 32};
    EXPECT_THAT(rendering, fails_with("view 1: the camera's intrinsics are for an image of 20x40"));
    output.size.reset();
    output.inputs = {first.write("v.transforms.json", "mine")};
    EXPECT_THAT(rendering, fails_with("v.transforms.json: is an input"));
    output.inputs.clear();
    fs::create_directory(first.path() / "v_0006.depth.npy");
    EXPECT_THAT(rendering, fails_with("v_0006.depth.npy: cannot be written"));
    cameras[6].distortion.radial[0] = 0.1;
    EXPECT_THAT(rendering, fails_with("view 6: the camera has lens distortion"));
    EXPECT_THAT(names_in(first), ElementsAre("v.transforms.json", "v_0006.depth.npy"));
    EXPECT_EQ(read_bytes(first.path() / "v.transforms.json"), "mine");
}

TEST_P(ManyViews, ThatStopHalfWayLeaveNoOldListOfCameras) {
    first.write("v.transforms.json", "old");
    OutputOptions output = into(first);
    output.on_progress = [](std::size_t, std::size_t) { throw Error("stopped"); };
    EXPECT_THAT([&] { render_to_files(device, scene, cameras, output); }, fails_with("stopped"));
    EXPECT_THAT(names_in(first), ElementsAre("v.names.json", "v_0002.depth.npy", "v_0002.png", "v_0002.triangle.npy"));
}

}  // namespace
}  // namespace gridlight::test
