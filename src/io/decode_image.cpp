// Decodes PNG with libspng, JPEG with libjpeg-turbo and WebP with libwebp.
#include "io/decode_image.h"

#include <spng.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>
#include <new>

#include "io/bytes.h"
#include "io/failure.h"
#include "io/image_formats.h"
#include "io/limits.h"

namespace gridlight::io {
namespace {

Texture blank_texture(std::size_t width, std::size_t height) {
    if (width * height == 0) fail("the image has no pixels");
    check_limit(width * height, max_texels, fmt::format("pixels ({}x{})", width, height));
    return {.size = {static_cast<int>(width), static_cast<int>(height)}, .texels = std::vector<Rgba8>(width * height)};
}

Texture decode_png(std::string_view bytes) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0), spng_ctx_free);
    if (!decoder) throw std::bad_alloc();
    const auto check = [](int status) {
        if (status != SPNG_OK) fail("the PNG is damaged: {}", spng_strerror(status));
    };
    check(spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check(spng_get_ihdr(decoder.get(), &header));
    Texture texture = blank_texture(header.width, header.height);
    check(spng_decode_image(decoder.get(), texture.texels.data(), bytes_of(texture.texels).size(), SPNG_FMT_RGBA8,
                            SPNG_DECODE_TRNS));
    return texture;
}

Texture decode_jpeg(std::string_view bytes) {
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
    if (!decoder) throw std::bad_alloc();
    const auto check = [&](int status) {
        if (status != 0) fail("the JPEG is damaged: {}", tjGetErrorStr2(decoder.get()));
    };
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int color_space = 0;
    check(tjDecompressHeader3(decoder.get(), unsigned_data(bytes), bytes.size(), &width, &height, &subsampling,
                              &color_space));
    Texture texture = blank_texture(width, height);
    check(tjDecompress2(decoder.get(), unsigned_data(bytes), bytes.size(),
                        reinterpret_cast<unsigned char*>(texture.texels.data()), width, /*pitch=*/0, height, TJPF_RGBA,
                        TJFLAG_LIMITSCANS));
    return texture;
}

Texture decode_webp(std::string_view bytes) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(unsigned_data(bytes), bytes.size(), &features) != VP8_STATUS_OK) fail("the WebP is damaged");
    if (features.has_animation != 0) fail("the WebP is an animation");
    Texture texture = blank_texture(features.width, features.height);
    const int pitch = features.width * static_cast<int>(sizeof(Rgba8));
    if (WebPDecodeRGBAInto(unsigned_data(bytes), bytes.size(), reinterpret_cast<std::uint8_t*>(texture.texels.data()),
                           bytes_of(texture.texels).size(), pitch) == nullptr) {
        fail("the WebP is damaged");
    }
    return texture;
}

/// A RIFF container's length stands between its two tags.
bool is_webp(std::string_view bytes) {
    constexpr std::size_t second_tag = 8;
    return bytes.starts_with("RIFF") && bytes.size() > second_tag && bytes.substr(second_tag).starts_with("WEBP");
}

}  // namespace

Texture decode_image(std::string_view bytes) {
    if (bytes.starts_with(png_signature)) return decode_png(bytes);
    if (bytes.starts_with(jpeg_signature)) return decode_jpeg(bytes);
    if (is_webp(bytes)) return decode_webp(bytes);
    fail("is not a PNG, a JPEG or a WebP");
}

}  // namespace gridlight::io
