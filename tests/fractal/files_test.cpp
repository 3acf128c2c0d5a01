// Writing pictures, counts and zooms, read back by other libraries.
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfIntAttribute.h>
#include <gmock/gmock.h>

#include <set>

#include "fractal/exact.h"
#include "gridlight/fractal_files.h"
#include "io/bytes.h"
#include "io/decode_image.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/files.h"

namespace gridlight::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

struct FractalFiles : DeviceTest {
    fs::path path(const std::string& name) const { return folder.path() / name; }

    std::set<std::string> names() const {
        std::set<std::string> found;
        for (const fs::path& entry : fs::directory_iterator(folder.path())) found.insert(entry.filename());
        return found;
    }

    std::vector<Rgba8> pixels_in(const std::string& name) const {
        return io::decode_image(read_bytes(path(name))).texels;
    }

    ScratchFolder folder;
    FractalView view{{"-0.75", "0.1"}, "20", 12.5};
    FractalOptions options{.size = {37, 53}, .iterations = 300};
};
INSTANTIATE_TEST_SUITE_P(, FractalFiles, testing::Values("cpu", "cuda"), device_name);

TEST_P(FractalFiles, APngInStripsIsThePictureAndALocationThatDrawsItAgain) {
    options = {.size = options.size, .samples = 9, .palette = Palette::ember};
    Fractal fractal(device, view, options);
    save_fractal(fractal, {.path = path("a.PNG"), .strip_pixels = 200});
    EXPECT_TRUE(pixels_in("a.PNG") == fractal.picture().download());

    const FractalLocation location = load_location(path("a.PNG"));
    EXPECT_EQ(location.view, view);
    EXPECT_EQ(location.options.iterations, std::nullopt);
    EXPECT_THAT(read_bytes(path("a.PNG")), testing::HasSubstr("Iterations: " + std::to_string(fractal.iterations())));
    EXPECT_TRUE(pixels_in("a.PNG") == Fractal(device, location.view, location.options).picture().download());
}

TEST_P(FractalFiles, AnNpyInStripsIsTheCounts) {
    Fractal fractal(device, view, options);
    save_fractal(fractal, {.path = path("a.npy"), .strip_pixels = 1});
    const std::string bytes = read_bytes(path("a.npy"));
    EXPECT_THAT(bytes.substr(0, 128),
                testing::HasSubstr("{'descr': '<u4', 'fortran_order': False, 'shape': (53,37,), }"));
    EXPECT_TRUE(bytes.substr(128) == io::bytes_of(fractal.counts().download()));
}

TEST_P(FractalFiles, AnExrInStripsHasTheSmoothCountAndTheDistance) {
    Fractal fractal(device, view, options);
    save_fractal(fractal, {.path = path("a.exr"), .strip_pixels = 1300});
    Buffer<Escape> measured(device, options.size.area());
    fractal.measure(measured);

    struct Pixel {
        std::uint32_t n, count;
        float nf, dex, dey;
    };
    std::vector<Pixel> pixels(options.size.area());
    Imf::FrameBuffer slices;
    const auto add = [&](const char* name, Imf::PixelType type, void* first) {
        slices.insert(name,
                      Imf::Slice(type, static_cast<char*>(first), sizeof(Pixel), sizeof(Pixel) * options.size.width));
    };
    add("N", Imf::UINT, &pixels[0].n);
    add("count", Imf::UINT, &pixels[0].count);
    add("NF", Imf::FLOAT, &pixels[0].nf);
    add("DEX", Imf::FLOAT, &pixels[0].dex);
    add("DEY", Imf::FLOAT, &pixels[0].dey);
    Imf::InputFile file(path("a.exr").c_str());
    file.setFrameBuffer(slices);
    file.readPixels(0, options.size.height - 1);
    const int bias = file.header().typedAttribute<Imf::IntAttribute>("IterationsBias").value();
    EXPECT_EQ(file.header().typedAttribute<Imf::IntAttribute>("Iterations").value(), 300);

    for (const Pixel* pixel = pixels.data(); const Escape& escape : measured.download()) {
        ASSERT_EQ(pixel->count, escape.count);
        ASSERT_EQ(pixel->n == 0xFFFFFFFF, escape.count == 300);
        ASSERT_TRUE(pixel->nf >= 0 && pixel->nf < 1);
        ASSERT_TRUE(escape.count == 300 ||
                    std::abs(pixel->n + double{pixel->nf} - bias - escape.count - escape.rest) < 1e-6);
        ASSERT_EQ(Vec2(pixel->dex, pixel->dey), Vec2(escape.distance_x, escape.distance_y));
        ++pixel;
    }
}

TEST_P(FractalFiles, AnInterruptedFileLeavesTheOldOneAndNothingElse) {
    folder.write("a.png", "old");
    options.on_progress = [](const FractalProgress& progress) {
        return progress.stage != FractalProgress::Stage::drawing || progress.share < 0.5;
    };
    Fractal fractal(device, view, options);
    EXPECT_THROW(save_fractal(fractal, {.path = path("a.png"), .strip_pixels = 100}), Interrupted);
    EXPECT_THAT(names(), ElementsAre("a.png"));
    EXPECT_EQ(read_bytes(path("a.png")), "old");
}

TEST_P(FractalFiles, AZoomStaysOnItsCentreAndFindsOneOrbit) {
    view = {{"0", "1"}, "1e3000"};
    int orbit_starts = 0;
    double last_share = 1;
    options = {.size = {9, 5}, .iterations = 12'000, .on_progress = [&](const FractalProgress& progress) {
                   if (progress.stage != FractalProgress::Stage::reference_orbit) return true;
                   orbit_starts += progress.share < std::exchange(last_share, progress.share) ? 1 : 0;
                   return true;
               }};
    Fractal fractal(device, view, options);
    EXPECT_EQ(save_zoom(fractal, {path("z.npy")}, {.frames = 4}), 4);
    EXPECT_EQ(orbit_starts, 1);
    EXPECT_EQ(fractal.view(), view);
    for (int frame = 0; frame < 4; ++frame) {
        view.zoom = "1e" + std::to_string(1000 * frame);
        const std::vector<std::uint32_t> counts = counts_of(device, view, {.size = {9, 5}, .iterations = 12'000});
        EXPECT_EQ(counts[22], 12'000);
        EXPECT_TRUE(read_bytes(path("z_000" + std::to_string(frame) + ".npy")).ends_with(io::bytes_of(counts)))
            << frame;
    }
}

TEST_P(FractalFiles, AZoomThatIsResumedHasTheSameFramesAndDoesNoneTwice) {
    Random random(10);
    view = wander(random, 20);
    options = {.size = {24, 14}};
    const auto save = [&](const std::string& name, const std::function<void(int)>& on_frame) {
        Fractal fractal(device, view, options);
        return save_zoom(fractal, {path(name)}, {.frames = 5, .on_frame = on_frame});
    };
    save("a.png", {});
    const auto stop_at_the_fourth = [](int frame) {
        if (frame == 3) throw Interrupted();
    };
    EXPECT_THROW(save("b.png", stop_at_the_fourth), Interrupted);
    std::vector<int> frames;
    EXPECT_EQ(save("b.png", [&](int frame) { frames.push_back(frame); }), 2);
    EXPECT_THAT(frames, ElementsAre(3, 4));
    for (const std::string end : {"_0000.png", "_0003.png", "_0004.png"}) {
        EXPECT_TRUE(read_bytes(path("a" + end)) == read_bytes(path("b" + end))) << end;
    }
    EXPECT_EQ(load_location(path("b.png.kfr")).view, view);
}

TEST_P(FractalFiles, AZoomIsNeverMixedWithOtherFrames) {
    const auto saving = [&](const std::string& name, int frames) {
        return [=, this] {
            Fractal fractal(device, view, options);
            save_zoom(fractal, {path(name)}, {.frames = frames});
        };
    };
    saving("a.png", 3)();
    EXPECT_THAT(saving("a.png", 4), fails_with("a_0000.png is there"));
    options.palette = Palette::ink;
    EXPECT_THAT(saving("a.png", 3), fails_with("a.png.kfr does not show"));
    folder.write("b_0007.png", "mine");
    EXPECT_THAT(saving("b.png", 3), fails_with("b_0007.png is there"));
    folder.write("c.png.kfr", "Re: 0");
    EXPECT_THAT(saving("c.png", 3), fails_with("would be replaced"));
    EXPECT_THAT(names(), ElementsAre("a.png.kfr", "a_0000.png", "a_0001.png", "a_0002.png", "b_0007.png", "c.png.kfr"));
}

}  // namespace
}  // namespace gridlight::test
