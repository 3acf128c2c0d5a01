find_package(nlohmann_json 3.11 REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(GRIDLIGHT_CODECS REQUIRED IMPORTED_TARGET GLOBAL libisal libturbojpeg libwebp spng)
# Draco 1.5.6's pkg-config file has relative paths.
find_package(draco REQUIRED GLOBAL)

target_link_libraries(gridlight PRIVATE nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer
                                        PkgConfig::GRIDLIGHT_CODECS draco::draco)
target_sources(gridlight PRIVATE
    choose_animation.cpp
    decode_image.cpp
    failure.cpp
    gltf/accessor.cpp
    gltf/animation.cpp
    gltf/cameras.cpp
    gltf/document.cpp
    gltf/draco.cpp
    gltf/hierarchy.cpp
    gltf/instances.cpp
    gltf/lights.cpp
    gltf/materials.cpp
    gltf/meshes.cpp
    gltf/meshopt.cpp
    gltf/primitive.cpp
    gltf/read_gltf.cpp
    gltf/skin.cpp
    gltf/textures.cpp
    gltf/topology.cpp
    gltf/uri.cpp
    json.cpp
    load_scene.cpp
    mesh/material_library.cpp
    mesh/mesh_builder.cpp
    mesh/mtl_file.cpp
    mesh/mtl_material.cpp
    mesh/mtl_textures.cpp
    mesh/ply_header.cpp
    mesh/ply_records.cpp
    mesh/read_obj.cpp
    mesh/read_ply.cpp
    mesh/read_stl.cpp
    mesh/triangulate.cpp
    parallel.cpp
    read_file.cpp
    scene_source.cpp
    text_scanner.cpp
    texture_queue.cpp)

add_subdirectory(cameras)
add_subdirectory(drawings)
add_subdirectory(environment)
add_subdirectory(fractal)
add_subdirectory(polygons)
add_subdirectory(save)
