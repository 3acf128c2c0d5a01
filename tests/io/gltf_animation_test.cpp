// Choosing a glTF animation and sampling its channels.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "io/gltf_builder.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double tolerance = 1e-6;

class GltfAnimation : public Gltf {
protected:
    /// Makes an animation move a property of node 0, with keyframes at 0.1 and 2.1 seconds.
    void animate(std::string_view path, std::string_view interpolation, const std::string& output, int animation = 0) {
        file.set(fmt::format("/animations/{}", animation),
                 fmt::format(R"({{"channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{}"}}}}],
                                  "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
                             path, times, output, interpolation));
    }

    /// Where the triangle's corner (1, 0, 0) is.
    DVec3 corner_at(double time) {
        options.pose_time = time;
        return world_corners(load(file.glb())).at(1);
    }

    const std::string times = file.add_accessor<float>("SCALAR", {0.1F, 2.1F});
    const std::string rise = file.add_accessor<float>("VEC3", {0, 2, 0, 0, 6, 0});
};

TEST_F(GltfAnimation, RestsWithoutATimeAndStopsAtEitherEnd) {
    animate("translation", "LINEAR", rise);
    EXPECT_EQ(world_corners(load(file.set("/nodes/0/scale", "[3, 3, 3]").glb())).at(1), DVec3(3, 0, 0));
    EXPECT_EQ(corner_at(-5), DVec3(3, 2, 0));
    EXPECT_THAT(corner_at(0.6), is_near(DVec3(3, 3, 0), tolerance));
    EXPECT_EQ(corner_at(1e300), DVec3(3, 6, 0));
}

TEST_F(GltfAnimation, StepsExactlyAtTheKeyframe) {
    animate("scale", "STEP", file.add_accessor<float>("VEC3", {2, 1, 1, 5, 1, 1}));
    EXPECT_EQ(corner_at(2.099).x, 2);
    EXPECT_EQ(corner_at(2.1).x, 5);
}

TEST_F(GltfAnimation, TurnsAtAnEvenRateAlongTheShorterArc) {
    // The second key is the negated quaternion of a quarter turn about Z.
    const std::string turn = file.add_accessor<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 0, -23170, -23170});
    file.set("/accessors/" + turn + "/normalized", "true");
    animate("rotation", "LINEAR", turn);
    const double angle = std::numbers::pi / 8;
    EXPECT_THAT(corner_at(0.6), is_near(DVec3(std::cos(angle), std::sin(angle), 0), tolerance));
}

TEST_F(GltfAnimation, ReproducesACubicFromItsValuesAndSlopes) {
    // y = s^3 + s over s = 0 to 2 has the slopes 1 and 13. The outer tangents must not count.
    animate("translation", "CUBICSPLINE",
            file.add_accessor<float>("VEC3", {9, 9, 9, 0, 0, 0, 0, 1, 0, 0, 13, 0, 0, 10, 0, 9, 9, 9}));
    EXPECT_THAT(corner_at(0.6), is_near(DVec3(1, 0.625, 0), 1e-5));
    EXPECT_EQ(corner_at(3), DVec3(1, 10, 0));
}

TEST_F(GltfAnimation, ReplacesMorphWeights) {
    file.set_in_primitive("/targets", R"([{}, {"POSITION": 0}])").set("/nodes/0/weights", "[0, 9]");
    animate("weights", "LINEAR", file.add_accessor<float>("SCALAR", {7, 1, 7, 3}));
    EXPECT_THAT(corner_at(1.1), is_near(DVec3(3, 0, 0), tolerance));
    animate("weights", "CUBICSPLINE", file.add_accessor<float>("SCALAR", {0, 0, 7, 1, 0, 0, 0, 0, 7, 3, 0, 0}));
    EXPECT_THAT(corner_at(1.1), is_near(DVec3(3, 0, 0), tolerance));
}

TEST_F(GltfAnimation, MovesCamerasAndLights) {
    file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    file.set("/extensions/KHR_lights_punctual/lights/0/type", R"("point")").set("/nodes/0/children", "[1]");
    file.set("/nodes/1", R"({"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}})");
    animate("translation", "LINEAR", rise);
    options.pose_time = 9;
    const Scene scene = load(file.glb());
    EXPECT_EQ(scene.cameras.at(0).pose[3].y, 6);
    EXPECT_EQ(scene.lights.at(0).position.y, 6);
}

TEST_F(GltfAnimation, IsChosenByNameOrIndex) {
    corner_at(0);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("the file has no animation")));
    animate("scale", "STEP", rise);
    animate("translation", "STEP", rise, 1);
    file.set("/animations/1/name", R"("jump")");
    for (const char* choice : {"jump", "1"}) {
        options.animation = choice;
        EXPECT_EQ(corner_at(0), DVec3(1, 2, 0));
    }
    options.pose_time.reset();
    EXPECT_EQ(world_corners(load(file.glb())), unit_triangle());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("needs a pose time")));
    options.animation = "walk";
    EXPECT_THAT(error_of(file.glb()), HasSubstr("there is no animation \"walk\"; the file has 0, 1 \"jump\""));
}

TEST_F(GltfAnimation, NamesAFaultInItsKeyframes) {
    animate("translation", "LINEAR", rise);
    options.pose_time = 1;
    const std::string sampler = "/animations/0/samplers/0";
    const std::string backwards = file.add_accessor<float>("SCALAR", {2, 1});
    EXPECT_THAT(error_with(sampler + "/input", backwards),
                HasSubstr("input: the time 1 of keyframe 1 is out of order"));
    EXPECT_THAT(error_with(sampler + "/interpolation", R"("CUBICSPLINE")"), HasSubstr("output: has 2 elements, not 6"));
    EXPECT_THAT(error_with(sampler + "/output", times), HasSubstr("output: its elements have 1 components, not 3"));
    expect_damage_to_be_survived(file.glb());
}

}  // namespace
}  // namespace gridlight::test
