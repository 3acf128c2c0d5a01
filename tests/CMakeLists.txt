find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(gridlight-tests
    cli/command_test.cpp
    grid/algorithms_test.cpp
    grid/arena_test.cpp
    grid/device_test.cpp
    raster/clipping_test.cpp
    raster/coverage_test.cpp
    raster/limits_test.cpp
    raster/reference.cpp
    raster/resolve_test.cpp
    raster/same_bits_test.cpp
    render/lights_test.cpp
    render/materials_test.cpp
    render/passes_test.cpp
    render/renderer_test.cpp
    render/sampling_test.cpp
    render/scenes.cpp
    render/textures_test.cpp
    render/transparency_test.cpp
    scene/camera_test.cpp
    scene/intrinsics_test.cpp
    scene/validate_test.cpp)
gridlight_kernel_sources(gridlight-tests grid/for_each_test.cpp grid/tune_test.cpp raster/scalar_math_test.cpp)
if(GRIDLIGHT_WITH_CUDA)
    target_sources(gridlight-tests PRIVATE render/stream_test.cpp)
endif()
target_link_libraries(gridlight-tests PRIVATE gridlight-support fmt::fmt PkgConfig::highway GTest::gmock GTest::gtest_main)
add_dependencies(gridlight-tests gridlight-cli)
# Optimising test bodies takes far longer than running them.
target_compile_options(gridlight-tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>)

add_subdirectory(bvh)
add_subdirectory(drawings)
add_subdirectory(fractal)
add_subdirectory(io)
add_subdirectory(polygon_files)
add_subdirectory(polygon)
add_subdirectory(trace)

gtest_discover_tests(gridlight-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
                     DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
