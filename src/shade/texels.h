// Pictures as shading reads them. Textures, environments and tables all have one format, and so one filter.
#pragma once

#include <cstdint>
#include <vector>

#include "grid/lanes/scalar.h"
#include "gridlight/buffer.h"

namespace gridlight::shade {

/// Linear RGBA, as four half-precision floats that are neither negative nor subnormal.
using Texel = TwoWords;
constexpr float greatest_half = 65504;

/// The nearest such number. NaN gives 0.
GRIDLIGHT_INLINE std::int32_t half_bits(float value) {
    constexpr int dropped_bits = 13, exponent_shift = (127 - 15) << 23;
    if (!(value >= 0x1p-14F)) return 0;
    const std::int32_t bits = scalar::signed_bits_of(scalar::lesser(value, greatest_half));
    return (bits - exponent_shift + (1 << (dropped_bits - 1))) >> dropped_bits;
}

GRIDLIGHT_INLINE Texel make_texel(const scalar::Float4& color) {
    return {half_bits(color.x) | half_bits(color.y) << 16, half_bits(color.z) | half_bits(color.w) << 16};
}

/// A level has one more column and row than its size, which repeat the first. So the four texels around any point are
/// two pairs, also where the picture wraps.
struct alignas(FourWords) Level {
    std::int32_t first, stride;  ///< In texels.
    float width, height;
};

/// Pictures of the same thing, such as the levels of a mipmap.
struct LevelsView {
    const Texel* texels = nullptr;  ///< Null for none.
    const Level* levels = nullptr;
    int count = 0;
};

/// From a size down to one texel, halving each side.
std::vector<Size> mip_sizes(Size full);

/// Levels in device memory of their own, in one or more layers. write_levels.h fills them.
class Levels {
public:
    explicit Levels(const Device& device, const std::vector<Size>& sizes = {}, int layers = 1);

    const Device& device() const { return texels_.device(); }
    const std::vector<Size>& sizes() const { return sizes_; }
    int layers() const { return layers_; }
    std::int64_t texels_per_layer() const { return texels_per_layer_; }
    const Level& level(int index) const { return table_[index]; }
    Texel* texels() { return texels_.data(); }

    /// Of the first layer.
    LevelsView view() const { return {texels_.data(), levels_.data(), static_cast<int>(sizes_.size())}; }

    /// Makes each level after the first the mean of the one before, over the area of each texel.
    void reduce();

private:
    std::vector<Size> sizes_;
    int layers_;
    std::vector<Level> table_;
    std::int64_t texels_per_layer_ = 0;
    Buffer<Level> levels_;
    Buffer<Texel> texels_;
};

}  // namespace gridlight::shade
