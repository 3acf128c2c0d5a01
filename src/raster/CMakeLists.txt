find_package(meshoptimizer REQUIRED)
target_link_libraries(gridlight PRIVATE meshoptimizer::meshoptimizer)

target_sources(gridlight PRIVATE build_clusters.cpp projection.cpp rasterizer.cpp)
gridlight_simd_source(cpu/pipeline.cpp)
gridlight_kernel_sources(gridlight draw_list.cpp raster_mesh.cpp resolve.cpp)
# The rare double-precision path of fragment-inl.h would otherwise set the occupancy of the kernel that calls it.
set_source_files_properties(resolve.cpp TARGET_DIRECTORY gridlight
                            PROPERTIES COMPILE_OPTIONS $<$<COMPILE_LANGUAGE:CUDA>:-maxrregcount=64>)
if(GRIDLIGHT_WITH_CUDA)
    gridlight_kernel_sources(gridlight cuda/pipeline.cu)
endif()
