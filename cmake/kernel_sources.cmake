# gridlight_kernel_sources(<target> <file>...)
#
# Adds C++ files that call for_each to a target. nvcc compiles them where gridlight is built with CUDA, and the host
# compiler where it is not, so one file serves both builds.
function(gridlight_kernel_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    if(NOT GRIDLIGHT_KERNELS_USE_NVCC)
        return()
    endif()
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    if(NOT CUDA IN_LIST languages OR NOT CMAKE_CUDA_COMPILER_LOADED)
        message(FATAL_ERROR "gridlight is built with CUDA: call enable_language(CUDA) before gridlight_kernel_sources")
    endif()
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file)
        set_source_files_properties(${file} TARGET_DIRECTORY ${target} PROPERTIES LANGUAGE CUDA)
    endforeach()
    # Diagnostic 20012 is about GLM's annotated default constructors.
    set(flags --extended-lambda --expt-relaxed-constexpr --diag-suppress=20012)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${flags}>")
    set_target_properties(${target} PROPERTIES CUDA_STANDARD 20)
endfunction()

set(GRIDLIGHT_KERNELS_USE_NVCC ${GRIDLIGHT_WITH_CUDA} CACHE INTERNAL "")

# Debian 12's CMake 3.25.1 is one patch short of knowing nvcc's flag for C++20.
if(CMAKE_VERSION VERSION_LESS 3.25.2)
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
endif()
