// From a hit back to its triangle, and to the point on it that the sample sees.
#pragma once

#include <cfloat>
#include <glm/geometric.hpp>

#include "gridlight/launch.h"
#include "raster/target.h"
#include "raster/vertex.h"

namespace gridlight::raster {

/// A value between three, by the weights of the second and third. Exact where the three are equal.
template <class Value>
GRIDLIGHT_INLINE Value blend(const Value& a, const Value& b, const Value& c, Vec2 weights) {
    return a + (b - a) * weights.x + (c - a) * weights.y;
}

struct Fragment {
    int instance;
    std::uint32_t triangle;
    Triangle indices;
    Vec2 weights;                       ///< Perspective-correct, and within the triangle.
    Vec2 weights_per_x, weights_per_y;  ///< Their derivatives, for one pixel.
    float depth;
    bool is_counter_clockwise;  ///< As it appears in the image.
};

/// The weights of the point on a triangle's outline that is nearest the sample in the image. The vertices are (x, y, w)
/// with the sample at the origin. Kept out of line because few samples need it.
GRIDLIGHT_HD inline __attribute__((noinline)) Vec2 nearest_on_outline(Vec3 a, Vec3 b, Vec3 c) {
    Vec2 best(1.0F / 3);
    float least = FLT_MAX;
    const auto try_edge = [&](Vec3 from, Vec3 to, Vec2 from_weights, Vec2 to_weights) {
        const float scale = 1 / (fabsf(from.z) + fabsf(to.z));
        const Vec2 along = Vec2(to) * (from.z * scale) - Vec2(from) * (to.z * scale);  // In the image.
        const float share = saturate(glm::dot(Vec2(from), along) / glm::dot(Vec2(from - to), along));
        const Vec3 point = from + (to - from) * share;
        const float distance = glm::length(Vec2(point) / point.z);
        if (!(point.z > 0 && distance < least)) return;
        least = distance;
        best = from_weights * (1 - share) + to_weights * share;
    };
    try_edge(a, b, {0, 0}, {1, 0});
    try_edge(b, c, {1, 0}, {0, 1});
    try_edge(c, a, {0, 1}, {0, 0});
    return best;
}

/// The weights come from the unclipped triangle, in homogeneous coordinates (Olano and Greer, 1997), so they hold for
/// vertices behind the camera too.
GRIDLIGHT_INLINE Fragment fragment_of(const DrawTables& tables, Sample sample, Hit hit) {
    const Location location = tables.locate_in(tables.views[sample.view], &Counts::triangles, hit.id());
    const Draw& draw = tables.draws[location.draw];
    const Triangle indices = draw.mesh.indices[location.offset];
    const Vec2 at(SubPixel(sample.x, sample.y) * subpixels + draw.sample);

    Vec3 x, y, w, depth;  // Of the three vertices, as seen from the sample.
    const auto place = [&](std::uint32_t index, float& to_x, float& to_y, float& to_w, float& to_depth) {
        const ClipVertex position = load_position(draw.mesh, index), clip = scalar::to_clip(draw.to_clip, position);
        to_x = scalar::mul_add(-at.x, clip.w, clip.x);
        to_y = scalar::mul_add(-at.y, clip.w, clip.y);
        to_w = clip.w;
        to_depth = scalar::dot_row(draw.depth_row, position);
    };
    place(indices.x, x.x, y.x, w.x, depth.x);
    place(indices.y, x.y, y.y, w.y, depth.y);
    place(indices.z, x.z, y.z, w.z, depth.z);

    const Vec3 areas = glm::cross(x, y);
    const float scale = 1 / (areas.x + areas.y + areas.z);
    Vec2 weights = Vec2(areas.y, areas.z) * scale;
    // Snapping lets a triangle cover samples just outside it, and one seen edge-on has no weights at all.
    if (!(weights.x >= 0 && weights.y >= 0 && weights.x + weights.y <= 1)) [[unlikely]] {
        weights = nearest_on_outline({x.x, y.x, w.x}, {x.y, y.y, w.y}, {x.z, y.z, w.z});
    }
    const auto derivative = [&](Vec3 change) {
        return (Vec2(change.y, change.z) - weights * (change.x + change.y + change.z)) * (scale * subpixels);
    };
    const float blended = blend(depth.x, depth.y, depth.z, weights);
    return {draw.instance,
            location.offset,
            indices,
            weights,
            derivative(glm::cross(y, w)),
            derivative(glm::cross(w, x)),
            draw.divides_depth ? blended / blend(w.x, w.y, w.z, weights) : blended,
            glm::dot(areas, w) < 0};
}

/// Where a sample's values lie in the images of all views.
GRIDLIGHT_INLINE std::int64_t offset_of(Index at, Size size) {
    return (at.z * size.height + at.y) * size.width + at.x;
}

GRIDLIGHT_INLINE Sample sample_of(Index at) {
    return {static_cast<int>(at.z), static_cast<int>(at.x), static_cast<int>(at.y)};
}

/// One index for each sample of each view.
inline Extent extent_of(const DrawTables& tables) {
    return {tables.size.width, tables.size.height, tables.view_count};
}

}  // namespace gridlight::raster
