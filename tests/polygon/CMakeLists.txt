pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET GLOBAL gmpxx)

target_sources(gridlight-tests PRIVATE exact.cpp known_test.cpp large_test.cpp queries_test.cpp random_test.cpp shapes.cpp)
target_link_libraries(gridlight-tests PRIVATE PkgConfig::gmpxx)
