#include "values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <vector>

#include "gridlight/draw_list.h"

namespace gridlight::cli {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
    throw Error(fmt::format("\"{}\" is not {}", text, expected));
}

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

}  // namespace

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
    constexpr double largest = std::numeric_limits<float>::max();
    const std::vector<double> numbers = numbers_in(text, ",", -largest, largest);
    if (numbers.size() != 3) refuse(text, "three numbers such as 1,2.5,-3");
    return {numbers[0], numbers[1], numbers[2]};
}

double parse_fov(std::string_view text) {
    const std::vector<double> numbers = numbers_in(text, "", std::nextafter(0.0, 1), std::nextafter(180.0, 0));
    if (numbers.empty()) refuse(text, "an angle between 0 and 180 degrees");
    return numbers[0];
}

std::string parse_device(std::string_view text) {
    Device::check_name(text);
    return std::string(text);
}

}  // namespace gridlight::cli
