target_sources(gridlight PRIVATE srgb.cpp)
gridlight_kernel_sources(gridlight device_scene.cpp)
