find_package(GEOS REQUIRED)

target_sources(gridlight-bench PRIVATE geos.cpp rows.cpp workloads.cpp)
gridlight_kernel_sources(gridlight-bench edge_pairs.cpp)
target_link_libraries(gridlight-bench PRIVATE GEOS::geos_c)
