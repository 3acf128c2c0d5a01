#include "render/trace/traced_scene.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scene/geometry.h"

namespace gridlight::trace {
namespace {

/// Kernels keep a part's index in a float.
constexpr std::size_t most_parts = 1 << 24;

/// The median of the sides of the parts' boxes, which is as near to them all as can be. Unlike the middle of the scene,
/// it stays with what stands on a vast ground.
DVec3 center_of(const shade::DeviceScene& scene) {
    DVec3 center(0);
    for (int axis = 0; axis < 3 && !scene.placements().empty(); ++axis) {
        std::vector<double> sides;
        for (const shade::Placement& placement : scene.placements()) {
            sides.insert(sides.end(), {placement.box.low[axis], placement.box.high[axis]});
        }
        const auto middle = sides.begin() + std::ssize(sides) / 2;
        std::ranges::nth_element(sides, middle);
        center[axis] = (*std::max_element(sides.begin(), middle) + *middle) / 2;
    }
    return center;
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
        features_.mirrors |= handedness_of(glm::dmat3(placement.transform)) < 0;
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
