target_sources(gridlight PRIVATE camera.cpp studio.cpp validate.cpp)
