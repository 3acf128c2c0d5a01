// Lays out levels, and makes mipmaps.
#include "shade/texels.h"

#include <algorithm>

#include "shade/shading.h"
#include "shade/write_levels.h"

namespace gridlight::shade {
namespace {

using scalar::Float4;

struct FinerLevel {
    const Texel* texels;
    std::int64_t texels_per_layer;
    Size size;

    GRIDLIGHT_INLINE Float4 at(int x, int y, int layer) const {
        const Texel texel = texels[layer * texels_per_layer + y * (size.width + 1) + x];
        return scalar::color_of(texel.x, texel.y);
    }
};

struct MeanOfFour {
    FinerLevel finer;

    GRIDLIGHT_INLINE Float4 operator()(int x, int y, int layer) const {
        const auto row = [&](int fine) { return finer.at(2 * x, fine, layer) + finer.at(2 * x + 1, fine, layer); };
        return (row(2 * y) + row(2 * y + 1)) * 0.25F;
    }
};

struct MeanOfArea {
    FinerLevel finer;
    Size size;

    GRIDLIGHT_INLINE Float4 operator()(int x, int y, int layer) const {
        const Overlap columns(x, size.width, finer.size.width), rows(y, size.height, finer.size.height);
        Float4 sum{};
        for (int row = rows.begin; row < rows.end; ++row) {
            for (int column = columns.begin; column < columns.end; ++column) {
                sum = mul_add(finer.at(column, row, layer), rows.share(row) * columns.share(column), sum);
            }
        }
        return sum;
    }
};

}  // namespace

std::vector<Size> mip_sizes(Size full) {
    std::vector<Size> sizes{full};
    while (sizes.back().area() > 1)
        sizes.push_back({std::max(sizes.back().width / 2, 1), std::max(sizes.back().height / 2, 1)});
    return sizes;
}

Levels::Levels(const Device& device, const std::vector<Size>& sizes, int layers)
    : sizes_(sizes), layers_(layers), levels_(device), texels_(device) {
    for (const Size size : sizes) {
        table_.push_back({static_cast<std::int32_t>(texels_per_layer_), size.width + 1, static_cast<float>(size.width),
                          static_cast<float>(size.height)});
        texels_per_layer_ += Size{size.width + 1, size.height + 1}.area();
        // Past that, a float cannot tell texels apart, or an int count them.
        if (std::max(size.width, size.height) > 1 << 20 || texels_per_layer_ > INT32_MAX) {
            throw Error("a picture of " + std::to_string(sizes[0].width) + "x" + std::to_string(sizes[0].height) +
                        " is too large to shade with");
        }
    }
    levels_ = Buffer<Level>(device, table_);
    texels_.reserve(texels_per_layer_ * layers);
}

void Levels::reduce() {
    for (int index = 1; index < std::ssize(sizes_); ++index) {
        const FinerLevel finer{texels() + table_[index - 1].first, texels_per_layer_, sizes_[index - 1]};
        const Size size = sizes_[index];
        if (finer.size == Size{2 * size.width, 2 * size.height}) {
            write_level(*this, index, MeanOfFour{finer});
        } else {
            write_level(*this, index, MeanOfArea{finer, size});
        }
    }
}

}  // namespace gridlight::shade
