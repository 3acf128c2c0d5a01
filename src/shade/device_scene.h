// A scene's copy on a device.
#pragma once

#include <span>
#include <vector>

#include "gridlight/buffer.h"
#include "gridlight/scene.h"
#include "shade/surface.h"

namespace gridlight::shade {

class DeviceScene {
public:
    /// A primitive's triangles, in device memory.
    struct Geometry {
        std::span<const Vec3> positions;
        std::span<const Triangle> triangles;
    };

    /// What the host keeps of a part.
    struct Placement {
        std::size_t geometry;
        Mat4 transform;
        bool double_sided;
    };

    /// The scene has to pass validate().
    DeviceScene(const Device& device, const Scene& scene);

    const std::vector<Geometry>& geometries() const { return geometries_; }
    /// In the order of parts().
    const std::vector<Placement>& placements() const { return placements_; }
    const Part* parts() const { return parts_.data(); }
    const SrgbTables* srgb() const { return srgb_.data(); }

private:
    /// Returns a sampler for each texture.
    std::vector<Sampler> upload_textures(const Scene& scene);
    /// Fills in the geometries, and returns a part for each with its attributes.
    std::vector<Part> upload_primitives(const Scene& scene);

    Buffer<SrgbTables> srgb_;
    Buffer<Rgba8> texels_;
    Buffer<MipLevel> levels_;
    Buffer<std::byte> arrays_;
    Buffer<Part> parts_;
    std::vector<Geometry> geometries_;
    std::vector<Placement> placements_;
};

}  // namespace gridlight::shade
