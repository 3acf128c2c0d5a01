// The unit and the direction of y in which a file draws.
#pragma once

#include <optional>
#include <string_view>

namespace gridlight {

struct LengthUnit {
    std::string_view name;  ///< Such as "mm" or "in".
    double millimetres;

    bool operator==(const LengthUnit&) const = default;
};

/// Takes a short or a spelled-out name in any letter case, such as `mm`, `Inches` or `meter`.
std::optional<LengthUnit> find_unit(std::string_view name);
/// The same, but it throws, with the names that there are, if there is no such unit.
LengthUnit unit_named(std::string_view name);

struct DrawingFrame {
    std::optional<LengthUnit> unit;  ///< Without one, numbers are as the file has them.
    bool is_y_down = false;          ///< As in SVG.
};

}  // namespace gridlight
