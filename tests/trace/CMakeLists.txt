target_sources(gridlight-tests PRIVATE
    cameras_test.cpp
    command_test.cpp
    contacts_test.cpp
    furnace_test.cpp
    glass_test.cpp
    lights_test.cpp
    passes_test.cpp
    progressive_test.cpp
    samplers_test.cpp
    tracing.cpp)
