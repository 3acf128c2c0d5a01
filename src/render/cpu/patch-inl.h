// Shades a patch of pixels with SIMD. shade.cpp includes this once for each instruction set, after the lane code.

using render::cpu::Batch;
using render::cpu::Patch;
using render::cpu::Task;

/// The item for a lane. Those past the end repeat the last, and their results are dropped.
template <class Item>
HWY_INLINE const Item& for_lane(std::span<const Item> items, int lane) {
    return items[std::min<std::size_t>(lane, items.size() - 1)];
}

/// Takes as many items as a vector has lanes from the front, or all that are left.
template <class Item>
HWY_INLINE std::span<const Item> take_lanes(std::span<const Item>& items) {
    const std::span<const Item> taken = items.first(std::min<std::size_t>(lane_count, items.size()));
    items = items.subspan(taken.size());
    return taken;
}

inline HWY_NOINLINE void shade_tasks(const ColorJob& job, const Patch& patch, std::span<const Task> tasks,
                                     PixelWalk* walks) {
    Int triangles = 0;
    Float2 places{0.0F, 0.0F};
    for (int lane = 0; lane < lane_count; ++lane) {
        const Task& task = for_lane(tasks, lane);
        set_lane(triangles, lane, task.location.offset);
        set_lane(places, lane, centroid_of(job, patch.pixels[task.pixel], task.set));
    }
    const Layer layers =
        shade_layer(job, patch.pixels[0].camera, job.tables.draws[tasks[0].location.draw], triangles, places);
    for (int lane = 0; lane < std::ssize(tasks); ++lane) {
        const Task& task = tasks[lane];
        walks[task.pixel].absorb(job, patch.pixels[task.pixel], task.set, lane_of<scalar::Layer>(layers, lane));
    }
}

HWY_INLINE void finish_pixels(const ColorJob& job, std::span<const PixelIndex> pixels, const PixelWalk* walks) {
    Layer layers{grey(0.0F), grey(0.0F), 0.0F};
    Float2 corners{0.0F, 0.0F};
    for (int lane = 0; lane < std::ssize(pixels); ++lane) {
        set_lane(layers, lane, walks[lane].sum(job));
        set_lane(corners, lane, Vec2(pixels[lane].x, pixels[lane].y));
    }
    Float4 sums = over_background(job, pixels[0].camera, corners, layers);
    for (int lane = 0; job.sums != nullptr && lane < std::ssize(pixels); ++lane) {
        set_lane(sums, lane, accumulate(job, pixels[lane], lane_of<scalar::Float4>(sums, lane)));
    }
    if (!job.is_last) return;
    const Developed developed = develop(job.display, sums, static_cast<float>(job.total_samples), job.color != nullptr);
    for (int lane = 0; lane < std::ssize(pixels); ++lane) {
        write_color(job, pixels[lane], lane_of<DevelopedPixel>(developed, lane));
    }
}

inline void shade_color_patch(const ColorJob& job, const Patch& patch) {
    PixelWalk walks[render::cpu::patch_pixels];
    Batch batch(job.tables, patch.pixels[0].camera * job.views_per_camera);
    bool is_layered = false;
    for (int pixel = 0; pixel < patch.count; ++pixel) {
        batch.add(walks[pixel], pixel, walks[pixel].start(job, patch.pixels[pixel]));
        is_layered |= walks[pixel].is_layered();
    }
    if (batch.is_empty() && has_blank_pixels(job)) {
        for (int pixel = 0; pixel < patch.count; ++pixel) write_color(job, patch.pixels[pixel], job.blank);
        return;
    }
    while (!batch.is_empty()) {
        while (!batch.is_empty()) {
            for (std::span tasks = batch.take_one_draw(); !tasks.empty();)
                shade_tasks(job, patch, take_lanes(tasks), walks);
        }
        for (int pixel = 0; is_layered && pixel < patch.count; ++pixel)
            batch.add(walks[pixel], pixel, walks[pixel].next_sets(job));
    }
    for (std::span<const PixelIndex> pixels(patch.pixels, patch.count); !pixels.empty();) {
        const PixelWalk* first = walks + (pixels.data() - patch.pixels);
        finish_pixels(job, take_lanes(pixels), first);
    }
}

inline HWY_NOINLINE void measure_tasks(const GeometryJob& job, const Patch& patch, std::span<const Task> tasks) {
    Int triangles = 0;
    Float2 centres{0.0F, 0.0F};
    for (int lane = 0; lane < lane_count; ++lane) {
        const Task& task = for_lane(tasks, lane);
        set_lane(triangles, lane, task.location.offset);
        set_lane(centres, lane, Vec2(patch.pixels[task.pixel].x, patch.pixels[task.pixel].y) + 0.5F);
    }
    const Draw& draw = job.tables.draws[tasks[0].location.draw];
    const Measures<Float> measures = measure(job, patch.pixels[0].camera, draw, triangles, centres);
    for (int lane = 0; lane < std::ssize(tasks); ++lane) {
        write_geometry(job, patch.pixels[tasks[lane].pixel], job.parts + draw.instance,
                       static_cast<std::int32_t>(tasks[lane].location.offset),
                       lane_of<scalar::Measures<float>>(measures, lane));
    }
}

inline void shade_geometry_patch(const GeometryJob& job, const Patch& patch) {
    Batch batch(job.tables, patch.pixels[0].camera);
    for (int pixel = 0; pixel < patch.count; ++pixel) {
        const PixelIndex at = patch.pixels[pixel];
        const Hit hit = job.hits[offset_of({at.x, at.y, at.camera}, job.tables.size)];
        if (hit.key == 0) {
            write_geometry(job, at, nullptr, 0, {});
        } else {
            batch.add(hit.id(), pixel, 1);
        }
    }
    while (!batch.is_empty()) {
        for (std::span tasks = batch.take_one_draw(); !tasks.empty();) measure_tasks(job, patch, take_lanes(tasks));
    }
}
