// Exact relations between polygons, for batches of placements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "gridlight/buffer.h"
#include "gridlight/polygon.h"

namespace gridlight {

/// Of A and the placed B. Inside includes touching the boundary from within; a part in a hole is apart or touching.
enum class Relation : std::uint8_t {
    apart,
    touch,  ///< They share boundary points and no area.
    overlap,
    a_in_b,
    b_in_a,
    equal,
    undefined = 255,  ///< The placement is not finite, or names a polygon that the set lacks.
};

/// As it is spelt above.
std::string_view name_of(Relation relation);

/// Whether the gap between A and the placed B is under a distance. Polygons that meet have a gap of 0.
enum class Clearance : std::uint8_t { clear, close, undefined = 255 };

std::string_view name_of(Clearance clearance);

struct PolygonOptions {
    /// Reads coordinates and offsets as decimals on a grid of this step, so that 0.1 + 0.2 is 0.3. Those between its
    /// lines go to the nearest. Without it they are the doubles that they are.
    std::optional<double> resolution;
};

/// Polygons that are checked and indexed for queries on one device. Copies share their memory, and any number of
/// threads may query them.
class PolygonSet {
public:
    /// Each throws, with the polygon, the ring and the coordinates, unless all are valid.
    PolygonSet(const Device& device, const Polygon& polygon, const PolygonOptions& options = {});
    PolygonSet(const Device& device, std::span<const Polygon> polygons, const PolygonOptions& options = {});

    const Device& device() const;
    const PolygonOptions& options() const;
    std::size_t size() const;
    /// Of the device's memory.
    std::size_t bytes() const;

    struct State;
    /// For the library's own kernels.
    const State& state() const { return *state_; }

private:
    std::shared_ptr<const State> state_;
};

/// A polygon of each set, by its place there.
struct PolygonPair {
    std::uint32_t a, b;
};

/// B is turned about its origin, and then moved. Each list has one item for each answer, or is empty.
struct Placements {
    std::span<const DVec2> offsets;      ///< A moved vertex is the exact sum, never a rounded one.
    std::span<const double> degrees;     ///< Counter-clockwise, as by turned().
    std::span<const PolygonPair> pairs;  ///< Needed if a set has several polygons.
};

/// The spans are device memory. These two queue their work on the stream of A's device, and neither allocate nor wait.
/// The sets have to be on one device, with one resolution. Answers are exact, and so the same on every device.
void relate(const PolygonSet& a, const PolygonSet& b, const Placements& placements, std::span<Relation> relations);
void check_clearance(const PolygonSet& a, const PolygonSet& b, const Placements& placements, double distance,
                     std::span<Clearance> clearances);

/// The same from and to host memory. They throw where an answer would be undefined.
std::vector<Relation> relate(const PolygonSet& a, const PolygonSet& b, const Placements& placements);
std::vector<Clearance> check_clearance(const PolygonSet& a, const PolygonSet& b, const Placements& placements,
                                       double distance);

/// Whether a process that has not yet started a GPU would finish so many placements sooner by starting one.
bool repays_starting_gpu(std::size_t placements);

}  // namespace gridlight
