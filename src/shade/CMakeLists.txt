target_sources(gridlight PRIVATE device_material.cpp device_meshes.cpp device_scene.cpp sampling/odds.cpp)
gridlight_kernel_sources(gridlight albedo_table.cpp device_environment.cpp device_textures.cpp texels.cpp
                         sampling/light_tables.cpp)
