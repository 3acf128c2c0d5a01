#include "gridlight/frame.h"

#include <algorithm>
#include <string>

namespace gridlight {
namespace {

bool has(const std::vector<Pass>& passes, Pass pass) {
    return std::ranges::find(passes, pass) != passes.end();
}

void require(Size dimensions, const char* name) {
    if (dimensions != Size{}) return;
    throw Error(std::string("the frame has no ") + name + " pass: ask for it in RenderOptions::passes");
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
    require(color_.dimensions(), "color");
    return color_;
}

const Image<Vec4>& Frame::linear_color() const {
    require(linear_color_.dimensions(), "linear_color");
    return linear_color_;
}

const Image<float>& Frame::depth() const {
    require(depth_.dimensions(), "depth");
    return depth_;
}

const Image<std::int32_t>& Frame::triangle() const {
    require(triangle_.dimensions(), "triangle");
    return triangle_;
}

const Image<std::int32_t>& Frame::instance() const {
    require(instance_.dimensions(), "instance");
    return instance_;
}

}  // namespace gridlight
