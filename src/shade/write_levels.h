// Filling Levels from a kernel. For files that are added with gridlight_kernel_sources().
#pragma once

#include "gridlight/for_each.h"
#include "shade/texels.h"

namespace gridlight::shade {

template <class Source>
struct WriteTexel {
    Source source;
    Texel* texels;
    Size size;
    std::int64_t texels_per_layer;

    GRIDLIGHT_HD void operator()(Index at) const {
        const int x = at.x == size.width ? 0 : static_cast<int>(at.x);
        const int y = at.y == size.height ? 0 : static_cast<int>(at.y);
        texels[at.z * texels_per_layer + at.y * (size.width + 1) + at.x] =
            make_texel(source(x, y, static_cast<int>(at.z)));
    }
};

/// Sets each texel of one level to `source(x, y, layer)`, a scalar::Float4.
template <class Source>
void write_level(Levels& levels, int index, const Source& source) {
    const Size size = levels.sizes()[index];
    for_each(levels.device(), {size.width + 1, size.height + 1, levels.layers()},
             WriteTexel<Source>{source, levels.texels() + levels.level(index).first, size, levels.texels_per_layer()});
}

/// The texels of a finer row or column that one of a coarser covers, wholly or in part.
struct Overlap {
    int begin, end;

    GRIDLIGHT_INLINE Overlap(int index, int coarse_count, int fine_count)
        : unit_(coarse_count), from_(std::int64_t{index} * fine_count), to_(from_ + fine_count) {
        const bool is_halving = fine_count == 2 * coarse_count;  // The usual case, which needs no division.
        begin = is_halving ? 2 * index : static_cast<int>(from_ / unit_);
        end = is_halving ? begin + 2 : static_cast<int>((to_ + unit_ - 1) / unit_);
    }

    /// The share of the coarse texel that a fine one takes.
    GRIDLIGHT_INLINE float share(int fine) const {
        const std::int64_t length = scalar::lesser((fine + 1) * unit_, to_) - scalar::greater(fine * unit_, from_);
        return static_cast<float>(length) / static_cast<float>(to_ - from_);
    }

private:
    std::int64_t unit_, from_, to_;
};

/// Host data where a kernel can read it: in place on the CPU, and otherwise in `staging`.
template <class T>
const T* staged(const std::vector<T>& items, Buffer<T>& staging) {
    if (!staging.device().is_cuda()) return items.data();
    staging.reserve(items.size());
    staging.upload(items);
    return staging.data();
}

}  // namespace gridlight::shade
