target_sources(gridlight PRIVATE
    boundary.cpp
    build_box_tree.cpp
    build_field.cpp
    build_probes.cpp
    polygon.cpp
    polygon_set.cpp
    relate.cpp
    rings.cpp
    sweep.cpp)
gridlight_simd_source(cpu/kernels.cpp UP_TO_8_LANES)
if(GRIDLIGHT_WITH_CUDA)
    gridlight_kernel_sources(gridlight cuda/kernels.cu)
endif()
