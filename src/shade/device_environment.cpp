// Blurs an environment by multilevel summation (Brandt and Lubrecht, 1990). A lobe is split into rings that double in
// radius; each ring is summed over a grid that is just fine enough for it, and added to the next finer one. Every texel
// of the map counts in every sum, so a small, bright sun leaves no noise.
#include "shade/device_environment.h"

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>

#include "shade/shading.h"
#include "shade/write_levels.h"

namespace gridlight::shade {
namespace {

using namespace scalar;

/// The rows of the finest grid for each roughness above 0, whose texels are about as wide as half its lobe.
constexpr int rows_for_step[roughness_steps] = {128, 64, 32, 32, 16, 16, 16, 16};
constexpr int coarsest_rows = 16;
/// A ring's outer edge fades out from half this many of its grid's rows to all of them.
constexpr int ring_rows = 4;

GRIDLIGHT_INLINE Size grid_size(int rows) {
    return {2 * rows, rows};
}

/// Sums are taken on the borders between a grid's rows, so that each pole has a row of its own.
GRIDLIGHT_INLINE Size sums_size(int rows) {
    return {2 * rows, rows + 1};
}

/// The light of one texel of a grid.
struct Patch {
    Float4 light;      ///< Radiance times solid angle, and the solid angle.
    Float3 direction;  ///< Of its centre of brightness, so that a sun stays in its place on any grid.
};

GRIDLIGHT_INLINE float brightness_of(const Float4& light) {
    constexpr float of_black = 1e-9F;
    return light.x + light.y + light.z + of_black * light.w;
}

struct MapTexel {
    const Vec3* map;
    Size size;
    float per_scale;

    GRIDLIGHT_INLINE Float4 operator()(int x, int y, int /*layer*/ = 0) const {
        const Vec3 light = map[std::int64_t{y} * size.width + x] * per_scale;
        return {light.x, light.y, light.z, 1};
    }
};

/// Makes a grid from the map, which may be finer or coarser.
struct GatherPatch {
    MapTexel map;
    Size size;
    Patch* patches;

    GRIDLIGHT_HD void operator()(Index at) const {
        const auto x = static_cast<int>(at.x), y = static_cast<int>(at.y);
        const Overlap columns(x, size.width, map.size.width), rows(y, size.height, map.size.height);
        const Float2 texel_angle{2 * pi / static_cast<float>(size.width), pi / static_cast<float>(size.height)};
        Float4 light{};
        Float2 moment{};  // In texels of the grid, from the corner of this one.
        float top = 0;
        for (int row = rows.begin; row < rows.end; ++row) {
            const float height = rows.share(row), middle = top + height / 2;
            const float band = sinf((static_cast<float>(y) + middle) * texel_angle.y) * texel_angle.x * texel_angle.y;
            float left = 0;
            for (int column = columns.begin; column < columns.end; ++column) {
                const float width = columns.share(column);
                const Float4 part = map(column, row) * (band * width * height);
                light = light + part;
                moment = mul_add({left + width / 2, middle}, brightness_of(part), moment);
                left += width;
            }
            top += height;
        }
        const Float2 centre = moment * (1 / brightness_of(light));
        const Vec2 place = Vec2(x, y) + Vec2(centre.x, centre.y);
        patches[y * size.width + x] = {light, in_lanes(direction_at(place / Vec2(size.width, size.height)))};
    }
};

struct MergePatches {
    const Patch* finer;
    Size size;
    Patch* patches;

    GRIDLIGHT_HD void operator()(Index at) const {
        Patch sum{};
        for (int corner = 0; corner < 4; ++corner) {
            const Patch& part = finer[(2 * at.y + corner / 2) * 2 * size.width + 2 * at.x + corner % 2];
            sum = {sum.light + part.light, mul_add(part.direction, brightness_of(part.light), sum.direction)};
        }
        patches[at.y * size.width + at.x] = {sum.light, unit_or(sum.direction, {0, 1, 0})};
    }
};

/// A smooth step from 1 to 0, by one minus the cosine of an angle.
struct Fade {
    float scale = 0, offset = 0;

    /// The edge of the ring that is summed over a grid.
    static Fade at_edge(int rows) {
        const float outer = 1 - std::cos(pi * ring_rows / static_cast<float>(rows));
        const float inner = 1 - std::cos(pi * ring_rows / static_cast<float>(2 * rows));
        return {1 / (inner - outer), outer / (outer - inner)};
    }

    GRIDLIGHT_INLINE float operator()(float versine) const {
        const float share = saturate(mul_add(versine, scale, offset));
        return share * share * mul_add(share, -2.0F, 3.0F);
    }
};

/// Sums one ring of a lobe around each point of a grid, and adds the rings outside it. Alpha sums the weights.
struct SumRing {
    const Patch* patches;
    Size size;
    float alpha;
    Fade inner, outer;
    int reach;              ///< In rows.
    const Float4* outside;  ///< On the next coarser grid; null if there is none.
    Float4* sums;

    GRIDLIGHT_HD void operator()(Index at) const {
        const auto x = static_cast<int>(at.x), y = static_cast<int>(at.y);
        const Float3 axis =
            in_lanes(direction_at(Vec2(static_cast<float>(x) + 0.5F, y) / Vec2(size.width, size.height)));
        const int columns = columns_in_reach(axis), first_column = x + size.width - columns / 2;
        Float4 sum = outside != nullptr ? upsampled(x, y) : Float4{};
        for (int row = greater(y - reach, 0); row < lesser(y + reach, size.height); ++row) {
            for (int column = first_column; column < first_column + columns; ++column) {
                const Patch& patch = patches[row * size.width + (column & (size.width - 1))];
                // With the viewer on the axis, the half vector's squared sine is half the light's versine.
                const float cosine = dot(axis, patch.direction), versine = greater(1 - cosine, 0.0F);
                const float weight = ggx_distribution(alpha, versine / 2) * greater(cosine, 0.0F);
                sum = mul_add(patch.light, weight * (outer(versine) - inner(versine)), sum);
            }
        }
        sums[y * size.width + x] = sum;
    }

    /// Columns narrow towards the poles, and a ring around a pole meets them all.
    GRIDLIGHT_INLINE int columns_in_reach(const Float3& axis) const {
        const float row_angle = pi / static_cast<float>(size.height);
        const float sine = sinf(static_cast<float>(reach) * row_angle) / sqrtf(axis.x * axis.x + axis.z * axis.z);
        return sine < 1 ? 2 * round_to_int(asinf(sine) / row_angle) + 1 : size.width;
    }

    GRIDLIGHT_INLINE Float4 upsampled(int x, int y) const {
        const int width = size.width / 2, other_x = (x / 2 + 2 * (x % 2) - 1) & (width - 1);
        const auto along = [&](int row) {
            return mix(outside[row * width + x / 2], outside[row * width + other_x], 0.25F);
        };
        return mix(along(y / 2), along((y + 1) / 2), 0.5F);
    }
};

struct MeanOfSum {
    const Float4* sums;
    int width;

    GRIDLIGHT_INLINE Float4 operator()(int x, int y, int /*layer*/) const {
        return sums[y * width + x] * (1 / sums[y * width + x].w);
    }
};

/// An array for each grid from the coarsest up, in one buffer.
template <class Item>
class Pyramid {
public:
    Pyramid(const Device& device, int finest_rows) : items_(device, start_of(2 * finest_rows)) {}
    Item* operator[](int rows) { return items_.data() + start_of(rows); }

private:
    static std::int64_t start_of(int rows) {
        return rows == coarsest_rows ? 0 : start_of(rows / 2) + sums_size(rows / 2).area();
    }

    Buffer<Item> items_;
};

void blur(const MapTexel& map, Levels& maps) {
    const Device& device = maps.device();
    const int finest_rows = maps.sizes()[1].width / 2;
    Pyramid<Patch> patches(device, finest_rows);
    Pyramid<Float4> sums(device, finest_rows);
    for_each(device, {2 * finest_rows, finest_rows}, GatherPatch{map, grid_size(finest_rows), patches[finest_rows]});
    for (int rows = finest_rows / 2; rows >= coarsest_rows; rows /= 2) {
        for_each(device, {2 * rows, rows}, MergePatches{patches[2 * rows], grid_size(rows), patches[rows]});
    }
    for (int step = 1; step <= roughness_steps; ++step) {
        const int last_rows = maps.sizes()[step].width / 2;
        const float alpha = alpha_of(static_cast<float>(step) / roughness_steps);
        for (int rows = coarsest_rows; rows <= last_rows; rows *= 2) {
            const bool is_outermost = rows == coarsest_rows;
            for_each(
                device, {2 * rows, rows + 1},

                SumRing{patches[rows], grid_size(rows), alpha, rows == last_rows ? Fade{} : Fade::at_edge(2 * rows),
                        is_outermost ? Fade{0, 1} : Fade::at_edge(rows), is_outermost ? rows / 2 : ring_rows,
                        is_outermost ? nullptr : sums[rows / 2], sums[rows]});
        }
        write_level(maps, step, MeanOfSum{sums[last_rows], 2 * last_rows});
    }
}

}  // namespace

DeviceEnvironment::DeviceEnvironment(const Device& device, const Environment& environment) : maps_(device) {
    float brightest = 0;
    for (const Vec3& light : environment.map) brightest = std::max({brightest, light.x, light.y, light.z});
    if (!environment.map.empty()) {
        // A map's own texels blur it, so its finest grid need only be half as fine.
        const int most_rows =
            std::max(static_cast<int>(std::bit_ceil(0U + environment.size.height)) / 2, 2 * coarsest_rows);
        std::vector<Size> sizes{environment.size};
        for (const int rows : rows_for_step) sizes.push_back(sums_size(std::min(rows, most_rows)));
        maps_ = Levels(device, sizes);
        map_scale_ = std::max(brightest / greatest_half, 0x1p-100F);

        Buffer<Vec3> staging(device);
        const MapTexel map{staged(environment.map, staging), environment.size, 1 / map_scale_};
        write_level(maps_, 0, map);
        blur(map, maps_);
    }
    adjust(environment);
}

void DeviceEnvironment::adjust(const Environment& environment) {
    view_ = {maps_.view(), environment.color * map_scale_, glm::transpose(environment.rotation)};
}

}  // namespace gridlight::shade
