// A tree as queries read it: eight-wide nodes with quantised boxes, after Ylitie, Karras and Laine (2017).
#pragma once

#include <bit>
#include <cstdint>

#include "bvh/box.h"

namespace gridlight::bvh {

constexpr int width = 8;
constexpr int max_leaf_size = 3;
/// The most nodes from a root to a leaf. The builder guarantees it.
constexpr int max_depth = 32;

constexpr float last_cell = 255;
/// In cells, how far a stored box reaches past the true one at least. It covers the rounding of half precision.
constexpr float cell_margin = 0.55F;

/// A child's box along one axis, in cells.
struct Span {
    std::uint8_t low, high;
};

/// A child's slot says where it lies: bits 0, 1 and 2 are set if it is towards the high end of x, y and z.
/// Inner children follow one another in the order of their slots, and items in the order of their bits in `contents`.
struct alignas(16) Node {
    Vec3 origin;  ///< Of a grid of cubic cells.
    float cell, per_cell;
    std::uint32_t first_child, first_item;
    /// A bit for each slot in each byte: in the lowest for an inner child, and in the others for the items of a leaf.
    std::uint32_t contents;
    Span spans[3][width];
};

constexpr std::uint32_t inner_bits = 0xFF;
/// Times a set of slots, gives all their bits in `contents`.
constexpr std::uint32_t every_byte = 0x01010101;

GRIDLIGHT_INLINE int count_bits(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
    return __popc(bits);
#else
    return std::popcount(bits);
#endif
}

GRIDLIGHT_INLINE std::uint32_t lowest_bit(std::uint32_t bits) {
    return bits & -bits;
}

/// How many of `bits` are below a single bit.
GRIDLIGHT_INLINE int rank_of(std::uint32_t bit, std::uint32_t bits) {
    return count_bits(bits & (bit - 1));
}

/// One coordinate of a triangle's three vertices, and its number.
struct alignas(16) Row {
    float a, b, c;
    std::int32_t triangle;
};

/// A row for each axis, so that a ray turns it into its own axes by the order in which it loads them.
struct StoredTriangle {
    Row rows[3];

    GRIDLIGHT_INLINE Vec3 a() const { return {rows[0].a, rows[1].a, rows[2].a}; }
    GRIDLIGHT_INLINE Vec3 b() const { return {rows[0].b, rows[1].b, rows[2].b}; }
    GRIDLIGHT_INLINE Vec3 c() const { return {rows[0].c, rows[1].c, rows[2].c}; }
};

/// The root is the first node.
struct MeshTree {
    const Node* nodes;
    const StoredTriangle* triangles;
};

/// An item of the tree over instances.
struct alignas(16) PlacedMesh {
    MeshTree mesh;
    glm::dmat3 from_world;
    DVec3 origin;
    std::int32_t instance;
    DVec3
        least_scales;  ///< A vector of the mesh, scaled by these along its axes, is no longer than it is in the world.
    glm::dmat3 to_world;
};

/// What a GPU's warps share a batch out with. It is all zeros between batches.
struct Tickets {
    std::uint32_t taken_rays, finished_warps;
};

struct TreeView {
    MeshTree top;                 ///< With instances, it has no triangles.
    const PlacedMesh* instances;  ///< Null for a single mesh that is not moved.
    Tickets* tickets;
    int stack_size;  ///< The entries that a walk may need.
};

/// Copies memory that the running kernel does not write; a GPU does so 16 bytes at a time.
template <class Record>
GRIDLIGHT_INLINE Record fetch(const Record& record) {
#ifdef __CUDA_ARCH__
    static_assert(sizeof(Record) % sizeof(uint4) == 0);
    uint4 words[sizeof(Record) / sizeof(uint4)];
    for (unsigned index = 0; index < sizeof(Record) / sizeof(uint4); ++index) {
        words[index] = __ldg(reinterpret_cast<const uint4*>(&record) + index);
    }
    Record copy;
    memcpy(&copy, words, sizeof copy);
    return copy;
#else
    return record;
#endif
}

}  // namespace gridlight::bvh
