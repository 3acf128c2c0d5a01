find_package(OpenEXR 3 REQUIRED GLOBAL)

target_link_libraries(gridlight PRIVATE OpenEXR::OpenEXR)
target_sources(gridlight PRIVATE load_environment.cpp read_exr.cpp read_radiance.cpp)
