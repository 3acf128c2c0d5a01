// Composes the rasteriser and the shading into a renderer.
#include "gridlight/renderer.h"

#include <fmt/core.h>

#include <algorithm>

#include "grid/memory.h"
#include "raster/checks.h"
#include "render/color_pass.h"

namespace gridlight {
namespace {

void check(const RenderOptions& options) {
    raster::check_size(options.size);
    if (options.samples < 1 || options.samples > max_samples) {
        throw Error(fmt::format("{} samples a pixel are not from 1 to {}", options.samples, max_samples));
    }
    render::display_of(options.background, options.tone_map, options.exposure);
}

}  // namespace

struct Renderer::State {
    State(const Device& device, const Scene& scene, const RendererOptions& options)
        : stage(device, scene, options.prepare_meshes), color(device), shot(device) {}

    render::Stage stage;
    render::ColorPass color;
    render::Shot shot;
};

Renderer::Renderer(const Device& device, const Scene& scene, const RendererOptions& options)
    : state_(std::make_unique<State>(device, scene, options)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::update(const Scene& scene, const SceneChanges& changes) {
    state_->stage.update(scene, changes);
}

void Renderer::set_transforms(std::span<const DMat4> transforms) {
    state_->stage.set_transforms(transforms);
}

Frame Renderer::render(const Camera& camera, const RenderOptions& options) {
    return render({&camera, 1}, options);
}

Frame Renderer::render(std::span<const Camera> cameras, const RenderOptions& options) {
    check(options);
    const Device& device = state_->stage.device();
    const Size size = options.size;
    const double pixels = static_cast<double>(size.area()) * static_cast<double>(cameras.size());
    double hits =
        std::min<double>(pixels * std::min(options.samples, render::round_samples), render::most_samples_at_once);
    if (!std::ranges::all_of(options.passes, render::is_color)) hits = std::max(hits, pixels);
    const double new_hits = std::max(hits - static_cast<double>(state_->stage.hits().size()), 0.0);
    require_memory(
        device, pixels * static_cast<double>(Frame::bytes_per_pixel(options.passes)) + new_hits * sizeof(Hit),
        cameras.size() == 1 ? fmt::format("an image of {}x{}", size.width, size.height)
                            : fmt::format("a batch of {} images of {}x{}", cameras.size(), size.width, size.height));
    Frame frame(device, size, static_cast<int>(cameras.size()), options.passes);
    render_into(frame.view(), cameras, options);
    return frame;
}

void Renderer::render_into(const FrameView& target, std::span<const Camera> cameras, const RenderOptions& options) {
    check(options);
    const render::Wanted wanted = render::wanted_by(target, options.size.area() * cameras.size());

    auto& [stage, color, shot] = *state_;
    shot.aim(cameras, options.size, stage.scene().rounded_extent());
    if (wanted.geometry) {
        std::vector<View> views;
        for (const Projection& projection : shot.projections()) views.push_back({projection});
        const raster::DrawTables& tables = stage.draw(render::Purpose::geometry, options.size, std::move(views));
        const render::GeometryJob job{tables, stage.hits().data(), stage.scene().view().parts, shot.eyes(), target};
        shade_on(stage.device(), job, {.name = "render/geometry", .block = options.block, .repeatable = true});
    }
    if (wanted.color) color.render(stage, shot, options, target);
}

}  // namespace gridlight
