// The built-in studio. It is fixed in the world, so that all views of a scene agree, and has a light on every side.
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gridlight/light.h"
#include "scene/equirectangular.h"

namespace gridlight {
namespace {

/// A rectangle of light with soft edges, at distance 1.
class SoftBox {
public:
    SoftBox(Vec3 toward, Vec2 half_size, float radiance) : half_size_(half_size), radiance_(radiance) {
        const Vec3 ahead = glm::normalize(toward), across = glm::normalize(glm::cross(ahead, Vec3(0, 1, 0)));
        axes_ = {across, glm::cross(across, ahead), ahead};
    }

    float radiance_from(Vec3 direction) const {
        constexpr float edge = 0.04F;
        const Vec3 local = direction * axes_;
        if (local.z <= 0) return 0;
        const Vec2 outside = glm::smoothstep(half_size_ - edge, half_size_ + edge, glm::abs(Vec2(local)) / local.z);
        return radiance_ * (1 - outside.x) * (1 - outside.y);
    }

private:
    Mat3 axes_;
    Vec2 half_size_;
    float radiance_;
};

}  // namespace

Environment Environment::studio() {
    // No two neighbouring sides of a box come out equally bright.
    const SoftBox key({-0.3F, 0.55F, 0.8F}, {0.32F, 0.24F}, 8), fill({0.95F, 0.3F, 0.05F}, {0.2F, 0.36F}, 1.8F);
    const SoftBox rim({0.05F, 0.5F, -0.85F}, {0.42F, 0.16F}, 6), side({-0.95F, 0.15F, -0.25F}, {0.14F, 0.4F}, 1.2F);
    constexpr float floor = 0.2F, ceiling = 0.37F, horizon_blur = 0.25F;

    Environment studio{.size = {256, 128}};
    studio.map.reserve(studio.size.area());
    for (int y = 0; y < studio.size.height; ++y) {
        for (int x = 0; x < studio.size.width; ++x) {
            const Vec3 direction = direction_of_texel(x, y, studio.size);
            float radiance = glm::mix(floor, ceiling, glm::smoothstep(-horizon_blur, horizon_blur, direction.y));
            for (const SoftBox* box : {&key, &fill, &rim, &side}) radiance += box->radiance_from(direction);
            studio.map.emplace_back(radiance);
        }
    }
    return studio;
}

}  // namespace gridlight
