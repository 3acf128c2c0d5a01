// The CPU shades a patch of pixels at a time. It sorts what they need by draw, so that a vector's lanes share a mesh
// and a material.
#pragma once

#include <algorithm>
#include <span>

#include "render/pixel_walk.h"

namespace gridlight::render::cpu {

/// A patch's state then stays in the L1 cache.
constexpr int patch_pixels = 128;

/// A triangle to shade, for some samples of one of the patch's pixels.
struct Task {
    raster::Location location;
    std::uint16_t pixel, set;
};

class Batch {
public:
    Batch(const raster::DrawTables& tables, int view) : tables_(tables), view_(view) {}

    GRIDLIGHT_INLINE void add(std::uint32_t id, int pixel, SampleSet set) {
        // Neighbours mostly see the same draw, which spares the search.
        if (id - first_id_ >= id_count_) {
            const raster::Location location = raster::locate_triangle(tables_, view_, id);
            draw_ = location.draw;
            first_id_ = id - location.offset;
            id_count_ = tables_.draws[draw_].mesh.triangle_count;
        }
        tasks_[end_++] = {{draw_, id - first_id_}, static_cast<std::uint16_t>(pixel), static_cast<std::uint16_t>(set)};
    }

    GRIDLIGHT_INLINE void add(const PixelWalk& walk, int pixel, SampleSets sets) {
        while (!sets.is_empty()) {
            const SampleSet set = sets.pop();
            add(walk.id_of(set), pixel, set);
        }
    }

    bool is_empty() const { return end_ == 0; }

    /// Removes all tasks of one draw. They hold until the next call to add().
    std::span<const Task> take_one_draw() {
        const std::uint32_t draw = tasks_[end_ - 1].location.draw;
        const Task* first =
            std::partition(tasks_, tasks_ + end_, [&](const Task& task) { return task.location.draw != draw; });
        const std::span taken(first, static_cast<const Task*>(tasks_ + end_));
        end_ -= taken.size();
        return taken;
    }

private:
    const raster::DrawTables& tables_;
    int view_;
    std::uint32_t draw_ = 0, first_id_ = 0, id_count_ = 0;
    std::size_t end_ = 0;
    Task tasks_[patch_pixels * round_samples];
};

/// Some pixels of one camera.
struct Patch {
    PixelIndex pixels[patch_pixels];
    int count = 0;
};

/// Calls `visit(const Patch&)` for patches that together are a tile. They have few rows, because each row of
/// each sample is a stream of memory for the processor to fetch ahead.
template <class Visit>
void for_each_patch(Index origin, Shape tile, const Visit& visit) {
    constexpr int most_rows = 2;
    const int rows = std::min(tile.y, most_rows), columns = patch_pixels / rows;
    Patch patch;
    for (int z = 0; z < tile.z; ++z) {
        for (int top = 0; top < tile.y; top += rows) {
            for (int left = 0; left < tile.x; left += columns) {
                patch.count = 0;
                for (int y = top; y < std::min(top + rows, tile.y); ++y) {
                    for (int x = left; x < std::min(left + columns, tile.x); ++x) {
                        patch.pixels[patch.count++] = {static_cast<int>(origin.x) + x, static_cast<int>(origin.y) + y,
                                                       static_cast<int>(origin.z) + z};
                    }
                }
                visit(patch);
            }
        }
    }
}

}  // namespace gridlight::render::cpu
