find_package(nlohmann_json 3.11 REQUIRED)

target_sources(gridlight-bench PRIVATE rows.cpp)

add_executable(gridlight-trace-export export.cpp)
target_include_directories(gridlight-trace-export PRIVATE ..)
target_link_libraries(gridlight-trace-export PRIVATE gridlight-support nlohmann_json::nlohmann_json)
target_compile_options(gridlight-trace-export PRIVATE -O1)
