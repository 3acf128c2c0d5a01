find_package(benchmark REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_executable(gridlight-bench main.cpp opengl_context.cpp raster/opengl.cpp raster/rows.cpp raster/workloads.cpp
                               rays/rows.cpp rays/workloads.cpp render/file_rows.cpp render/opengl.cpp render/rows.cpp)
target_sources(gridlight-bench PRIVATE fractal/rows.cpp)
gridlight_kernel_sources(gridlight-bench fractal/plain.cpp raster/naive.cpp launch/rows.cpp)
target_include_directories(gridlight-bench PRIVATE .)
target_link_libraries(gridlight-bench PRIVATE gridlight-embree benchmark::benchmark TBB::tbb OpenGL::OpenGL OpenGL::EGL)

if(GRIDLIGHT_WITH_CUDA)
    gridlight_kernel_sources(gridlight-bench launch/lessons.cu)

    # These are compiled with nvcc's own defaults and one change, so the project's flags are cleared.
    function(add_flag_set name)
        add_library(gridlight-flags-${name} OBJECT launch/flag_kernel.cu)
        set_target_properties(gridlight-flags-${name} PROPERTIES COMPILE_OPTIONS "${ARGN}")
        target_compile_definitions(gridlight-flags-${name} PRIVATE GRIDLIGHT_FLAG_SET=${name})
        target_link_libraries(gridlight-bench PRIVATE gridlight-flags-${name})
    endfunction()
    add_flag_set(standard)
    add_flag_set(host_o0 -O0 -w)
    add_flag_set(ptxas_o0 -Xptxas=-O0)
    add_flag_set(debug -G)
    add_flag_set(no_fmad --fmad=false)
    add_flag_set(fast_math --use_fast_math)
endif()

add_subdirectory(relate)
add_subdirectory(trace)
