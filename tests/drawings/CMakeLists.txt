target_sources(gridlight-tests PRIVATE dxf_test.cpp outline_test.cpp svg_test.cpp)
