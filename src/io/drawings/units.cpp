// The units of length that have names, and the ratios between them.
#include "io/drawings/units.h"

#include <cmath>
#include <cstdint>
#include <string>

#include "io/failure.h"
#include "io/text.h"

namespace gridlight {
namespace {

struct Definition {
    std::string_view name;
    std::int64_t millimetres, count;  ///< So many millimetres are so many of the unit.
    std::string_view other_names;

    LengthUnit unit() const { return {name, static_cast<double>(millimetres) / static_cast<double>(count)}; }
};

constexpr Definition definitions[] = {
    {"nm", 1, 1'000'000, "nanometre nanometres nanometer nanometers"},
    {"um", 1, 1000, "micrometre micrometres micrometer micrometers micron microns \u00B5m \u03BCm"},
    {"mm", 1, 1, "millimetre millimetres millimeter millimeters \u043C\u043C"},
    {"cm", 10, 1, "centimetre centimetres centimeter centimeters \u0441\u043C"},
    {"dm", 100, 1, "decimetre decimetres decimeter decimeters"},
    {"m", 1000, 1, "metre metres meter meters \u043C"},
    {"km", 1'000'000, 1, "kilometre kilometres kilometer kilometers"},
    {"mil", 254, 10'000, "mils thou"},
    {"in", 254, 10, "inch inches zoll \""},
    {"ft", 3048, 10, "foot feet '"},
    {"us-ft", 1'200'000, 3937, ""},
    {"yd", 9144, 10, "yard yards"},
    {"mi", 1'609'344, 1, "mile miles"},
    {"px", 254, 960, "pixel pixels"},
    {"pt", 254, 720, "point points"},
    {"pc", 254, 60, "pica picas"}};

const Definition* definition_of(const LengthUnit& unit) {
    const auto* const found = std::ranges::find(definitions, unit, &Definition::unit);
    return found == std::end(definitions) ? nullptr : found;
}

/// What the product and the quotient lose to rounding is added back.
double scaled(double value, double numerator, double denominator) {
    const double product = value * numerator, quotient = product / denominator;
    return quotient + (std::fma(-quotient, denominator, product) + std::fma(value, numerator, -product)) / denominator;
}

}  // namespace

std::optional<LengthUnit> find_unit(std::string_view name) {
    const auto is_it = [&](std::string_view known) { return io::matches(name, known); };
    if (const auto* const found = std::ranges::find_if(definitions, is_it, &Definition::name);
        found != std::end(definitions)) {
        return found->unit();
    }
    for (const Definition& definition : definitions) {
        if (std::ranges::any_of(io::pieces_of(definition.other_names, " "), is_it)) return definition.unit();
    }
    return std::nullopt;
}

LengthUnit unit_named(std::string_view name) {
    if (const std::optional<LengthUnit> unit = find_unit(name)) return *unit;
    std::string names;
    for (const Definition& definition : definitions) names.append(names.empty() ? "" : ", ").append(definition.name);
    io::fail("{} is not a unit; the units are {}", io::quote(name), names);
}

double io::converted(double length, const LengthUnit& from, const LengthUnit& to) {
    if (from.millimetres == to.millimetres) return length;
    const Definition *source = definition_of(from), *target = definition_of(to);
    if (source == nullptr || target == nullptr) return scaled(length, from.millimetres, to.millimetres);
    return scaled(length, static_cast<double>(source->millimetres * target->count),
                  static_cast<double>(source->count * target->millimetres));
}

}  // namespace gridlight
