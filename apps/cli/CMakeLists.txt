find_package(CLI11 REQUIRED)

add_executable(gridlight-cli fractal.cpp interrupts.cpp launcher.cpp main.cpp relate.cpp render.cpp trace.cpp
                             values.cpp)
set_target_properties(gridlight-cli PROPERTIES OUTPUT_NAME gridlight)
target_compile_definitions(gridlight-cli PRIVATE GRIDLIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridlight-cli PRIVATE gridlight CLI11::CLI11 fmt::fmt)
# Optimising CLI11 takes long and gains nothing.
target_compile_options(gridlight-cli PRIVATE -O1)
