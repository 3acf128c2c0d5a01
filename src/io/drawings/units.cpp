// The units of length that have names.
#include <string>

#include "gridlight/drawing_frame.h"
#include "io/failure.h"
#include "io/text.h"

namespace gridlight {

LengthUnit unit_named(std::string_view name) {
    constexpr double inch = 25.4;
    static constexpr LengthUnit units[] = {{"nm", 1e-6},
                                           {"um", 1e-3},
                                           {"mm", 1},
                                           {"cm", 10},
                                           {"dm", 100},
                                           {"m", 1000},
                                           {"km", 1e6},
                                           {"mil", 0.0254},
                                           {"in", inch},
                                           {"ft", 304.8},
                                           {"us-ft", 1'200'000.0 / 3937},
                                           {"yd", 914.4},
                                           {"mi", 1'609'344},
                                           {"px", inch / 96},
                                           {"pt", inch / 72},
                                           {"pc", inch / 6}};
    std::string names;
    for (const LengthUnit& unit : units) {
        if (io::matches(name, unit.name)) return unit;
        names.append(names.empty() ? "" : ", ").append(unit.name);
    }
    io::fail("{} is not a unit; the units are {}", io::quote(name), names);
}

}  // namespace gridlight
