# The tests make their compressed inputs with the libraries' own encoders, and check output with their decoders.
find_package(nlohmann_json 3.11 REQUIRED)
find_package(meshoptimizer REQUIRED)

target_link_libraries(gridlight-tests PRIVATE nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer
                                              PkgConfig::GRIDLIGHT_CODECS draco::draco TBB::tbb OpenEXR::OpenEXR)
target_sources(gridlight-tests PRIVATE
    camera_files_test.cpp
    environment_test.cpp
    frame_files_test.cpp
    gltf_animation_test.cpp
    gltf_builder.cpp
    gltf_compression_test.cpp
    gltf_deformation_test.cpp
    gltf_geometry_test.cpp
    gltf_material_test.cpp
    gltf_scene_test.cpp
    load_scene_test.cpp
    loading.cpp
    mtl_test.cpp
    obj_test.cpp
    ply_test.cpp
    save_test.cpp
    stl_test.cpp
    triangulate_test.cpp)
