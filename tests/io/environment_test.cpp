// Environment maps: Radiance pictures put together byte by byte, and images that OpenEXR writes.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfThreading.h>

#include <cmath>

#include "gridlight/load_environment.h"
#include "support/errors.h"
#include "support/files.h"

namespace gridlight::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

struct Maps : testing::Test {
    Environment radiance(const std::string& size, const std::string& pixels, const std::string& lines = "") const {
        return load_environment(folder.write("a.HDR", "#?RADIANCE\n" + lines + "\n" + size + "\n" + pixels));
    }

    /// Writes one float channel.
    void write_exr(Imf::Header header, const char* channel, const std::vector<float>& values) const {
        header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
        Imf::FrameBuffer source;
        source.insert(channel, Imf::Slice::Make(Imf::FLOAT, values.data(), header.dataWindow()));
        Imf::OutputFile file(exr.c_str(), header);
        file.setFrameBuffer(source);
        file.writePixels(header.dataWindow().size().y + 1);
    }

    ScratchFolder folder;
    std::filesystem::path exr = folder.path() / "a.exr";
};

std::vector<float> reds(const Environment& environment) {
    std::vector<float> values;
    values.reserve(environment.map.size());
    for (const Vec3 texel : environment.map) values.push_back(texel.x);
    return values;
}

/// With the exponent 136, a mantissa is its value.
std::string red_pixels(std::initializer_list<char> values) {
    std::string bytes;
    for (const char value : values) bytes += {value, 0, 0, '\x88'};
    return bytes;
}

TEST_F(Maps, RadianceIsTurnedUprightFromAnyOrientation) {
    const auto upright = ElementsAre(1, 2, 3, 4, 5, 6);
    EXPECT_THAT(reds(radiance("-Y 2 +X 3", red_pixels({1, 2, 3, 4, 5, 6}))), upright);
    EXPECT_THAT(reds(radiance("+Y 2 -X 3", red_pixels({6, 5, 4, 3, 2, 1}))), upright);
    EXPECT_THAT(reds(radiance("+X 3 +Y 2", red_pixels({4, 1, 5, 2, 6, 3}))), upright);
    EXPECT_EQ(radiance("-X 3 -Y 2", red_pixels({3, 6, 2, 5, 1, 4})).size, (Size{3, 2}));
}

TEST_F(Maps, RadianceIsDividedByItsExposures) {
    const std::string lines = "EXPOSURE=2\nFORMAT=32-bit_rle_rgbe\nEXPOSURE= 4e0\nCOLORCORR=1 1 0.5\n";
    EXPECT_THAT(radiance("-Y 1 +X 1", "\x80\x40\x20\x84", lines).map, ElementsAre(Vec3(1, 0.5, 0.5)));
}

TEST_F(Maps, RadianceHasBothKindsOfRunsAndNoticesEveryCut) {
    const std::string runs = "\2\2\0\x08\x03\1\2\3\x85\7\x88\0\x88\0\x88\x88"s;
    const std::string pixels = runs + red_pixels({9}) + "\1\1\1\6" + red_pixels({4});
    EXPECT_THAT(reds(radiance("-Y 2 +X 8", pixels)), ElementsAre(1, 2, 3, 7, 7, 7, 7, 7, 9, 9, 9, 9, 9, 9, 9, 4));
    for (std::size_t length = 0; length < pixels.size(); ++length) {
        EXPECT_THAT([&] { radiance("-Y 2 +X 8", pixels.substr(0, length)); }, fails_with("cut off"));
    }
}

TEST_F(Maps, BadRadianceIsNamed) {
    EXPECT_THAT([&] { radiance("-Y 1 +X 8", "\2\2\0\x08\x89\1"s); }, fails_with("a.HDR: scanline 0: a run of 9"));
    EXPECT_THAT([&] { radiance("-Y 1 +X 2", "\1\1\1\1"); }, fails_with("a run of 1 at pixel 0"));
    EXPECT_THAT([&] { radiance("-Y 20000 +X 40000", ""); }, fails_with("40000x20000 is past the limit"));
    EXPECT_THAT([&] { radiance("-Y 1 +Y 1", ""); }, fails_with("one axis twice"));
    EXPECT_THAT([&] { radiance("-Y 1 +X 1", "", "FORMAT=32-bit_rle_xyze\n"); }, fails_with("xyze"));
    EXPECT_THAT([&] { radiance("-Y 1 +X 1", "", "EXPOSURE=-1\n"); }, fails_with("\"EXPOSURE=-1\""));
}

TEST_F(Maps, ExrOfHalvesIsReadInBandsWithoutOpenExrsThreads) {
    constexpr int width = 2, height = 600;
    std::vector<Imf::Rgba> pixels;
    std::vector<Vec3> expected;
    for (int index = 0; index < width * height; ++index) {
        const Vec3 color = expected.emplace_back(index, 0.5, 2);
        pixels.emplace_back(color.x, color.y, color.z);
    }
    {
        Imf::RgbaOutputFile file(exr.c_str(), width, height);
        file.setFrameBuffer(pixels.data(), 1, width);
        file.writePixels(height);
    }
    EXPECT_TRUE(load_environment(exr).map == expected);
    EXPECT_EQ(Imf::globalThreadCount(), 0);
    const std::string bytes = read_bytes(exr);
    for (std::size_t length = 0; length < bytes.size(); length += 97) {
        EXPECT_THAT([&] { load_environment(folder.write("cut.exr", bytes.substr(0, length))); },
                    fails_with("cut.exr: "));
    }
}

TEST_F(Maps, ExrOfLuminanceIsGreyAndMended) {
    const Imath::Box2i window({-7, 5}, {-4, 6});
    write_exr(Imf::Header(window, window), "Y", {1, -1, NAN, INFINITY, -INFINITY, 9, 2, 3});
    std::vector<std::string> warnings;
    const Environment map = load_environment(exr, [&](const std::string& warning) { warnings.push_back(warning); });
    EXPECT_THAT(reds(map), ElementsAre(1, 0, 0, 9, 0, 9, 2, 3));
    EXPECT_EQ(map.map[6], Vec3(2));
    EXPECT_THAT(warnings, ElementsAre(testing::HasSubstr("not finite")));
}

TEST_F(Maps, ExrShowsItsDisplayWindow) {
    write_exr(Imf::Header(4, 2, Imath::Box2i({2, 1}, {4, 1})), "Y", {1, 2, 3});
    EXPECT_THAT(reds(load_environment(exr)), ElementsAre(0, 0, 0, 0, 0, 0, 1, 2));
    write_exr(Imf::Header(40000, 20000, Imath::Box2i({0, 0}, {0, 0})), "Y", {1});
    EXPECT_THAT([&] { load_environment(exr); }, fails_with("past the limit"));
    write_exr(Imf::Header(1, 1), "Z", {1});
    EXPECT_THAT([&] { load_environment(exr); }, fails_with("its channels \"Z\""));
}

}  // namespace
}  // namespace gridlight::test
