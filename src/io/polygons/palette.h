// The colours of maps and drawings. The hues are Okabe and Ito's, which colour-blind readers can tell apart.
#pragma once

#include <string_view>
#include <vector>

#include "gridlight/pixel.h"
#include "gridlight/relate.h"

namespace gridlight::io {

namespace palette {
inline constexpr Rgba8 white{255, 255, 255, 255}, pale_grey{238, 238, 238, 255}, black{0, 0, 0, 255};
inline constexpr Rgba8 sky_blue{86, 180, 233, 255}, blue{0, 114, 178, 255};
inline constexpr Rgba8 yellow{240, 228, 66, 255}, orange{230, 159, 0, 255}, vermilion{213, 94, 0, 255};
}  // namespace palette

struct Swatch {
    std::string_view name;
    Rgba8 color;
};

/// In the order of the codes.
inline std::vector<Swatch> relation_swatches() {
    return {{name_of(Relation::apart), palette::pale_grey},  {name_of(Relation::touch), palette::black},
            {name_of(Relation::overlap), palette::sky_blue}, {name_of(Relation::a_in_b), palette::blue},
            {name_of(Relation::b_in_a), palette::yellow},    {name_of(Relation::equal), palette::vermilion}};
}

inline std::vector<Swatch> clearance_swatches() {
    return {{name_of(Clearance::clear), palette::pale_grey}, {name_of(Clearance::close), palette::orange}};
}

}  // namespace gridlight::io
