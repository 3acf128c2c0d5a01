#include "shade/srgb.h"

#include <glm/gtc/color_space.hpp>

namespace gridlight::shade {

SrgbTables::SrgbTables() {
    for (int code = 0; code < 256; ++code)
        light[code] = static_cast<float>(glm::convertSRGBToLinear(DVec3(code / 255.0)).x);
    for (int step = 0; step <= steps; ++step) {
        const double root = static_cast<double>(step) / steps;
        constexpr double gamma = 2.4;
        codes[step] =
            static_cast<std::uint8_t>(std::lround(255 * glm::convertLinearToSRGB(DVec3(root * root), gamma).x));
    }
}

}  // namespace gridlight::shade
