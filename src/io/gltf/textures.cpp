// Reads glTF's textures, samplers and images.
#include "io/gltf/textures.h"

#include <cmath>

#include "io/decode_image.h"
#include "io/gltf/extensions.h"
#include "io/gltf/uri.h"
#include "io/limits.h"

namespace gridlight::io::gltf {
namespace {

Wrap read_wrap(const Json& code) {
    constexpr std::size_t repeat = 10497;
    constexpr std::size_t clamp_to_edge = 33071;
    constexpr std::size_t mirrored_repeat = 33648;
    if (code.whole_or(repeat) == repeat) return Wrap::repeat;
    if (code.whole() == clamp_to_edge) return Wrap::clamp;
    if (code.whole() == mirrored_repeat) return Wrap::mirror;
    code.fail("{} is not a wrap mode", code.whole());
}

/// Scales, then rotates counter-clockwise (with V pointing down), then shifts.
glm::mat3x2 read_uv_transform(const Json& transform) {
    const glm::dvec2 scale = transform["scale"].numbers_or(glm::dvec2(1));
    const double angle = transform["rotation"].number_or(0);
    const glm::dvec2 u_axis(std::cos(angle), -std::sin(angle));
    const glm::dvec2 v_axis(std::sin(angle), std::cos(angle));
    return {Vec2(u_axis * scale.x), Vec2(v_axis * scale.y), Vec2(transform["offset"].numbers_or(glm::dvec2(0)))};
}

int request_image(Document& document, const Json& image, TextureQueue& textures) {
    const std::string_view uri = image["uri"].text_or("");
    const bool is_file = !uri.empty() && !is_data_uri(uri);
    const std::string name(is_file ? uri : image["name"].text_or(image.place()));
    if (uri.empty()) {
        const std::string_view bytes = document.view(image["bufferView"]);
        return textures.request(image.place(), name, [bytes] { return decode_image(bytes); });
    }
    const auto decode = [&source = document.source(), uri] { return decode_image(read_uri(source, uri)); };
    return textures.request(is_file ? name : image.place(), name, decode);
}

/// All four kinds of mipmapping become the best one.
Filter read_filter(const Json& code) {
    constexpr std::size_t nearest = 9728;
    constexpr std::size_t linear = 9729;
    constexpr std::size_t nearest_mipmap_nearest = 9984;
    constexpr std::size_t linear_mipmap_linear = 9987;
    const std::size_t number = code.whole_or(linear_mipmap_linear);
    if (number == nearest) return Filter::nearest;
    if (number == linear) return Filter::linear;
    if (number >= nearest_mipmap_nearest && number <= linear_mipmap_linear) return Filter::mipmap;
    code.fail("{} is not a filter", number);
}

int read_uv_set(const Json& number) {
    const std::size_t set = number.whole_or(0);
    if (set >= max_uv_sets) number.fail("{} is past the limit of {} UV sets", set, max_uv_sets);
    return static_cast<int>(set);
}

}  // namespace

TextureBinding read_binding(Document& document, const Json& info, TextureQueue& textures) {
    if (!info) return {};
    const Json texture = document.follow(info["index"], "textures");
    const Json webp = texture.extension(webp_extension)["source"];
    const Json source = webp ? webp : texture["source"];
    if (!source) {
        document.source().warn("textures without a PNG, JPEG or WebP image are left out", texture.place());
        return {};
    }
    const Json transform = info.extension(texture_transform_extension);
    TextureBinding binding{.texture = request_image(document, document.follow(source, "images"), textures),
                           .uv_set = read_uv_set((transform["texCoord"] ? transform : info)["texCoord"]),
                           .transform = read_uv_transform(transform)};
    if (texture["sampler"]) {
        const Json sampler = document.follow(texture["sampler"], "samplers");
        binding.wrap_u = read_wrap(sampler["wrapS"]);
        binding.wrap_v = read_wrap(sampler["wrapT"]);
        binding.magnify = read_filter(sampler["magFilter"]) == Filter::nearest ? Filter::nearest : Filter::linear;
        binding.minify = read_filter(sampler["minFilter"]);
    }
    return binding;
}

}  // namespace gridlight::io::gltf
