#include "render/color_pass.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "grid/cuda_api.h"
#include "grid/shapes.h"
#include "render/backdrop.h"
#include "render/write_pixel.h"

namespace gridlight::render {
namespace {

/// Their records take 750 MB.
constexpr std::int64_t most_draws = 1 << 22;
/// On the CPU, more cameras at once gain nothing and leave the caches.
constexpr std::int64_t most_cpu_samples = 1 << 21;

/// The length of equal parts of a count that are no longer than `most`, or 1.
int part_length(std::int64_t count, std::int64_t most) {
    return static_cast<int>(divide_up(count, divide_up(count, std::max<std::int64_t>(most, 1))));
}

/// The same camera, for an image that is scaled and then begins at a row.
Projection reframed(Projection projection, glm::dvec2 scale, int top) {
    DMat4 change(1);
    change[0].x = scale.x;
    change[1].y = scale.y;
    change[3].y = -top;
    projection.matrix = change * projection.matrix;
    return projection;
}

void set_samples(const std::vector<Vec2>& samples, ColorJob& job) {
    const std::int64_t area = job.tables.size.area();
    job.samples = static_cast<int>(samples.size());
    job.samples_per_camera = area * job.views_per_camera;
    for (int sample = 0; sample < round_samples; ++sample) {
        job.sample_offsets[sample] = static_cast<std::int32_t>(area * std::min(sample, job.samples - 1));
    }
    for (unsigned set = 1; set < 1U << samples.size(); ++set) {
        Vec2 sum(0);
        for (std::size_t sample = 0; sample < samples.size(); ++sample) {
            if ((set >> sample & 1) != 0) sum += samples[sample];
        }
        job.set_sizes[set] = static_cast<float>(std::popcount(set));
        job.centroids[set] = sum / job.set_sizes[set];
    }
}

template <class T>
T* from_pixel(std::span<T> pass, std::int64_t offset) {
    return pass.empty() ? nullptr : pass.data() + offset;
}

}  // namespace

ColorPass::ColorPass(const Device& device, std::int64_t most_samples)
    : most_samples_(most_samples), layers_(device), sums_(device), backdrop_(device) {}

void ColorPass::render(Stage& stage, const Shot& shot, const RenderOptions& options, const FrameView& target) {
    if (options.exposure == 0 || target.linear_color.empty() || !stage.has_see_through_parts()) {
        return render_until_layers_fit(stage, shot, options, target);
    }
    // The exposure decides how glass mixes with the background, and the linear colour has none.
    RenderOptions unexposed = options;
    unexposed.exposure = 0;
    render_until_layers_fit(stage, shot, unexposed, {.linear_color = target.linear_color});
    if (!target.color.empty()) render_until_layers_fit(stage, shot, options, {.color = target.color});
}

void ColorPass::render_until_layers_fit(Stage& stage, const Shot& shot, const RenderOptions& options,
                                        const FrameView& target) {
    const Device& device = stage.device();
    const bool can_wait = stage.has_see_through_parts() && !(device.is_cuda() && gridlight::cuda::is_capturing(device));
    do {
        render_once(stage, shot, options, target);
    } while (can_wait && layers_.grow_if_overflowed());
}

void ColorPass::render_once(Stage& stage, const Shot& shot, const RenderOptions& options, const FrameView& target) {
    const Rounds rounds = sample_rounds(options.samples);
    const Size size = options.size;
    const auto views_per_camera = std::ssize(rounds.front()), camera_count = std::ssize(shot.projections());
    const std::int64_t most_samples =
        stage.device().is_cuda() ? most_samples_ : std::min(most_samples_, most_cpu_samples);
    const std::int64_t most_views =
        std::min(most_samples / size.area(), most_draws / (1 + std::ssize(stage.scene().placements())));
    const int slots = part_length(camera_count, most_views / views_per_camera);
    const int rows = part_length(size.height, most_samples_ / views_per_camera / size.width);
    block_ = options.block;
    starts_frame_ = true;

    ColorJob job{.scene = stage.scene().view(),
                 .image = size,
                 .total_samples = options.samples,
                 .display = display_of(options.background, options.tone_map, options.exposure)};
    for (std::int64_t first = 0; first < camera_count; first += slots) {
        const Group group{shot.projections().subspan(first, std::min<std::int64_t>(slots, camera_count - first)),
                          slots};
        job.eyes = shot.eyes() + first;
        if (stage.needs_backdrop()) job.backdrop = draw_backdrop(stage, group, job);
        for (int top = 0; top < size.height; top += rows) {
            const std::int64_t offset = first * size.area() + std::int64_t{top} * size.width;
            job.extent = {size.width, std::min(rows, size.height - top), std::ssize(group.projections)};
            job.top = top;
            job.color = from_pixel(target.color, offset);
            job.linear_color = from_pixel(target.linear_color, offset);
            job.blank = develop_one(job, {});
            shade_rounds(stage, Purpose::color, group, {size.width, rows}, rounds, job);
        }
    }
}

void ColorPass::shade_rounds(Stage& stage, Purpose purpose, const Group& group, Size size, const Rounds& rounds,
                             ColorJob job) {
    const bool keeps_sums = rounds.size() > 1 || purpose == Purpose::backdrop;
    if (keeps_sums) sums_.reserve(size.area() * group.slots);
    job.sums = keeps_sums ? sums_.data() : nullptr;
    job.views_per_camera = static_cast<int>(rounds.front().size());
    job.spacing = 1 / std::sqrt(static_cast<float>(rounds.size()));

    // A list keeps its number of views, so the last cameras or samples may be drawn twice.
    std::vector<View> views(group.slots * rounds.front().size());
    for (const std::vector<Vec2>& samples : rounds) {
        for (std::size_t view = 0; view < views.size(); ++view) {
            const std::size_t camera = std::min(view / job.views_per_camera, group.projections.size() - 1);
            views[view] = {.projection = reframed(group.projections[camera], 1.0 / glm::dvec2(job.pixel_size), job.top),
                           .sample = samples[std::min(view % job.views_per_camera, samples.size() - 1)]};
        }
        if (purpose == Purpose::color && stage.has_see_through_parts()) {
            job.layers = layers_.empty_lists(size.area() * std::ssize(views), std::exchange(starts_frame_, false));
        }
        job.tables = stage.draw(purpose, size, views, job.layers);
        job.hits = stage.hits().data();
        set_samples(samples, job);
        job.is_first = &samples == &rounds.front();
        job.is_last = &samples == &rounds.back() && purpose == Purpose::color;
        shade_on(stage.device(), job, {.name = "render/color", .block = block_, .repeatable = job.is_first});
    }
}

Backdrop ColorPass::draw_backdrop(Stage& stage, const Group& group, ColorJob job) {
    // It has to be whole, so that of a picture in strips is smaller.
    const Rounds rounds = sample_rounds(std::min(job.total_samples, round_samples));
    const double excess = static_cast<double>(job.image.area() * round_samples) / static_cast<double>(most_samples_);
    const auto shrunk = [&](int side) { return static_cast<int>(std::ceil(side / std::sqrt(std::max(excess, 1.0)))); };
    const Size size{shrunk(job.image.width), shrunk(job.image.height)};
    job.pixel_size = Vec2(job.image.width, job.image.height) / Vec2(size.width, size.height);
    job.extent = {size.width, size.height, std::ssize(group.projections)};
    job.top = 0;
    job.backdrop = {};
    shade_rounds(stage, Purpose::backdrop, group, size, rounds, job);

    if (backdrop_.sizes().empty() || backdrop_.sizes().front() != size || backdrop_.layers() != group.slots) {
        backdrop_ = shade::Levels(stage.device(), shade::mip_sizes(size), group.slots);
    }
    fill_backdrop(backdrop_, sums_.data(), static_cast<int>(group.projections.size()),
                  static_cast<int>(rounds.front().size()));
    return {backdrop_.view(), backdrop_.texels_per_layer(), size};
}

}  // namespace gridlight::render
