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
    const auto [linear, code] = scalar::develop(job, sum);
    return {{linear.x, linear.y, linear.z, linear.w}, code};
}

GRIDLIGHT_INLINE void write_color(const ColorJob& job, PixelIndex at, DevelopedPixel pixel) {
    // The host draws such a frame again, except in a graph, where it must not pass for a picture.
    constexpr auto magenta = static_cast<std::int32_t>(0xFFFF00FF);
    if (job.layers.heads != nullptr && *job.layers.wanted_rows != 0) pixel = {{1, 0, 1, 1}, magenta};
    const std::int64_t offset = at.camera * job.image.area() + (at.y * job.image.width + at.x);
    const auto byte = [&](int index) { return static_cast<std::uint8_t>(pixel.code >> 8 * index); };
    if (job.color != nullptr) job.color[offset] = {byte(0), byte(1), byte(2), byte(3)};
    if (job.linear_color != nullptr) job.linear_color[offset] = pixel.linear;
}

/// Whether pixels that are all background have one colour, which is then the job's `blank`.
GRIDLIGHT_INLINE bool has_blank_pixels(const ColorJob& job) {
    return job.sums == nullptr && job.background.kind != Background::Kind::environment;
}

/// `part` is null where nothing is hit.
GRIDLIGHT_INLINE void write_geometry(const GeometryJob& job, PixelIndex at, const shade::Part* part,
                                     std::int32_t triangle, const scalar::Measures<float>& measures) {
    const std::int64_t offset = raster::offset_of({at.x, at.y, at.camera}, job.tables.size);
    const auto write = [&](auto pass, auto value) {
        if (!pass.empty()) pass[offset] = value;
    };
    const auto vector = [](const scalar::Float3& value) { return Vec3(value.x, value.y, value.z); };
    write(job.out.depth, measures.depth);
    write(job.out.distance, measures.distance);
    write(job.out.normal, vector(measures.normal));
    write(job.out.position, vector(measures.position));
    write(job.out.albedo, vector(measures.albedo));
    write(job.out.uv, Vec2(measures.uv.x, measures.uv.y));
    write(job.out.triangle, part != nullptr && part->geometry.is_surface ? part->first_triangle_id + triangle : -1);
    write(job.out.instance, part != nullptr ? part->instance_id : -1);
    write(job.out.material, part != nullptr ? part->material_id : -1);
}

}  // namespace gridlight::render
