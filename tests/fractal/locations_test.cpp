// Reading .kfr and .f3.toml files.
#include <gmock/gmock.h>

#include "gridlight/fractal_files.h"
#include "support/errors.h"
#include "support/files.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kfr = "Re: -0.75\r\nIm: 1.25e-1\r\nZoom: 2.5E300\r\nIterations: 1234\r\n";
const std::string f3 = "location.real = \"-0.75\"\nlocation.imag = \"1.25e-1\"\nlocation.zoom = \"2.5E300\"\n";

struct Locations : testing::Test {
    FractalLocation read(const std::string& name, const std::string& text) {
        return load_location(folder.write(name, text),
                             [&](const std::string& message) { warnings.push_back(message); });
    }

    auto reading(const std::string& name, const std::string& text) {
        return [=, this] { read(name, text); };
    }

    ScratchFolder folder;
    std::vector<std::string> warnings;
};

TEST_F(Locations, AKfrPointsDownUnlessItSaysOtherwise) {
    const FractalLocation location =
        read("a.kfr", kfr + "Power: 2\r\nRatio: 360.000000\r\nMultiColors: \r\nreal: 1\r\n");
    EXPECT_EQ(location.view, (FractalView{{"-0.75", "1.25e-1"}, "2.5E300", 0, true}));
    EXPECT_EQ(location.options.iterations, 1234);
    EXPECT_THAT(warnings, ElementsAre());
    EXPECT_FALSE(read("a.kfr", kfr + "ImagPointsUp: 1").view.flipped);
}

TEST_F(Locations, AKfrTurnsClockwiseInDegreesOrInRadians) {
    EXPECT_EQ(read("a.kfr", kfr + "RotateAngle: 30").view.rotation, -30);
    EXPECT_NEAR(read("a.kfr", kfr + "Rotate: 1.570796").view.rotation, -90, 1e-4);
}

TEST_F(Locations, ARatioIsIgnoredWithAWarning) {
    EXPECT_EQ(read("a.kfr", kfr + "Ratio: 381.17").view, read("a.kfr", kfr).view);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.kfr: Ratio: 381.17 is ignored")));
}

TEST_F(Locations, AKfrAsEditorsSaveItIsTheSame) {
    const FractalView expected = read("a.kfr", kfr).view;
    EXPECT_EQ(read("A.KFR", "\xEF\xBB\xBF" + kfr).view, expected);
    EXPECT_EQ(read("a.kfr", "\n# Mine\n zoom:2.5E300\t\rRE : -0.75  \n\nIm:\t1.25e-1").view, expected);
}

TEST_F(Locations, AKfrThatWouldBeMisreadIsRefused) {
    EXPECT_THAT(reading("a.kfr", "Re: -0.75\r\n123\r\nIm: 0\r\nZoom: 1"), fails_with("a.kfr: line 2: \"123\""));
    EXPECT_THAT(reading("a.kfr", "Re: -0.75\nZoom: 1"), fails_with("\"Im:\""));
    EXPECT_THAT(reading("a.kfr", kfr + "Zoom: 3"), fails_with("Zoom is there twice"));
    EXPECT_THAT(reading("a.kfr", "Re: 0\nIm: 0\nZoom: 1,000"), fails_with("the zoom \"1,000\""));
    EXPECT_THAT(reading("a.kfr", "Re: 0\nIm: 0\nZoom: 0"), fails_with("a.kfr: the zoom \"0\""));
    EXPECT_THAT(reading("a.kfr", "Re: 0\nIm: 0\nZoom: 1\nIterations: 4294967297"),
                fails_with("Iterations: 4294967297 is not"));
    EXPECT_THAT(reading("a.kfr", std::string("\xFF\xFER\0e\0", 6)), fails_with("UTF-16"));
    EXPECT_THAT(reading("a.kfr", kfr + std::string(5 << 20, '\n')), fails_with("limit"));
    EXPECT_THAT(reading("a.txt", kfr), fails_with("not a .kfr"));
    for (const std::string line :
         {"FractalType: 1", "Power: 3", "UseHybridFormula: 1", "SeedI: 0.5", "StretchAmount: 2"}) {
        EXPECT_THAT(reading("a.kfr", kfr + line), fails_with(line + " is not supported"));
    }
    EXPECT_THAT(reading("a.kfr", kfr + "Gridlight.Version: 2"), fails_with("later release"));
}

TEST_F(Locations, AnF3HasItsProgramsDefaults) {
    const FractalLocation location =
        read("a.f3.toml", f3 + "image.width = 300\n[[formula]]\npower = 2\nopcodes = \"sqr add\"");
    EXPECT_EQ(location.view, (FractalView{{"-0.75", "1.25e-1"}, "2.5E300"}));
    EXPECT_EQ(location.options.iterations, 1024);
    EXPECT_EQ(location.options.size, (Size{300, 576}));
    EXPECT_EQ(read("a.f3.toml", "program = \"fraktaler-3\"").view, FractalView{});
}

TEST_F(Locations, AnF3sLongStringsMayWrap) {
    const std::string text = "\xEF\xBB\xBF[location]\r\nreal = \"\"\"\r\n-0.12\\\r\n  34\r\n56\\\r\n\"\"\"\r\n";
    EXPECT_EQ(read("a.f3.toml", text).view.center.real, "-0.123456");
}

TEST_F(Locations, AnF3IsReflectedAfterItIsTurned) {
    EXPECT_EQ(read("a.f3.toml", f3 + "transform.rotate = 30").view.rotation, 30);
    const FractalView view = read("a.f3.toml", f3 + "transform = {rotate = 30.0, reflect = true}").view;
    EXPECT_EQ(view.rotation, -30);
    EXPECT_TRUE(view.flipped);
}

TEST_F(Locations, AnF3ThatWouldBeMisreadIsRefused) {
    EXPECT_THAT(reading("a.toml", "[project]"), fails_with("no table \"location\""));
    EXPECT_THAT(reading("a.toml", "\nlocation.real = -0.75"),
                fails_with("line 2: location.real is not text in quotes"));
    EXPECT_THAT(reading("a.toml", f3 + "[image"), fails_with("a.toml: line 4"));
    for (const char* text : {"[[formula]]\nabs_x = true", "[[formula]]\n[[formula]]\npower = 3",
                             "formula.name = \"Burning Ship\"", "[[formula]]\nopcodes = \"absx absy sqr add\"",
                             "transform.stretch_amount = 5", "transform.exponential_map = true"}) {
        EXPECT_THAT(reading("a.toml", f3 + text), fails_with("not supported")) << text;
    }
}

/// What the first release writes, which every later one has to read.
TEST_F(Locations, VersionOneHoldsEverySetting) {
    const std::string text =
        "Re: 0.1\r\nIm: -2e-3\r\nZoom: 7\r\nIterations: 99\r\nRotateAngle: -0.1\r\nImagPointsUp: "
        "1\r\nGridlight.Version: 1\r\n"
        "Gridlight.Aspect: 0.3\r\nGridlight.JuliaRe: -0.8\r\nGridlight.JuliaIm: 0.156\r\nGridlight.Width: 31\r\n"
        "Gridlight.Height: 17\r\nGridlight.Precision: double\r\nGridlight.Samples: 9\r\nGridlight.Palette: moss\r\n"
        "Gridlight.Shading: outline\r\n";
    const FractalLocation location = read("a.kfr", text);
    EXPECT_EQ(location.view, (FractalView{{"0.1", "-2e-3"}, "7", 0.1, false, 0.3, DecimalPoint{"-0.8", "0.156"}}));
    save_location(folder.path() / "b.kfr", location);
    EXPECT_EQ(read_bytes(folder.path() / "b.kfr"), text);
}

}  // namespace
}  // namespace gridlight::test
