#include "values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

#include "gridlight/draw_list.h"
#include "gridlight/path_tracer.h"

namespace gridlight::cli {
namespace {

constexpr double largest = std::numeric_limits<float>::max();
constexpr int most_views = 1'000'000;

/// The numbers between the separators, which may have spaces around them. None, unless each is from `low` to `high`.
template <class Number>
std::vector<Number> numbers_in(std::string_view text, std::string_view separators, Number low, Number high) {
    std::vector<Number> numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t stop = std::min(text.find_first_of(separators, start), text.size());
        std::string_view field = text.substr(start, stop - start);
        field.remove_prefix(std::min(field.find_first_not_of(" +"), field.size()));
        field = field.substr(0, field.find_last_not_of(' ') + 1);
        Number number{};
        const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
        if (error != std::errc() || end != field.data() + field.size() || !(number >= low && number <= high)) return {};
        numbers.push_back(number);
        start = stop + 1;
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

}  // namespace

void refuse(std::string_view text, std::string_view expected) {
    throw Error(fmt::format("\"{}\" is not {}", text, expected));
}

Size parse_size(std::string_view text) {
    const std::vector<int> sides = numbers_in(text, "xX", 1, max_image_side);
    if (sides.size() != 2)
        refuse(text, fmt::format("a size such as 1920x1080, with each side from 1 to {}", max_image_side));
    return {sides[0], sides[1]};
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

std::string parse_device(std::string_view text) {
    Device::check_name(text);
    return std::string(text);
}

}  // namespace gridlight::cli
