#include "raster/naive.h"

#include <atomic>

#include "gridlight/for_each.h"
#include "raster/assemble.h"

namespace gridlight::bench {
namespace {

using namespace raster;

GRIDLIGHT_INLINE void keep_greatest(Key& sample, Key key) {
#ifdef __CUDA_ARCH__
    atomicMax(reinterpret_cast<unsigned long long*>(&sample), key);
#else
    const std::atomic_ref<Key> shared(sample);
    for (Key seen = shared.load(); key > seen && !shared.compare_exchange_weak(seen, key);) {
    }
#endif
}

/// An edge function, which is not negative inside.
struct Edge {
    GRIDLIGHT_INLINE Edge(SubPixel from, SubPixel to, int sign, SubPixel sample) {
        const SubPixel along = (to - from) * sign;
        const bool is_top_left = along.y < 0 || (along.y == 0 && along.x > 0);
        value = wide_cross(along, sample - from) - (is_top_left ? 0 : 1);
        per_column = wide_cross(along, {subpixels, 0});
        per_row = wide_cross(along, {0, subpixels});
    }

    std::int64_t value, per_column, per_row;
};

GRIDLIGHT_INLINE void fill(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c, std::uint32_t id,
                           Key* image, int width) {
    const Box box = box_of(a, b, c);
    if (box.is_empty()) return;
    const std::int64_t area = wide_cross(b.position - a.position, c.position - a.position);
    if (area == 0) return;
    const int sign = area < 0 ? -1 : 1;
    const DepthPlane plane = depth_plane(a, b, c, static_cast<float>(area), box);
    const SubPixel corner = SubPixel(box.left, box.top) * subpixels;
    Edge ab(a.position, b.position, sign, corner), bc(b.position, c.position, sign, corner),
        ca(c.position, a.position, sign, corner);
    for (int row = 0; row < box.height();
         ++row, ab.value += ab.per_row, bc.value += bc.per_row, ca.value += ca.per_row) {
        std::int64_t one = ab.value, two = bc.value, three = ca.value;
        for (int column = 0; column < box.width();
             ++column, one += ab.per_column, two += bc.per_column, three += ca.per_column) {
            if ((one | two | three) < 0) continue;
            const float nearness = scalar::nearness_at(plane, static_cast<float>(column), static_cast<float>(row));
            keep_greatest(image[(box.top + row) * width + box.left + column], make_key(nearness, id));
        }
    }
}

struct DrawTriangle {
    const Draw* draws;
    Target target;

    GRIDLIGHT_HD void operator()(Index at) const {
        const Draw& draw = draws[at.y];
        const Triangle indices = draw.mesh.indices[at.x];
        const auto id = static_cast<std::uint32_t>(at.x);
        const ClipVertex a = load_clip_vertex(draw, indices.x), b = load_clip_vertex(draw, indices.y),
                         c = load_clip_vertex(draw, indices.z);
        if (scalar::needs_no_clipping(a) && scalar::needs_no_clipping(b) && scalar::needs_no_clipping(c)) {
            fill(snap_vertex(a, draw.sample, target.size), snap_vertex(b, draw.sample, target.size),
                 snap_vertex(c, draw.sample, target.size), id, target.image(draw.view), target.size.width);
            return;
        }
        Polygon polygon;
        assemble(draw, id, target.size, polygon);
        for (int last = 2; last < polygon.count; ++last) {
            fill(polygon.vertices[0], polygon.vertices[last - 1], polygon.vertices[last], id, target.image(draw.view),
                 target.size.width);
        }
    }
};

struct ClearHit {
    Hit* hits;

    GRIDLIGHT_HD void operator()(Index at) const { hits[at.x] = {0}; }
};

}  // namespace

void draw_naively(const DrawList& list, std::span<Hit> hits) {
    const DrawTables& tables = list.tables();
    for_each(list.device(), {std::ssize(hits)}, ClearHit{hits.data()});
    for_each(list.device(), {tables.total.triangles / tables.view_count, tables.view_count},
             DrawTriangle{tables.draws, {&hits.data()->key, tables.size}});
}

}  // namespace gridlight::bench
