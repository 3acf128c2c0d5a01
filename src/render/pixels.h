// What both renderers do with a pixel, for one lane: develop its colour, and measure and write its other passes.
#pragma once

#include "render/display.h"
#include "shade/shading.h"

namespace gridlight::scalar {
#include "render/develop-inl.h"
#include "render/measures-inl.h"
}  // namespace gridlight::scalar

namespace gridlight::render {

GRIDLIGHT_INLINE DevelopedPixel develop_one(const Display& display, const scalar::Float4& sum, float samples,
                                            bool wants_code) {
    const auto [linear, code] = scalar::develop(display, sum, samples, wants_code);
    return {{linear.x, linear.y, linear.z, linear.w}, code};
}

/// `part` is null where nothing is hit.
GRIDLIGHT_INLINE void write_measures(const FrameView& out, std::int64_t offset, const shade::Part* part,
                                     std::int32_t triangle, const scalar::Measures<float>& measures) {
    const auto write = [&](auto pass, auto value) {
        if (!pass.empty()) pass[offset] = value;
    };
    write(out.depth, measures.depth);
    write(out.distance, measures.distance);
    write(out.normal, plain(measures.normal));
    write(out.position, plain(measures.position));
    write(out.albedo, plain(measures.albedo));
    write(out.uv, Vec2(measures.uv.x, measures.uv.y));
    write(out.triangle, part != nullptr && part->geometry.is_surface ? part->first_triangle_id + triangle : -1);
    write(out.instance, part != nullptr ? part->instance_id : -1);
    write(out.material, part != nullptr ? part->material_id : -1);
}

}  // namespace gridlight::render
