// From a mesh's triangle to the convex polygon that is drawn for it: the triangle itself, or what clipping leaves.
// A line or a point becomes a quad.
// Clipping is Sutherland and Hodgman's (1974), in homogeneous space and in double precision.
#pragma once

#include <cmath>

#include "raster/scan_triangle.h"
#include "raster/small_triangle.h"

namespace gridlight::raster {

constexpr int clip_planes = 6;

/// Drawn as a fan around its first vertex.
struct Polygon {
    static constexpr int capacity = 3 + clip_planes;

    int count = 0;
    ScreenVertex vertices[capacity];
};

/// Not negative on the visible side. The sides come first: together they remove all that is behind the camera, which
/// leaves the near plane, however close it is, only points that are as close.
GRIDLIGHT_INLINE double distance_inside(int plane, const glm::dvec4& point) {
    if (plane < 4) return guard_band * point.w + (plane % 2 == 0 ? 1 : -1) * (plane < 2 ? point.x : point.y);
    return plane == 4 ? point.w - point.z : point.z;
}

/// Always from the inside outwards, so that two triangles cut their shared edge at the same point.
GRIDLIGHT_INLINE glm::dvec4 cut(int plane, const glm::dvec4& inside, const glm::dvec4& outside) {
    const double depth = distance_inside(plane, inside);
    return inside + (outside - inside) * (depth / (depth - distance_inside(plane, outside)));
}

/// Snaps what clipping has left of a vertex. False if that is the eye, from which all through it is seen edge-on.
GRIDLIGHT_INLINE bool snap_cut(const glm::dvec4& clipped, SubPixel sample, Size size, ScreenVertex& vertex) {
    const Vec4 point(clipped);
    if (point.w < least_w || point.w > greatest_w) return false;
    // A cut may round to just outside its plane. The mesh's own vertices are inside, and keep their bits.
    const float reach = point.w * guard_band;
    const ClipVertex inside{lesser(greater(point.x, -reach), reach), lesser(greater(point.y, -reach), reach),
                            lesser(greater(point.z, 0.0F), point.w), point.w};
    vertex = snap_vertex(inside, sample, size);
    return true;
}

GRIDLIGHT_INLINE bool is_finite(const ClipVertex& vertex) {
    return std::isfinite(static_cast<double>(vertex.x) + vertex.y + vertex.z + vertex.w);
}

/// Writes the part of a polygon inside one plane, and returns its number of vertices.
GRIDLIGHT_HD inline int clip_to_plane(int plane, const glm::dvec4* points, int count, glm::dvec4* kept) {
    int kept_count = 0;
    const auto keep = [&](const glm::dvec4& point) {
        // Rounding can make a degenerate polygon cross a plane more than twice.
        if (kept_count < Polygon::capacity) kept[kept_count++] = point;
    };
    for (int index = 0; index < count; ++index) {
        const glm::dvec4 &from = points[index], &to = points[index + 1 < count ? index + 1 : 0];
        const bool starts_inside = distance_inside(plane, from) >= 0, ends_inside = distance_inside(plane, to) >= 0;
        if (starts_inside) keep(from);
        if (starts_inside != ends_inside) keep(cut(plane, starts_inside ? from : to, starts_inside ? to : from));
    }
    return kept_count;
}

/// Kept out of line: it is rare, and would take registers from the loops around it.
GRIDLIGHT_HD inline __attribute__((noinline)) void clip(const ClipVertex (&corners)[3], SubPixel sample, Size size,
                                                        Polygon& polygon) {
    glm::dvec4 points[2][Polygon::capacity];
    for (int corner = 0; corner < 3; ++corner) {
        const auto [x, y, z, w] = corners[corner];
        points[0][corner] = {x, y, z, w};
        if (!is_finite(corners[corner])) return;
    }
    int count = 3;
    for (int plane = 0; plane < clip_planes; ++plane) {
        count = clip_to_plane(plane, points[plane % 2], count, points[1 - plane % 2]);
    }
    for (int index = 0; index < count; ++index) {
        if (!snap_cut(points[clip_planes % 2][index], sample, size, polygon.vertices[index])) return;
    }
    polygon.count = count;
}

GRIDLIGHT_INLINE ScreenVertex moved(const ScreenVertex& vertex, SubPixel step, Size size) {
    const SubPixel position = vertex.position + step;
    return {position, vertex.nearness,
            make_cell(scalar::first_sample(position.x, size.width), scalar::first_sample(position.y, size.height))};
}

/// Makes the quad of a line between two vertices, or of a point, which is both.
GRIDLIGHT_HD inline __attribute__((noinline)) void widen(const Draw& draw, Triangle indices, Size size,
                                                         Polygon& polygon) {
    const ClipVertex first = load_clip_vertex(draw, indices.x), second = load_clip_vertex(draw, indices.y);
    if (!is_finite(first) || !is_finite(second)) return;
    glm::dvec4 from(first.x, first.y, first.z, first.w), to(second.x, second.y, second.z, second.w);
    for (int plane = 0; plane < clip_planes; ++plane) {
        const bool starts_inside = distance_inside(plane, from) >= 0, ends_inside = distance_inside(plane, to) >= 0;
        if (!starts_inside && !ends_inside) return;
        if (!starts_inside) from = cut(plane, to, from);
        if (!ends_inside) to = cut(plane, from, to);
    }
    ScreenVertex start, end;
    if (!snap_cut(from, draw.sample, size, start) || !snap_cut(to, draw.sample, size, end)) return;

    constexpr int half = subpixels / 2;
    SubPixel along(half, 0), across(0, half);
    if (draw.mesh.topology == Topology::lines) {
        if (start.position == end.position) return;
        const glm::dvec2 run(end.position - start.position);
        const double scale = half / sqrt(run.x * run.x + run.y * run.y);
        along = {0, 0};
        across = {static_cast<int>(lrint(-run.y * scale)), static_cast<int>(lrint(run.x * scale))};
    }
    polygon.vertices[0] = moved(start, -along - across, size);
    polygon.vertices[1] = moved(end, along - across, size);
    polygon.vertices[2] = moved(end, along + across, size);
    polygon.vertices[3] = moved(start, across - along, size);
    polygon.count = 4;
}

/// Fills in the polygon of a line, a point, or a triangle on the scan route. For any other, the polygon is empty.
GRIDLIGHT_INLINE void assemble(const Draw& draw, std::uint32_t triangle, Size size, Polygon& polygon,
                               unsigned most_small_samples = small_box_samples) {
    polygon.count = 0;
    const Triangle indices = draw.mesh.indices[triangle];
    if (!has_vertices(draw.mesh, indices)) return;
    if (draw.mesh.topology != Topology::triangles) return widen(draw, indices, size, polygon);
    const ClipVertex corners[3] = {load_clip_vertex(draw, indices.x), load_clip_vertex(draw, indices.y),
                                   load_clip_vertex(draw, indices.z)};
    const ScreenVertex a = project(corners[0], draw.sample, size, 0), b = project(corners[1], draw.sample, size, 1),
                       c = project(corners[2], draw.sample, size, 2);
    if (route_of(a, b, c, most_small_samples) != Route::scan) return;
    if (greatest_cell(a.cell, b.cell, c.cell) >= clipped_cell) return clip(corners, draw.sample, size, polygon);
    polygon.vertices[0] = a;
    polygon.vertices[1] = b;
    polygon.vertices[2] = c;
    polygon.count = 3;
}

/// Sets up the fan's triangle that ends at vertex `last`, from 2 on.
GRIDLIGHT_INLINE Footprint set_up(const Polygon& polygon, int last, const Draw& draw, std::uint32_t triangle,
                                  ScanTriangle& scan) {
    return set_up(polygon.vertices[0], polygon.vertices[last - 1], polygon.vertices[last], draw,
                  draw.first_id + triangle, scan);
}

}  // namespace gridlight::raster
