target_sources(gridlight PRIVATE budget.cpp lens.cpp path_tracer.cpp traced_scene.cpp waves.cpp)
gridlight_simd_source(cpu/stages.cpp)
gridlight_kernel_sources(gridlight film.cpp rays.cpp surface_passes.cpp trees.cpp)
if(GRIDLIGHT_WITH_CUDA)
    gridlight_kernel_sources(gridlight cuda/stages.cu)
    # Paths need not have the CPU's last bits. Rare materials would otherwise set the kernel's occupancy.
    set_source_files_properties(cuda/stages.cu TARGET_DIRECTORY gridlight
                                PROPERTIES COMPILE_OPTIONS "--use_fast_math;-maxrregcount=128")
endif()
