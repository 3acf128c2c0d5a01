// The rasteriser by itself: triangles to hits, hits to ids, depth and barycentrics, and those to any attribute.
// Every span is device memory. Images are those of the list's views, one after another.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "gridlight/draw_list.h"

namespace gridlight {

/// The nearest triangle at one sample, as a depth buffer and an id buffer in one word. The greater word is the nearer
/// hit, or at equal depth the lower id; zero is no hit.
struct Hit {
    static constexpr std::uint32_t no_id = 0xFFFFFFFF;

    /// Counts through the triangles of the view's instances in order; no_id if nothing is hit.
    GRIDLIGHT_HD std::uint32_t id() const { return ~static_cast<std::uint32_t>(key); }
    /// As in Projection::matrix.
    GRIDLIGHT_HD float nearness() const {
        const auto bits = static_cast<std::uint32_t>(key >> 32);
        float value = 0;
        __builtin_memcpy(&value, &bits, sizeof value);
        return value;
    }
    bool operator==(const Hit&) const = default;

    std::uint64_t key;
};

struct DrawOptions {
    /// The hits of an earlier draw of the same list. If given, each sample gets the next hit behind that one.
    std::span<const Hit> behind;
};

/// Keeps the scratch memory for drawing. Use one for each thread, on the stream of the lists that it draws.
class Rasterizer {
public:
    explicit Rasterizer(const Device& device);
    Rasterizer(Rasterizer&&) noexcept;
    Rasterizer& operator=(Rasterizer&&) noexcept;
    ~Rasterizer();

    /// Fills `hits`, which has list.sample_count() items. Only a list that is larger than any before allocates or
    /// waits, so later calls can be captured in a CUDA graph, which holds until a larger list is drawn.
    void draw(const DrawList& list, std::span<Hit> hits, const DrawOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Where resolve() writes. Each span has one item for each hit, or is left empty.
struct Fragments {
    std::span<std::int32_t> instance;  ///< Index into the list's instances, or -1.
    std::span<std::int32_t> triangle;  ///< Index into that instance's triangles, or -1.
    std::span<float> depth;            ///< As the projection defines it, or 0.
    /// The perspective-correct weights of the second and third vertex, or 0. They never leave the triangle.
    std::span<Vec2> barycentrics;
};

void resolve(const DrawList& list, std::span<const Hit> hits, const Fragments& fragments);

/// Values at the vertices of a mesh.
struct Attribute {
    std::span<const float> values;  ///< `channels` for each vertex.
    int channels = 1;
    std::span<const Triangle> triangles;  ///< Indices into the values; they may differ from those of the positions.
    int instance = -1;  ///< If not -1, only this instance's samples are written, so that calls can share an image.
};

/// Writes `channels` floats for each sample, from the fragments' triangles and barycentrics (and instances, if the
/// attribute names one). A sample with no hit, or with an index past the attribute's arrays, gets zeros.
void interpolate(const Device& device, const Attribute& attribute, const Fragments& fragments, std::span<float> image);

}  // namespace gridlight
