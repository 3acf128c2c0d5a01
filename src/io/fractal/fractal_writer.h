// Writes fractals in strips, each on another thread while the next is found.
#pragma once

#include <future>

#include "gridlight/fractal_files.h"

namespace gridlight::io {

class FractalWriter {
public:
    explicit FractalWriter(const Device& device) : on_device_(device) {}

    /// Returns once the last strip is found. The file is in its place after the next call, or after finish().
    void write(Fractal& fractal, const FractalOutput& output);
    void finish();

private:
    template <class Encoder>
    void stream(Fractal& fractal, const FractalOutput& output);

    Buffer<std::byte> on_device_, filling_{Device::cpu()}, writing_{Device::cpu()};
    std::future<void> pending_;  ///< It comes last, so that its destructor waits before the buffers go.
};

}  // namespace gridlight::io
