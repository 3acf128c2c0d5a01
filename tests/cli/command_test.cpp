// The command, run as users run it.
#include "cli/command.h"

#include "io/decode_image.h"

namespace gridlight::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

INSTANTIATE_TEST_SUITE_P(, Command, testing::Values("cpu", "cuda"), device_name);

TEST_P(Command, RenderWritesEachPassBesideThePicture) {
    const Outcome outcome =
        run_on_device(square_view + " -o a.b.PNG --pass depth,triangle --pass instance --block 8x4");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.errors, "");
    EXPECT_THAT(new_files(), testing::ElementsAre("a.b.PNG", "a.b.depth.npy", "a.b.instance.npy", "a.b.names.json",
                                                  "a.b.triangle.npy"));
    EXPECT_EQ(array<float>("a.b.depth.npy", "2,4,)"), (std::vector<float>{0, 1, 1, 0, 0, 1, 1, 0}));
    EXPECT_EQ(array<int>("a.b.triangle.npy", "2,4,)"), (std::vector{-1, 1, 0, -1, -1, 0, 0, -1}));
    EXPECT_EQ(array<int>("a.b.instance.npy", "2,4,)"), (std::vector{-1, 0, 0, -1, -1, 0, 0, -1}));
    EXPECT_THAT(read_bytes(folder.path() / "a.b.names.json"), HasSubstr("\"panel\""));

    const Texture picture = io::decode_image(read_bytes(folder.path() / "a.b.PNG"));
    EXPECT_EQ(picture.size, (Size{4, 2}));
    EXPECT_EQ(picture.texels[0], Rgba8{});
    EXPECT_THAT(picture.texels[1], testing::FieldsAre(testing::Gt(200), testing::Lt(40), testing::Lt(40), 255));
}

TEST_P(Command, RenderWritesLinearColourAndJpeg) {
    ASSERT_EQ(run_on_device(square_view + " -o a.npy").status, 0);
    EXPECT_THAT(array<Vec4>("a.npy", "2,4,4,)")[1],
                testing::Truly([](Vec4 red) { return red.x > 0.5 && red.y == 0 && red.w == 1; }));
    ASSERT_EQ(run_on_device("render square.obj --size 64x64 -o a.jpg").status, 0);
    const Texture picture = io::decode_image(read_bytes(folder.path() / "a.jpg"));
    EXPECT_GT(picture.texels[0].g, 250);
    EXPECT_LT(picture.texels[32 * 64 + 32].g, 20);
}

TEST_P(Command, AnOrbitIsNumberedAndItsCamerasGiveTheSamePictures) {
    ASSERT_EQ(run_on_device("render square.obj -o a.exr --orbit 2 --size 24x16 --pass depth,instance").status, 0);
    EXPECT_THAT(new_files(), testing::ElementsAre("a.names.json", "a.transforms.json", "a_0000.exr", "a_0001.exr"));
    ASSERT_EQ(run_on_device("render square.obj -o b.exr --cameras a.transforms.json --pass depth,instance").status, 0);
    EXPECT_TRUE(read_bytes(folder.path() / "a_0001.exr") == read_bytes(folder.path() / "b_0001.exr"));
    EXPECT_THAT(run_on_device("render square.obj -o a.png --cameras ./a.transforms.json").errors,
                HasSubstr("is an input"));
}

TEST_P(Command, NeverReplacesATextureOfTheScene) {
    ASSERT_EQ(run_on_device("render square.obj -o cow.png --size 8x8").status, 0);
    const std::string texture = read_bytes(folder.path() / "cow.png");
    folder.write("cow.mtl", "newmtl hide\nmap_Kd cow.png\n");
    folder.write("cow.obj", "mtllib cow.mtl\nusemtl hide\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    fs::create_symlink("cow.png", folder.path() / "link.png");
    for (const std::string output : {"cow.png", "link.png"}) {
        const Outcome outcome = run_on_device("render cow.obj -o " + output);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, HasSubstr(output + ": is an input"));
    }
    EXPECT_TRUE(read_bytes(folder.path() / "cow.png") == texture);
}

TEST_P(Command, NeverReplacesThePhotographsOfItsCameras) {
    ASSERT_EQ(run_on_device("render square.obj -o photo.png --orbit 2 --size 8x8").status, 0);
    fs::rename(folder.path() / "photo.transforms.json", folder.path() / "transforms.json");
    folder.write("bare.json", R"({"camera_angle_x": 1, "w": 8, "h": 8, "frames": [
        {"file_path": "./photo_0000", "transform_matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 3]]}]})");
    for (const std::string cameras : {"transforms.json", folder.path().c_str(), "bare.json"}) {
        EXPECT_THAT(run_on_device("render square.obj -o photo.png --cameras " + cameras).errors,
                    HasSubstr("photo_0000.png: is an input"))
            << cameras;
    }
}

TEST_P(Command, NeverReplacesThePhotographsOfAColmapProject) {
    fs::create_directories(folder.path() / "garden/sparse/0");
    fs::create_directories(folder.path() / "garden/images");
    folder.write("garden/sparse/0/cameras.txt", "1 PINHOLE 8 8 8 8 4 4\n");
    folder.write("garden/sparse/0/images.txt", "1 1 0 0 0 0 0 3 1 IMG_0000.jpg\n\n");
    folder.write("garden/images/IMG_0000.jpg", "the photograph");
    for (const std::string cameras : {"garden", "garden/sparse/0/", "garden/sparse/0/images.txt"}) {
        EXPECT_THAT(run_on_device("render square.obj -o garden/images/IMG.jpg --cameras " + cameras).errors,
                    HasSubstr("IMG_0000.jpg: is an input"))
            << cameras;
    }
    EXPECT_EQ(read_bytes(folder.path() / "garden/images/IMG_0000.jpg"), "the photograph");
    EXPECT_EQ(run_on_device("render square.obj -o garden/images/view.jpg --cameras garden").status, 0);
}

TEST_P(Command, ASingleViewsCameraGivesTheSamePicture) {
    ASSERT_EQ(run_on_device("render square.obj -o a.npy --size 24x16 --write-cameras").status, 0);
    ASSERT_EQ(run_on_device("render square.obj -o b.npy --cameras a.transforms.json").status, 0);
    EXPECT_TRUE(read_bytes(folder.path() / "a.npy") == read_bytes(folder.path() / "b_0000.npy"));
}

TEST_P(Command, ManyViewsNeedFewOpenFiles) {
    const Outcome outcome = run("render square.obj -o a.png --orbit 300 --size 4x4 --pass depth --device cpu",
                                "ulimit -n $((16 + $(nproc)));");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(new_files().size(), 601);
}

TEST_P(Command, AnOrthographicViewHasItsHeightAtAnyDistance) {
    ASSERT_EQ(run_on_device("render square.obj -o a.png --size 4x1 --eye 0,0,7 --ortho 1 --pass depth").status, 0);
    EXPECT_EQ(array<float>("a.depth.npy", "1,4,)"), (std::vector<float>{0, 7, 7, 0}));
}

TEST_P(Command, SaysWhenTheStudioLightsTheScene) {
    EXPECT_THAT(run_on_device("render square.obj -o a.png --size 4x4 --up 0,0,1").errors, HasSubstr("--env 0,0,0"));
    EXPECT_EQ(run_on_device("render square.obj -o a.png --size 4x4 --env 0,0,0").errors, "");
}

TEST_P(Command, AFailureIsOneErrorAndLeavesNoFile) {
    folder.write("broken.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n");
    expect_one_error(run_on_device("render absent.glb -o a.png"), 1, "absent.glb");
    expect_one_error(run_on_device("render broken.obj -o a.png --pass depth"), 1, "broken.obj");
    expect_one_error(run_on_device("render square.obj -o a.gif"), 1, ".png, .jpg, .npy or .exr");
    expect_one_error(run_on_device("render square.obj -o absent/a.png"), 1, "absent");
    expect_one_error(run_on_device("render square.obj -o a.png --eye 0,0,0"), 1, "the same point");
    expect_one_error(run_on_device("render square.obj -o a.png --camera top"), 1, "no camera \"top\": there are none");
    expect_one_error(run_on_device("render square.obj -o a.png --cameras absent.json"), 1, "absent.json");
    expect_one_error(run_on_device("render square.obj -o a.png --env absent.hdr"), 1, "absent.hdr");
    expect_one_error(run("render square.obj -o a.png --device cuda:99"), 1, "cuda:99 is not available");
}

TEST_P(Command, AnImageTooLargeForMemoryIsOneError) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer cannot run under a memory limit";
#endif
    expect_one_error(run("render square.obj -o a.png --size 30000x30000 --device cpu", "ulimit -v 4000000;"), 1,
                     "out of memory: an image of 30000x30000");
}

TEST_P(Command, WrongUsageHasStatusTwoAndNamesTheValue) {
    for (const char* wrong :
         {"--size 100",     "--size 0x5",    "--size 40000x5",  "--eye 1,2",       "--eye 1,2,nan", "--fov 180",
          "--pass colour",  "--device gpu",  "--block 8x0",     "--block 1x2x3x4", "--up 0,0,0",    "--method fast",
          "--samples 257",  "--orbit -3",    "--ortho -2",      "--env 1,-1,1",    "--env 0.5",     "--background sky",
          "--tonemap aces", "--exposure 65", "--pose-time soon"}) {
        expect_one_error(run(std::string("render square.obj -o a.png ") + wrong), 2, std::strchr(wrong, ' ') + 1);
    }
    expect_one_error(run("render square.obj"), 2, "--output");
    expect_one_error(run("render square.obj -o a.png --target 0,0,0"), 2, "--eye");
    for (const char* clash : {"--camera 0 --eye 1,1,1", "--cameras a.json --orbit 2", "--cameras a.json --fov 30",
                              "--ortho 2 --fov 30", "--animation walk", "--exposure 1", "--tonemap agx"}) {
        expect_one_error(run(std::string("render square.obj -o a.exr ") + clash), 2,
                         std::string(clash, std::strchr(clash, ' ')));
    }
    expect_one_error(run("paint"), 2, "paint");
    EXPECT_EQ(run("").status, 2);
    EXPECT_EQ(run("render --help").status, 0);
}

TEST_P(Command, AutoSaysWhatItChoseAndDevicesListsIt) {
    EXPECT_THAT(run(square_view + " -o a.png").errors, HasSubstr("using " + Device::best().id()));
    EXPECT_THAT(run("devices").output, AllOf(HasSubstr(device.id()), HasSubstr(device.name()), HasSubstr("(auto)")));
}

TEST_P(Command, PlanShowsTheGridAndTheIdleShare) {
    const std::string output = run_on_device("plan 57x611x113 --block 8x8x8").output;
    EXPECT_THAT(output, testing::ContainsRegex("light kernel +8x8x8 +pinned +8x77x15 +16.8%"));
    EXPECT_THAT(output,
                testing::ContainsRegex(device.is_cuda() ? "render/color .* 16.8% +[0-9]+ +[0-9]+%" : "render/color"));
}

TEST_P(Command, TuneLeavesShapesThatPlanThenShows) {
    const Outcome outcome = run_on_device("tune --size 64x48");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.output,
                AllOf(HasSubstr("render/color over 64x48"), HasSubstr("raster/resolve"), HasSubstr("     1024")));
    EXPECT_THAT(run_on_device("plan 64x48").output, testing::ContainsRegex("render/color +[0-9x]+ +tuned"));
}

}  // namespace
}  // namespace gridlight::test
