// The sums of the samples of some rows of a picture.
#pragma once

#include "gridlight/buffer.h"
#include "render/display.h"
#include "render/trace/wave.h"

namespace gridlight::trace {

/// A run of an image's pixels, in row-major order.
struct Pixels {
    std::int32_t first = 0, count = 0;
};

/// Samples are added one by one in their order, and in doubles, so a sum does not depend on how they are grouped and
/// stays exact enough for any number.
class Film {
public:
    static constexpr std::size_t most_bytes_per_pixel = sizeof(glm::dvec4) + sizeof(DVec3);

    explicit Film(const Device& device) : gathered_(device), backgrounds_(device) {}

    /// Makes room. The first sample of each pixel replaces what was there.
    void reset(Pixels pixels, bool has_backgrounds);
    Pixels pixels() const { return pixels_; }
    bool has_backgrounds() const { return has_backgrounds_; }

    /// Takes the samples of a wave that has ended. Waves of different pixels may be added side by side.
    void add(const Wave& wave);
    /// `target` has the film's pixels.
    void develop(const render::Display& display, int samples, const FrameView& target) const;

private:
    Pixels pixels_;
    bool has_backgrounds_ = false;
    Buffer<glm::dvec4> gathered_;
    Buffer<DVec3> backgrounds_;
};

}  // namespace gridlight::trace
