// What kernels read to choose a light: plain data that points into LightTables.
#pragma once

#include <cstdint>

#include "shade/scene_view.h"

namespace gridlight::shade {

constexpr int random_bits = 23;
constexpr float random_step = 1.0F / (1 << random_bits);

/// The density of a direction that nothing else could have found, such as a camera's ray or a punctual light's.
constexpr float certain_density = 0x1p100F;

/// Item i of a list to choose from. A random number picks the item whose range it lies in. Ranges are whole numbers of
/// random steps, so their lengths are the exact chances.
struct alignas(FourWords) Odds {
    float from, to;
    /// The items that the i-th of as many equal slices of all numbers can pick (Chen and Asau's guide table, 1974).
    std::int32_t first_in_slice, last_in_slice;
};

/// A triangle that gives light. Positions count from LightsView::center.
struct alignas(FourWords) Emitter {
    Vec3 corner;
    float part;  ///< Its index, or -1 if `radiance` holds all over it and in all directions.
    Vec3 first_edge;
    float face;
    Vec3 second_edge;
    float area;
    Vec3 normal;  ///< Of its front.
    float lift;   ///< See PlacedFace.
    Vec3 radiance;
    float sides;  ///< 1 or 2.
};

/// Cells of an environment map, to choose a row from and then a column.
struct SkyView {
    const Odds* rows;
    const Odds* cells;
    Size size;
};

struct LightsView {
    DVec3 center;  ///< Where positions count from, so that floats keep their digits anywhere in the world.
    /// The chances of the three kinds of light. They add up to 1, or all are 0.
    float sky_share, emitter_share, punctual_share;
    SkyView sky;
    const Emitter* emitters;
    const Odds* emitter_odds;
    int emitter_count;
    /// A part's triangles are the emitters from its entry up to the next: all of them, or none.
    const std::int32_t* first_emitters;
};

}  // namespace gridlight::shade
