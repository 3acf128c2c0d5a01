// gridlight render --method trace, run as users run it.
#include <nlohmann/json.hpp>

#include "cli/command.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string traced_square = square_view + " --method trace";

TEST_P(Command, TracesColourAndPasses) {
    const Outcome outcome = run_on_device(traced_square + " -o a.npy --samples 300 --pass depth,instance");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.errors, "");
    const std::vector<float> light = array<float>("a.npy", "2,4,4,)");
    EXPECT_THAT(std::span(light).first(8), testing::Pointwise(testing::FloatNear(1e-4F), {0, 0, 0, 0, 1, 0, 0, 1}));
    EXPECT_THAT(array<int>("a.instance.npy", "2,4,)"), ElementsAre(-1, 0, 0, -1, -1, 0, 0, -1));
    EXPECT_NEAR(array<float>("a.depth.npy", "2,4,)")[1], 1, 1e-5);
}

TEST_P(Command, TheSeedTheBouncesAndTheLensChangeATracedPicture) {
    const auto picture_with = [&](const std::string& options) {
        EXPECT_EQ(run_on_device("render square.obj -o a.npy --method trace --size 8x8 --samples 2 " + options).status,
                  0);
        return read_bytes(folder.path() / "a.npy");
    };
    const std::string plain = picture_with("");
    EXPECT_TRUE(picture_with("--seed 0") == plain);
    for (const char* options : {"--seed 4294967295", "--bounces 0", "--aperture 2", "--aperture 2 --focus 1"}) {
        EXPECT_FALSE(picture_with(options) == plain) << options;
    }
}

TEST_P(Command, ViewsShareTheTime) {
    const Outcome outcome =
        run(traced_square + " -o a.png --orbit 100 --time 0.5 --device " + GetParam(), "timeout 40");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.errors, HasSubstr("the last view has"));
    EXPECT_EQ(new_files().size(), 101);
}

TEST_P(Command, CtrlCWritesWhatThereIs) {
    const Outcome outcome = run(traced_square + " -o a.npy --time 600 --device " + GetParam(), interrupting);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.errors, HasSubstr("interrupted: the picture has"));
    EXPECT_NEAR(array<float>("a.npy", "2,4,4,)")[4], 1, 1e-4);
}

TEST_P(Command, CtrlCListsOnlyTheViewsThatAreWrittenAndFails) {
    const Outcome outcome = run(traced_square + " -o a.png --orbit 3 --time 600 --device " + GetParam(), interrupting);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("1 of 3 views"));
    EXPECT_THAT(new_files(), ElementsAre("a.transforms.json", "a_0000.png"));
    EXPECT_EQ(nlohmann::json::parse(read_bytes(folder.path() / "a.transforms.json"))["frames"].size(), 1);
}

TEST_P(Command, AJobThatIgnoresCtrlCGoesOn) {
    const Outcome outcome = run(traced_square + " -o a.png --orbit 2 --time 0.3 --device " + GetParam(),
                                R"(sh -c 'trap "" INT; "$@" & while kill -INT $!; do sleep 0.02; done; wait $!' sh)");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(new_files().size(), 3);
}

TEST_P(Command, TracesAFisheyeFromAFileAndWritesItBack) {
    folder.write("in.json", R"({"camera_model": "OPENCV_FISHEYE", "w": 3, "h": 1, "fl_x": 2, "fl_y": 2, "frames": [
        {"transform_matrix": [[1, 0, 0, 0], [0, 1, 0, 0.1], [0, 0, 1, 1], [0, 0, 0, 1]]}]})");
    ASSERT_EQ(run_on_device("render square.obj -o a.png --method trace --cameras in.json --pass distance").status, 0);
    EXPECT_NEAR(array<float>("a_0000.distance.npy", "1,3,)")[0], 1 / std::cos(0.5), 1e-4);
    EXPECT_THAT(read_bytes(folder.path() / "a.transforms.json"), HasSubstr("OPENCV_FISHEYE"));
}

TEST_P(Command, OptionsOfTheOtherMethodAreWrongUsage) {
    for (const std::string option : {"--time 1", "--bounces 1", "--seed 1", "--aperture 1", "--samples 257"}) {
        expect_one_error(run_on_device("render square.obj -o a.png " + option), 2, "needs --method trace");
    }
    const std::string start = traced_square + " -o a.png ";
    for (const std::string option : {"--time -1", "--bounces 1025", "--seed -1", "--aperture 0", "--focus 1"}) {
        expect_one_error(run_on_device(start + option), 2, option.substr(0, option.find(' ')));
    }
}

}  // namespace
}  // namespace gridlight::test
