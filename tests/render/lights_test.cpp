// Punctual lights, environments, and how light is shown.
#include "render/scenes.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Lights);

const Material matte{.specular = 0}, mirror{.metallic = 1, .roughness = 0};

/// At the middle of the wall.
double irradiance(const Device& device, const std::vector<Light>& lights) {
    Scene scene = wall_of(matte);
    scene.environment.reset();  // Lights turn the studio off.
    scene.lights = lights;
    return color(device, scene).x * pi;
}

DVec3 direction_of(int texel, Size size) {
    const int row = texel / size.width;
    const double azimuth = 2 * pi * ((texel % size.width + 0.5) / size.width - 0.5),
                 from_top = pi * (row + 0.5) / size.height;
    return {std::sin(from_top) * std::cos(azimuth), std::cos(from_top), std::sin(from_top) * std::sin(azimuth)};
}

template <class Radiance>
Environment environment_of(Size size, const Radiance& radiance) {
    Environment environment{.size = size};
    for (int texel = 0; texel < size.area(); ++texel) environment.map.emplace_back(radiance(direction_of(texel, size)));
    return environment;
}

/// The map's mean under `weight(cosine to the axis)`.
template <class Weight>
DVec3 mean_around(const Environment& environment, DVec3 axis, const Weight& weight) {
    glm::dvec4 sum(0);
    for (int texel = 0; texel < environment.size.area(); ++texel) {
        const DVec3 direction = direction_of(texel, environment.size);
        const double cosine = glm::dot(axis, direction);
        if (cosine > 0)
            sum += glm::dvec4(environment.map[texel], 1) * weight(cosine) * std::sqrt(1 - direction.y * direction.y);
    }
    return DVec3(sum) / sum.w;
}

TEST_P(Lights, APointFadesWithTheSquareOfItsDistanceAndEndsAtItsRange) {
    Light lamp{.intensity = Vec3(100), .position = {3, 0, 3}};
    EXPECT_NEAR(irradiance(device, {lamp}), 100.0 / 25 * 0.8, 1e-4);
    EXPECT_NEAR(irradiance(device, {lamp, lamp, {.position = {0, 0, -2}}}), 2 * 3.2, 1e-4);
    EXPECT_NEAR(irradiance(device, {{.position = DVec3(1e9)}, lamp}), 3.2, 1e-4);
    lamp.range = 10;
    EXPECT_NEAR(irradiance(device, {lamp}), 3.2 * (1 - 1.0 / 16), 1e-4);
    lamp.range = 4.9F;
    EXPECT_EQ(irradiance(device, {lamp}), 0);
}

TEST_P(Lights, ASpotFadesBetweenItsCones) {
    const auto at = [&](float angle) {
        const Vec3 direction = 2.0F * Vec3(std::sin(angle), 0, -std::cos(angle));
        return irradiance(
            device, {{.kind = Light::Kind::spot, .direction = direction, .inner_cone = 0.2F, .outer_cone = 0.6F}});
    };
    EXPECT_NEAR(at(0.19F), 1, 1e-4);
    EXPECT_NEAR(at(0.4F), std::pow((std::cos(0.4) - std::cos(0.6)) / (std::cos(0.2) - std::cos(0.6)), 2), 1e-4);
    EXPECT_EQ(at(0.61F), 0);
}

TEST_P(Lights, TheStudioLightsEverySideAndABlackEnvironmentTurnsItOff) {
    Scene scene = ball_of(matte, {.color = Vec3(0)});
    EXPECT_EQ(color(device, scene), Vec4(0, 0, 0, 1));
    scene.environment.reset();
    scene.instances[0].transform = Mat4(1);
    Renderer renderer(device, scene);
    for (const DVec3 eye : {DVec3(4, 0, 0), {-4, 0, 0}, {0, 4, 0}, {0, -4, 0}, {0, 0, 4}, {0, 0, -4}}) {
        const RenderOptions options{.size = {1, 1}, .passes = {Pass::linear_color}, .samples = 1};
        EXPECT_TRUE(is_near(renderer.render(Camera::look_at(eye, DVec3(0)), options).linear_color().download()[0],
                            {0.65, 0.65, 0.65, 1}, 0.47));
    }
}

TEST_P(Lights, TheBackgroundAndAMirrorShowTheMapInEachDirection) {
    Environment environment = environment_of({256, 128}, [](DVec3 direction) { return direction + 1.0; });
    environment.color = {1, 2, 3};
    environment.rotation = Mat3(glm::rotate(Mat4(1), 1.0F, {1, 2, 3}));
    const auto expected = [&](DVec3 world) {
        return (world * glm::dmat3(environment.rotation) + 1.0) * DVec3(1, 2, 3);
    };
    Scene scene = wall_of(mirror);
    scene.environment = environment;
    Renderer renderer(device, scene);
    const RenderOptions options{
        .size = {1, 1}, .passes = {Pass::linear_color}, .samples = 1, .background = {Background::Kind::environment}};
    Random random(1);
    for (int round = 0; round < 50; ++round) {
        const DVec3 ray = glm::normalize(random.in_cube(1)), spot(0, 0, -1);
        const auto seen = [&](DVec3 eye) {
            return DVec3(renderer.render(Camera::look_at(eye, eye + ray), options).linear_color().download()[0]);
        };
        ASSERT_TRUE(is_near(seen(spot + ray), expected(ray), 0.01));
        ASSERT_TRUE(is_near(seen(spot - ray), expected(ray * DVec3(1, 1, -1)), 0.01));
    }
}

TEST_P(Lights, RoughSurfacesGetTheMeanOfTheMapUnderTheirLobe) {
    const DVec3 sun = glm::normalize(DVec3(0.3, 0.5, 0.8));
    // The sun is too bright for half precision, and gives about as much light as the sky.
    Scene scene = wall_of(mirror);
    scene.environment = environment_of({256, 128}, [&](DVec3 direction) {
        return 50.0 * (direction + 1.0) + (glm::dot(direction, sun) > 0.9997 ? 1e5 : 0);
    });
    Renderer renderer(device, scene);
    Random random(2);
    for (const float roughness : {0.25F, 0.375F, 0.5F, 0.75F, 1.0F}) {
        for (int round = 0; round < 6; ++round) {
            const DVec3 axis = round == 0 ? DVec3(0, 1, 0) : glm::normalize(sun + random.in_cube(0.25 * round));
            const Camera camera = Camera::look_at(axis, DVec3(0));
            scene.instances[0].transform = Mat4(camera.pose);
            scene.materials[0] = roughness == 1 ? matte : Material{.metallic = 1, .roughness = roughness};
            renderer.update(scene, {.environment_map = false});
            const DVec3 seen = renderer.render(camera, {.size = {1, 1}, .passes = {Pass::linear_color}, .samples = 1})
                                   .linear_color()
                                   .download()[0];
            const double a2 = std::pow(roughness, 4);
            const DVec3 expected = mean_around(*scene.environment, axis, [&](double cosine) {
                return cosine / std::pow((1 + cosine) / 2 * (a2 - 1) + 1, 2);
            });
            EXPECT_TRUE(is_near(seen / expected, DVec3(1), roughness == 1 ? 0.02 : 0.15)) << roughness << " " << round;
        }
    }
}

TEST_P(Lights, AMapOfAnySizeThatIsTheSameAllOverIsOneColour) {
    for (const Size size : {Size{1, 1}, {7, 3}, {700, 301}}) {
        const Environment even = environment_of(size, [](DVec3) { return DVec3(0.5, 1e-3, 0); });
        const RenderOptions options{.size = {12, 12}, .background = {Background::Kind::environment}};
        for (const Vec4 pixel : colors(device, ball_of({.metallic = 0.5F, .roughness = 0.2F}, even), options)) {
            ASSERT_TRUE(is_near(pixel * Vec4(2, 1000, 1, 1), {1, 1, 0, 1}));
        }
    }
}

Rgba8 shown(const Device& device, Vec3 light, RenderOptions options) {
    options.size = {1, 1};
    return render(device, wall_of({.emissive = light}), options).color().download()[0];
}

DVec3 codes(Rgba8 pixel) {
    return {pixel.r, pixel.g, pixel.b};
}

DVec3 encoded(DVec3 light) {
    for (int channel = 0; channel < 3; ++channel) {
        const double value = std::min(light[channel], 1.0);
        light[channel] = 255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055);
    }
    return light;
}

TEST_P(Lights, WithoutToneMappingLightIsExposedClippedAndEncoded) {
    EXPECT_TRUE(is_near(codes(shown(device, {0.001, 0.1, 3}, {.tone_map = ToneMap::none, .exposure = 1})),
                        encoded({0.002, 0.2, 6}), 0.51));
}

TEST_P(Lights, NeutralToneMappingTakesOffTheGlossAndRollsHighlightsToWhite) {
    EXPECT_TRUE(is_near(codes(shown(device, {0.14, 0.44, 0.74}, {})), encoded({0.1, 0.4, 0.7}), 0.51));
    EXPECT_TRUE(is_near(codes(shown(device, {0.04, 0.5, 0.2}, {})), encoded({0.01, 0.47, 0.17}), 0.51));
    const double peak = 1 - 0.24 * 0.24 / (4 + 0.24 - 0.76), whitening = 1 - 1 / (0.15 * (4 - peak) + 1);
    EXPECT_TRUE(is_near(codes(shown(device, {4, 2, 0}, {})),
                        encoded(glm::mix(DVec3(1, 0.5, 0), DVec3(1), whitening) * peak), 0.51));
}

TEST_P(Lights, AgxPutsMiddleGreyInTheMiddleAndBleachesWhatIsBright) {
    const RenderOptions agx{.tone_map = ToneMap::agx};
    EXPECT_TRUE(is_near(codes(shown(device, Vec3(0.18F), agx)), DVec3(127.5), 1.5));
    EXPECT_EQ(codes(shown(device, Vec3(0), agx)), DVec3(0));
    EXPECT_TRUE(is_near(codes(shown(device, {1000, 0, 0}, agx)), DVec3(255), 1));
}

TEST_P(Lights, ABackgroundColourIsNeitherToneMappedNorExposed) {
    const RenderOptions options{.size = {1, 1}, .background = {Background::Kind::color, {1, 0.5, 0}}, .exposure = 3};
    const Frame frame = render(device, dark_scene(), options);
    EXPECT_EQ(frame.color().download()[0], (Rgba8{255, 188, 0, 255}));
    EXPECT_EQ(frame.linear_color().download()[0], Vec4(1, 0.5, 0, 1));
}

}  // namespace
}  // namespace gridlight::test
