pkg_check_modules(toml REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)
target_link_libraries(gridlight PRIVATE PkgConfig::toml)

target_sources(gridlight PRIVATE fractal_writer.cpp kfr.cpp location_files.cpp read_f3.cpp save_zoom.cpp)
