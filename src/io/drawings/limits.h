// The most that a drawing may ask for, besides max_polygon_vertices. docs/drawings.md states the same figures.
#pragma once

#include <cstddef>

namespace gridlight::io {

/// Of SVG elements or DXF blocks within each other.
inline constexpr int max_drawing_depth = 128;

/// The markup that an SVG file's `use` elements copy, and the least that one element counts as.
inline constexpr std::size_t max_copied_bytes = 20'000'000, least_element_bytes = 64;

/// The curves and blocks that a DXF file's inserts copy.
inline constexpr std::size_t max_copied_curves = 2'000'000;

/// The most that AutoCAD allows.
inline constexpr int max_spline_degree = 25;

/// Of a spline's largest weight to its smallest. The edges that it needs grow with the root of this.
inline constexpr double max_weight_ratio = 1e4;

}  // namespace gridlight::io
