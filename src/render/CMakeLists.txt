target_sources(gridlight PRIVATE color_pass.cpp display.cpp frame.cpp renderer.cpp sample_pattern.cpp shot.cpp
                                 stage.cpp workload.cpp)
gridlight_simd_source(cpu/shade.cpp)
gridlight_kernel_sources(gridlight backdrop.cpp layers.cpp)
if(GRIDLIGHT_WITH_CUDA)
    gridlight_kernel_sources(gridlight cuda/draw_filtered.cu cuda/shade_color.cu cuda/shade_geometry.cu)
    # Colour need not have the CPU's last bits, as depth and ids do.
    set_source_files_properties(cuda/shade_color.cu TARGET_DIRECTORY gridlight PROPERTIES COMPILE_OPTIONS --use_fast_math)
    # Its rare paths would otherwise set the kernel's occupancy.
    set_source_files_properties(cuda/shade_geometry.cu TARGET_DIRECTORY gridlight PROPERTIES COMPILE_OPTIONS -maxrregcount=80)
endif()
add_subdirectory(trace)
