// Puts what the lane code has found for a pixel into memory.
#pragma once

#include <cstdint>

#include "render/shading.h"

namespace gridlight::render {

/// Adds a round to the earlier ones, keeps that for the later ones, and returns it.
GRIDLIGHT_INLINE scalar::Float4 accumulate(const ColorJob& job, PixelIndex at, scalar::Float4 round) {
    if (job.sums == nullptr) return round;
    Vec4& sum = job.sums[raster::offset_of({at.x, at.y, at.camera}, job.tables.size)];
    if (!job.is_first) round = round + scalar::Float4{sum.x, sum.y, sum.z, sum.w};
    if (!job.is_last) sum = {round.x, round.y, round.z, round.w};
    return round;
}

GRIDLIGHT_INLINE DevelopedPixel develop_one(const ColorJob& job, const scalar::Float4& sum) {
    return develop_one(job.display, sum, static_cast<float>(job.total_samples), job.color != nullptr);
}

GRIDLIGHT_INLINE void write_color(const ColorJob& job, PixelIndex at, DevelopedPixel pixel) {
    // The host draws such a frame again, except in a graph, where it must not pass for a picture.
    constexpr auto magenta = static_cast<std::int32_t>(0xFFFF00FF);
    if (job.layers.heads != nullptr && *job.layers.wanted_rows != 0) pixel = {{1, 0, 1, 1}, magenta};
    const std::int64_t offset = at.camera * job.image.area() + (at.y * job.image.width + at.x);
    if (job.color != nullptr) job.color[offset] = pixel.color();
    if (job.linear_color != nullptr) job.linear_color[offset] = pixel.linear;
}

/// Whether pixels that are all background have one colour, which is then the job's `blank`.
GRIDLIGHT_INLINE bool has_blank_pixels(const ColorJob& job) {
    return job.sums == nullptr && job.display.background.kind != Background::Kind::environment;
}

/// `part` is null where nothing is hit.
GRIDLIGHT_INLINE void write_geometry(const GeometryJob& job, PixelIndex at, const shade::Part* part,
                                     std::int32_t triangle, const scalar::Measures<float>& measures) {
    write_measures(job.out, raster::offset_of({at.x, at.y, at.camera}, job.tables.size), part, triangle, measures);
}

}  // namespace gridlight::render
