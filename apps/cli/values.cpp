#include "values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

#include "gridlight/draw_list.h"
#include "gridlight/fractal_files.h"
#include "gridlight/path_tracer.h"
#include "gridlight/save_relations.h"

namespace gridlight::cli {
namespace {

constexpr double largest = std::numeric_limits<float>::max();
constexpr int most_views = 1'000'000;

/// The text between the separators, without the spaces around it.
std::vector<std::string_view> fields_in(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> fields;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t stop = std::min(text.find_first_of(separators, start), text.size());
        std::string_view field = text.substr(start, stop - start);
        field.remove_prefix(std::min(field.find_first_not_of(' '), field.size()));
        fields.push_back(field.substr(0, field.find_last_not_of(' ') + 1));
        start = stop + 1;
    }
    return fields;
}

/// None, unless each field is a number from `low` to `high`.
template <class Number>
std::vector<Number> numbers_in(std::string_view text, std::string_view separators, Number low, Number high) {
    std::vector<Number> numbers;
    for (std::string_view field : fields_in(text, separators)) {
        field.remove_prefix(std::min(field.find_first_not_of(" +"), field.size()));
        Number number{};
        const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
        if (error != std::errc() || end != field.data() + field.size() || !(number >= low && number <= high)) return {};
        numbers.push_back(number);
    }
    return numbers;
}

/// One to three sides, filled up with ones.
template <class Number>
std::vector<Number> sides_in(std::string_view text, Number least, std::string_view expected) {
    std::vector<Number> sides = numbers_in(text, "xX", least, std::numeric_limits<Number>::max());
    if (sides.empty() || sides.size() > 3) refuse(text, expected);
    sides.resize(3, 1);
    return sides;
}

template <class Number>
Number number_in(std::string_view text, Number low, Number high, std::string_view expected) {
    const std::vector<Number> numbers = numbers_in(text, "", low, high);
    if (numbers.empty()) refuse(text, expected);
    return numbers[0];
}

DVec3 triple_in(std::string_view text, double low, std::string_view expected) {
    const std::vector<double> numbers = numbers_in(text, ",", low, largest);
    if (numbers.size() != 3) refuse(text, expected);
    return {numbers[0], numbers[1], numbers[2]};
}

int count_in(std::string_view text, int most) {
    return number_in(text, 1, most, fmt::format("a whole number from 1 to {}", most));
}

Size size_in(std::string_view text, int most) {
    const std::vector<int> sides = numbers_in(text, "xX", 1, most);
    if (sides.size() != 2) refuse(text, fmt::format("a size such as 1920x1080, with each side from 1 to {}", most));
    return {sides[0], sides[1]};
}

std::vector<std::string> decimals_in(std::string_view text, std::size_t count, std::string_view expected) {
    const std::vector<std::string_view> fields = fields_in(text, ",");
    if (fields.size() != count) refuse(text, expected);
    return {fields.begin(), fields.end()};
}

DecimalPoint decimal_point_in(std::string_view text) {
    const std::vector<std::string> parts = decimals_in(text, 2, "two decimals such as -0.75,0.1");
    return {parts[0], parts[1]};
}

FractalView validated(const FractalView& view) {
    view.validate();
    return view;
}

}  // namespace

void refuse(std::string_view text, std::string_view expected) {
    throw Error(fmt::format("\"{}\" is not {}", text, expected));
}

Size parse_size(std::string_view text) {
    return size_in(text, max_image_side);
}

Extent parse_extent(std::string_view text) {
    const auto sides = sides_in<std::int64_t>(text, 0, "an extent such as 1000, 1920x1080 or 57x611x113");
    return {sides[0], sides[1], sides[2]};
}

Shape parse_shape(std::string_view text) {
    const auto sides = sides_in(text, 1, "a block such as 256, 32x8 or 8x8x8");
    return {sides[0], sides[1], sides[2]};
}

DVec3 parse_point(std::string_view text) {
    return triple_in(text, -largest, "three numbers such as 1,2.5,-3");
}

DVec3 parse_direction(std::string_view text) {
    const DVec3 direction = parse_point(text);
    if (direction == DVec3(0)) refuse(text, "a direction such as 0,0,1");
    return direction;
}

double parse_fov(std::string_view text) {
    return number_in(text, std::nextafter(0.0, 1), std::nextafter(180.0, 0), "an angle between 0 and 180 degrees");
}

double parse_length(std::string_view text) {
    return number_in<double>(text, std::numeric_limits<float>::min(), largest, "a positive length");
}

double parse_seconds(std::string_view text) {
    return number_in(text, 0.0, largest, "a time in seconds, from 0 on");
}

float parse_stops(std::string_view text) {
    constexpr float most = 64;
    return number_in(text, -most, most, fmt::format("a number of stops from {} to {}", -most, most));
}

int parse_samples(std::string_view text) {
    return count_in(text, max_traced_samples);
}

int parse_bounces(std::string_view text) {
    return number_in(text, 0, max_bounces, fmt::format("a whole number from 0 to {}", max_bounces));
}

std::uint32_t parse_seed(std::string_view text) {
    constexpr std::uint32_t most = std::numeric_limits<std::uint32_t>::max();
    return number_in<std::uint32_t>(text, 0, most, fmt::format("a whole number from 0 to {}", most));
}

int parse_view_count(std::string_view text) {
    return count_in(text, most_views);
}

ToneMap parse_tone_map(std::string_view text) {
    return parse_choice<ToneMap>(text, {{"neutral", ToneMap::neutral}, {"agx", ToneMap::agx}, {"none", ToneMap::none}});
}

Background parse_background(std::string_view text) {
    if (text == "none") return {Background::Kind::transparent};
    if (text == "env") return {Background::Kind::environment};
    return {Background::Kind::color, triple_in(text, 0, "none, env or a linear colour such as 1,1,1")};
}

EnvironmentSource parse_environment(std::string_view text) {
    const bool is_numeric = text.find_first_not_of("0123456789.,+-eE ") == std::string_view::npos;
    if (!is_numeric) return std::filesystem::path(text);
    return Vec3(triple_in(text, 0, "a file or a linear colour such as 0.5,0.5,0.5"));
}

Size parse_fractal_size(std::string_view text) {
    return size_in(text, max_fractal_side);
}

DecimalPoint parse_center(std::string_view text) {
    return validated({.center = decimal_point_in(text)}).center;
}

DecimalPoint parse_julia(std::string_view text) {
    DecimalPoint point = decimal_point_in(text);
    validated({.julia = point});
    return point;
}

std::string parse_zoom(std::string_view text) {
    return validated({.zoom = decimals_in(text, 1, "a zoom such as 2.5e300")[0]}).zoom;
}

FractalView parse_bounds(std::string_view text) {
    const std::vector<std::string> sides = decimals_in(text, 4, "four decimals such as -2.5,1,-1,1");
    return FractalView::between({sides[0], sides[2]}, {sides[1], sides[3]});
}

double parse_degrees(std::string_view text) {
    return number_in(text, -largest, largest, "an angle in degrees");
}

Limit parse_iterations(std::string_view text) {
    if (text == "auto") return std::nullopt;
    const std::string expected = fmt::format("auto or a whole number from 1 to {}", max_iterations);
    const auto limit = number_in<double>(text, 1, max_iterations, expected);
    // "10.000" is ten thousand in much of the world.
    const bool is_plain =
        text.find('.') == std::string_view::npos || text.find_first_of("eE") != std::string_view::npos;
    if (limit != std::floor(limit) || !is_plain) refuse(text, expected);
    return static_cast<std::uint32_t>(limit);
}

int parse_sample_grid(std::string_view text) {
    const FractalOptions options{.samples = count_in(text, max_fractal_samples)};
    options.validate();
    return options.samples;
}

int parse_frame_count(std::string_view text) {
    return count_in(text, max_zoom_frames);
}

DVec2 parse_offset(std::string_view text) {
    constexpr double most = std::numeric_limits<double>::max();
    const std::vector<double> numbers = numbers_in(text, ",", -most, most);
    if (numbers.size() != 2) refuse(text, "two numbers such as -1,2.5");
    return {numbers[0], numbers[1]};
}

double parse_distance(std::string_view text) {
    return number_in(text, std::nextafter(0.0, 1), max_polygon_coordinate,
                     fmt::format("a distance above 0 and at most {}", max_polygon_coordinate));
}

Size parse_map_size(std::string_view text) {
    return size_in(text, max_map_side);
}

std::string parse_device(std::string_view text) {
    Device::check_name(text);
    return std::string(text);
}

}  // namespace gridlight::cli
