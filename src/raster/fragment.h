// From a hit back to its triangle, and to the point on it that the sample sees.
#pragma once

#include <cfloat>
#include <glm/geometric.hpp>

#include "gridlight/launch.h"
#include "raster/target.h"
#include "raster/vertex.h"

namespace gridlight::raster {

/// A value between three, by the weights of the second and third. Exact where the three are equal.
template <class Value, class Weights>
GRIDLIGHT_INLINE Value blend(const Value& a, const Value& b, const Value& c, Weights weights) {
    return a + (b - a) * weights.x + (c - a) * weights.y;
}

/// The point of a triangle that a sample sees.
struct Point {
    Vec2 weights;                       ///< Perspective-correct, and within the triangle.
    Vec2 weights_per_x, weights_per_y;  ///< Their derivatives, for one pixel.
    float depth;
    bool is_counter_clockwise;  ///< The triangle, as it appears in the image.
};

struct Fragment : Point {
    int instance;
    std::uint32_t triangle;
    Triangle indices;
};

/// A triangle as seen from a sample, which lies at x = y = 0. Each member holds the three vertices' values.
/// Weights come from these homogeneous coordinates (Olano and Greer, 1997), so they hold for vertices behind the
/// camera.
template <class Real>
struct SeenTriangle {
    using Three = glm::vec<3, Real>;
    using Weights = glm::vec<2, Real>;

    Three x, y, w, depth;

    GRIDLIGHT_INLINE SeenTriangle(const Draw& draw, Triangle indices, SubPixel sample) {
        const auto place = [&](std::uint32_t index, Real& to_x, Real& to_y, Real& to_w, Real& to_depth) {
            const ClipVertex given = load_position(draw.mesh, index);
            const scalar::Homogeneous<Real> position{given.x, given.y, given.z, given.w};
            const scalar::Homogeneous<Real> clip = scalar::to_clip(draw.to_clip, position);
            to_x = scalar::mul_add(static_cast<Real>(-sample.x), clip.w, clip.x);
            to_y = scalar::mul_add(static_cast<Real>(-sample.y), clip.w, clip.y);
            to_w = clip.w;
            to_depth = scalar::dot_row(draw.depth_row, position);
        };
        place(indices.x, x.x, y.x, w.x, depth.x);
        place(indices.y, x.y, y.y, w.y, depth.y);
        place(indices.z, x.z, y.z, w.z, depth.z);
    }

    /// Not finite if the triangle is seen edge-on.
    GRIDLIGHT_INLINE Real per_area() const {
        const Three areas = glm::cross(x, y);
        return 1 / (areas.x + areas.y + areas.z);
    }

    GRIDLIGHT_INLINE Weights weights() const {
        const Three areas = glm::cross(x, y);
        return Weights(areas.y, areas.z) * per_area();
    }

    GRIDLIGHT_INLINE Real depth_at(Weights at) const { return blend(depth.x, depth.y, depth.z, at); }

    GRIDLIGHT_INLINE Point point_at(Weights at, bool divides_depth) const {
        const auto derivative = [&](Three change) {
            return Vec2((Weights(change.y, change.z) - at * (change.x + change.y + change.z)) *
                        (per_area() * subpixels));
        };
        const Real seen_depth = divides_depth ? depth_at(at) / blend(w.x, w.y, w.z, at) : depth_at(at);
        const auto second = static_cast<float>(at.x);
        return {{second, lesser(static_cast<float>(at.y), 1 - second)},
                derivative(glm::cross(y, w)),
                derivative(glm::cross(w, x)),
                static_cast<float>(seen_depth),
                glm::dot(glm::cross(x, y), w) < 0};
    }
};

template <class Real>
GRIDLIGHT_INLINE bool is_within_triangle(glm::vec<2, Real> weights) {
    return weights.x >= 0 && weights.y >= 0 && weights.x + weights.y <= 1;
}

/// The weights of the point on a triangle's outline that is nearest the sample in the image.
GRIDLIGHT_INLINE glm::dvec2 nearest_on_outline(const SeenTriangle<double>& seen) {
    glm::dvec2 best(1.0 / 3);
    double least = DBL_MAX;
    const auto try_edge = [&](DVec3 from, DVec3 to, glm::dvec2 from_weights, glm::dvec2 to_weights) {
        const glm::dvec2 along = glm::dvec2(to) * from.z - glm::dvec2(from) * to.z;  // In the image.
        const double share =
            lesser(greater(glm::dot(glm::dvec2(from), along) / glm::dot(glm::dvec2(from - to), along), 0.0), 1.0);
        const DVec3 point = from + (to - from) * share;
        const double distance = (point.x * point.x + point.y * point.y) / (point.z * point.z);
        if (!(point.z > 0 && distance < least)) return;
        least = distance;
        best = from_weights * (1 - share) + to_weights * share;
    };
    const DVec3 a(seen.x.x, seen.y.x, seen.w.x), b(seen.x.y, seen.y.y, seen.w.y), c(seen.x.z, seen.y.z, seen.w.z);
    try_edge(a, b, {0, 0}, {1, 0});
    try_edge(b, c, {1, 0}, {0, 1});
    try_edge(c, a, {0, 1}, {0, 0});
    return best;
}

/// For the samples that floats cannot place. Kept out of line, because most frames have few.
GRIDLIGHT_HD inline __attribute__((noinline)) Point place_precisely(const Draw& draw, Triangle indices,
                                                                    SubPixel sample) {
    const SeenTriangle<double> seen(draw, indices, sample);
    // Snapping lets a triangle cover samples just outside it, and one seen edge-on has no weights at all.
    const glm::dvec2 weights = seen.weights();
    return seen.point_at(is_within_triangle(weights) ? weights : nearest_on_outline(seen), draw.divides_depth);
}

GRIDLIGHT_INLINE Fragment fragment_of(const DrawTables& tables, Sample sample, Hit hit) {
    const Location location = tables.locate_in(tables.views[sample.view], &Counts::triangles, hit.id());
    const Draw& draw = tables.draws[location.draw];
    const Triangle indices = draw.mesh.indices[location.offset];
    const SubPixel at = SubPixel(sample.x, sample.y) * subpixels + draw.sample;

    // Floats keep five digits of a depth as long as no vertex is many times deeper, as those of a vast floor are.
    constexpr float most_depth_ratio = 32;
    const SeenTriangle<float> seen(draw, indices, at);
    const Vec2 weights = seen.weights();
    const float deepest = greater(greater(fabsf(seen.depth.x), fabsf(seen.depth.y)), fabsf(seen.depth.z));
    const bool is_sound = is_within_triangle(weights) && seen.per_area() != 0 &&
                          deepest <= most_depth_ratio * fabsf(seen.depth_at(weights));
    return {is_sound ? seen.point_at(weights, draw.divides_depth) : place_precisely(draw, indices, at), draw.instance,
            location.offset, indices};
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
