// Nothing here has to be exact: what a table makes unlikely or leaves out, paths still run into, with more weight.
#include "shade/sampling/light_tables.h"

#include <algorithm>

#include "grid/ranges.h"
#include "grid/shapes.h"
#include "gridlight/for_each.h"
#include "shade/sampling/odds.h"
#include "shade/sampling/sampling.h"

namespace gridlight::shade {
namespace {

using namespace scalar;

constexpr Size most_sky_cells{1024, 512};
/// They take 400 MB.
constexpr std::size_t most_emitters = 1 << 22;
/// Power is a poor guide to what a camera sees, so this much of the chances is spread evenly over the kinds of light.
constexpr double even_share = 0.3;

GRIDLIGHT_INLINE float brightness_of(const Float3& light) {
    return (light.x + light.y + light.z) / 3;
}

/// The mean of the filtered map over each cell.
struct MeasureCell {
    LevelsView maps;
    Size cells, taps;
    float* means;

    GRIDLIGHT_HD void operator()(Index at) const {
        const Vec2 per_tap = 1.0F / Vec2(cells.width * taps.width, cells.height * taps.height);
        float sum = 0;
        for (int y = 0; y < taps.height; ++y) {
            for (int x = 0; x < taps.width; ++x) {
                const Vec2 uv = (Vec2(at.x * taps.width + x, at.y * taps.height + y) + 0.5F) * per_tap;
                sum += brightness_of(environment_level(maps, 0, {uv.x, uv.y}, 0));
            }
        }
        means[at.y * cells.width + at.x] = sum / static_cast<float>(taps.area());
    }
};

struct ListEmitter {
    const Part* parts;
    int part_count;
    const std::int32_t* first_emitters;
    DVec3 center;
    Emitter* emitters;
    float* powers;

    GRIDLIGHT_HD void operator()(Index at) const {
        const int index = range_of(first_emitters, part_count, static_cast<int>(at.x));
        const Part& part = parts[index];
        const DeviceMaterial& material = *part.material;
        const Face face = face_of(part.geometry, static_cast<int>(at.x) - first_emitters[index]);
        const PlacedFace placed = place_face(part, face, center);
        const Float3 across = cross(placed.first_edge, placed.second_edge);
        const bool varies = (part.maps & only(Map::emissive)) != 0 || material.clearcoat > 0 ||
                            material.alpha_mode != AlphaMode::opaque;
        const Emitter emitter{plain(placed.corner),      varies ? static_cast<float>(index) : -1,
                              plain(placed.first_edge),  static_cast<float>(face.index),
                              plain(placed.second_edge), magnitude(dot(across, placed.normal)) / 2,
                              plain(placed.normal),      placed.lift,
                              material.emissive,         material.double_sided ? 2.0F : 1.0F};
        emitters[at.x] = emitter;
        powers[at.x] = pi * emitter.area * emitter.sides * mean_radiance(part, face);
    }

    /// Over squares of the texture that together cover the face.
    GRIDLIGHT_INLINE static float mean_radiance(const Part& part, const Face& face) {
        constexpr int side = 4;
        constexpr float step = 1.0F / side;
        const Float3 factor = in_lanes(part.material->emissive);
        if ((part.maps & only(Map::emissive)) == 0) return brightness_of(factor);
        float sum = 0;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const Spot spot{face.corners,
                                in_triangle(Float2{to_float(x) + 0.5F, to_float(y) + 0.5F} * step),
                                {step, 0},
                                {0, step}};
                sum += brightness_of(factor * xyz(TextureReader(part, spot)(Map::emissive)));
            }
        }
        return sum * step * step;
    }
};

}  // namespace

LightTables::LightTables(const Device& device)
    : sky_odds_(device), emitter_odds_(device), emitters_(device), first_emitters_(device) {}

void LightTables::update(const Scene& scene, const DeviceScene& copy, bool has_new_map) {
    const EnvironmentView environment = copy.view().environment;
    const bool has_studio = scene.uses_studio_light();
    if (environment.maps.texels == nullptr) {
        // Under a uniform sky, a surface's own lobes are the best guide.
        view_.sky = {};
        sky_light_ = 0;
    } else if (view_.sky.rows == nullptr || has_studio != has_studio_ || (has_new_map && !has_studio)) {
        weigh_sky(environment, copy.map_size());
    }
    has_studio_ = has_studio;

    sun_irradiance_ = lamp_power_ = 0;
    for (const Light& light : scene.lights) {
        const double strength = brightness_of(in_lanes(light.intensity));
        if (light.kind == Light::Kind::directional) sun_irradiance_ += strength;
        if (light.kind == Light::Kind::point) lamp_power_ += 4 * pi * strength;
        if (light.kind == Light::Kind::spot)
            lamp_power_ += 2 * pi * (1 - std::cos(double{light.outer_cone})) * strength;
    }
}

void LightTables::weigh_sky(const EnvironmentView& environment, Size map_size) {
    const Device& device = sky_odds_.device();
    const Size size{std::min(map_size.width, most_sky_cells.width), std::min(map_size.height, most_sky_cells.height)};
    // Two taps for each texel integrate its filter exactly.
    const Size taps{2 * static_cast<int>(divide_up(map_size.width, size.width)),
                    2 * static_cast<int>(divide_up(map_size.height, size.height))};
    Buffer<float> means(device, size.area());
    for_each(device, {size.width, size.height}, MeasureCell{environment.maps, size, taps, means.data()});
    std::vector<float> weights = means.download(), row_weights(size.height);

    const auto cells_of = [&](auto& all, int row) { return std::span(all).subspan(row * size.width, size.width); };
    const auto solid_angle = [&](int row) {
        return 2 * pi / size.width *
               (std::cos(double{pi} * row / size.height) - std::cos(double{pi} * (row + 1) / size.height));
    };
    double mean = 0;
    for (int row = 0; row < size.height; ++row) {
        for (const float weight : cells_of(weights, row)) mean += weight * solid_angle(row) / (4 * pi);
    }
    // The lobes find the sky's even light well, so the table goes by what stands out (Karlik and others, 2019).
    for (float& weight : weights) weight -= static_cast<float>(mean);

    std::vector<Odds> odds(size.area() + size.height);
    for (int row = 0; row < size.height; ++row) {
        row_weights[row] =
            static_cast<float>(make_odds(cells_of(weights, row), cells_of(odds, row)) * solid_angle(row));
    }
    sky_light_ = make_odds(row_weights, std::span(odds).last(size.height));
    sky_odds_ = Buffer<Odds>(device, odds);
    view_.sky = {sky_odds_.data() + size.area(), sky_odds_.data(), size};
}

double LightTables::list_emitters(const DeviceScene& copy) {
    const Device& device = emitters_.device();
    std::vector<std::int32_t> firsts{0};
    for (const Placement& placement : copy.placements()) {
        const Piece& piece = copy.meshes().pieces()[placement.piece];
        const std::size_t end = firsts.back() + piece.indices.size();
        const bool is_listed = placement.emits && piece.geometry.is_surface && end <= most_emitters;
        firsts.push_back(is_listed ? static_cast<std::int32_t>(end) : firsts.back());
    }
    const int count = view_.emitter_count = firsts.back();
    if (count == 0) return 0;

    first_emitters_ = Buffer<std::int32_t>(device, firsts);
    emitters_.reserve(count);
    Buffer<float> powers(device, count);
    for_each(device, {count},
             ListEmitter{copy.view().parts, static_cast<int>(copy.placements().size()), first_emitters_.data(),
                         view_.center, emitters_.data(), powers.data()});
    std::vector<Odds> odds(count);
    const double power = make_odds(powers.download(), odds);
    emitter_odds_ = Buffer<Odds>(device, odds);
    view_.emitters = emitters_.data();
    view_.emitter_odds = emitter_odds_.data();
    view_.first_emitters = first_emitters_.data();
    return power;
}

void LightTables::place(const DeviceScene& copy, const DVec3& center) {
    view_.center = center;
    const DVec3 sides = copy.extent().high - copy.extent().low;
    // A box's shadow is a quarter of its surface, on average.
    const double shadow = (sides.x * sides.y + sides.y * sides.z + sides.z * sides.x) / 2;
    const double sky = sky_light_ * brightness_of(in_lanes(copy.view().environment.color)) * shadow;
    const double emitted = list_emitters(copy), punctual = sun_irradiance_ * shadow + lamp_power_;
    const int kinds = int{sky > 0} + int{emitted > 0} + int{punctual > 0};
    const auto share_of = [&](double power) {
        return power > 0
                   ? static_cast<float>(even_share / kinds + (1 - even_share) * power / (sky + emitted + punctual))
                   : 0;
    };
    view_.sky_share = share_of(sky);
    view_.emitter_share = share_of(emitted);
    view_.punctual_share = share_of(punctual);
}

}  // namespace gridlight::shade
