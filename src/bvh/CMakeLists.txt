target_sources(gridlight PRIVATE builder.cpp instances.cpp ray_scene.cpp)
gridlight_simd_source(cpu/trace.cpp)
# Packing a walk's few numbers into vectors costs more than it saves.
set_property(SOURCE cpu/trace.cpp TARGET_DIRECTORY gridlight APPEND PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)
gridlight_kernel_sources(gridlight closest_points.cpp ray_queries.cpp
                         build/area_order.cpp build/climb.cpp build/collapse.cpp build/curve_order.cpp build/refit.cpp
                         build/reinsert.cpp build/split.cpp build/triangles.cpp)
