// What the raster/ rows draw. docs/performance.md describes each.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gridlight/camera.h"
#include "gridlight/scene.h"

namespace gridlight::bench {

struct RasterWorkload {
    Primitive mesh;
    std::vector<Camera> cameras;
    Size size;
};

struct NamedWorkload {
    std::string name;
    std::function<RasterWorkload()> make;
};

std::vector<NamedWorkload> raster_workloads();

}  // namespace gridlight::bench
