// The numbers, lengths and transforms in SVG's attributes.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "gridlight/drawing_frame.h"
#include "io/drawings/transform.h"

namespace gridlight::io::svg {

/// Numbers are apart by white space, by commas, or by nothing where that is clear: `1-2.5.5` is three.
class ValueScanner {
public:
    explicit ValueScanner(std::string_view text) : rest_(text) {}

    /// From the next value on.
    std::string_view rest();
    bool is_done() { return rest().empty(); }
    bool has_number();

    /// Each throws unless it comes next.
    double number();
    DVec2 point() { return {number(), number()}; }
    bool flag();
    char letter();

private:
    [[noreturn]] void fail_to_find(std::string_view expected);

    std::string_view rest_;
};

std::vector<double> numbers_in(std::string_view text);

/// A user unit, before any viewBox or transform.
inline LengthUnit pixel() {
    return unit_named("px");
}

struct Length {
    double number;
    std::optional<LengthUnit> unit;  ///< A percentage has none.

    /// `whole` is what 100% is, in the same unit, if that is known.
    double in(const LengthUnit& target, std::optional<double> whole) const;
};

/// Nothing for an empty text or `auto`.
std::optional<Length> parse_length(std::string_view text);

Transform parse_transform(std::string_view text);

}  // namespace gridlight::io::svg
