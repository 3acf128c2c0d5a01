// The passes other than colour, from one ray through the centre of each pixel and of the lens.
#pragma once

#include "render/trace/film.h"
#include "render/trace/traced_scene.h"

namespace gridlight::trace {

class SurfacePasses {
public:
    explicit SurfacePasses(const Device& device) : rays_(device), hits_(device) {}

    /// `target` has just these pixels of an image that is `width` wide.
    void write(const TracedScene& scene, const Lens& lens, int width, Pixels pixels, const FrameView& target);

private:
    Buffer<Ray> rays_;
    Buffer<RayHit> hits_;
};

}  // namespace gridlight::trace
