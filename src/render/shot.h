// The cameras of one frame.
#pragma once

#include <span>
#include <vector>

#include "gridlight/buffer.h"
#include "gridlight/draw_list.h"
#include "gridlight/scene.h"

namespace gridlight::render {

/// A camera as shading needs it. Positions on the image are in pixels from its top-left corner.
struct Eye {
    Mat3 to_ray;    ///< From (x, y, 1) to the step along that ray that adds 1 to the depth.
    Mat3 to_image;  ///< From a step in the world to the change in (x, y, 1) times w.
    bool is_perspective;
};

/// A depth that all of `scene` lies behind, by at least half its diagonal.
double depth_before(const Camera& camera, const Bounds& scene);

/// An orthographic camera without a far plane gets its planes close around `scene`.
Projection projection_of(Camera camera, Size size, const Bounds& scene);

class Shot {
public:
    explicit Shot(const Device& device) : eyes_(device) {}

    void aim(std::span<const Camera> cameras, Size size, const Bounds& scene);

    std::span<const Projection> projections() const { return projections_; }
    /// In device memory.
    const Eye* eyes() const { return eyes_.data(); }

private:
    std::vector<Projection> projections_;
    Buffer<Eye> eyes_;
};

}  // namespace gridlight::render
