// A scene's parts as rays find them. One tree is traced faster than two levels, so parts are copied into one mesh in
// the world's axes, but for those whose copies would take too much memory.
#pragma once

#include <memory>

#include "gridlight/ray_scene.h"
#include "render/trace/wave.h"
#include "shade/device_scene.h"

namespace gridlight::trace {

class Trees {
public:
    /// Positions count from `center`.
    Trees(const Device& device, const shade::DeviceScene& scene, const DVec3& center,
          std::int64_t most_copied_triangles);

    const RayScene& rays() const { return *rays_; }
    Owners owners() const { return {copied_parts_.data(), first_triangles_.data(), instanced_parts_.data()}; }

private:
    Buffer<std::int32_t> copied_parts_, first_triangles_, instanced_parts_;
    std::unique_ptr<RayScene> rays_;
};

}  // namespace gridlight::trace
