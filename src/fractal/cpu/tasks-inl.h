// A CPU thread's work on tiles, patches and rows of pixels.

HWY_INLINE Int lane_indices() {
    constexpr std::int32_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    static_assert(lane_count <= std::ssize(indices));
    return load_lanes(indices);
}

HWY_INLINE Two<int> corner_of_tile(const DirectWork& work, int tile) {
    return {tile % work.tiles_across * tile_side, tile / work.tiles_across * tile_side};
}

template <class Job>
void judge_tiles(const Job& job, const DirectWork& work, int begin, int end) {
    for (int first = begin; first < end; first += lane_count) {
        std::int32_t columns[lane_count], rows[lane_count], verdicts[lane_count];
        for (int lane = 0; lane < lane_count; ++lane) {
            const Two<int> corner = corner_of_tile(work, first + lane);
            columns[lane] = corner.x;
            rows[lane] = corner.y;
        }
        store_lanes(verdict_on(job, {load_lanes(columns), load_lanes(rows)}, tile_side, tile_side), verdicts);
        std::copy_n(verdicts, std::min(lane_count, end - first), work.verdicts + first);
    }
}

template <int Width, class Sample>
HWY_INLINE void fill_rectangle(const Window<Sample>& window, Two<int> corner, int height, int count) {
    const Sample sample{static_cast<std::uint32_t>(count)};
    const int columns = window.width - corner.x;
    Sample* row = window.samples + std::int64_t{corner.y} * window.width + corner.x;
    for (int rows = std::min(height, window.rows - corner.y); rows > 0; --rows, row += window.width) {
        if (columns >= Width) {
            std::fill_n(row, Width, sample);
        } else {
            std::fill_n(row, columns, sample);
        }
    }
}

/// Adds the entries of the pixels that need long runs.
template <class Job>
HWY_INLINE void run_whole_patch(const Job& job, const DirectWork& work, Two<int> corner, int safe_index,
                                std::int32_t*& entries) {
    // More would not stay in registers.
    constexpr int count = std::min(patch_pixels / lane_count, sizeof(OrbitOf<Job>::z) > 2 * sizeof(Float) ? 2 : 4);
    for (int first = 0; first < patch_pixels; first += count * lane_count) {
        Two<Int> pixels[count];
        Mask needs_long_run[count];
        for (int at = 0; at < count; ++at)
            pixels[at] = pixel_of_patch({corner.x, corner.y}, lane_indices() + (first + at * lane_count));
        run_patch(job, pixels, safe_index, needs_long_run);
        for (int at = 0; at < count; ++at) {
            for_each_lane(
                needs_long_run[at], [&](FourWords words) { *entries++ = words.x; },
                Four<Int>{queue_entry(work, pixels[at]), 0, 0, 0});
        }
    }
}

template <class Job>
void fill_tiles(const Job& job, const DirectWork& work, int begin, int end) {
    for (int tile = begin; tile < end; ++tile) {
        const Two<int> tile_corner = corner_of_tile(work, tile);
        const int verdict = work.verdicts[tile];
        if (verdict >= 0) {
            fill_rectangle<tile_side>(job.window, tile_corner, tile_side, verdict);
            continue;
        }
        std::int32_t entries[tile_side * tile_side], *entries_end = entries;
        for (int first = 0; first < tile_patches; first += lane_count) {
            const Two<Int> corners = corner_of_patch({tile_corner.x, tile_corner.y}, lane_indices() + first);
            const Mask is_shown = is_in(job.window, corners);
            if (!any(is_shown)) continue;
            const Int verdicts =
                needs_patch_verdicts(job, verdict) ? verdict_on(job, corners, patch_width, patch_height) : verdict;
            FourWords patches[lane_count], *patches_end = patches;
            for_each_lane(
                is_shown, [&](FourWords patch) { *patches_end++ = patch; },
                Four<Int>{corners.x, corners.y, verdicts, 0});
            for (const FourWords* patch = patches; patch != patches_end; ++patch) {
                if (patch->z >= 0) {
                    fill_rectangle<patch_width>(job.window, {patch->x, patch->y}, patch_height, patch->z);
                } else {
                    run_whole_patch(job, work, {patch->x, patch->y}, ~patch->z, entries_end);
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
        const Two<Int> corner{static_cast<int>(patch % across) * patch_width,
                              static_cast<int>(patch / across) * patch_height};
        for (int first = 0; first < patch_pixels; first += lane_count) {
            // Lanes go down the columns, so that those of a vector lie close together and keep in step.
            const Int index = lane_indices() + first;
            static_assert(patch_height == 4);
            run_deep(job, {corner.x + (index >> 2), corner.y + (index & 3)});
        }
    }
}

inline void color_rows(const ColorJob& job, int begin, int end) {
    for (int row = begin; row < end; ++row) {
        for (int first = 0; first < job.width; first += lane_count) {
            std::int32_t colors[lane_count];
            store_lanes(pixel_color(job, lesser(lane_indices() + first, Int(job.width - 1)), row), colors);
            std::memcpy(job.pixels + std::int64_t{row} * job.width + first, colors,
                        std::min(lane_count, job.width - first) * sizeof(Rgba8));
        }
    }
}
