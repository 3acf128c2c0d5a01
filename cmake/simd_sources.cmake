# gridlight_simd_source(<file> [UP_TO_8_LANES])
#
# Adds a file to the library that Highway compiles once for each instruction set, or for those with at most 8 floats in
# a vector.
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)

function(gridlight_simd_source file)
    # Instruction sets without a fused multiply-add would round differently, and sizeless vectors cannot be in a struct.
    set(unused_targets "HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
    if(highway_VERSION VERSION_GREATER_EQUAL 1.0.4)
        string(APPEND unused_targets "|HWY_SSE2")
    endif()
    if(UP_TO_8_LANES IN_LIST ARGN)
        # The bits of all wider x86 targets lie below that of AVX2.
        string(APPEND unused_targets "|(HWY_AVX2-1)")
    endif()
    target_sources(gridlight PRIVATE ${file})
    target_link_libraries(gridlight PRIVATE PkgConfig::highway)
    set_source_files_properties(${file} TARGET_DIRECTORY gridlight
                                PROPERTIES COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${unused_targets})")
    # Tuned for no processor, GCC copies vectors in halves, and the next whole load waits for them.
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
        set_source_files_properties(${file} TARGET_DIRECTORY gridlight PROPERTIES COMPILE_OPTIONS -mtune=haswell)
    endif()
endfunction()
