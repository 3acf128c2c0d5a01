# Shared by the tests and the benchmarks, which also see the library's inner headers.
add_library(gridlight-support STATIC files.cpp meshes.cpp)
target_include_directories(gridlight-support PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gridlight-support PUBLIC gridlight)

find_package(embree REQUIRED)
add_library(gridlight-embree STATIC embree.cpp)
target_compile_definitions(gridlight-embree PRIVATE GRIDLIGHT_EMBREE_VERSION=${embree_VERSION_MAJOR})
target_link_libraries(gridlight-embree PUBLIC gridlight-support PRIVATE embree TBB::tbb)
