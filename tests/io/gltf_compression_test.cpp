// glTF geometry that is compressed with meshoptimizer or Draco.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>

#include "io/gltf_builder.h"

namespace gridlight::test {
namespace {

using testing::HasSubstr;

class GltfMeshopt : public Gltf {
protected:
    /// The triangle's positions (filtered) are in view 0 and its indices in view 1. Both name a fallback buffer.
    GltfMeshopt() {
        meshopt_encodeVertexVersion(0);
        file.set_in_primitive("/indices", file.add_accessor<std::uint32_t>("SCALAR", {0, 0, 0}));
        file.set("/buffers/1", R"({"byteLength": 48, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
        file.set("/extensionsRequired", R"(["EXT_meshopt_compression"])");

        // The exponential filter stores a 24-bit mantissa under an 8-bit exponent, so this is 4 / 2^2.
        constexpr std::uint32_t one = 0xFE000004;
        const std::array<std::uint32_t, 9> positions{0, 0, 0, one, 0, 0, 0, one, 0};
        compress(0, "ATTRIBUTES", 12, meshopt_encodeVertexBuffer(scratch.data(), scratch.size(), &positions, 3, 12));
        file.set(extension(0) + "/filter", R"("EXPONENTIAL")");
        compress(1, "TRIANGLES", 4, meshopt_encodeIndexBuffer(scratch.data(), scratch.size(), indices.data(), 3));
    }

    static std::string extension(int view) {
        return fmt::format("/bufferViews/{}/extensions/EXT_meshopt_compression", view);
    }

    /// Makes the first `length` bytes of `scratch` the view's compressed form.
    void compress(int view, std::string_view mode, int stride, std::size_t length) {
        file.set(fmt::format("/bufferViews/{}/buffer", view), "1");
        file.set(extension(view), fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, "byteStride": {},
                                                   "count": 3, "mode": "{}"}})",
                                              file.buffer().size(), length, stride, mode));
        file.add_view(io::bytes_of(scratch).substr(0, length));
    }

    const std::array<unsigned, 3> indices{0, 1, 2};
    std::array<unsigned char, 1024> scratch{};
};

TEST_F(GltfMeshopt, DecodesFilteredAttributesAndBothKindsOfIndices) {
    EXPECT_EQ(world_corners(load(file.glb())), unit_triangle());
    compress(1, "INDICES", 4, meshopt_encodeIndexSequence(scratch.data(), scratch.size(), indices.data(), 3));
    EXPECT_EQ(world_corners(load(file.glb())), unit_triangle());
}

TEST_F(GltfMeshopt, DecodesOctahedralNormals) {
    const std::array<float, 12> normals{0, 0, -1, 0, 0.6F, 0.8F, 0, 0, 1, 0, 0, 0};
    std::array<std::int16_t, 12> filtered{};
    meshopt_encodeFilterOct(filtered.data(), 3, 8, 16, normals.data());
    const std::string accessor = file.add_accessor("VEC3", std::vector<std::int16_t>(9));
    file.set_in_primitive("/attributes/NORMAL", accessor).set("/accessors/" + accessor + "/normalized", "true");
    constexpr int view = 4;
    compress(view, "ATTRIBUTES", 8, meshopt_encodeVertexBuffer(scratch.data(), scratch.size(), &filtered, 3, 8));
    file.set("/bufferViews/4/byteStride", "8").set(extension(view) + "/filter", R"("OCTAHEDRAL")");
    EXPECT_THAT(only_primitive(load(file.glb())).normals,
                testing::ElementsAre(is_near(Vec3(0, 0, -1), 1e-3), is_near(Vec3(0.6, 0.8, 0), 1e-3),
                                     is_near(Vec3(1, 0, 0), 1e-3)));
}

TEST_F(GltfMeshopt, RefusesWhatTheDecoderCannotTake) {
    EXPECT_THAT(error_with(extension(0) + "/count", "900000000"), HasSubstr("cannot hold 900000000 elements"));
    EXPECT_THAT(error_with(extension(0) + "/byteStride", "6"), HasSubstr("is not a mode for 3 elements of 6 bytes"));
    EXPECT_THAT(error_with(extension(0) + "/filter", R"("QUATERNION")"), HasSubstr("is not a filter for"));
    EXPECT_THAT(error_with(extension(0) + "/byteLength", "20"), HasSubstr("the compressed data is damaged"));
    EXPECT_THAT(error_with(extension(1) + "/count", "4"), HasSubstr("is not a mode for 4 elements"));
}

TEST_F(GltfMeshopt, SurvivesDamage) {
    expect_damage_to_be_survived(file.glb());
}

class GltfDraco : public Gltf {
protected:
    GltfDraco() {
        const std::array<Vec3, 3> positions{Vec3(0), Vec3(1, 0, 0), Vec3(0, 1, 0)};
        const std::array<std::uint8_t, 3> color{255, 51, 0};
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(1);
        const int position_id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
        const int color_id = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
        const draco::FaceIndex face(0);
        builder.SetAttributeValuesForFace(position_id, face, &positions[0], &positions[1], &positions[2]);
        builder.SetAttributeValuesForFace(color_id, face, &color, &color, &color);
        draco::EncoderBuffer encoded;
        EXPECT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());

        file.set("/accessors", R"([{"type": "VEC3", "componentType": 5126, "count": 3},
                                   {"type": "VEC3", "componentType": 5121, "count": 3, "normalized": true}])");
        file.set_in_primitive("/attributes/COLOR_0", "1");
        file.set(extension + "/bufferView", file.add_view({encoded.data(), encoded.size()}));
        file.set(extension + "/attributes", fmt::format(R"({{"POSITION": {}, "COLOR_0": {}}})", position_id, color_id));
    }

    const std::string extension = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression";
};

TEST_F(GltfDraco, DecodesPositionsAndNormalizedColors) {
    const Scene scene = load(file.glb());
    EXPECT_THAT(world_corners(scene), testing::UnorderedElementsAreArray(unit_triangle()));
    EXPECT_EQ(only_primitive(scene).colors, std::vector(3, Vec4(1, 0.2F, 0, 1)));
}

TEST_F(GltfDraco, RefusesDataThatIsCutOffOrLacksAnAttribute) {
    EXPECT_THAT(error_with("/bufferViews/1/byteLength", "20"), HasSubstr("the compressed data is damaged"));
    EXPECT_THAT(error_with(extension + "/attributes/POSITION", "7"), HasSubstr("has no attribute 7"));
}

}  // namespace
}  // namespace gridlight::test
