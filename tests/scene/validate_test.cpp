// What validate() accepts, and how it names what it refuses.
#include <cmath>

#include "gridlight/scene.h"
#include "support/errors.h"
#include "support/meshes.h"

namespace gridlight::test {
namespace {

/// Starts as a valid scene with one of everything, which a test then damages.
class Validation : public testing::Test {
protected:
    static Scene one_of_everything() {
        Scene whole = scene_of(cube());
        whole.materials = {{.name = "paint"}};
        whole.lights = {{.name = "lamp", .kind = Light::Kind::spot}};
        whole.cameras.emplace_back();
        return whole;
    }

    /// The error once `field` has `value`, or nothing. The field gets its old value back.
    template <class Field>
    std::string error_with(Field& field, std::type_identity_t<Field> value) {
        std::string message;
        std::swap(field, value);
        try {
            validate(scene);
        } catch (const Error& error) {
            message = error.what();
        }
        std::swap(field, value);
        return message;
    }

    Scene scene = one_of_everything();
    Primitive& primitive = scene.meshes[0].primitives[0];
    Material& material = scene.materials[0];
    Light& light = scene.lights[0];
};

using testing::EndsWith;
using testing::HasSubstr;

TEST_F(Validation, NamesAFaultInTangentsLinesOrPoints) {
    EXPECT_THAT(error_with(primitive.tangents, {Vec4(1)}), EndsWith("1 tangents for 24 vertices"));
    EXPECT_THAT(error_with(primitive.tangents, std::vector(24, Vec4(1, 0, 0, INFINITY))),
                EndsWith("the tangent of vertex 0 is not finite: (1, 0, 0, inf)"));
    EXPECT_THAT(error_with(primitive.lines, {{0, 24}}), EndsWith("lines: index 24 is past its 24 vertices"));
    EXPECT_THAT(error_with(primitive.points, {23, 25}), EndsWith("points: index 25 is past its 24 vertices"));
}

TEST_F(Validation, HoldsEveryFactorToItsRange) {
    EXPECT_EQ(error_with(material.roughness, 1.5F), "material \"paint\": roughness is not from 0 to 1: 1.5");
    for (float* fraction :
         {&material.base_color.a, &material.metallic, &material.occlusion_strength, &material.specular,
          &material.clearcoat, &material.clearcoat_roughness, &material.sheen_color.g, &material.sheen_roughness,
          &material.transmission, &material.attenuation_color.b}) {
        for (const float bad : {-0.1F, 1.1F, NAN}) EXPECT_THAT(error_with(*fraction, bad), HasSubstr("from 0 to 1"));
    }
    for (float* amount : {&material.emissive.r, &material.alpha_cutoff, &material.specular_color.r, &material.thickness,
                          &material.ior, &light.intensity.g}) {
        EXPECT_EQ(error_with(*amount, 0) + error_with(*amount, 50), "");
        for (const float bad : {-1.0F, INFINITY}) EXPECT_THAT(error_with(*amount, bad), HasSubstr("finite and from"));
    }
    EXPECT_THAT(error_with(material.ior, 0.5F), HasSubstr("ior is not"));
    EXPECT_THAT(error_with(material.attenuation_distance, 0), HasSubstr("attenuation_distance is not above 0"));
    EXPECT_EQ(error_with(material.normal_scale, -3), "");
}

TEST_F(Validation, ChecksEveryTextureBinding) {
    for (const auto binding : texture_bindings) {
        EXPECT_THAT(error_with((material.*binding).texture, 0), EndsWith("texture 0 is not among the scene's 0"));
    }
    EXPECT_THAT(error_with(material.thickness_texture.uv_set, -1),
                EndsWith("thickness_texture: uv_set is negative: -1"));
}

TEST_F(Validation, NamesAFaultInALightOrACamera) {
    EXPECT_EQ(error_with(light.direction, Vec3(0)), "light \"lamp\": direction is zero");
    EXPECT_THAT(error_with(light.inner_cone, 1), HasSubstr("inner_cone 1 is wider than outer_cone 0.78"));
    EXPECT_THAT(error_with(light.range, -2), EndsWith("range is not above 0: -2"));
    EXPECT_EQ(error_with(light, {.kind = Light::Kind::point, .direction = Vec3(0)}), "");
    EXPECT_EQ(error_with(scene.cameras[0].far, -1), "camera 0: near 0 is not before far -1");
}

TEST_F(Validation, NamesAFaultInTheEnvironment) {
    Environment& environment = scene.environment.emplace(Environment{.size = {2, 1}, .map = {Vec3(0), Vec3(9)}});
    EXPECT_EQ(error_with(environment.size, {2, 2}), "environment: 2 texels for a size of 2x2");
    EXPECT_THAT(error_with(environment.map[1].y, -1), EndsWith("texel 1 is not finite and from 0 up: (9, -1, 9)"));
    EXPECT_EQ(error_with(environment, {}) + error_with(environment, Environment::studio()), "");
}

}  // namespace
}  // namespace gridlight::test
