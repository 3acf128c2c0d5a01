#include "fractal/palettes.h"

#include <array>
#include <glm/gtc/color_space.hpp>

namespace gridlight::fractal {
namespace {

constexpr int key_count = 8;

/// Evenly spaced sRGB colours around each palette's loop, in the order of the enumeration.
constexpr std::array<std::uint32_t, key_count> keys[] = {
    {0x0B1F4B, 0x1759A6, 0x4FB3DE, 0xEAF6F4, 0xFFD166, 0xEE7B22, 0x9C2F2F, 0x3A1642},
    {0x24060F, 0x7A1020, 0xD63A16, 0xFB9A23, 0xFFEDB0, 0xE9B05E, 0xA8502E, 0x53202A},
    {0x1B1040, 0x55228F, 0xB63AA8, 0xF98BAE, 0xFFEBDD, 0x8FE0D8, 0x2C98B8, 0x1D4680},
    {0x0A2620, 0x175C45, 0x4E9E52, 0xBBD66B, 0xFBF6D4, 0xDDAE62, 0x98623A, 0x3F3526},
    {0xFFFFFF, 0xF4F4F4, 0xD8D8D8, 0xB4B4B4, 0xA0A0A0, 0xB4B4B4, 0xD8D8D8, 0xF4F4F4},
};

Vec3 color_of(std::uint32_t code) {
    return Vec3(code >> 16, code >> 8 & 0xFF, code & 0xFF) / 255.0F;
}

/// Catmull and Rom's spline from b to c, which has no corners to show as bands.
Vec3 spline(Vec3 a, Vec3 b, Vec3 c, Vec3 d, float t) {
    return b + 0.5F * t * (c - a + t * (2.0F * a - 5.0F * b + 4.0F * c - d + t * (3.0F * (b - c) + d - a)));
}

}  // namespace

std::vector<Vec4> colors_of(Palette palette) {
    constexpr int between_keys = palette_size / key_count;
    std::vector<Vec4> colors;
    for (int index = 0; index <= palette_size; ++index) {
        const auto key = [&](int offset) {
            return color_of(keys[static_cast<int>(palette)][(index / between_keys + key_count + offset) % key_count]);
        };
        const Vec3 color =
            spline(key(-1), key(0), key(1), key(2), static_cast<float>(index % between_keys) / between_keys);
        colors.emplace_back(glm::convertSRGBToLinear(glm::clamp(color, 0.0F, 1.0F)), 1);
    }
    return colors;
}

}  // namespace gridlight::fractal
