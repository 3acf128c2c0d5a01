// Flattened paths, and the steps that turn them into the rings that the drawing means.
#pragma once

#include <utility>
#include <vector>

#include "io/drawings/drawing.h"
#include "io/drawings/omissions.h"

namespace gridlight::io {

struct Trace {
    std::vector<DVec2> points;  ///< A loop does not repeat its first point.
    const Path* path;           ///< For a chain, the first of its paths in the file.
};

/// Distances at which points count as one.
struct Nearness {
    double noise;  ///< Any two points: they differ by the rounding of arithmetic.
    double gap;    ///< Loose ends: they differ by the rounding in the file, or by a slip of the hand.
};

/// The square of a grid in which a point lies. Squares are centred on round numbers, where drawings have their points.
using Cell = std::pair<double, double>;
inline Cell cell_of(DVec2 point, double side) {
    return {std::round(point.x / side), std::round(point.y / side)};
}

/// Removes points that repeat their neighbour, and the hook where a loop overshoots its start before it closes.
void tidy(Trace& trace, const Nearness& nearness);

/// Keeps the first of those that have the same points, in either direction and, for loops, from any start.
void drop_duplicates(std::vector<Trace>& traces, bool are_loops, const Nearness& nearness, Omissions& omissions);

/// Joins open traces end to end, in any order and direction. Throws, with the place, if an end is left over.
std::vector<Trace> chained(std::vector<Trace> traces, const Nearness& nearness);

/// Drops the loops that have fill on both sides by the nonzero rule. Throws unless they make a valid polygon.
void drop_filled_over(std::vector<Trace>& loops, Omissions& omissions);

}  // namespace gridlight::io
