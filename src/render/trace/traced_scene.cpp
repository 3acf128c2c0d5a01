#include "render/trace/traced_scene.h"

#include <fmt/core.h>

#include <utility>

namespace gridlight::trace {
namespace {

/// Kernels keep a part's index in a float.
constexpr std::size_t most_parts = 1 << 24;

/// Where most triangles are, so that a vast ground does not draw it away from what stands on it.
DVec3 center_of(const shade::DeviceScene& scene) {
    DVec3 sum(0);
    double count = 0;
    for (const shade::Placement& placement : scene.placements()) {
        const shade::Piece& piece = scene.meshes().pieces()[placement.piece];
        const auto weight = static_cast<double>(piece.indices.size());
        sum += DVec3(placement.transform * glm::dvec4(piece.box.center(), 1)) * weight;
        count += weight;
    }
    return count > 0 ? sum / count : sum;
}

}  // namespace

TracedScene::TracedScene(const Device& device, const Scene& scene, PathTracerOptions options)
    : device_(device), options_(std::move(options)), copy_(device, scene, shade::Use::tracing), lights_(device) {
    follow(scene, {});
}

void TracedScene::update(const Scene& scene, const SceneChanges& changes) {
    copy_.update(scene, changes, [&](const SceneChanges& applied) { follow(scene, applied); });
}

void TracedScene::set_transforms(std::span<const DMat4> transforms) {
    copy_.set_transforms(transforms, [&] { place(); });
}

void TracedScene::follow(const Scene& scene, const SceneChanges& changes) {
    if (copy_.placements().size() > most_parts) {
        throw Error(fmt::format("the scene places {} primitives, and the limit for tracing is {}",
                                copy_.placements().size(), most_parts));
    }
    features_ = {};
    std::size_t without_area = 0;
    for (const shade::Placement& placement : copy_.placements()) {
        const shade::Piece& piece = copy_.meshes().pieces()[placement.piece];
        if (!piece.geometry.is_surface) without_area += piece.indices.size();
        features_.culls |= placement.is_culled;
        features_.has_holes |= placement.has_holes;
        features_.transmits |= placement.transmits;
        features_.has_panes |= placement.has_panes;
    }
    if (without_area != 0 && changes.meshes && options_.on_warning) {
        options_.on_warning(
            fmt::format("lines and points have no area, so the path tracer leaves out {} of them", without_area));
    }
    lights_.update(scene, copy_, changes.environment_map);
    place();
}

void TracedScene::place() {
    const DVec3 center = center_of(copy_);
    trees_.reset();
    trees_ = std::make_unique<Trees>(device_, copy_, center, options_.most_copied_triangles);
    lights_.place(copy_, center);
}

TracedView TracedScene::view() const {
    copy_.require_whole();
    return {copy_.view(), lights_.view(), trees_->owners(), features_};
}

const RayScene& TracedScene::trees() const {
    copy_.require_whole();
    return trees_->rays();
}

Lens TracedScene::lens_for(const Camera& camera, Size size) const {
    return lens_of(camera, size, copy_.extent(), lights_.view().center);
}

}  // namespace gridlight::trace
