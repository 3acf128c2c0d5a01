// Lane code: reading and writing a wave's queues.

/// A Path in each lane.
struct PathLanes {
    Float3 throughput;
    Float density;
    Int slot, bounces, flags;
    Float medium;

    GRIDLIGHT_LANES Mask has(std::int32_t flag) const { return Int(0) < (flags & flag); }
};

GRIDLIGHT_LANES Int flag_if(Mask mask, std::int32_t flag) {
    return select(mask, Int(flag), Int(0));
}

GRIDLIGHT_LANES PathLanes load_path(const PathQueue& queue, Int index) {
    const Float4 carried = load_floats_at(queue.paths, index, offsetof(Path, throughput));
    const Four<Int> words = load_words_at(queue.paths, index, offsetof(Path, slot));
    return {xyz(carried), carried.w, words.x, words.y, words.z, float_with_bits(words.w)};
}

GRIDLIGHT_LANES RayLanes load_ray(const PathQueue& queue, Int index) {
    const Float4 start = load_floats_at(queue.rays, index, offsetof(Ray, origin));
    const Float4 along = load_floats_at(queue.rays, index, offsetof(Ray, direction));
    return {xyz(start), xyz(along), start.w, along.w};
}

GRIDLIGHT_LANES RandomNumbers random_numbers_of(const Wave& wave, Int slot) {
    const Int sample = slot & ((1 << wave.sample_bits) - 1);
    return {wave.seed, as_bits((slot >> wave.sample_bits) + wave.first_pixel), as_bits(sample + wave.first_sample)};
}

template <class Write>
GRIDLIGHT_LANES void write_paths(Mask mask, const Write& write, const RayLanes& ray, const PathLanes& path) {
    for_each_lane(mask, write, as_words(ray.origin, ray.t_min), as_words(ray.direction, ray.t_max),
                  as_words(path.throughput, path.density),
                  Four<Int>{path.slot, path.bounces, path.flags, signed_bits_of(path.medium)});
}

GRIDLIGHT_LANES Four<Int> light_for(Int slot, const Float3& light) {
    const Four<Int> words = as_words(within_range(light), 0.0F);
    return {words.x, words.y, words.z, slot};
}

/// NaN counts as no light.
GRIDLIGHT_LANES void gather(const Wave& wave, Mask mask, Int slot, const Float3& light) {
    for_each_lane(mask && light.x + light.y + light.z > 0.0F, AddLight{wave.queues}, light_for(slot, light));
}

GRIDLIGHT_LANES void connect(const Wave& wave, Mask mask, Int slot, const RayLanes& ray, const Float3& light) {
    for_each_lane(mask && light.x + light.y + light.z > 0.0F, PushConnection{wave.queues},
                  as_words(ray.origin, ray.t_min), as_words(ray.direction, ray.t_max), light_for(slot, light));
}
