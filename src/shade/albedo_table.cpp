// Integrates the lobes over the hemisphere, on a grid of samples. The normal is +Z and the viewer lies in the XZ plane,
// about which the lobes are symmetric, so half the azimuths are enough.
#include "shade/albedo_table.h"

#include "shade/shading.h"
#include "shade/write_levels.h"

namespace gridlight::shade {
namespace {

using namespace scalar;

constexpr int azimuths = 4, heights = 24;

/// One sample's share in red and green. Picking a visible normal leaves only the shadowing as its weight.
GRIDLIGHT_INLINE Float2 ggx_sample(const Float3& to_viewer, float alpha, const Float2& azimuth, float height) {
    const Float3 half = visible_normal(to_viewer, alpha, azimuth, height);
    const float half_cosine = dot(half, to_viewer), light_cosine = 2 * half_cosine * half.z - to_viewer.z;
    if (light_cosine <= 0) return {0, 0};
    const float masking = ggx_shown_area(alpha, to_viewer.z);
    const float weight = 2 * light_cosine * masking * ggx_visibility(alpha, to_viewer.z, light_cosine);
    const float grazing = grazing_share(half_cosine);
    return Float2{1 - grazing, grazing} * weight;
}

/// One sample's share in blue.
GRIDLIGHT_INLINE float sheen_sample(const Float3& to_viewer, float alpha, const Float2& azimuth, float height) {
    const float radius = sqrtf(1 - height * height);
    const Angles angles = angles_of({0, 0, 1}, to_viewer, {azimuth.x * radius, azimuth.y * radius, height});
    return 2 * pi * projected_sheen_lobe(alpha, angles);
}

struct IntegrateLobes {
    GRIDLIGHT_HD Float4 operator()(int x, int y, int /*layer*/) const {
        constexpr float least_cosine = 0.01F;
        const float cosine = greater(static_cast<float>(x) / (albedo_table_side - 1), least_cosine);
        const float roughness = static_cast<float>(y) / (albedo_table_side - 1);
        const Float3 to_viewer{sqrtf(saturate(1 - cosine * cosine)), 0, cosine};
        Float3 sum{};
        for (int turn = 0; turn < azimuths; ++turn) {
            const float angle = pi * (static_cast<float>(turn) + 0.5F) / azimuths;
            const Float2 azimuth{cosf(angle), sinf(angle)};
            for (int step = 0; step < heights; ++step) {
                // Both lobes change fastest near the horizon, so the samples crowd there.
                const float root = (static_cast<float>(step) + 0.5F) / heights, height = root * root;
                const Float2 ggx = ggx_sample(to_viewer, alpha_of(roughness), azimuth, height);
                const float sheen = sheen_sample(to_viewer, alpha_of(roughness, least_sheen_alpha), azimuth, height);
                sum = mul_add({ggx.x, ggx.y, sheen}, 2 * root / (azimuths * heights), sum);
            }
        }
        return {sum.x, sum.y, lesser(sum.z, 1.0F), greater(sum.z, 1.0F)};
    }
};

}  // namespace

Levels make_albedo_table(const Device& device) {
    Levels table(device, {{albedo_table_side, albedo_table_side}});
    write_level(table, 0, IntegrateLobes{});
    return table;
}

}  // namespace gridlight::shade
