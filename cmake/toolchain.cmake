# Finds the CUDA compiler, if it is wanted, and sets the flags that all of this project's code is built with.

set(GRIDLIGHT_WITH_CUDA OFF)
if(GRIDLIGHT_CUDA)
    # Debian and Ubuntu package toolkits that predate C++20, so the version decides whether one counts.
    find_package(CUDAToolkit 12.4 QUIET)
    if(CUDAToolkit_FOUND)
        set(GRIDLIGHT_WITH_CUDA ON)
    elseif(NOT GRIDLIGHT_CUDA STREQUAL "AUTO")
        message(FATAL_ERROR "GRIDLIGHT_CUDA is ${GRIDLIGHT_CUDA}, but no CUDA toolkit 12.4 or later was found")
    endif()
endif()

if(GRIDLIGHT_WITH_CUDA)
    if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
        set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "The CUDA compiler")
    endif()
    # One architecture keeps builds short: this machine's GPU, or Hopper where it has none that can be used.
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
        execute_process(COMMAND nvidia-smi --id=0 --query-gpu=compute_cap --format=csv,noheader
                        OUTPUT_VARIABLE capability ERROR_QUIET)
        execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-arch OUTPUT_VARIABLE known ERROR_QUIET)
        string(REGEX REPLACE "[^0-9]" "" architecture "${capability}")
        if(NOT architecture GREATER_EQUAL 80 OR NOT known MATCHES "compute_${architecture}\n")
            set(architecture 90)
        endif()
        set(CMAKE_CUDA_ARCHITECTURES ${architecture} CACHE STRING "GPU architectures to compile for")
    endif()
    enable_language(CUDA)
    message(STATUS "gridlight: CUDA ${CUDAToolkit_VERSION} for architectures ${CMAKE_CUDA_ARCHITECTURES}")
else()
    message(STATUS "gridlight: building without CUDA")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Neither compiler may fuse a multiply and an add by itself: the CPU and the GPU must round alike.
set(host_flags -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
set(cuda_flags --fmad=false)
if(GRIDLIGHT_WERROR)
    list(APPEND host_flags -Werror)
    list(APPEND cuda_flags -Werror=all-warnings)
endif()
list(JOIN host_flags "," forwarded_flags)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${host_flags}>"
                    "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags};-Xcompiler=${forwarded_flags}>")
