// The BSDF of glTF 2.0's appendix B and its extensions, in double precision and in the specifications' own form.
#pragma once

#include <algorithm>
#include <cmath>

#include "render/scenes.h"

namespace gridlight::test {

/// In what follows, the normal is +Z.
inline double reference_ggx(double roughness, DVec3 view, DVec3 light) {
    const double a2 = std::pow(roughness, 4), cosine = glm::normalize(view + light).z;
    const double distribution = a2 / (pi * std::pow(cosine * cosine * (a2 - 1) + 1, 2));
    const auto lambda = [&](double z) { return (std::sqrt(1 + a2 * (1 - z * z) / (z * z)) - 1) / 2; };
    return distribution / (1 + lambda(view.z) + lambda(light.z)) / (4 * view.z * light.z);
}

inline double reference_sheen(double roughness, DVec3 view, DVec3 light) {
    const double alpha = roughness * roughness, t = (1 - alpha) * (1 - alpha), cosine = glm::normalize(view + light).z;
    const auto curve = [&](double x) {
        return std::lerp(21.5473, 25.3245, t) /
                   (1 + std::lerp(3.82987, 3.32435, t) * std::pow(x, std::lerp(0.19823, 0.16801, t))) +
               std::lerp(-1.97760, -1.27393, t) * x + std::lerp(-4.32054, -4.85967, t);
    };
    const auto lambda = [&](double z) { return std::exp(z < 0.5 ? curve(z) : 2 * curve(0.5) - curve(1 - z)); };
    const double distribution = (2 + 1 / alpha) * std::pow(1 - cosine * cosine, 0.5 / alpha) / (2 * pi);
    return distribution / ((1 + lambda(view.z) + lambda(light.z)) * 4 * view.z * light.z);
}

/// The integral of `lobe(light)` times the light's cosine.
template <class Lobe>
double hemisphere_integral(const Lobe& lobe) {
    constexpr int steps = 96;
    double sum = 0;
    for (int row = 0; row < steps; ++row) {
        const double from_top = pi / 2 * (row + 0.5) / steps, sine = std::sin(from_top), cosine = std::cos(from_top);
        for (int column = 0; column < steps; ++column) {
            const double azimuth = 2 * pi * (column + 0.5) / steps;
            sum += lobe(DVec3(sine * std::cos(azimuth), sine * std::sin(azimuth), cosine)) * sine * cosine;
        }
    }
    return sum * pi * pi / (steps * steps);
}

inline double schlick(double cosine) {
    return std::pow(1 - cosine, 5);
}

inline double greatest(DVec3 color) {
    return std::max({color.x, color.y, color.z});
}

inline DVec3 reference_bsdf(const Material& material, DVec3 view, DVec3 light) {
    const DVec3 base(material.base_color);
    const double grazing = schlick(glm::dot(view, glm::normalize(view + light)));
    const double lobe = reference_ggx(material.roughness, view, light);
    const DVec3 f0 =
        glm::min(DVec3(material.specular_color) * std::pow((material.ior - 1.0) / (material.ior + 1), 2), 1.0);
    const DVec3 fresnel = (f0 + (1.0 - f0) * grazing) * double{material.specular};
    const DVec3 dielectric = (1 - greatest(fresnel)) * (1 - material.transmission) * base / pi + fresnel * lobe;
    DVec3 sum = glm::mix(dielectric, (base + (1.0 - base) * grazing) * lobe, double{material.metallic});
    if (material.sheen_color != Vec3(0)) {
        const auto sheen = [&](DVec3 from) { return reference_sheen(material.sheen_roughness, view, from); };
        sum = sum * (1 - greatest(material.sheen_color) * hemisphere_integral(sheen)) +
              DVec3(material.sheen_color) * sheen(light);
    }
    if (material.clearcoat == 0) return sum;
    return glm::mix(sum, DVec3(reference_ggx(material.clearcoat_roughness, view, light)),
                    material.clearcoat * (0.04 + 0.96 * schlick(view.z)));
}

}  // namespace gridlight::test
