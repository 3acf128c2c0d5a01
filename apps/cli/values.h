// The values that options take. Each parser throws an Error that says what it expects.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "gridlight/fractal_view.h"
#include "gridlight/launch.h"
#include "gridlight/polygon.h"
#include "gridlight/renderer.h"

namespace gridlight::cli {

/// A map's file, or one colour.
using EnvironmentSource = std::variant<std::filesystem::path, Vec3>;

/// Of iterations. Without one, it is chosen.
using Limit = std::optional<std::uint32_t>;

/// Throws an Error that says what the text should have been.
[[noreturn]] void refuse(std::string_view text, std::string_view expected);

template <class Value>
Value parse_choice(std::string_view text, std::initializer_list<std::pair<std::string_view, Value>> choices) {
    std::string names;
    for (const auto& [name, value] : choices) {
        if (name == text) return value;
        names.append(names.empty() ? "one of " : ", ").append(name);
    }
    refuse(text, names);
}

/// "1920x1080"
Size parse_size(std::string_view text);
/// "100", "64x64" or "57x611x113"
Extent parse_extent(std::string_view text);
Shape parse_shape(std::string_view text);
/// "1,2.5,-3"
DVec3 parse_point(std::string_view text);
/// The same, but not zero.
DVec3 parse_direction(std::string_view text);
/// Degrees, between 0 and 180.
double parse_fov(std::string_view text);
double parse_length(std::string_view text);
double parse_seconds(std::string_view text);
float parse_stops(std::string_view text);
int parse_samples(std::string_view text);
int parse_bounces(std::string_view text);
std::uint32_t parse_seed(std::string_view text);
int parse_view_count(std::string_view text);
ToneMap parse_tone_map(std::string_view text);
/// "none", "env" or "1,1,1"
Background parse_background(std::string_view text);
/// "sky.hdr" or "0.5,0.5,0.5"
EnvironmentSource parse_environment(std::string_view text);
Size parse_fractal_size(std::string_view text);
/// "-0.75,0.1", with any number of digits
DecimalPoint parse_center(std::string_view text);
DecimalPoint parse_julia(std::string_view text);
std::string parse_zoom(std::string_view text);
/// "-2.5,1,-1,1"
FractalView parse_bounds(std::string_view text);
double parse_degrees(std::string_view text);
/// "50000", "5e4" or "auto"
Limit parse_iterations(std::string_view text);
int parse_sample_grid(std::string_view text);
int parse_frame_count(std::string_view text);
/// "-1,2.5"
DVec2 parse_offset(std::string_view text);
/// Positive, in the range of polygons.
double parse_distance(std::string_view text);
Size parse_map_size(std::string_view text);
/// Checks the form of a device's name, and not whether the device is there.
std::string parse_device(std::string_view text);

}  // namespace gridlight::cli
