// A CPU thread's work on tiles, patches and rows of pixels.

template <class Job>
void judge_tiles(const Job& job, const DirectWork& work, int begin, int end) {
    for (int first = begin; first < end; first += lane_count) {
        std::int32_t columns[lane_count], rows[lane_count], verdicts[lane_count];
        for (int lane = 0; lane < lane_count; ++lane) {
            const Two<int> corner = corner_of_tile(work, first + lane);
            columns[lane] = corner.x;
            rows[lane] = corner.y;
        }
        store_lanes(verdict_on_tile(job, {load_lanes(columns), load_lanes(rows)}), verdicts);
        std::copy_n(verdicts, std::min(lane_count, end - first), work.verdicts + first);
    }
}

/// Calls `write(samples, y, columns)` for each row of a rectangle, as far as it is in the window.
template <int Width, class Sample, class Write>
HWY_INLINE void for_each_row(const Window<Sample>& window, Two<int> corner, int height, const Write& write) {
    const int width = window.width, columns = width - corner.x, rows = window.rows - corner.y;
    Sample* row = window.samples + std::int64_t{corner.y} * width + corner.x;
    if (columns >= Width && rows >= height) {
        for (int y = 0; y < height; ++y, row += width) write(row, y, Width);
    } else {
        for (int y = 0; y < std::min(rows, height); ++y, row += width) write(row, y, std::min(columns, Width));
    }
}

template <int Width, class Sample>
HWY_INLINE void fill_rectangle(const Window<Sample>& window, Two<int> corner, int height, int count) {
    const Sample sample{static_cast<std::uint32_t>(count)};
    for_each_row<Width>(window, corner, height,
                        [&](Sample* row, int, int columns) { std::fill_n(row, columns, sample); });
}

/// The samples of a patch, row by row, on their way to the window.
template <class Sample>
struct PatchSamples {
    Sample samples[patch_pixels];

    HWY_INLINE void put(int first, const Four<Int>& words) {
        if constexpr (needs_slope<Sample>) {
            Sample* next = samples + first;
            for_each_lane(Int(0) == 0, [&](FourWords lane) { *next++ = sample_from<Sample>(lane); }, words);
        } else {
            store_lanes(words.x, reinterpret_cast<std::int32_t*>(samples) + first);
        }
    }

    HWY_INLINE void deliver_at(const Window<Sample>& window, Two<int> corner) const {
        for_each_row<patch_width>(window, corner, patch_height, [&](Sample* row, int y, int columns) {
            std::memcpy(row, samples + y * patch_width, columns * sizeof(Sample));
        });
    }
};

/// Adds the entries of the pixels that need long runs.
template <class Job>
HWY_INLINE void run_patch(const Job& job, const DirectWork& work, Two<int> corner, int safe_index,
                          std::int32_t*& entries) {
    // More would not stay in registers.
    constexpr int count = std::min(patch_pixels / lane_count, std::is_same_v<typename Job::Number, float> ? 4 : 2);
    PatchSamples<typename Job::Sample> patch;
    for (int first = 0; first < patch_pixels; first += count * lane_count) {
        Two<Int> pixels[count];
        GRIDLIGHT_UNROLL
        for (int at = 0; at < count; ++at)
            pixels[at] = pixel_of_patch({corner.x, corner.y}, lane_numbers() + (first + at * lane_count));
        ShortRuns<Job, count> runs(job, pixels);
        if (has_long_runs(job.window.limit)) {
            Mask needs_long_run[count];
            run_unless_long(job, runs, safe_index, needs_long_run);
            GRIDLIGHT_UNROLL
            for (int at = 0; at < count; ++at) {
                for_each_lane(
                    needs_long_run[at], [&](FourWords words) { *entries++ = words.x; },
                    Four<Int>{queue_entry(work, pixels[at]), 0, 0, 0});
            }
        } else {
            runs.run_from_start(job, safe_index, job.window.limit);
        }
        GRIDLIGHT_UNROLL
        for (int at = 0; at < count; ++at) patch.put(first + at * lane_count, runs.sample(job, at));
    }
    patch.deliver_at(job.window, corner);
}

template <class Job>
void fill_tiles(const Job& job, const DirectWork& work, int begin, int end) {
    for (int tile = begin; tile < end && !job.window.is_cancelled(); ++tile) {
        const Two<int> tile_corner = corner_of_tile(work, tile);
        const int verdict = work.verdicts[tile];
        if (verdict >= 0) {
            fill_rectangle<tile_side>(job.window, tile_corner, tile_side, verdict);
            continue;
        }
        std::int32_t entries[tile_side * tile_side], *entries_end = entries;
        for (int first = 0; first < tile_patches; first += lane_count) {
            const Two<Int> corners = corner_of_patch({tile_corner.x, tile_corner.y}, lane_numbers() + first);
            const Mask is_shown = is_in(job.window, corners);
            if (!any(is_shown)) continue;
            const Int verdicts = needs_patch_verdicts(job, verdict) ? verdict_on_patch(job, corners) : verdict;
            FourWords patches[lane_count], *patches_end = patches;
            for_each_lane(
                is_shown, [&](FourWords patch) { *patches_end++ = patch; },
                Four<Int>{corners.x, corners.y, verdicts, 0});
            for (const FourWords* patch = patches; patch != patches_end; ++patch) {
                if (patch->z >= 0) {
                    fill_rectangle<patch_width>(job.window, {patch->x, patch->y}, patch_height, patch->z);
                } else {
                    run_patch(job, work, {patch->x, patch->y}, ~patch->z, entries_end);
                }
            }
        }
        const int count = static_cast<int>(entries_end - entries);
        if (count > 0) std::copy_n(entries, count, work.queue + atomic_add(work.counters->queued, count));
    }
}

template <class Sample>
void run_deep_patches(const DeepJob<Sample>& job, std::int64_t begin, std::int64_t end) {
    const std::int64_t across = divide_up(job.window.width, patch_width);
    for (std::int64_t patch = begin; patch < end; ++patch) {
        const Two<int> corner{static_cast<int>(patch % across) * patch_width,
                              static_cast<int>(patch / across) * patch_height};
        for (int first = 0; first < patch_pixels; first += lane_count) {
            // Lanes go down the columns, so that those of a vector lie close together and keep in step.
            const Int index = lane_numbers() + first;
            static_assert(patch_height == 4);
            const Two<Int> pixel{(index >> 2) + corner.x, (index & 3) + corner.y};
            deliver(job.window, is_in(job.window, pixel), pixel, DeepOrbit<Sample>(job, pixel).run());
        }
    }
}

inline void color_rows(const ColorJob& job, int begin, int end) {
    for (int row = begin; row < end; ++row) {
        for (int first = 0; first < job.width; first += lane_count) {
            std::int32_t colors[lane_count];
            store_lanes(pixel_color(job, lesser(lane_numbers() + first, Int(job.width - 1)), row), colors);
            std::memcpy(job.pixels + std::int64_t{row} * job.width + first, colors,
                        std::min(lane_count, job.width - first) * sizeof(Rgba8));
        }
    }
}
