// Composes the trees, the waves and the film into a path tracer. A tile is a strip of whole rows.
#include "gridlight/path_tracer.h"

#include <fmt/core.h>

#include <algorithm>

#include "grid/memory.h"
#include "grid/shapes.h"
#include "render/trace/budget.h"
#include "render/trace/surface_passes.h"
#include "render/trace/waves.h"

namespace gridlight {
namespace {

using trace::Pixels;

/// By default half of the free memory is left to others. Of the working memory, paths and a tile get half each.
constexpr std::size_t free_memory_divisor = 2, working_memory_divisor = 2;

FrameView part_of(FrameView whole, Pixels pixels) {
    whole.for_each_pass([&](Pass /*pass*/, const char* /*name*/, auto& span) {
        if (!span.empty()) span = span.subspan(pixels.first, pixels.count);
    });
    return whole;
}

/// Fills `target` from the start of each of the frame's passes.
void download(const Device& device, const Frame& frame, FrameView target) {
    target.for_each_pass([&]<class T>(Pass pass, const char* /*name*/, std::span<T> span) {
        if (span.empty()) return;
        detail::copy_to_host(device, span.data(), std::get<Image<T>>(frame.image(pass)).data(), span.size_bytes());
    });
}

Frame allocate_frame(const Device& device, const TraceOptions& options) {
    const Size size = options.size;
    require_memory(device, static_cast<double>(size.area() * Frame::bytes_per_pixel(options.passes)),
                   fmt::format("an image of {}x{}", size.width, size.height));
    return {device, size, 1, options.passes};
}

struct Picture {
    Camera camera;
    TraceOptions options;
    Pixels pixels;  ///< Those that are under way.
    int samples = 0;
};

}  // namespace

struct PathTracer::State {
    State(const Device& device, const Scene& given, const PathTracerOptions& options)
        : scene(device, given, options), waves(device), film(device), surfaces(device) {}

    /// Sizes the waves, and returns the memory for a tile.
    std::size_t share_memory(const TraceOptions& options) {
        const std::size_t working = options.working_bytes
                                        ? *options.working_bytes
                                        : (scene.device().free_memory() + waves.kept_bytes()) / free_memory_divisor;
        waves.limit(working / working_memory_divisor, options.block);
        return working / working_memory_divisor;
    }

    void add_samples(Picture& picture, int count) {
        const TraceOptions& options = picture.options;
        const trace::Wave wave{.scene = scene.view(),
                               .lens = scene.lens_for(picture.camera, options.size),
                               .width = options.size.width,
                               .seed = options.seed,
                               .most_bounces = options.bounces,
                               .shows_environment = options.background.kind == Background::Kind::environment,
                               .first_sample = picture.samples};
        // A failure leaves some pixels with more samples than others, so the picture then starts again.
        const int before = std::exchange(picture.samples, 0);
        if (before == 0) film.reset(picture.pixels, wave.scene.features.transmits && !wave.shows_environment);
        waves.add_samples(scene.trees(), wave, count, film);
        scene.device().synchronize();
        picture.samples = before + count;
    }

    void develop(const Picture& picture, const FrameView& target) {
        const TraceOptions& options = picture.options;
        const render::Wanted wanted = render::wanted_by(target, picture.pixels.count);
        if (wanted.color) {
            if (picture.samples == 0) throw Error("the picture has no samples yet: call add_samples()");
            film.develop(render::display_of(options.background, options.tone_map, options.exposure), picture.samples,
                         target);
        }
        if (wanted.geometry) {
            surfaces.write(scene, scene.lens_for(picture.camera, options.size), options.size.width, picture.pixels,
                           target);
        }
    }

    /// `home` is the tracer's device, or the CPU.
    Frame render(const Camera& camera, const TraceOptions& options, const Device& home) {
        trace::check(options);
        trace::check_camera(camera, options.size);
        under_way.reset();
        Frame frame = allocate_frame(home, options);
        const bool is_staged = home.is_cuda() != scene.device().is_cuda();
        const auto [width, height] = options.size;
        const std::size_t pixel_bytes =
            trace::Film::most_bytes_per_pixel + (is_staged ? Frame::bytes_per_pixel(options.passes) : 0);
        const auto most_rows =
            static_cast<int>(std::clamp<std::size_t>(share_memory(options) / pixel_bytes / width, 1, height));
        const auto tile_count = static_cast<int>(divide_up(height, most_rows));
        Frame staging(scene.device(), is_staged ? Size{width, most_rows} : Size{}, 1, options.passes);

        trace::Budget budget(options, tile_count);
        for (int tile = 0; tile < tile_count; ++tile) {
            const int top = height * tile / tile_count, bottom = height * (tile + 1) / tile_count;
            Picture picture{camera, options, {top * width, (bottom - top) * width}};
            if (std::ranges::any_of(options.passes, render::is_color)) {
                budget.spend_on_tile(waves.most_paths() / picture.pixels.count,
                                     [&](int count) { add_samples(picture, count); });
            }
            const FrameView target = part_of(frame.view(), picture.pixels);
            develop(picture, is_staged ? part_of(staging.view(), {0, picture.pixels.count}) : target);
            if (is_staged) download(scene.device(), staging, target);
        }
        return frame;
    }

    Picture& started() {
        if (!under_way) throw Error("no picture is under way: call start()");
        return *under_way;
    }

    void forget_samples() {
        if (under_way) under_way->samples = 0;
    }

    trace::TracedScene scene;
    trace::Waves waves;
    trace::Film film;
    trace::SurfacePasses surfaces;
    std::optional<Picture> under_way;
};

PathTracer::PathTracer(const Device& device, const Scene& scene, const PathTracerOptions& options)
    : state_(std::make_unique<State>(device, scene, options)) {}
PathTracer::PathTracer(PathTracer&&) noexcept = default;
PathTracer& PathTracer::operator=(PathTracer&&) noexcept = default;
PathTracer::~PathTracer() = default;

void PathTracer::update(const Scene& scene, const SceneChanges& changes) {
    state_->scene.update(scene, changes);
    state_->forget_samples();
}

void PathTracer::set_transforms(std::span<const DMat4> transforms) {
    state_->scene.set_transforms(transforms);
    state_->forget_samples();
}

Frame PathTracer::render(const Camera& camera, const TraceOptions& options) {
    return state_->render(camera, options, state_->scene.device());
}

Frame PathTracer::render_to_host(const Camera& camera, const TraceOptions& options) {
    const Device& device = state_->scene.device();
    return state_->render(camera, options, device.is_cuda() ? Device::cpu() : device);
}

void PathTracer::start(const Camera& camera, const TraceOptions& options) {
    trace::check(options);
    trace::check_camera(camera, options.size);
    state_->share_memory(options);
    state_->under_way = Picture{camera, options, {0, static_cast<std::int32_t>(options.size.area())}};
}

void PathTracer::add_samples(int count) {
    Picture& picture = state_->started();
    if (count < 0 || count > max_traced_samples - picture.samples) {
        throw Error(fmt::format("{} samples cannot be added to {}: the limit is {}", count, picture.samples,
                                max_traced_samples));
    }
    state_->add_samples(picture, count);
}

int PathTracer::samples() const {
    const std::optional<Picture>& picture = state_->under_way;
    return picture ? picture->samples : 0;
}

Frame PathTracer::frame() {
    Frame frame = allocate_frame(state_->scene.device(), state_->started().options);
    develop_into(frame.view());
    return frame;
}

void PathTracer::develop_into(const FrameView& target) {
    state_->develop(state_->started(), target);
}

}  // namespace gridlight
