target_sources(gridlight PRIVATE frame.cpp renderer.cpp workload.cpp)
gridlight_kernel_sources(gridlight shade_hits.cpp)
