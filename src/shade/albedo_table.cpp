// Integrates the lobes over the hemisphere, on a grid of samples. The normal is +Z and the viewer lies in the XZ plane,
// about which the lobes are symmetric, so half the azimuths are enough.
#include "shade/albedo_table.h"

#include "shade/sampling/sampling.h"
#include "shade/write_levels.h"

namespace gridlight::shade {
namespace {

using namespace scalar;

constexpr int azimuths = 4, heights = 24;

/// The weight of a direction that a visible normal has given, which is only its shadowing.
GRIDLIGHT_INLINE float unshadowed(float alpha, float view_cosine, float light_cosine) {
    if (light_cosine <= 0) return 0;
    return 2 * light_cosine * ggx_shown_area(alpha, view_cosine) * ggx_visibility(alpha, view_cosine, light_cosine);
}

struct SampleLobes {
    GRIDLIGHT_INLINE Float4 operator()(const Float3& to_viewer, float roughness, const Float2& azimuth,
                                       float height) const {
        const Float3 half = visible_normal(to_viewer, alpha_of(roughness), azimuth, height);
        const float ggx = unshadowed(alpha_of(roughness), to_viewer.z, reflect(to_viewer, half).z);
        const float grazing = grazing_share(dot(half, to_viewer)), radius = sqrtf(1 - height * height);
        const Angles angles = angles_of({0, 0, 1}, to_viewer, {azimuth.x * radius, azimuth.y * radius, height});
        return {ggx * (1 - grazing), ggx * grazing,
                2 * pi * projected_sheen_lobe(alpha_of(roughness, least_sheen_alpha), angles), 0};
    }

    GRIDLIGHT_INLINE static Float4 texel_of(const Float4& sum) {
        return {sum.x, sum.y, lesser(sum.z, 1.0F), greater(sum.z, 1.0F)};
    }
};

struct SampleGlass {
    float ior;

    GRIDLIGHT_INLINE Float4 operator()(const Float3& to_viewer, float roughness, const Float2& azimuth,
                                       float height) const {
        const float alpha = alpha_of(roughness, least_traced_alpha);
        const Float3 half = visible_normal(to_viewer, alpha, azimuth, height);
        const float back = unshadowed(alpha, to_viewer.z, reflect(to_viewer, half).z);
        const auto shares_for = [&](float ratio) {
            const float reflectance = reflected_share(dot(half, to_viewer), ratio);
            const float on =
                reflectance < 1 ? unshadowed(alpha, to_viewer.z, -refract(to_viewer, half, ratio).z) : back;
            return Float2{on, mix(on, back, reflectance)};
        };
        const Float2 outside = shares_for(ior), inside = shares_for(1 / ior);
        return {outside.x, outside.y, inside.x, inside.y};
    }

    GRIDLIGHT_INLINE static Float4 texel_of(const Float4& sum) { return sum; }
};

template <class Sample>
struct Integrate {
    Sample sample;

    GRIDLIGHT_HD Float4 operator()(int x, int y, int /*layer*/) const {
        constexpr float least_cosine = 0.01F;
        const float cosine = greater(static_cast<float>(x) / (albedo_table_side - 1), least_cosine);
        const float roughness = static_cast<float>(y) / (albedo_table_side - 1);
        const Float3 to_viewer{sqrtf(saturate(1 - cosine * cosine)), 0, cosine};
        Float4 sum{};
        for (int turn = 0; turn < azimuths; ++turn) {
            const float angle = pi * (static_cast<float>(turn) + 0.5F) / azimuths;
            const Float2 azimuth{cosf(angle), sinf(angle)};
            for (int step = 0; step < heights; ++step) {
                // The lobes change fastest near the horizon, so the samples crowd there.
                const float root = (static_cast<float>(step) + 0.5F) / heights;
                sum = mul_add(sample(to_viewer, roughness, azimuth, root * root), 2 * root / (azimuths * heights), sum);
            }
        }
        return Sample::texel_of(sum);
    }
};

template <class Sample>
Levels make_table(const Device& device, const Sample& sample) {
    Levels table(device, {{albedo_table_side, albedo_table_side}});
    write_level(table, 0, Integrate<Sample>{sample});
    return table;
}

}  // namespace

Levels make_albedo_table(const Device& device) {
    return make_table(device, SampleLobes{});
}

Levels make_glass_table(const Device& device, float ior) {
    return make_table(device, SampleGlass{ior});
}

}  // namespace gridlight::shade
