// The most that a file may ask for. docs/formats.md states the same figures.
#pragma once

#include <cstddef>

namespace gridlight::io {

/// Vertices or faces in a file. Triangle ids are 32-bit and signed.
inline constexpr std::size_t max_elements = 1'000'000'000;

/// Elements of a glTF accessor that has no buffer view, and so costs its file nothing.
inline constexpr std::size_t max_implicit_elements = std::size_t{1} << 24;

inline constexpr std::size_t max_instances = std::size_t{1} << 24;

inline constexpr std::size_t max_uv_sets = 64;

inline constexpr std::size_t max_texels = std::size_t{16384} * 16384;

/// Triangulating a concave polygon takes time that grows with the square of its corners.
inline constexpr std::size_t max_concave_corners = 16384;

/// Of a fractal's location: room for a centre of many more digits than the deepest zoom needs.
inline constexpr std::size_t max_location_bytes = std::size_t{4} << 20;

}  // namespace gridlight::io
