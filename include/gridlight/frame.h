// What a renderer writes: one image for each pass.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gridlight/buffer.h"
#include "gridlight/math.h"

namespace gridlight {

enum class Pass {
    color,         ///< 8-bit sRGB with straight alpha; transparent black where nothing is hit.
    linear_color,  ///< The same light as linear floats, not clipped at 1.
    depth,         ///< Along the view axis; 0 where nothing is hit.
    triangle,      ///< Counts through the primitives of the instance's mesh; -1 where nothing is hit.
    instance,      ///< Index into Scene::instances; -1 where nothing is hit.
};

/// Device memory to render into. Each span has one item for each pixel of each camera, or is left empty.
struct FrameView {
    std::span<Rgba8> color;
    std::span<Vec4> linear_color;
    std::span<float> depth;
    std::span<std::int32_t> triangle;
    std::span<std::int32_t> instance;
};

/// Passes in device memory of their own, with one layer for each camera. Asking for a pass that it lacks is an Error.
class Frame {
public:
    Frame(const Device& device, Size size, int layers, const std::vector<Pass>& passes);

    /// The memory that one pixel of such a frame takes.
    static std::size_t bytes_per_pixel(const std::vector<Pass>& passes);

    const Image<Rgba8>& color() const;
    const Image<Vec4>& linear_color() const;
    const Image<float>& depth() const;
    const Image<std::int32_t>& triangle() const;
    const Image<std::int32_t>& instance() const;

    FrameView view() { return {color_, linear_color_, depth_, triangle_, instance_}; }

private:
    Image<Rgba8> color_;
    Image<Vec4> linear_color_;
    Image<float> depth_;
    Image<std::int32_t> triangle_, instance_;
};

}  // namespace gridlight
