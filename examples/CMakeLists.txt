add_executable(example-render_file render_file.cpp)
add_executable(example-scene_in_code scene_in_code.cpp)
add_executable(example-own_pipeline own_pipeline.cpp)
add_executable(example-own_kernel)
gridlight_kernel_sources(example-own_kernel own_kernel.cpp)

foreach(example render_file scene_in_code own_pipeline own_kernel)
    target_link_libraries(example-${example} PRIVATE gridlight::gridlight)
endforeach()

add_test(NAME Examples.RenderFile COMMAND example-render_file ${CMAKE_CURRENT_SOURCE_DIR}/knot.obj knot.png)
add_test(NAME Examples.SceneInCode COMMAND example-scene_in_code)
add_test(NAME Examples.OwnPipeline COMMAND example-own_pipeline)
add_test(NAME Examples.OwnKernel COMMAND example-own_kernel)
set_tests_properties(Examples.SceneInCode PROPERTIES PASS_REGULAR_EXPRESSION "depth 5\n.*depth 6\n")
set_tests_properties(Examples.OwnPipeline PROPERTIES PASS_REGULAR_EXPRESSION "\n01[1-5]+50\n")
set_tests_properties(Examples.OwnKernel PROPERTIES PASS_REGULAR_EXPRESSION "the last voxel is 778\n.* is fastest"
                                                   ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR})
