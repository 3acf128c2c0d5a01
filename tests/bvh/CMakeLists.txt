target_sources(gridlight-tests PRIVATE beams_test.cpp closest_points_test.cpp hard_inputs_test.cpp random_scenes_test.cpp
                                       ray_scene_test.cpp tracing.cpp tree_quality_test.cpp watertight_test.cpp)
target_link_libraries(gridlight-tests PRIVATE gridlight-embree)
