// transforms.json and COLMAP models, against projections worked out by hand.
#include "gridlight/camera_files.h"

#include "gridlight/draw_list.h"
#include "io/bytes.h"
#include "io/loading.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

glm::dvec2 pixel_of(const Camera& camera, DVec3 point) {
    const glm::dvec4 clip = Projection::of(camera, camera.natural_size()).matrix * glm::dvec4(point, 1);
    return glm::dvec2(clip) / clip.w;
}

template <class Value, class... More>
std::string binary(Value first, More... more) {
    return std::string(io::bytes_of(std::vector<Value>{first, static_cast<Value>(more)...}));
}

/// At (4, 0, 0), looking along -X with +Z up.
const std::string matrix = R"("transform_matrix": [[0, 0, 1, 4], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]])";

const std::string cameras_text = "# A comment\n7 PINHOLE 64 48 100 80 30 20\n2 SIMPLE_RADIAL 32 32 50 16 16 0.1\n";
/// The first turns the world by 90 degrees about Z, and then moves it by (0, 0, 5).
const std::string images_text =
    "# Number of images: 2, mean observations per image: 1\n1 1 0 0 1 0 0 5 7 my photo.jpg\n\n"
    "2 1 0 0 0 0 0 0 2 a.jpg\n1.5 2.5 -1 3 4 17\n";
const std::string cameras_binary = binary(2L) + binary(7, 1) + binary(64L, 48) + binary(100.0, 80, 30, 20) +
                                   binary(2, 2) + binary(32L, 32) + binary(50.0, 16, 16, 0.1);
const std::string images_binary = binary(2L) + binary(1) + binary(1.0, 0, 0, 1, 0, 0, 5) + binary(7) + "my photo.jpg" +
                                  '\0' + binary(0L) + binary(2) + binary(1.0, 0, 0, 0, 0, 0, 0) + binary(2) + "a.jpg" +
                                  '\0' + binary(1L) + binary(1.5, 2.5) + binary(-1L);

struct CameraFiles : testing::Test {
    std::vector<Camera> transforms(const std::string& top, const std::string& frame, std::optional<Size> size = {}) {
        const auto path = folder.write("t.json", "{" + top + R"("frames": [{"file_path": "./r_0", )" + frame + "}]}");
        return load_cameras(path, {size, [&](const std::string& warning) { warnings.push_back(warning); }});
    }

    std::vector<Camera> colmap(const std::string& cameras, const std::string& images,
                               const std::string& extension = ".txt") const {
        folder.write("sparse/0/cameras" + extension, cameras);
        return load_cameras(folder.write("sparse/0/images" + extension, images));
    }

    ScratchFolder folder;
    std::vector<std::string> warnings;
};

TEST_F(CameraFiles, TransformsHaveOpenGlAxesAndAFramesOwnKeysFirst) {
    const Camera camera = transforms(R"("fl_x": 9, "fl_y": 80, "cx": 30, "cy": 20, "w": 64.0, "h": 48, )",
                                     R"("fl_x": 100, )" + matrix)[0];
    EXPECT_THAT(pixel_of(camera, {0, 1, 0.5}), is_near(glm::dvec2(30 + 100 / 4.0, 20 - 80 * 0.5 / 4), 1e-9));
    EXPECT_EQ(camera.name, "./r_0");
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(CameraFiles, TransformsWithoutASizeTakeItFromTheCallerOrTheImageOrNerfsScenes) {
    const std::string angle = R"("camera_angle_x": 1.5707963267948966, )";
    EXPECT_THAT(pixel_of(transforms(angle, matrix)[0], {0, 4, 2}), is_near(glm::dvec2(800, 200), 1e-9));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("800x800")));
    EXPECT_THAT([&] { transforms(R"("fl_x": 9, )", matrix); }, fails_with("frames[0]: has no w and h"));

    OutputFile image(folder.path() / "r_0.png");
    write_png(image, std::vector<Rgba8>(24), {6, 4});
    image.commit();
    EXPECT_EQ(transforms(angle, matrix)[0].natural_size(), (Size{6, 4}));
    EXPECT_THAT(pixel_of(transforms(angle, matrix, Size{200, 100})[0], {0, 4, 1}), is_near(glm::dvec2(200, 25), 1e-9));
    EXPECT_EQ(transforms(R"("fl_x": 9, )", matrix, Size{12, 8})[0].natural_size(), (Size{6, 4}));
}

TEST_F(CameraFiles, TransformsKeepEveryKindOfDistortionThroughWritingAndReading) {
    using enum Distortion::Model;
    const std::pair<std::string, Distortion> cases[] = {
        {R"("camera_model": "OPENCV", "k1": 0, "p1": 0, "is_fisheye": false, )", {}},
        {R"("k1": 1, "k4": 4, "p2": 6, )", {radial_tangential, {1, 0, 0, 4}, {}, {0, 6}}},
        {R"("distortion_params": [1, 2, 3, 4, 5, 6], )", {radial_tangential, {1, 2, 3, 4}, {}, {5, 6}}},
        {R"("camera_model": "FULL_OPENCV", "k4": 4, "k6": 6, )", {radial_tangential, {}, {4, 0, 6}}},
        {R"("camera_model": "OPENCV_FISHEYE", )", {fisheye}},
        {R"("is_fisheye": true, "k3": 3, )", {fisheye, {0, 0, 3}}}};
    for (const auto& [keys, distortion] : cases) {
        const Camera camera = transforms(R"("fl_x": 9, "w": 8, "h": 8, )" + keys, matrix)[0];
        EXPECT_EQ(camera.distortion, distortion) << keys;
        OutputFile file(folder.path() / "copy.json");
        write_transforms(file, std::vector<PosedImage>{{"a.png", camera, {8, 8}}});
        file.commit();
        EXPECT_EQ(load_cameras(file.path())[0].distortion, distortion) << keys;
    }
}

TEST_F(CameraFiles, AnAppliedTransformIsNotUndoneButMentioned) {
    const std::string top = R"("fl_x": 9, "w": 8, "h": 8, "applied_transform": [[1,0,0,0], [0,0,1,0], [0,-1,0,0]], )";
    EXPECT_EQ(transforms(top, matrix)[0].pose[3], glm::dvec4(4, 0, 0, 1));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("applied_transform")));
}

TEST_F(CameraFiles, BadTransformsAreNamed) {
    const auto loading = [&](const std::string& frame) {
        return [=, this] { transforms(R"("w": 8, "h": 8, )", frame); };
    };
    EXPECT_THAT(loading(matrix), fails_with("t.json: frames[0]: neither it nor"));
    EXPECT_THAT(loading(R"("fl_x": 9)"), fails_with("frames[0].transform_matrix: is missing"));
    EXPECT_THAT(loading(R"("fl_x": -9, )" + matrix), fails_with("frames[0]: the focal lengths -9"));
    EXPECT_THAT(loading(R"("camera_angle_x": 40, )" + matrix),
                fails_with("frames[0].camera_angle_x: 40 is not an angle"));
    EXPECT_THAT(loading(R"("camera_model": "VR180_L", )" + matrix), fails_with("\"VR180_L\" is not supported"));
    EXPECT_THAT(loading(R"("fl_x": 9, )" + replace_all(matrix, ", 4]", "]")),
                fails_with("transform_matrix[0]: has 3 numbers"));
    EXPECT_THAT(loading("\"cut"), fails_with("t.json: JSON"));
}

TEST_F(CameraFiles, ColmapPosesGoFromTheWorldToOpenCvAxesWithCentresAtHalves) {
    for (const auto& cameras :
         {colmap(cameras_text, images_text), load_cameras(folder.path()), colmap(cameras_binary, images_binary, ".bin"),
          load_cameras(folder.path() / "sparse")}) {
        ASSERT_EQ(cameras.size(), 2);
        EXPECT_EQ(cameras[0].name, "a.jpg");
        EXPECT_EQ(cameras[0].intrinsics, (Intrinsics{50, 50, 16, 16, {32, 32}}));
        EXPECT_EQ(cameras[0].distortion, Distortion{.radial = {0.1}});
        EXPECT_EQ(cameras[1].name, "my photo.jpg");
        // (1, 0.5, -1) is (-0.5, 1, 4) to the camera.
        EXPECT_THAT(pixel_of(cameras[1], {1, 0.5, -1}), is_near(glm::dvec2(30 - 100 * 0.5 / 4, 20 + 80 / 4.0), 1e-9));
    }
}

TEST_F(CameraFiles, ColmapModelsHaveTheirCoefficientsInOpenCvsOrder) {
    using enum Distortion::Model;
    const auto distortion = [&](const std::string& line) { return colmap(line, "1 1 0 0 0 0 0 0 1 a")[0].distortion; };
    EXPECT_EQ(distortion("1 FULL_OPENCV 8 8 9 9 4 4 1 2 3 4 5 6 7 8"),
              (Distortion{radial_tangential, {1, 2, 5}, {6, 7, 8}, {3, 4}}));
    EXPECT_EQ(distortion("1 OPENCV_FISHEYE 8 8 9 9 4 4 1 2 3 4"), (Distortion{fisheye, {1, 2, 3, 4}}));
    EXPECT_EQ(distortion("1 SIMPLE_FISHEYE 8 8 9 4 4"), Distortion{fisheye});
    EXPECT_THAT([&] { distortion("1 FOV 8 8 9 9 4 4 1"); },
                fails_with("cameras.txt: line 1: the camera model \"FOV\""));
}

TEST_F(CameraFiles, BadColmapModelsAreNamed) {
    const auto editing = [&](std::string_view from, std::string_view to) {
        return [=, this] { colmap(replace_all(cameras_text, from, to), replace_all(images_text, from, to)); };
    };
    EXPECT_THAT(editing(" 30 20", " 30"), fails_with("cameras.txt: line 2: cy of PINHOLE: a number is missing"));
    EXPECT_THAT(editing(" 30 20", " 30 20 9"), fails_with("\"9\" is past the parameters"));
    EXPECT_THAT(editing("5 7 my", "5 8 my"), fails_with("images.txt: line 2: camera 8 of \"my photo.jpg\""));
    EXPECT_THAT(editing("1 1 0 0 1", "1 0 0 0 0"), fails_with("(0, 0, 0, 0) is not a rotation"));
    EXPECT_THAT(editing("jpg\n\n", "jpg\n"), fails_with("line 3: 10 words"));
    EXPECT_THAT(editing("images: 2", "images: 3"), fails_with("ends after 2 of 3 images"));
    for (std::size_t length = 0; length < images_binary.size(); ++length) {
        EXPECT_THAT([&] { colmap(cameras_binary, images_binary.substr(0, length), ".bin"); }, fails_with("cut off"));
    }
    EXPECT_THAT([&] { colmap(cameras_binary.substr(0, 70), images_binary, ".bin"); },
                fails_with("cameras.bin: record 2 of 2"));
}

}  // namespace
}  // namespace gridlight::test
