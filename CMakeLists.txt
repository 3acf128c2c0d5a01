cmake_minimum_required(VERSION 3.25)

set(CMAKE_CXX_FLAGS_SANITIZE
    "-O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
    CACHE STRING "Compiler flags of the Sanitize build type")

project(gridlight VERSION 0.1.0 LANGUAGES C CXX)

set(GRIDLIGHT_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO for wherever a toolkit is found")
option(GRIDLIGHT_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(GRIDLIGHT_BENCH "Build gridlight-bench" ${PROJECT_IS_TOP_LEVEL})
option(GRIDLIGHT_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/kernel_sources.cmake)

add_library(gridlight STATIC)
add_library(gridlight::gridlight ALIAS gridlight)
target_compile_features(gridlight PUBLIC cxx_std_20)
target_include_directories(gridlight PUBLIC include PRIVATE src)
target_compile_definitions(gridlight PUBLIC GRIDLIGHT_WITH_CUDA=$<BOOL:${GRIDLIGHT_WITH_CUDA}>)

find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
target_link_libraries(gridlight PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb)
include(cmake/simd_sources.cmake)

add_subdirectory(src/grid)
add_subdirectory(src/scene)
add_subdirectory(src/raster)
add_subdirectory(src/bvh)
add_subdirectory(src/shade)
add_subdirectory(src/render)
add_subdirectory(src/fractal)
add_subdirectory(src/polygon)
add_subdirectory(src/io)
add_subdirectory(apps/cli)

if(GRIDLIGHT_TESTS OR GRIDLIGHT_BENCH)
    add_subdirectory(tests/support)
endif()
if(GRIDLIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
endif()
if(GRIDLIGHT_BENCH)
    add_subdirectory(bench)
endif()
