target_sources(gridlight-tests PRIVATE outputs_test.cpp readers_test.cpp)
