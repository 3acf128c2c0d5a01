// The GPU's kernel for the passes other than colour: a thread for each pixel.
#include "gridlight/for_each.h"
#include "render/write_pixel.h"

namespace gridlight::render::cuda {
namespace {

struct MeasurePixel {
    GeometryJob job;

    GRIDLIGHT_HD void operator()(Index index) const {
        const PixelIndex at{static_cast<int>(index.x), static_cast<int>(index.y), static_cast<int>(index.z)};
        const Hit hit = job.hits[raster::offset_of(index, job.tables.size)];
        if (hit.key == 0) return write_geometry(job, at, nullptr, 0, {});
        const raster::Location location = raster::locate_triangle(job.tables, at.camera, hit.id());
        const raster::Draw& draw = job.tables.draws[location.draw];
        write_geometry(job, at, job.parts + draw.instance, location.offset,
                       scalar::measure(job, at.camera, draw, location.offset, {at.x + 0.5F, at.y + 0.5F}));
    }
};

}  // namespace

void shade(const Device& device, const GeometryJob& job, const LaunchOptions& options) {
    for_each(device, raster::extent_of(job.tables), MeasurePixel{job}, options);
}

}  // namespace gridlight::render::cuda
