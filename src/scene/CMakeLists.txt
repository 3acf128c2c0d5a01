target_sources(gridlight PRIVATE camera.cpp studio.cpp tangents.cpp validate.cpp)
