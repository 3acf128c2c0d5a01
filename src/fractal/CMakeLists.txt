pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET GLOBAL mpfr>=4.2)
target_link_libraries(gridlight PRIVATE PkgConfig::mpfr)

target_sources(gridlight PRIVATE
    big_float.cpp
    fractal.cpp
    iterator.cpp
    lattice.cpp
    options.cpp
    palettes.cpp
    reference_orbit.cpp
    survey.cpp
    view.cpp)
gridlight_simd_source(cpu/kernels.cpp)
gridlight_kernel_sources(gridlight orbit_tables.cpp)
if(GRIDLIGHT_WITH_CUDA)
    gridlight_kernel_sources(gridlight cuda/direct.cu cuda/pixels.cu)
endif()
