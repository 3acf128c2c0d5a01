target_sources(gridlight PRIVATE validate.cpp)
