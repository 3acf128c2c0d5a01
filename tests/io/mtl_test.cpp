// What MTL's statements become.
#include <cmath>

#include "io/loading.h"

namespace gridlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Mtl : public Loading {
protected:
    Mtl() : Loading("scene.obj") {}

    Material material_of(const std::string& statements) {
        folder.write("a.mtl", heading + "newmtl a\n" + statements);
        scene = load("mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\n" + faces);
        return scene.materials.at(0);
    }

    const std::vector<Rgba8>& texels(const TextureBinding& binding) const {
        return scene.textures.at(binding.texture).texels;
    }

    std::string heading;
    std::string faces = "f 2/1 3/1 4/1\n";
    Scene scene;
};

TEST_F(Mtl, IsPurelyDiffuseWithoutKs) {
    for (const char* statements : {"illum 0\n", "illum 1\nKd 1 0 0\n", "illum 2\nKs 0 0 0\nNs 10\nNi 1.5\n"}) {
        const Material material = material_of(statements);
        EXPECT_EQ(Vec3(material.specular, material.metallic, material.transmission), Vec3(0)) << statements;
    }
}

TEST_F(Mtl, GivesAHighlightThatIsAtMostANonMetals) {
    const Material faint = material_of("Ks 0.25 0.125 0\nNs 30\n");
    EXPECT_EQ(Vec2(faint.specular, faint.roughness), Vec2(0.5, 0.5));
    EXPECT_EQ(faint.specular_color, Vec3(1, 0.5, 0));
    const Material full = material_of("Ks 1 1 1\nNs 0\nNi 9\n");
    EXPECT_EQ(Vec4(full.specular, full.specular_color.r, full.roughness, full.ior), Vec4(1, 1, 1, 1.5));
}

TEST_F(Mtl, EmitsByKeOrByItsMapAlone) {
    folder.write("a.png", png_of({}));
    EXPECT_EQ(material_of("Ke 17 12 4 # warm\n").emissive, Vec3(17, 12, 4));
    const Material mapped = material_of("Ke 0 0 0\nmap_Ke a.png\n");
    EXPECT_EQ(mapped.emissive, Vec3(1));
    EXPECT_EQ(mapped.emissive_texture.texture, 0);
}

TEST_F(Mtl, IsAMirrorOnlyWhereKsOutweighsKd) {
    const Material mirror = material_of("illum 5\nKd 0.01\nKs 1 0.5 0.25\nNs 1000\n");
    EXPECT_EQ(mirror.base_color, Vec4(1, 0.5, 0.25, 1));
    EXPECT_EQ(Vec2(mirror.metallic, mirror.roughness), Vec2(1, 0));
    EXPECT_EQ(material_of("illum 3\nKd 0.8\nKs 0.5\n").metallic, 0);
    EXPECT_EQ(material_of("illum 3\nKd 0.25\nKs 0.5\nPm 0.125\n").base_color.r, 0.25);
}

TEST_F(Mtl, ReadsIllumAsBlenderMeansIt) {
    heading = "# Blender 4.0.0 MTL File: 'None'\n";
    const Material material = material_of("Ka 0.75 0.75 0.75\nKd 0.25 0 0\nKs 0.5 0.5 0.5\nNi 1.45\nd 0.5\nillum 6\n");
    EXPECT_EQ(material.base_color, Vec4(0.25, 0, 0, 0.5));
    EXPECT_EQ(Vec2(material.metallic, material.transmission), Vec2(0.75, 0));
    const Material glass = material_of("Ni 1.25\nillum 2\nPr 0\nTf 0.5 0.5 0.5\n");
    EXPECT_EQ(Vec2(glass.transmission, glass.ior), Vec2(0.5, 1.25));
}

TEST_F(Mtl, MakesClearGlassAsThickAsItsMeanChord) {
    const std::string statements = "illum 7\nKd 0.01\nKs 0.3\nTf 0.1 0.1 0.1\nNi 2.5\n";
    EXPECT_EQ(material_of(statements).thickness, 0);
    faces += "f 1/1 3/1 2/1\nf 1/1 2/1 4/1\nf 1/1 4/1 3/1\n";
    const Material glass = material_of(statements);
    EXPECT_EQ(glass.base_color, Vec4(1));
    EXPECT_EQ(Vec3(glass.transmission, glass.ior, glass.roughness), Vec3(1, 2.5, 0));
    EXPECT_NEAR(glass.thickness, 4 * (1.0 / 6) / (1.5 + std::sqrt(3) / 2), 1e-6);
}

TEST_F(Mtl, IsNotGlassByIllumAlone) {
    EXPECT_EQ(material_of("illum 4\nKd 0\nTf 1 1 1\nNi 1\n").transmission, 0);
    EXPECT_EQ(material_of("illum 4\nKd 0.5\nNi 1.5\n").transmission, 0);
    EXPECT_EQ(material_of("illum 4\nKd 0.5\nNi 1.5\nd 0.2\n").transmission, 1);
}

TEST_F(Mtl, BlendsByDOrTrButNeverVanishes) {
    EXPECT_EQ(material_of("d 0.25\nTr 0.25\n").base_color.a, 0.25);
    EXPECT_EQ(material_of("Tr 0.25\n").base_color.a, 0.75);
    EXPECT_EQ(scene.materials[0].alpha_mode, AlphaMode::blend);
    EXPECT_EQ(material_of("Tr 1\n").alpha_mode, AlphaMode::opaque);
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Mtl, PacksAnAlphaMapIntoTheColorMapAtTheFinerSize) {
    folder.write("red.png", png_of({255, 0, 0, 255}));
    folder.write("grey.png", png_of_row({{10, 10, 10, 255}, {20, 20, 20, 255}}));
    folder.write("cutout.png", png_of({9, 9, 9, 30}));
    const Material material = material_of("map_Kd red.png\nmap_d grey.png\n");
    EXPECT_EQ(material.alpha_mode, AlphaMode::blend);
    EXPECT_THAT(texels(material.base_color_texture), ElementsAre(Rgba8{255, 0, 0, 10}, Rgba8{255, 0, 0, 20}));
    EXPECT_EQ(scene.textures.size(), 1);
    EXPECT_THAT(texels(material_of("map_d cutout.png\n").base_color_texture), ElementsAre(Rgba8{255, 255, 255, 30}));
}

TEST_F(Mtl, ReadsPhysicallyBasedFactorsAndMaps) {
    folder.write("a.png", png_of({10, 10, 10, 255}));
    folder.write("b.png", png_of({20, 20, 20, 255}));
    const Material m = material_of("Ns 0\nPr 0.25\nPm 0.5\nPs 0.125\nPc 1\nPcr 0.75\n");
    EXPECT_EQ(Vec4(m.roughness, m.metallic, m.clearcoat, m.clearcoat_roughness), Vec4(0.25, 0.5, 1, 0.75));
    EXPECT_EQ(m.sheen_color, Vec3(0.125));
    const auto roughness_and_metalness = [&](const std::string& statements) {
        const Material material = material_of(statements);
        const Rgba8 texel = texels(material.metallic_roughness_texture).at(0);
        return Vec2(material.roughness * texel.g, material.metallic * texel.b);
    };
    EXPECT_EQ(roughness_and_metalness("map_Pr a.png\nmap_Pm b.png\n"), Vec2(10, 20));
    EXPECT_EQ(roughness_and_metalness("map_Pr a.png\nPm 1\n"), Vec2(10, 255));
    EXPECT_EQ(roughness_and_metalness("map_Pr a.png\nmap_Pm gone.png\n"), Vec2(10, 0));
}

TEST_F(Mtl, TakesABumpMapOnlyIfItHoldsNormals) {
    folder.write("normals.png", png_of({128, 128, 255, 255}));
    folder.write("heights.png", png_of({200, 200, 200, 255}));
    for (const char* line : {"map_Bump -bm 2 normals.png", "bump normals.png -bm 2", "norm -s 1 1 -bm 2 normals.png"}) {
        const Material material = material_of(line);
        EXPECT_EQ(material.normal_texture.texture, 0) << line;
        EXPECT_EQ(material.normal_scale, 2) << line;
    }
    EXPECT_EQ(material_of("bump heights.png").normal_texture.texture, -1);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"heights.png\" is left out: it is a height map")));
}

TEST_F(Mtl, NamesAllThatItLeavesOutInOneWarning) {
    material_of("disp a.png\nmap_Ns a.png\nmap_Ka a.png\nKd spectral a.rfl\naniso 0\n");
    EXPECT_THAT(warnings, ElementsAre(testing::EndsWith("not applied: \"Kd spectral\", \"disp\", \"map_Ns\"")));
    EXPECT_THAT([&] { material_of("Ns high\n"); }, fails_with("\"a.mtl\": line 2: \"high\" is not a number"));
}

}  // namespace
}  // namespace gridlight::test
