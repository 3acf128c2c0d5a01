// A draw list as kernels see it. A draw is one instance in one view; its work is cut into pieces for a warp or a task.
#pragma once

#include <cstdint>

#include "gridlight/draw_list.h"
#include "raster/screen.h"

namespace gridlight::raster {

/// A piece is one cluster of a prepared mesh, or a run of this many triangles of any other.
constexpr int run_length = 128;

struct alignas(16) Draw {
    ClipMatrix to_clip;
    MeshView mesh;
    SubPixel sample;  ///< From a pixel's top-left corner.
    std::uint32_t first_id;
    float culled_sign;  ///< Triangles whose area has this sign are not drawn; 0 if all are.
    int view;
    int instance;
    bool divides_depth;
    Vec4 depth_row;
    Vec4 eye;  ///< In the mesh's space; homogeneous, as an orthographic camera's is infinitely far.
};

/// Running totals, by which a number is traced to its view and instance.
struct Counts {
    std::int64_t draws = 0, pieces = 0, triangles = 0;
};
using Counter = std::int64_t Counts::*;

struct InstanceRecord {
    Counts before;  ///< Over the earlier instances.
    MeshView mesh;
    Cull cull;
};

struct ViewRecord {
    Counts before;  ///< Over the earlier views.
    int first_instance, instance_count;
};

/// Where a piece or a triangle belongs.
struct Location {
    std::uint32_t draw;
    std::uint32_t offset;  ///< Within the draw's mesh.
};

/// The index of the last of `count` records that has at most `number` before it.
template <class Record>
GRIDLIGHT_INLINE int find_record(const Record* records, int count, Counter counter, std::int64_t number) {
    int found = 0;
    while (count > 1) {
        const int half = count / 2;
        if (records[found + half].before.*counter <= number) found += half;
        count -= half;
    }
    return found;
}

struct DrawTables {
    const Draw* draws;  ///< By view, then by instance.
    const InstanceRecord* instances;
    const ViewRecord* views;
    int view_count;
    Size size;
    Counts total;

    /// Finds a number that counts from the start of one view.
    GRIDLIGHT_INLINE Location locate_in(const ViewRecord& view, Counter counter, std::int64_t number) const {
        const InstanceRecord* seen = instances + view.first_instance;
        number += seen->before.*counter;
        const int index = find_record(seen, view.instance_count, counter, number);
        return {static_cast<std::uint32_t>(view.before.draws + index),
                static_cast<std::uint32_t>(number - seen[index].before.*counter)};
    }

    /// Finds a number that counts through all views.
    GRIDLIGHT_INLINE Location locate(Counter counter, std::int64_t number) const {
        const ViewRecord& view = views[find_record(views, view_count, counter, number)];
        return locate_in(view, counter, number - view.before.*counter);
    }
};

}  // namespace gridlight::raster
