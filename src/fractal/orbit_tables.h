// A reference orbit on a device, with the skips along it.
#pragma once

#include "fractal/jobs.h"
#include "gridlight/buffer.h"

namespace gridlight::fractal {

/// They depend on the orbit alone, and so serve every zoom.
class OrbitTables {
public:
    OrbitTables(const Device& device, std::span<const WidePoint> points, int after_last);

    OrbitView view() const;

private:
    Buffer<WidePoint> wide_;
    Buffer<PlainPoint> plain_;
    Buffer<Skip> skips_;
    int after_last_;
};

}  // namespace gridlight::fractal
