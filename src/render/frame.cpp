#include "gridlight/frame.h"

#include <algorithm>
#include <string>

namespace gridlight {
namespace {

bool has(const std::vector<Pass>& passes, Pass pass) {
    return std::ranges::find(passes, pass) != passes.end();
}

}  // namespace

std::string_view name_of(Pass pass) {
    std::string_view found;
    FrameView().for_each_pass([&](Pass each, std::string_view name, auto /*pixels*/) {
        if (each == pass) found = name;
    });
    return found;
}

Frame::Frame(const Device& device, Size size, int layers, const std::vector<Pass>& passes) {
    view_.for_each_pass([&]<class T>(Pass pass, std::string_view /*name*/, std::span<T>& pixels) {
        if (!has(passes, pass)) return;
        pixels = std::get<Image<T>>(images_.emplace(pass, Image<T>(device, size, layers)).first->second);
    });
}

std::size_t Frame::bytes_per_pixel(const std::vector<Pass>& passes) {
    std::size_t bytes = 0;
    FrameView().for_each_pass([&]<class T>(Pass pass, std::string_view /*name*/, std::span<T> /*pixels*/) {
        if (has(passes, pass)) bytes += sizeof(T);
    });
    return bytes;
}

const Frame::AnyImage& Frame::image(Pass pass) const {
    const auto found = images_.find(pass);
    if (found != images_.end()) return found->second;
    throw Error("the frame has no " + std::string(name_of(pass)) + " pass: ask for it in RenderOptions::passes");
}

}  // namespace gridlight
