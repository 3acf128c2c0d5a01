find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(gridlight-tests support/files.cpp)
target_include_directories(gridlight-tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gridlight-tests PRIVATE gridlight fmt::fmt GTest::gmock GTest::gtest_main)

add_subdirectory(io)

gtest_discover_tests(gridlight-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
                     DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
