// A scene on a device, with the trees and tables that tracing it takes.
#pragma once

#include <memory>

#include "gridlight/path_tracer.h"
#include "render/trace/trees.h"
#include "shade/sampling/light_tables.h"

namespace gridlight::trace {

class TracedScene {
public:
    TracedScene(const Device& device, const Scene& scene, PathTracerOptions options);

    void update(const Scene& scene, const SceneChanges& changes);
    void set_transforms(std::span<const DMat4> transforms);

    const Device& device() const { return device_; }
    /// This and the next throw if an update has failed half-way.
    TracedView view() const;
    const RayScene& trees() const;
    Lens lens_for(const Camera& camera, Size size) const;

private:
    void follow(const Scene& scene, const SceneChanges& changes);
    void place();

    Device device_;
    PathTracerOptions options_;
    shade::DeviceScene copy_;
    shade::LightTables lights_;
    std::unique_ptr<Trees> trees_;
    Features features_{};
};

}  // namespace gridlight::trace
