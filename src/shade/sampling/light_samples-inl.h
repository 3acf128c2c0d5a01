// Lane code: choosing a light for a point, and the densities of having chosen one that a path runs into.

struct LightSample {
    Float3 to_light;  ///< Of unit length.
    Float3 end;       ///< Where a shadow ray ends, unless the distance is infinite.
    Float distance;
    Float3 light;   ///< Radiance over the density; or a punctual light's irradiance over its chance.
    Float density;  ///< For each unit of solid angle.
};

constexpr float infinitely_far = std::numeric_limits<float>::infinity();

GRIDLIGHT_LANES LightSample select(Mask mask, const LightSample& a, const LightSample& b) {
    return {select(mask, a.to_light, b.to_light), select(mask, a.end, b.end), select(mask, a.distance, b.distance),
            select(mask, a.light, b.light), select(mask, a.density, b.density)};
}

/// From the chance of a cell, at a sine from the map's pole.
GRIDLIGHT_LANES Float sky_density(const LightsView& lights, Float chance, Float sine) {
    const auto cells = static_cast<float>(lights.sky.size.area());
    return chance * (lights.sky_share * cells / (2 * pi * pi)) / greater(sine, 0x1p-30F);
}

GRIDLIGHT_LANES LightSample sample_sky(const EnvironmentView& environment, const LightsView& lights,
                                       const Float2& random) {
    const Size size = lights.sky.size;
    const Choice row = choose(lights.sky.rows, 0, size.height, random.y);
    const Choice column = choose(lights.sky.cells, row.index * size.width, size.width, random.x);
    const Float2 uv{(to_float(column.index) + column.rest) * (1 / static_cast<float>(size.width)),
                    (to_float(row.index) + row.rest) * (1 / static_cast<float>(size.height))};
    const Float2 around = on_circle(uv.x - 0.5F), down = on_circle(0.5F * uv.y);
    const Float3 direction =
        glm::transpose(environment.from_world) * Float3{down.y * around.x, down.x, down.y * around.y};
    const Float density = sky_density(lights, row.chance * column.chance, down.y);
    const Float3 radiance = environment_level(environment.maps, 0, uv, 0.0F) * in_lanes(environment.color);
    return {direction, direction, infinitely_far, radiance * (1.0F / density), density};
}

/// The environment's radiance from a direction of unit length, and the density with which sample_sky() finds it.
GRIDLIGHT_LANES Response sky_towards(const EnvironmentView& environment, const LightsView& lights,
                                     const Float3& direction) {
    if (lights.sky_share == 0) return {environment_light(environment, direction, 0.0F), 0.0F};
    const Size size = lights.sky.size;
    const Float3 local = environment.from_world * direction;
    const Float2 uv = place_on_map(local);
    const Int column = lesser(truncate_to_int(saturate(uv.x) * static_cast<float>(size.width)), size.width - 1);
    const Int row = lesser(truncate_to_int(saturate(uv.y) * static_cast<float>(size.height)), size.height - 1);
    const Float chance = chance_of(lights.sky.rows, row) * chance_of(lights.sky.cells, row * size.width + column);
    return {environment_level(environment.maps, 0, uv, 0.0F) * in_lanes(environment.color),
            sky_density(lights, chance, square_root(mul_add(local.x, local.x, local.z * local.z)))};
}

/// From the chance of a triangle, for a point on it.
GRIDLIGHT_LANES Float emitter_density(const LightsView& lights, Float chance, Float area, Float distance,
                                      Float cosine) {
    return lights.emitter_share * chance * (distance / area) * (distance / cosine);
}

GRIDLIGHT_LANES LightSample sample_emitter(const SceneView& scene, const LightsView& lights, const Float3& position,
                                           const Float2& random, Mask is_wanted) {
    const Choice choice = choose(lights.emitter_odds, 0, lights.emitter_count, random.x);
    const Float4 corner = load_floats_at(lights.emitters, choice.index, offsetof(Emitter, corner));
    const Float4 first = load_floats_at(lights.emitters, choice.index, offsetof(Emitter, first_edge));
    const Float4 second = load_floats_at(lights.emitters, choice.index, offsetof(Emitter, second_edge));
    const Float4 normal = load_floats_at(lights.emitters, choice.index, offsetof(Emitter, normal));
    const Float4 emitted = load_floats_at(lights.emitters, choice.index, offsetof(Emitter, radiance));
    const Float part = corner.w, face = first.w, area = second.w, lift = normal.w, sides = emitted.w;

    const Float2 weights = in_triangle({choice.rest, random.y});
    const Float3 point = mul_add(xyz(second), weights.y, mul_add(xyz(first), weights.x, xyz(corner)));
    const Float3 offset = point - position;
    const Float distance = square_root(dot(offset, offset));
    const Float3 to_light = offset * (1.0F / distance);
    const Float facing_cosine = -dot(xyz(normal), to_light), cosine = magnitude(facing_cosine);
    const Mask shines = is_wanted && select(sides > 1.0F, cosine, facing_cosine) > 0.0F;
    Float3 radiance = xyz(emitted);
    replace_where<shade::varying_radiance>(shines && part >= 0.0F, radiance,
                                           EmitterSpot<Float>{part, face, weights.x, weights.y, cosine}, scene.parts);
    const Float density = emitter_density(lights, choice.chance, area, distance, cosine);
    return {to_light, mul_add(xyz(normal), select(facing_cosine > 0.0F, lift, -lift), point), distance,
            select(shines, radiance * (1.0F / density), grey(0.0F)), density};
}

/// With which sample_emitter() finds a point of a part's face. It is 0 for a part that is not listed.
GRIDLIGHT_LANES Float density_of_emitter(const LightsView& lights, int part, Int face, Float distance, Float cosine) {
    if (lights.emitter_share == 0 || lights.first_emitters[part] == lights.first_emitters[part + 1]) return 0.0F;
    const Int index = face + lights.first_emitters[part];
    const Float chance = chance_of(lights.emitter_odds, index);
    const Float area = load_floats_at(lights.emitters, index, offsetof(Emitter, second_edge)).w;
    return select(chance > 0.0F, emitter_density(lights, chance, area, distance, cosine), 0.0F);
}

/// `side` is the normal of a surface that takes no light from behind, or else zero.
GRIDLIGHT_LANES Float importance_of(const Incidence& incidence, const Float3& side) {
    return select(dot(incidence.to_light, side) < 0.0F, 0.0F, greatest_of(incidence.irradiance));
}

/// Each light is as likely as it is bright at the point, shadows apart.
GRIDLIGHT_LANES LightSample sample_punctual(const SceneView& scene, const LightsView& lights, const Float3& position,
                                            const Float3& side, Float random) {
    Float total = 0.0F, before = 0.0F;
    GRIDLIGHT_KEEP_LOOP
    for (int index = 0; index < scene.light_count; ++index) {
        total = total + importance_of(incidence_of(scene.lights[index], lights.center, position), side);
    }
    LightSample chosen{side, side, infinitely_far, grey(0.0F), certain_density};
    GRIDLIGHT_KEEP_LOOP
    for (int index = 0; index < scene.light_count; ++index) {
        const DeviceLight& light = scene.lights[index];
        const Incidence incidence = incidence_of(light, lights.center, position);
        const Float importance = importance_of(incidence, side);
        const Float3 end = in_lanes(Vec3(light.position - lights.center));
        const Float distance = light.is_directional ? Float(infinitely_far) : dot(end - position, incidence.to_light);
        const Float3 weighted = incidence.irradiance * (total / (importance * lights.punctual_share));
        chosen = select(importance > 0.0F && before <= random * total,
                        LightSample{incidence.to_light, end, distance, weighted, certain_density}, chosen);
        before = before + importance;
    }
    return chosen;
}

/// `choice` picks the kind of light. Its light is 0 or NaN if none is found.
GRIDLIGHT_LANES LightSample sample_light(const SceneView& scene, const LightsView& lights, const Float3& position,
                                         const Float3& side, Float choice, const Float2& random) {
    const Mask picks_sky = choice < lights.sky_share;
    const Mask picks_punctual = !picks_sky && choice > 1 - lights.punctual_share;
    const Mask picks_emitter = !picks_sky && !picks_punctual;
    LightSample sample{side, side, infinitely_far, grey(0.0F), certain_density};
    if (any(picks_sky)) sample = select(picks_sky, sample_sky(scene.environment, lights, random), sample);
    if (lights.emitter_share > 0 && any(picks_emitter)) {
        sample = select(picks_emitter, sample_emitter(scene, lights, position, random, picks_emitter), sample);
    }
    if (any(picks_punctual)) {
        sample = select(picks_punctual, sample_punctual(scene, lights, position, side, random.x), sample);
    }
    return sample;
}
