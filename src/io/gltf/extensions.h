// The glTF extensions that are read.
#pragma once

#include <array>
#include <string_view>

namespace gridlight::io::gltf {

inline constexpr std::string_view clearcoat_extension = "KHR_materials_clearcoat";
inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";
inline constexpr std::string_view emissive_strength_extension = "KHR_materials_emissive_strength";
inline constexpr std::string_view glossiness_extension = "KHR_materials_pbrSpecularGlossiness";
inline constexpr std::string_view instancing_extension = "EXT_mesh_gpu_instancing";
inline constexpr std::string_view ior_extension = "KHR_materials_ior";
inline constexpr std::string_view lights_extension = "KHR_lights_punctual";
inline constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";
inline constexpr std::string_view quantization_extension = "KHR_mesh_quantization";
inline constexpr std::string_view sheen_extension = "KHR_materials_sheen";
inline constexpr std::string_view specular_extension = "KHR_materials_specular";
inline constexpr std::string_view texture_transform_extension = "KHR_texture_transform";
inline constexpr std::string_view transmission_extension = "KHR_materials_transmission";
inline constexpr std::string_view unlit_extension = "KHR_materials_unlit";
inline constexpr std::string_view volume_extension = "KHR_materials_volume";
inline constexpr std::string_view webp_extension = "EXT_texture_webp";

inline constexpr std::array supported_extensions{
    clearcoat_extension,    draco_extension,      emissive_strength_extension,
    glossiness_extension,   instancing_extension, ior_extension,
    lights_extension,       meshopt_extension,    quantization_extension,
    sheen_extension,        specular_extension,   texture_transform_extension,
    transmission_extension, unlit_extension,      volume_extension,
    webp_extension};

/// These are not read, but change nothing in a picture.
inline constexpr auto metadata_extensions =
    std::to_array<std::string_view>({"AGI_stk_metadata", "EXT_feature_metadata", "EXT_instance_features",
                                     "EXT_mesh_features", "EXT_structural_metadata", "KHR_xmp", "KHR_xmp_json_ld"});

}  // namespace gridlight::io::gltf
