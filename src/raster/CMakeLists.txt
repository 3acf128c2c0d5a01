find_package(meshoptimizer REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)
target_link_libraries(gridlight PRIVATE meshoptimizer::meshoptimizer PkgConfig::highway)

# Instruction sets without a fused multiply-add would round differently, and sizeless vectors cannot be in a struct.
set(unused_targets "HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
if(highway_VERSION VERSION_GREATER_EQUAL 1.0.4)
    string(APPEND unused_targets "|HWY_SSE2")
endif()
set_source_files_properties(cpu/pipeline.cpp TARGET_DIRECTORY gridlight
                            PROPERTIES COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${unused_targets})")

target_sources(gridlight PRIVATE build_clusters.cpp projection.cpp rasterizer.cpp cpu/pipeline.cpp)
gridlight_kernel_sources(gridlight draw_list.cpp raster_mesh.cpp resolve.cpp)
# The rare double-precision path of fragment.h would otherwise set the occupancy of the kernels that call it.
set_source_files_properties(resolve.cpp ../render/shade_hits.cpp TARGET_DIRECTORY gridlight
                            PROPERTIES COMPILE_OPTIONS $<$<COMPILE_LANGUAGE:CUDA>:-maxrregcount=64>)
if(GRIDLIGHT_WITH_CUDA)
    gridlight_kernel_sources(gridlight cuda/pipeline.cu)
endif()
