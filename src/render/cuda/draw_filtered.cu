// The rasteriser's GPU kernels for the renderer's filters.
#include "raster/cuda/pipeline.cuh"
#include "render/surface_filter.h"

namespace gridlight::raster::cuda {

template void Pipeline::draw(const DrawTables&, Target, const render::ListLayers&);
template void Pipeline::draw(const DrawTables&, Target, const render::CutHoles&);

}  // namespace gridlight::raster::cuda
