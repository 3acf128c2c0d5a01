// Slides a peg across a plate with a square hole, and says where it fits.
#include <cstdio>
#include <string>
#include <vector>

#include "gridlight/relate.h"

int main() {
    using namespace gridlight;
    const Ring outline{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}, hole{{{0.3, 0.3}, {0.6, 0.3}, {0.6, 0.6}, {0.3, 0.6}}};
    const Ring peg{{{0.1, 0.1}, {0.4, 0.1}, {0.4, 0.4}, {0.1, 0.4}}};

    const Device device = Device::cpu();
    const PolygonOptions decimals{.resolution = 0.001};
    const PolygonSet a(device, Polygon{{outline, hole}}, decimals), b(device, Polygon{{peg}}, decimals);
    const std::vector<DVec2> offsets{{-0.5, 0.2}, {-0.1, 0.2}, {0.1, 0.2}, {0.2, 0.2}};
    for (const Relation relation : relate(a, b, {offsets})) std::puts(std::string(name_of(relation)).c_str());
}
