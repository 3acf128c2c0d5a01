// Writes JPEG with libjpeg-turbo.
#include <turbojpeg.h>

#include <algorithm>
#include <memory>
#include <new>

#include "gridlight/buffer.h"
#include "gridlight/save.h"
#include "io/bytes.h"
#include "io/failure.h"
#include "io/image_formats.h"

namespace gridlight {
namespace {

/// libjpeg's limit, a little under the 65,535 of the format's header.
constexpr int max_side = 65500;

/// With full-resolution chroma, this keeps the hard, coloured edges of a rendering clean.
constexpr int quality = 95;

/// Blends the encoded values, as image viewers and browsers do.
Rgba8 over_white(Rgba8 pixel) {
    const auto blend = [&](int value) {
        return static_cast<std::uint8_t>(255 - ((255 - value) * pixel.a + 127) / 255);
    };
    return {blend(pixel.r), blend(pixel.g), blend(pixel.b), 255};
}

}  // namespace

void check_jpeg_size(Size size) {
    if (std::max(size.width, size.height) > max_side) {
        io::fail("{}x{} is past a JPEG's limit of {} pixels a side; write a PNG", size.width, size.height, max_side);
    }
}

void write_jpeg(OutputFile& file, std::span<const Rgba8> pixels, Size size) {
    io::within(file.path().native(), [&] {
        check_jpeg_size(size);
        io::check_image(pixels, size);
    });
    Buffer<Rgba8> memory(Device::cpu(), pixels.size());
    const std::span<Rgba8> opaque = memory;
    std::ranges::transform(pixels, opaque.begin(), over_white);

    const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
    if (!encoder) throw std::bad_alloc();
    unsigned char* bytes = nullptr;
    unsigned long length = 0;
    const int status = tjCompress2(encoder.get(), io::unsigned_data(io::bytes_of(opaque)), size.width, /*pitch=*/0,
                                   size.height, TJPF_RGBX, &bytes, &length, TJSAMP_444, quality, /*flags=*/0);
    const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(bytes, tjFree);
    if (status != 0) io::fail("{}: {}", file.path().native(), tjGetErrorStr2(encoder.get()));
    file.write(io::bytes_of(std::span(bytes, length)));
}

}  // namespace gridlight
