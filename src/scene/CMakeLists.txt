target_sources(gridlight PRIVATE camera.cpp validate.cpp)
