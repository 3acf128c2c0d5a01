// Starts and shades a wave's paths with SIMD. stages.cpp includes this once for each instruction set, after the lane
// code. Lanes past the last item repeat it, and are not live.

inline void start_wave(const Wave& wave) {
    const int count = wave.path_count();
    scalar::Float2 corners[trace::cpu::most_paths + 1];
    for (int pixel = 0; pixel < wave.pixel_count; ++pixel)
        corners[pixel] = corner_of(wave.first_pixel + pixel, wave.width);
    corners[wave.pixel_count] = {};
    for (int first = 0; first < count; first += lane_count) {
        const Int number = lane_numbers() + first, slot = lesser(number, Int(count - 1));
        const Four<Int> corner = load_words(corners, slot >> wave.sample_bits);
        start_path(wave, number < Int(count), slot, {float_with_bits(corner.x), float_with_bits(corner.y)});
    }
}

/// `run` is of one part, or of misses.
inline HWY_NOINLINE void shade_run(const Wave& wave, std::span<const trace::cpu::Task> run) {
    const int count = static_cast<int>(run.size()), part = run[0].part;
    for (int first = 0; first < count; first += lane_count) {
        const Int number = lane_numbers() + first;
        const Four<Int> task = load_words(run.data(), lesser(number, Int(count - 1)));
        const Int index = task.x, face = task.z;
        if (part < 0) {
            leave_scene(wave, number < Int(count), index);
        } else {
            const Float4 hit = as_floats(load_words(wave.queues.hits, index));
            meet_surface(wave, number < Int(count), index, part, face, {hit.y, hit.z}, hit.x);
        }
    }
}
