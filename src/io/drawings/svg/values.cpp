// Parsing the values of attributes.
#include "io/drawings/svg/values.h"

#include <charconv>

#include "io/drawings/units.h"
#include "io/failure.h"
#include "io/text.h"

namespace gridlight::io::svg {
namespace {

double slope_at(double degrees) {
    const DVec2 direction = direction_at(degrees);
    return direction.y / direction.x;
}

Transform named_transform(std::string_view name, const std::vector<double>& values) {
    const std::size_t count = values.size();
    if (name == "matrix" && count == 6) {
        return affine({values[0], values[1]}, {values[2], values[3]}, {values[4], values[5]});
    }
    if (name == "translate" && (count == 1 || count == 2)) return translation({values[0], count == 2 ? values[1] : 0});
    if (name == "scale" && (count == 1 || count == 2)) return scaling({values.front(), values.back()});
    if (name == "rotate" && (count == 1 || count == 3)) {
        const DVec2 center = count == 3 ? DVec2(values[1], values[2]) : DVec2(0);
        return translation(center) * rotation(values[0]) * translation(-center);
    }
    if (name == "skewX" && count == 1) return affine({1, 0}, {slope_at(values[0]), 1});
    if (name == "skewY" && count == 1) return affine({1, slope_at(values[0])}, {0, 1});
    fail("{} with {} numbers is not a transform", quote(name), count);
}

}  // namespace

std::string_view ValueScanner::rest() {
    while (!rest_.empty() && (rest_.front() == ',' || white_space.find(rest_.front()) != std::string_view::npos)) {
        rest_.remove_prefix(1);
    }
    return rest_;
}

bool ValueScanner::has_number() {
    return rest().substr(0, 1).find_first_of("+-.0123456789") == 0;
}

double ValueScanner::number() {
    if (!has_number()) fail_to_find("a number");
    const char* const start = rest_.data() + (rest_.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(start, rest_.data() + rest_.size(), value);
    if (error != std::errc() || !std::isfinite(value)) fail_to_find("a finite number");
    rest_.remove_prefix(end - rest_.data());
    return value;
}

bool ValueScanner::flag() {
    if (!rest().starts_with('0') && !rest().starts_with('1')) fail_to_find("a flag of 0 or 1");
    return letter() == '1';
}

char ValueScanner::letter() {
    if (is_done()) fail_to_find("a letter");
    const char letter = rest_.front();
    rest_.remove_prefix(1);
    return letter;
}

void ValueScanner::fail_to_find(std::string_view expected) {
    fail("{} is missing at {}", expected, is_done() ? "the end" : quote(rest_));
}

std::vector<double> numbers_in(std::string_view text) {
    std::vector<double> numbers;
    for (ValueScanner scanner(text); !scanner.is_done();) numbers.push_back(scanner.number());
    return numbers;
}

double Length::in(const LengthUnit& target, std::optional<double> whole) const {
    if (unit) return converted(number, *unit, target);
    if (!whole) fail("{}% is a share of the page, which has no size", number);
    return number * *whole / 100;
}

std::optional<Length> parse_length(std::string_view text) {
    text = without_white_space(text);
    if (text.empty() || text == "auto") return std::nullopt;
    ValueScanner scanner(text);
    const double number = scanner.number();
    if (scanner.has_number()) fail("{} is not a length", quote(text));
    if (scanner.rest() == "%") return Length{number};
    return Length{number, scanner.is_done() ? pixel() : unit_named(scanner.rest())};
}

Transform parse_transform(std::string_view text) {
    Transform transform(1);
    if (without_white_space(text) == "none") return transform;
    for (text = ValueScanner(text).rest(); !text.empty();) {
        const std::size_t open = text.find('('), close = text.find(')', open);
        if (close == std::string_view::npos) fail("{} is not a transform", quote(text));
        transform *= named_transform(without_white_space(text.substr(0, open)),
                                     numbers_in(text.substr(open + 1, close - open - 1)));
        text = ValueScanner(text.substr(close + 1)).rest();
    }
    return transform;
}

}  // namespace gridlight::io::svg
