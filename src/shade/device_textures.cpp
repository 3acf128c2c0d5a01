#include "shade/device_textures.h"

#include <glm/gtc/color_space.hpp>

#include "shade/write_levels.h"

namespace gridlight::shade {
namespace {

struct DecodeTexel {
    const Rgba8* codes;
    int width;
    float light[256];

    DecodeTexel(const Rgba8* texels, Size size, Encoding encoding) : codes(texels), width(size.width) {
        for (int code = 0; code < 256; ++code) {
            const DVec3 share(code / 255.0);
            light[code] = static_cast<float>(encoding == Encoding::srgb ? glm::convertSRGBToLinear(share).x : share.x);
        }
    }

    GRIDLIGHT_INLINE scalar::Float4 operator()(int x, int y, int /*layer*/) const {
        const Rgba8 code = codes[std::int64_t{y} * width + x];
        return {light[code.r], light[code.g], light[code.b], static_cast<float>(code.a) * (1.0F / 255)};
    }
};

}  // namespace

Sampler DeviceTextures::sampler_for(const Scene& scene, const TextureBinding& binding, Encoding encoding) {
    if (binding.texture == -1) return {};
    const Texture& texture = scene.textures[binding.texture];
    auto found = mipmaps_.find({binding.texture, encoding});
    if (found == mipmaps_.end()) {
        Levels mipmap(staging_.device(), mip_sizes(texture.size));
        write_level(mipmap, 0, DecodeTexel(staged(texture.texels, staging_), texture.size, encoding));
        mipmap.reduce();
        found = mipmaps_.emplace(std::pair(binding.texture, encoding), std::move(mipmap)).first;
    }
    const Levels& mipmap = found->second;
    const Size size = mipmap.sizes().front();
    return {mipmap.view(),
            binding.uv_set,
            binding.wrap_u,
            binding.wrap_v,
            binding.magnify,
            binding.minify,
            Vec2(size.width, size.height),
            binding.transform};
}

}  // namespace gridlight::shade
