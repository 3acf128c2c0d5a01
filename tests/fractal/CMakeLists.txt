target_sources(gridlight-tests PRIVATE
    command_test.cpp
    deep_test.cpp
    direct_test.cpp
    exact.cpp
    files_test.cpp
    locations_test.cpp
    pictures_test.cpp
    views_test.cpp)
target_link_libraries(gridlight-tests PRIVATE PkgConfig::mpfr)
