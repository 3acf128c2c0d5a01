target_sources(gridlight PRIVATE camera.cpp framing.cpp hull.cpp intrinsics.cpp studio.cpp tangents.cpp validate.cpp)
