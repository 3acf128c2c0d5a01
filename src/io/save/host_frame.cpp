// Hands each pass to the writer of its file's format.
#include "io/save/host_frame.h"

#include <type_traits>

#include "io/failure.h"

namespace gridlight::io {
namespace {

/// The colour and Z have OpenEXR's standard names, and the other layers those that compositors map to their channels.
std::string exr_channel_name(Pass pass, int channel) {
    const auto in_layer = [&](std::string_view letters) {
        return fmt::format("{}.{}", name_of(pass), letters[channel]);
    };
    switch (pass) {
        case Pass::color:
        case Pass::linear_color:
            return {"RGBA"[channel]};
        case Pass::depth:
            return "Z";
        case Pass::distance:
            return in_layer("Z");
        case Pass::normal:
        case Pass::position:
            return in_layer("XYZ");
        case Pass::albedo:
            return in_layer("RGB");
        case Pass::uv:
            return in_layer("UV");
        case Pass::triangle:
        case Pass::instance:
        case Pass::material:
            break;
    }
    return fmt::format("{}.id", name_of(pass));
}

}  // namespace

template <class T>
void HostFrame::add(Pass pass, const Image<T>& image) {
    constexpr int channels = sizeof(T) / sizeof(std::uint32_t);
    const auto* values = reinterpret_cast<const std::uint32_t*>(image.data());
    if (image.device().is_cuda()) {
        Buffer<std::uint32_t>& copy = copies_.emplace_back(Device::cpu(), image.size() * channels);
        detail::copy_to_host(image.device(), copy.data(), values, image.size() * sizeof(T));
        values = copy.data();
    }
    passes_[pass] = {values, channels, std::is_integral_v<T>};
    size_ = image.dimensions();
    layers_ = image.layers();
}

HostFrame::HostFrame(const Frame& frame, const std::vector<Pass>& passes) {
    for (const Pass pass : passes) std::visit([&](const auto& image) { add(pass, image); }, frame.image(pass));
}

HostFrame::HostFrame(const Image<Rgba8>& color) {
    add(Pass::color, color);
}

void HostFrame::write(OutputFile& file, const PassFile& plan, int layer) const {
    if (plan.format == Format::exr) return ExrWriter(file, size_).write(exr_channels(plan.passes, layer), size_.height);
    const Pixels pixels = pixels_of(plan.passes[0], layer);
    if (plan.format == Format::npy) return write_array(file, pixels);
    const std::span colors(reinterpret_cast<const Rgba8*>(pixels.values), size_.area());
    (plan.format == Format::png ? write_png : write_jpeg)(file, colors, size_);
}

HostFrame::Pixels HostFrame::pixels_of(Pass pass, int layer) const {
    Pixels pixels = passes_.at(pass);
    pixels.values += layer * size_.area() * pixels.channels;
    return pixels;
}

void HostFrame::write_array(OutputFile& file, Pixels pixels) const {
    std::vector<std::int64_t> shape{size_.height, size_.width};
    if (pixels.channels > 1) shape.push_back(pixels.channels);
    const std::size_t count = size_.area() * pixels.channels;
    if (pixels.is_integer) return write_npy(file, {reinterpret_cast<const std::int32_t*>(pixels.values), count}, shape);
    write_npy(file, {reinterpret_cast<const float*>(pixels.values), count}, shape);
}

std::vector<ExrChannel> HostFrame::exr_channels(const std::vector<Pass>& passes, int layer) const {
    constexpr int alpha = 3;
    std::vector<ExrChannel> channels;
    for (const Pass pass : passes) {
        const Pixels pixels = pixels_of(pass, layer);
        for (int channel = 0; channel < pixels.channels; ++channel) {
            const bool is_premultiplied = pass == Pass::linear_color && channel != alpha;
            channels.push_back({exr_channel_name(pass, channel), pixels.values + channel, pixels.channels,
                                pixels.is_integer,
                                is_premultiplied ? reinterpret_cast<const float*>(pixels.values + alpha) : nullptr});
        }
    }
    return channels;
}

}  // namespace gridlight::io
