#include "gridlight/frame.h"

#include <algorithm>
#include <string>

namespace gridlight {
namespace {

bool has(const std::vector<Pass>& passes, Pass pass) {
    return std::ranges::find(passes, pass) != passes.end();
}

template <class T>
const T& rendered(const T& image, const char* name) {
    if (image.dimensions() == Size{})
        throw Error(std::string("the frame has no ") + name + " pass: ask for it in RenderOptions::passes");
    return image;
}

}  // namespace

Frame::Frame(const Device& device, Size size, int layers, const std::vector<Pass>& passes)
    : color_(device, has(passes, Pass::color) ? size : Size{}, layers),
      linear_color_(device, has(passes, Pass::linear_color) ? size : Size{}, layers),
      depth_(device, has(passes, Pass::depth) ? size : Size{}, layers),
      triangle_(device, has(passes, Pass::triangle) ? size : Size{}, layers),
      instance_(device, has(passes, Pass::instance) ? size : Size{}, layers) {}

std::size_t Frame::bytes_per_pixel(const std::vector<Pass>& passes) {
    std::size_t bytes = 0;
    for (const Pass pass : passes) bytes += pass == Pass::linear_color ? sizeof(Vec4) : sizeof(float);
    return bytes;
}

const Image<Rgba8>& Frame::color() const {
    return rendered(color_, "color");
}

const Image<Vec4>& Frame::linear_color() const {
    return rendered(linear_color_, "linear_color");
}

const Image<float>& Frame::depth() const {
    return rendered(depth_, "depth");
}

const Image<std::int32_t>& Frame::triangle() const {
    return rendered(triangle_, "triangle");
}

const Image<std::int32_t>& Frame::instance() const {
    return rendered(instance_, "instance");
}

}  // namespace gridlight
