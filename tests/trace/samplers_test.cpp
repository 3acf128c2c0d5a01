// Pearson's chi-squared test of every sampler against the density that it states.
#include <functional>
#include <optional>
#include <set>

#include "shade/sampling/light_tables.h"
#include "shade/sampling/odds.h"
#include "shade/sampling/sampling.h"
#include "support/random.h"
#include "trace/tracing.h"

namespace gridlight::test {
namespace {

using scalar::Float2;
using scalar::Float3;
using scalar::in_lanes;
using scalar::plain;

constexpr int sample_count = 60'000, side = 12;

/// Independent, unlike the tracer's own.
struct Numbers {
    Random random{7};

    float one() {
        return (static_cast<float>(random.integer(0, (1 << shade::random_bits) - 1)) + 0.5F) * shade::random_step;
    }
    Float2 two() { return {one(), one()}; }
};

/// Passes up to four standard deviations, by Wilson and Hilferty's approximation. Rare cells are pooled.
testing::AssertionResult fits(const std::vector<double>& counts, const std::vector<double>& expected) {
    constexpr double rare = 10;
    double statistic = 0, cells = 1, pooled_excess = 0, pooled = rare;
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        const double excess = counts[cell] - expected[cell];
        if (expected[cell] < rare) {
            pooled_excess += excess;
            pooled += expected[cell];
        } else {
            statistic += excess * excess / expected[cell];
            ++cells;
        }
    }
    statistic += pooled_excess * pooled_excess / pooled;
    const double variance = 2 / (9 * cells),
                 deviations = (std::cbrt(statistic / cells) - 1 + variance) / std::sqrt(variance);
    if (deviations < 4) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "chi-squared is " << statistic << " for " << cells << " cells";
}

/// Over the unit square. A sample may be lost, and the density then integrates to less than 1.
testing::AssertionResult fits_in_square(const std::function<std::optional<Vec2>(Numbers&)>& sample,
                                        const std::function<double(Vec2)>& density) {
    constexpr int steps = side * 32;
    std::vector<double> counts(side * side), expected(counts);
    const auto cell_of = [](Vec2 at) {
        return std::min<int>(at.y * side, side - 1) * side + std::min<int>(at.x * side, side - 1);
    };
    Numbers numbers;
    for (int index = 0; index < sample_count; ++index) {
        if (const std::optional<Vec2> at = sample(numbers)) ++counts[cell_of(*at)];
    }
    for (int y = 0; y < steps; ++y) {
        for (int x = 0; x < steps; ++x) {
            const Vec2 at = (Vec2(x, y) + Vec2(0.5F, 0.49F)) / float{steps};
            expected[cell_of(at)] += density(at) * sample_count / (steps * steps);
        }
    }
    return fits(counts, expected);
}

testing::AssertionResult fits_on_sphere(const std::function<std::optional<Float3>(Numbers&)>& sample,
                                        const std::function<double(Float3)>& density) {
    return fits_in_square(
        [&](Numbers& numbers) -> std::optional<Vec2> {
            const std::optional<Float3> at = sample(numbers);
            if (!at) return std::nullopt;
            return Vec2(std::atan2(at->y, at->x) / (2 * pi) + 0.5, std::acos(std::clamp(at->z, -1.0F, 1.0F)) / pi);
        },
        [&](Vec2 at) {
            const double azimuth = 2 * pi * (at.x - 0.5), sine = std::sin(pi * at.y);
            return 2 * pi * pi * sine *
                   density(in_lanes(Vec3(sine * std::cos(azimuth), sine * std::sin(azimuth), std::cos(pi * at.y))));
        });
}

/// A scene's tables on the CPU.
struct Lit {
    explicit Lit(const Scene& scene) : copy(Device::cpu(), scene, shade::Use::tracing), tables(Device::cpu()) {
        tables.update(scene, copy, true);
        tables.place(copy, DVec3(0));
    }

    shade::DeviceScene copy;
    shade::LightTables tables;
};

TEST(Samplers, TheTestRefusesAWrongDensity) {
    EXPECT_FALSE(fits_in_square([](Numbers& numbers) { return Vec2(numbers.one(), numbers.one()); },
                                [](Vec2 at) { return 0.9 + 0.2 * at.x; }));
}

TEST(Samplers, TheDiscAndTheTriangleAreUniform) {
    const auto pair = [](Float2 at) { return Vec2(at.x, at.y); };
    EXPECT_TRUE(fits_in_square([&](Numbers& numbers) { return pair(scalar::in_disc(numbers.two())) / 2.0F + 0.5F; },
                               [](Vec2 at) { return glm::length(at - 0.5F) < 0.5F ? 4 / pi : 0; }));
    EXPECT_TRUE(fits_in_square([&](Numbers& numbers) { return pair(scalar::in_triangle(numbers.two())); },
                               [](Vec2 at) { return at.x + at.y < 1 ? 2 : 0; }));
}

TEST(Samplers, AChoiceHasTheChanceOfItsWeight) {
    Numbers numbers;
    std::vector<float> weights(300);
    for (float& weight : weights)
        weight = numbers.one() < 0.5F ? 0 : static_cast<float>(numbers.random.log_uniform(1, 1e3));
    std::vector<shade::Odds> odds(weights.size());
    const double total = shade::make_odds(weights, odds);
    std::vector<double> counts(weights.size()), expected(weights.begin(), weights.end());
    for (double& each : expected) each *= sample_count / total;
    for (int index = 0; index < sample_count; ++index) {
        const scalar::Choice choice = scalar::choose(odds.data(), 0, 300, numbers.one());
        ASSERT_TRUE(weights[choice.index] > 0 && choice.rest > 0 && choice.rest < 1);
        ++counts[choice.index];
    }
    EXPECT_TRUE(fits(counts, expected));
}

TEST(Samplers, APixelsSamplesAreStratifiedInEveryGrid) {
    for (const std::uint32_t dimension : {0U, 1U, 77U}) {
        for (int columns = 1; columns <= 256; columns *= 2) {
            std::set<std::pair<int, int>> cells;
            for (std::uint32_t sample = 256; sample < 512; ++sample) {
                const Float2 at = scalar::RandomNumbers(3, 1234, sample).two(dimension);
                cells.emplace(at.x * columns, at.y * 256 / columns);
            }
            EXPECT_EQ(cells.size(), 256);
        }
    }
}

TEST(Samplers, DimensionsPixelsAndSeedsAreUncorrelated) {
    using scalar::RandomNumbers;
    const std::function<Vec2(std::uint32_t)> pairs[] = {
        [](std::uint32_t index) { return Vec2(RandomNumbers(0, 9, index).one(4), RandomNumbers(0, 9, index).one(5)); },
        [](std::uint32_t index) {
            return Vec2(RandomNumbers(0, 9, index).two(3).y, RandomNumbers(0, 9, index).two(12).y);
        },
        [](std::uint32_t index) {
            return Vec2(RandomNumbers(0, 2 * index, 0).one(0), RandomNumbers(0, 2 * index + 1, 0).one(0));
        },
        [](std::uint32_t index) { return Vec2(RandomNumbers(0, index, 0).one(0), RandomNumbers(1, index, 0).one(1)); },
        [](std::uint32_t index) {
            return Vec2(RandomNumbers(0, index, 5).two(0).x, RandomNumbers(0, index, 5).two(0).y);
        },
    };
    for (const auto& pair : pairs) {
        std::uint32_t index = 0;
        EXPECT_TRUE(fits_in_square([&](Numbers&) { return pair(index++); }, [](Vec2) { return 1; })) << &pair - pairs;
    }
}

TEST(Samplers, EveryMaterialScattersWithItsDensity) {
    const Material materials[] = {
        {.name = "matte", .specular = 0},
        {.name = "metal", .metallic = 1, .roughness = 0.4F},
        {.name = "layered",
         .base_color = {0.2F, 0.1F, 0, 1},
         .metallic = 0.3F,
         .roughness = 0.7F,
         .clearcoat = 1,
         .clearcoat_roughness = 0.4F,
         .sheen_color = Vec3(0.5F),
         .sheen_roughness = 0.5F},
        {.name = "film", .transmission = 0.8F},
        {.name = "glass", .roughness = 0.6F, .transmission = 1, .thickness = 1},
        {.name = "milky glass", .roughness = 0.8F, .specular = 0.5F, .transmission = 0.6F, .thickness = 1},
    };
    for (const Material& material : materials) {
        const shade::DeviceScene copy(Device::cpu(), wall_of(material), shade::Use::tracing);
        const shade::SceneView scene = copy.view();
        const shade::Part& part = scene.parts[0];
        for (const auto& [cosine, is_front] : {std::pair(0.9F, true), {0.3F, true}, {0.7F, false}}) {
            const Float3 to_viewer{0.6F * std::sqrt(1 - cosine * cosine), 0.8F * std::sqrt(1 - cosine * cosine),
                                   cosine};
            const scalar::Surface surface =
                scalar::surface_met(part, scalar::face_of(part.geometry, 0), {0.3F, 0.3F}, {0, 0, 1}, to_viewer);
            const scalar::Bsdf bsdf(*part.material, surface, to_viewer, scene.albedo_table);
            const scalar::Scattering scattering(bsdf, scene.albedo_table, is_front);
            const auto sample = [&](Numbers& numbers) {
                const float choice = numbers.one();
                const scalar::Scattered scattered = scattering.sample(choice, numbers.two());
                return greatest_of(scattered.weight) > 0 ? std::optional(scattered.direction) : std::nullopt;
            };
            EXPECT_TRUE(
                fits_on_sphere(sample, [&](Float3 direction) { return scattering.response(direction).density; }))
                << material.name << " at " << cosine;
        }
    }
}

TEST(Samplers, TheSkyIsSampledWithItsDensity) {
    Environment environment = Environment::studio();
    environment.rotation = Mat3(glm::rotate(Mat4(1), 1.0F, {1, 2, 3}));
    Scene scene = scene_of(cube());
    scene.environment = environment;
    const Lit lit(scene);
    const shade::EnvironmentView sky_view = lit.copy.view().environment;
    EXPECT_TRUE(fits_on_sphere(
        [&](Numbers& numbers) { return scalar::sample_sky(sky_view, lit.tables.view(), numbers.two()).to_light; },
        [&](Float3 direction) { return scalar::sky_towards(sky_view, lit.tables.view(), direction).density; }));
}

TEST(Samplers, EmittersAreSampledWithTheirDensity) {
    // The corners of the octant that each triangle fills are on the axes, at these distances.
    const Vec3 reaches[] = {{1, 2, 3}, {-2, 1, -1}};
    Scene scene = dark_scene();
    for (const Vec3& reach : reaches) {
        Primitive triangle;
        add_triangle(triangle, {reach.x, 0, 0}, {0, reach.y, 0}, {0, 0, reach.z});
        add(scene, triangle, lamp(Vec3(reach.y)));
    }
    const Lit lit(scene);
    const auto density = [&](Float3 direction) -> double {
        for (int part = 0; part < 2; ++part) {
            const Vec3 shares = plain(direction) / reaches[part];
            if (std::min({shares.x, shares.y, shares.z}) < 0) continue;
            const float per_distance = shares.x + shares.y + shares.z;
            return scalar::density_of_emitter(lit.tables.view(), part, 0, 1 / per_distance,
                                              per_distance / glm::length(1.0F / reaches[part]));
        }
        return 0;
    };
    const auto sample = [&](Numbers& numbers) {
        return scalar::sample_emitter(lit.copy.view(), lit.tables.view(), {0, 0, 0}, numbers.two(), true).to_light;
    };
    EXPECT_TRUE(fits_on_sphere(sample, density));
}

TEST(Samplers, APunctualLightIsAsLikelyAsItIsBright) {
    Scene scene = scene_of(cube());
    scene.lights = {{.position = {1, 0, 0}},
                    {.position = {0, 2, 0}},
                    {.position = {0, 0, -1}},
                    {.intensity = Vec3(3), .position = {0, 0, 2}}};
    const Lit lit(scene);
    Numbers numbers;
    std::vector<double> counts(4);
    for (int index = 0; index < sample_count; ++index) {
        const Float3 end =
            scalar::sample_punctual(lit.copy.view(), lit.tables.view(), {0, 0, 0}, {0, 0, 1}, numbers.one()).end;
        ++counts.at(std::ranges::find(scene.lights, DVec3(plain(end)), &Light::position) - scene.lights.begin());
    }
    EXPECT_TRUE(fits(counts, {sample_count * 0.5, sample_count * 0.125, 0, sample_count * 0.375}));
}

}  // namespace
}  // namespace gridlight::test
