target_sources(gridlight PRIVATE colmap.cpp colmap_binary.cpp colmap_text.cpp lens_models.cpp load_cameras.cpp
                                 read_transforms.cpp write_transforms.cpp)
