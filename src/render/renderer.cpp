// Composes the rasteriser and the shading into a renderer.
#include "gridlight/renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grid/memory.h"
#include "raster/checks.h"
#include "render/shade_hits.h"
#include "shade/device_scene.h"

namespace gridlight {
namespace {

/// An orthographic camera's depth range has to end somewhere: by default, behind the scene.
Camera with_far_plane(Camera camera, const Bounds& scene) {
    if (camera.kind != Camera::Kind::orthographic || std::isfinite(camera.far)) return camera;
    const double reach = glm::distance(DVec3(camera.pose[3]), scene.center()) + glm::distance(scene.low, scene.high);
    camera.far = std::max(camera.near, 0.0) + (reach > 0 ? 2 * reach / glm::length(DVec3(camera.pose[2])) : 1);
    return camera;
}

Mat3 axes_of(const Camera& camera) {
    const glm::dmat3 axes(camera.pose);
    return {glm::normalize(axes[0]), glm::normalize(axes[1]), glm::normalize(axes[2])};
}

}  // namespace

struct Renderer::State {
    State(const Device& chosen, const Scene& source, const RendererOptions& options)
        : device(chosen), extent(bounds(source)), scene(device, source) {
        std::vector<MeshView> meshes;
        for (const auto& [positions, triangles] : scene.geometries()) {
            meshes.push_back(options.prepare_meshes ? prepared.emplace_back(device, positions, triangles).view()
                                                    : MeshView(positions, triangles));
        }
        for (const auto& [geometry, transform, double_sided] : scene.placements()) {
            instances.push_back({meshes[geometry], transform, double_sided ? Cull::none : Cull::back});
        }
    }

    /// Points the draw list at the cameras; it is made anew only for another size or number of them.
    const DrawList& aim(std::span<const Camera> cameras, Size size) {
        std::vector<Projection> projections;
        std::vector<Mat3> axes;
        for (const Camera& camera : cameras) {
            projections.push_back(Projection::of(with_far_plane(camera, extent), size));
            axes.push_back(axes_of(camera));
        }
        camera_axes.reserve(axes.size());
        camera_axes.upload(axes);
        if (list && list->size() == size && list->view_count() == std::ssize(cameras)) {
            list->set_projections(projections);
        } else {
            std::vector<View> views(cameras.size());
            std::ranges::transform(projections, views.begin(),
                                   [](const Projection& projection) { return View{projection}; });
            list.emplace(device, size, instances, views);
        }
        return *list;
    }

    Device device;
    Bounds extent;  ///< Measuring it validates the scene, so it comes first.
    shade::DeviceScene scene;
    std::vector<PreparedMesh> prepared;
    std::vector<MeshInstance> instances;

    std::optional<DrawList> list;
    Rasterizer rasterizer{device};
    Buffer<Hit> hits{device};
    Buffer<Mat3> camera_axes{device};
};

Renderer::Renderer(const Device& device, const Scene& scene, const RendererOptions& options)
    : state_(std::make_unique<State>(device, scene, options)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Frame Renderer::render(const Camera& camera, const RenderOptions& options) {
    return render({&camera, 1}, options);
}

Frame Renderer::render(std::span<const Camera> cameras, const RenderOptions& options) {
    const Size size = options.size;
    raster::check_size(size);
    const double pixels = static_cast<double>(size.area()) * static_cast<double>(cameras.size());
    const double new_hits = std::max(pixels - static_cast<double>(state_->hits.size()), 0.0);
    require_memory(
        state_->device, pixels * static_cast<double>(Frame::bytes_per_pixel(options.passes)) + new_hits * sizeof(Hit),
        cameras.size() == 1 ? fmt::format("an image of {}x{}", size.width, size.height)
                            : fmt::format("a batch of {} images of {}x{}", cameras.size(), size.width, size.height));
    Frame frame(state_->device, size, static_cast<int>(cameras.size()), options.passes);
    render_into(frame.view(), cameras, options);
    return frame;
}

void Renderer::render_into(const FrameView& target, std::span<const Camera> cameras, const RenderOptions& options) {
    raster::check_size(options.size);
    const std::size_t count = options.size.area() * cameras.size();
    raster::check_optional_count("color", target.color.size(), count);
    raster::check_optional_count("linear_color", target.linear_color.size(), count);
    raster::check_optional_count("depth", target.depth.size(), count);
    raster::check_optional_count("triangle", target.triangle.size(), count);
    raster::check_optional_count("instance", target.instance.size(), count);

    State& state = *state_;
    state.hits.reserve(count);
    const DrawList& list = state.aim(cameras, options.size);
    state.rasterizer.draw(list, {state.hits.data(), count});
    shade_hits(list, state.hits.data(), state.scene, state.camera_axes.data(), target, options.block);
}

}  // namespace gridlight
