// glTF's materials, textures and images.
#include <fmt/core.h>
#include <webp/encode.h>

#include <cmath>
#include <numbers>

#include "io/gltf_builder.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double tolerance = 1e-6;

class GltfTexture : public Gltf {
protected:
    GltfTexture() {
        file.set("/images/0/bufferView", file.add_view(png_of(orange))).set("/textures/0/source", "0");
        file.set(info + "/index", "0").set_in_primitive("/material", "0");
        file.set_in_primitive("/attributes/TEXCOORD_0", file.add_accessor("VEC2", std::vector(6, 0.0F)));
    }

    const Rgba8 orange{255, 128, 0, 200};
    const std::string info = "/materials/0/pbrMetallicRoughness/baseColorTexture";
};

TEST_F(Gltf, AppendsTheDefaultMaterialOnlyWhereItIsNeeded) {
    const Scene scene = load(file.set("/materials", R"([{"name": "own"}])").glb());
    ASSERT_EQ(only_primitive(scene).material, 1);
    const Material& material = scene.materials.at(1);
    EXPECT_EQ(material.name, "default");
    EXPECT_EQ(material.base_color, Vec4(1));
    EXPECT_EQ(Vec4(material.metallic, material.roughness, material.ior, material.specular), Vec4(1, 1, 1.5, 1));
    EXPECT_FALSE(material.double_sided);
    EXPECT_EQ(load(file.set_in_primitive("/material", "0").glb()).materials.size(), 1);
}

TEST_F(GltfTexture, ReadsEveryFactor) {
    file.set("/materials/0", R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "emissiveFactor": [1, 0.5, 0],
        "pbrMetallicRoughness": {"metallicFactor": 0.1, "roughnessFactor": 0.2},
        "normalTexture": {"index": 0, "scale": -2}, "occlusionTexture": {"index": 0, "strength": 0.3},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_ior": {"ior": 2},
            "KHR_materials_specular": {"specularFactor": 0.4, "specularColorFactor": [3, 2, 1]},
            "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 0.6,
                                        "clearcoatNormalTexture": {"index": 0, "scale": 3}},
            "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 0.7},
            "KHR_materials_transmission": {"transmissionFactor": 0.8},
            "KHR_materials_volume": {"thicknessFactor": 5, "attenuationDistance": 6, "attenuationColor": [0, 0, 1]}}})");
    const Material m = load(file.glb()).materials.at(0);
    EXPECT_EQ(m.alpha_mode, AlphaMode::mask);
    EXPECT_THAT((std::vector{m.metallic, m.roughness, m.occlusion_strength, m.specular, m.clearcoat,
                             m.clearcoat_roughness, m.sheen_roughness, m.transmission}),
                ElementsAre(0.1F, 0.2F, 0.3F, 0.4F, 0.5F, 0.6F, 0.7F, 0.8F));
    EXPECT_THAT((std::vector{m.alpha_cutoff, m.normal_scale, m.ior, m.clearcoat_normal_scale, m.thickness,
                             m.attenuation_distance}),
                ElementsAre(0.25F, -2.0F, 2.0F, 3.0F, 5.0F, 6.0F));
    EXPECT_THAT((std::vector{m.emissive, m.specular_color, m.sheen_color, m.attenuation_color}),
                ElementsAre(Vec3(4, 2, 0), Vec3(3, 2, 1), Vec3(0, 1, 0), Vec3(0, 0, 1)));
    EXPECT_THAT(error_with("/materials/0/alphaMode", R"("ADD")"), HasSubstr("alphaMode: \"ADD\" is not an alpha mode"));
}

TEST_F(GltfTexture, PutsEachTextureInItsOwnBinding) {
    const std::string extension = "extensions/KHR_materials_";
    const std::vector<std::string> places{"pbrMetallicRoughness/baseColor",
                                          "pbrMetallicRoughness/metallicRoughness",
                                          "normal",
                                          "occlusion",
                                          "emissive",
                                          extension + "specular/specular",
                                          extension + "specular/specularColor",
                                          extension + "clearcoat/clearcoat",
                                          extension + "clearcoat/clearcoatRoughness",
                                          extension + "clearcoat/clearcoatNormal",
                                          extension + "sheen/sheenColor",
                                          extension + "sheen/sheenRoughness",
                                          extension + "transmission/transmission",
                                          extension + "volume/thickness"};
    ASSERT_EQ(places.size(), std::size(texture_bindings));
    for (std::size_t n = 0; n < places.size(); ++n) {
        file.set("/materials/0/" + places[n] + "Texture", fmt::format(R"({{"index": 0, "texCoord": {}}})", n));
    }
    const Material material = load(file.glb()).materials.at(0);
    for (std::size_t n = 0; n < places.size(); ++n) {
        EXPECT_EQ(material.*texture_bindings[n], (TextureBinding{.texture = 0, .uv_set = static_cast<int>(n)}));
    }
}

TEST_F(GltfTexture, ClampsFactorsIntoTheirRanges) {
    file.set("/materials/0", R"({"pbrMetallicRoughness": {"baseColorFactor": [1.001, -1, 0.5, 2], "metallicFactor": 9},
        "extensions": {"KHR_materials_ior": {"ior": 0.5},
                       "KHR_materials_volume": {"thicknessFactor": -1, "attenuationDistance": 0}}})");
    const Material m = load(file.glb()).materials.at(0);
    EXPECT_EQ(m.base_color, Vec4(1, 0, 0.5, 1));
    EXPECT_EQ(Vec4(m.metallic, m.ior, m.thickness, m.attenuation_distance), Vec4(1, 1, 0, INFINITY));
}

TEST_F(GltfTexture, TurnsGlossinessIntoRoughness) {
    const std::string glossy = "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness";
    file.set(glossy, R"({"diffuseFactor": [0, 1, 0, 1], "specularFactor": [0.5, 0, 0], "glossinessFactor": 0.75})");
    const Scene plain = load(file.glb());
    const Material& m = plain.materials.at(0);
    EXPECT_EQ(m.base_color, Vec4(0, 1, 0, 1));
    EXPECT_EQ(m.specular_color, Vec3(0.5, 0, 0));
    EXPECT_EQ(Vec3(m.metallic, m.ior, m.roughness), Vec3(0, 0, 0.25));
    EXPECT_THAT(plain.textures, testing::IsEmpty());

    const Scene scene = load(file.set(glossy + "/specularGlossinessTexture/index", "0").glb());
    const Material& mapped = scene.materials.at(0);
    EXPECT_EQ(mapped.roughness, 1);
    EXPECT_EQ(scene.textures.at(mapped.metallic_roughness_texture.texture).texels.at(0).g, 255 - 200 * 3 / 4);
    EXPECT_THAT(scene.textures.at(mapped.specular_color_texture.texture).texels, ElementsAre(orange));
}

TEST_F(GltfTexture, ReadsFilters) {
    const auto filters = [&](const std::string& sampler) {
        const Scene scene = load(file.set("/textures/0/sampler", "0").set("/samplers/0", sampler).glb());
        const TextureBinding& binding = scene.materials.at(0).base_color_texture;
        return std::pair(binding.magnify, binding.minify);
    };
    EXPECT_EQ(filters("{}"), std::pair(Filter::linear, Filter::mipmap));
    EXPECT_EQ(filters(R"({"magFilter": 9728, "minFilter": 9729})"), std::pair(Filter::nearest, Filter::linear));
    EXPECT_EQ(filters(R"({"magFilter": 9729, "minFilter": 9728})"), std::pair(Filter::linear, Filter::nearest));
    EXPECT_EQ(filters(R"({"minFilter": 9984})").second, Filter::mipmap);
    EXPECT_THAT(error_with("/samplers/0/minFilter", "7"), HasSubstr("samplers[0].minFilter: 7 is not a filter"));
}

TEST_F(GltfTexture, PrefersAWebpImageToItsFallback) {
    const Rgba8 teal{0, 128, 128, 100};
    std::uint8_t* encoded = nullptr;
    const std::size_t length = WebPEncodeLosslessRGBA(&teal.r, 1, 1, sizeof(teal), &encoded);
    const std::string webp(encoded, encoded + length);
    WebPFree(encoded);
    file.set("/textures/0/extensions/EXT_texture_webp/source", "1").set("/images/1/bufferView", file.add_view(webp));
    EXPECT_THAT(load(file.glb()).textures.at(0).texels, ElementsAre(teal));
    load(file.set("/images/1/bufferView", file.add_view(webp.substr(0, length / 2))).glb());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("the WebP is damaged")));
}

TEST_F(GltfTexture, ReadsTheBaseColorAndItsSampler) {
    file.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0.5, 0.25, 1, 1]");
    file.set("/textures/0/sampler", "0").set("/samplers/0", R"({"wrapS": 33071, "wrapT": 33648})");
    const Scene scene = load(file.set("/materials/1/doubleSided", "true").glb());
    const Material& material = scene.materials.at(0);
    EXPECT_EQ(material.base_color, Vec4(0.5, 0.25, 1, 1));
    EXPECT_EQ(material.base_color_texture.wrap_u, Wrap::clamp);
    EXPECT_EQ(material.base_color_texture.wrap_v, Wrap::mirror);
    EXPECT_THAT(scene.textures.at(material.base_color_texture.texture).texels, ElementsAre(orange));
    EXPECT_FALSE(material.double_sided);
    EXPECT_TRUE(scene.materials.at(1).double_sided);
}

TEST_F(GltfTexture, ReadsUvSetZeroAndThoseThatTexturesName) {
    file.set_in_primitive("/attributes/TEXCOORD_1", file.add_accessor("VEC2", std::vector(6, 1.0F)));
    file.set_in_primitive("/attributes/TEXCOORD_2", file.add_accessor("VEC2", std::vector(6, 2.0F)));
    file.set(info + "/texCoord", "1").set(info + "/extensions/KHR_texture_transform/texCoord", "2");
    const Scene scene = load(file.glb());
    EXPECT_EQ(scene.materials.at(0).base_color_texture.uv_set, 2);
    EXPECT_THAT(only_primitive(scene).uv_sets,
                ElementsAre(std::vector(3, Vec2(0)), std::vector<Vec2>(), std::vector(3, Vec2(2))));
}

TEST_F(GltfTexture, WarnsOfAMissingUvSetAndRefusesAnAbsurdOne) {
    load(file.set(info + "/texCoord", "1").glb());
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("lacks their UVs: \"images[0]\" (set 1) in material 0")));
    EXPECT_THAT(error_with(info + "/texCoord", "999999999"), HasSubstr("texCoord: 999999999 is past the limit"));
}

TEST_F(GltfTexture, TransformsUvsIntoTheLowerLeftQuadrantByAQuarterTurn) {
    file.set(info + "/extensions/KHR_texture_transform",
             fmt::format(R"({{"offset": [0, 1], "rotation": {}, "scale": [0.5, 0.5]}})", std::numbers::pi / 2));
    const glm::mat3x2 transform = load(file.glb()).materials.at(0).base_color_texture.transform;
    EXPECT_THAT(transform * Vec3(1, 0, 1), is_near(Vec2(0, 0.5), tolerance));
    EXPECT_THAT(transform * Vec3(0, 1, 1), is_near(Vec2(0.5, 1), tolerance));
}

TEST_F(GltfTexture, DecodesAnImageOnceAndOnlyIfItIsDrawn) {
    file.set("/textures/1/source", "0").set("/materials/0/normalTexture/index", "1");
    file.set("/images/1/uri", R"("never read.png")").set("/textures/2/source", "1");
    EXPECT_EQ(load(file.set("/materials/1/normalTexture/index", "2").glb()).textures.size(), 1);
    EXPECT_THAT(warnings, testing::IsEmpty());
    file.set("/materials/0/normalTexture/index", "2").set("/materials/0/extensions/KHR_materials_unlit", "{}");
    EXPECT_TRUE(load(file.glb()).materials.at(0).unlit);
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(GltfTexture, GoesWithoutAMissingOrDamagedImageAndTheGlowThatItShapes) {
    folder.write("cut.png", png_of(orange).substr(0, 50));
    file.set("/textures/1/source", "1").set("/materials/0/emissiveTexture/index", "1");
    file.set("/materials/0/emissiveFactor", "[1, 1, 1]");
    for (const std::string name : {"gone.png", "cut.png"}) {
        const Material material = load(file.set("/images/1/uri", '"' + name + '"').glb()).materials.at(0);
        EXPECT_EQ(material.base_color_texture.texture, 0);
        EXPECT_EQ(material.emissive_texture.texture, -1);
        EXPECT_EQ(material.emissive, Vec3(0));
        EXPECT_THAT(warnings, ElementsAre(HasSubstr(name)));
    }
}

}  // namespace
}  // namespace gridlight::test
