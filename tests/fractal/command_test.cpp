// gridlight fractal, run as users run it.
#include "cli/command.h"

#include "fractal/exact.h"
#include "gridlight/fractal_files.h"
#include "gridlight/save.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_P(Command, CountsAFractalBetweenBounds) {
    const Outcome outcome =
        run_on_device("fractal -o a.npy --bounds -2.5,3.5,-0.5,0.5 --size 6x1 --iterations 1e3 --precision float");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.errors + outcome.output, "");
    EXPECT_THAT(array<std::uint32_t>("a.npy", "1,6,)"), ElementsAre(1000, 1000, 1000, 3, 2, 1));
}

TEST_P(Command, SaysWhatItChoseForAFractal) {
    const Outcome outcome = run_on_device("fractal -o a.npy --center '-0, +1' --zoom 1e500 --rotate -30 --size 7x5");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const std::vector<std::uint32_t> counts = array<std::uint32_t>("a.npy", "5,7,)");
    EXPECT_EQ(outcome.errors, "gridlight: chose deep precision\ngridlight: chose a limit of " +
                                  std::to_string(counts[17]) + " iterations\n");
    EXPECT_EQ(compare_with_exact(counts, {{"0", "1"}, "1e500", -30}, {7, 5}, static_cast<int>(counts[17])).wrong, 0);
}

TEST_P(Command, AFractalPictureIsALocationThatOptionsChange) {
    ASSERT_EQ(
        run_on_device("fractal -o a.png --julia -0.8,0.156 --size 30x20 --palette moss --shading outline --samples 9")
            .status,
        0);
    ASSERT_EQ(run_on_device("fractal a.png -o b.png").status, 0);
    EXPECT_TRUE(read_bytes(folder.path() / "a.png") == read_bytes(folder.path() / "b.png"));

    EXPECT_THAT(run_on_device("fractal b.png -o c.png --zoom 3 --size 8x8").errors, HasSubstr("chose a limit"));
    const FractalLocation location = load_location(folder.path() / "c.png");
    EXPECT_EQ(location.view, (FractalView{.zoom = "3", .julia = DecimalPoint{"-0.8", "0.156"}}));
    EXPECT_EQ(location.options.palette, Palette::moss);
    EXPECT_THAT(run_on_device("fractal a.png -o ./a.png").errors, HasSubstr("is an input"));
}

TEST_P(Command, WritesOnlyTheMissingFramesOfAZoom) {
    const std::string zoom = "fractal -o z.png --center 0,1 --zoom 1e40 --from-zoom 1e20 --frames 3 --size 8x6";
    ASSERT_EQ(run_on_device(zoom).status, 0);
    EXPECT_EQ(load_location(folder.path() / "z_0001.png").view.zoom, "1e30");
    std::filesystem::remove(folder.path() / "z_0001.png");
    EXPECT_THAT(run_on_device(zoom).errors, HasSubstr("2 of 3 frames were already there"));
    EXPECT_THAT(new_files(), ElementsAre("z.png.kfr", "z_0000.png", "z_0001.png", "z_0002.png"));

    for (const char* frame : {"z_0000.png", "z_0001.png", "z_0002.png"}) std::filesystem::remove(folder.path() / frame);
    EXPECT_THAT(run_on_device("fractal z.png.kfr -o z.png --frames 2").errors, HasSubstr("is an input"));
}

TEST_P(Command, CtrlCLeavesNoPartOfAFractal) {
    expect_one_error(
        run("fractal -o a.png --size 1000000x1000000 --iterations 99 --precision double --device " + GetParam(),
            interrupting),
        1, "interrupted");
}

TEST_P(Command, RefusesAFractalThatCannotBeDrawn) {
    for (const std::string option :
         {"--center 1", "--center 0,1x", "--zoom 0", "--zoom 1e100001", "--bounds 1,0,0,1", "--size 0x4",
          "--iterations 1.000", "--iterations 2e9", "--precision half", "--samples 8", "--palette x", "--frames 0",
          "--from-zoom 2", "--julia 1", "--zoom 2 --bounds 0,1,0,1"}) {
        expect_one_error(run_on_device("fractal -o a.png " + option), 2, option.substr(0, option.find(' ')));
    }
    expect_one_error(run_on_device("fractal -o a.npy --palette ink"), 2, "only for .png");
    expect_one_error(run_on_device("fractal -o a.tif"), 1, ".png, .npy or .exr");
    expect_one_error(run_on_device("fractal -o no/a.png --frames 3"), 1, "no folder");
    expect_one_error(run_on_device("fractal -o a.png --julia 0,1 --zoom 1e30 --frames 3"), 1, "too deep for double");
    expect_one_error(run_on_device("fractal none.kfr -o a.png"), 1, "none.kfr: cannot be read");

    OutputFile photo(logs.path() / "photo.png");
    write_png(photo, std::vector<Rgba8>(1), {1, 1});
    photo.commit();
    expect_one_error(run_on_device("fractal " + photo.path().string() + " -o a.png"), 1, "no location");
}

}  // namespace
}  // namespace gridlight::test
