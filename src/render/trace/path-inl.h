// Lane code: what happens to a path when it starts, when it leaves the scene, and at each surface.

/// `pixel` is the corner of the slot's pixel.
GRIDLIGHT_LANES void start_path(const Wave& wave, Mask is_live, Int slot, const Float2& pixel) {
    const RandomNumbers random = random_numbers_of(wave, slot);
    Float2 on_lens{0.0F, 0.0F};
    if (wave.lens.aperture_radius > 0) on_lens = in_disc(random.two(dimension_of(Draw::lens, 0)));
    const RayLanes ray = camera_ray(wave.lens, pixel + random.two(dimension_of(Draw::pixel, 0)), on_lens);
    const Float3 throughput = grey(select(dot(ray.direction, ray.direction) > 0.0F, 1.0F, 0.0F));
    write_paths(is_live, PlacePath{wave.queues}, ray,
                {throughput, certain_density, slot, 0, wave.shows_environment ? 0 : sees_background, -1.0F});
}

GRIDLIGHT_LANES void leave_scene(const Wave& wave, Mask is_live, Int index) {
    const PathLanes path = load_path(wave.queues.current, index);
    const Mask is_background = path.has(sees_background);
    for_each_lane(is_live && is_background, ShowBackground{wave.queues, wave.segment == 0},
                  light_for(path.slot, path.throughput));
    if (!any(!is_background) || wave.scene.shading.environment.color == Vec3(0)) return;
    const Response sky =
        sky_towards(wave.scene.shading.environment, wave.scene.lights, load_ray(wave.queues.current, index).direction);
    gather(wave, is_live && !is_background, path.slot,
           path.throughput * sky.value * weight_against(path.density, sky.density));
}

/// What a medium leaves of light over a distance.
GRIDLIGHT_LANES Float3 unabsorbed_in(const Wave& wave, Float medium, Float distance) {
    const Mask is_inside = medium >= 0.0F && distance < infinitely_far;
    if (!any(is_inside)) return grey(1.0F);
    Float3 absorption = grey(0.0F);
    replace_where<trace::absorption_of>(is_inside, absorption, Medium<Float>{medium}, wave.scene.shading.parts);
    const Float3 exponents = absorption * distance;
    return select(is_inside, Float3{two_to_the(exponents.x), two_to_the(exponents.y), two_to_the(exponents.z)},
                  grey(1.0F));
}

/// A path at a surface of one part.
struct Vertex {
    const Wave& wave;
    const DeviceMaterial& material;
    int part;
    Mask is_live;
    PathLanes path;
    RayLanes ray;
    Float distance;
    Contact contact;

    GRIDLIGHT_LANES std::uint32_t dimension(Draw draw) const { return dimension_of(draw, wave.segment); }

    GRIDLIGHT_LANES Mask may_bounce() const { return path.bounces < Int(wave.most_bounces); }

    /// What a path is in after it leaves on its own side or on the other.
    GRIDLIGHT_LANES Float medium_after(Mask goes_through) const {
        if (!material.bounds_volume()) return path.medium;
        return select(goes_through, select(contact.is_front, static_cast<float>(part), -1.0F), path.medium);
    }

    /// Whether a direction is on the side of the flat face that it is meant for.
    GRIDLIGHT_LANES Mask clears_face(const Float3& direction, Mask goes_through) const {
        return (dot(contact.normal, direction) < 0.0F) == goes_through;
    }
};

GRIDLIGHT_LANES void gather_emission(const Vertex& at, const Part& part, const Face& face, const Float2& weights) {
    const Float cosine = -dot(at.contact.normal, at.ray.direction);
    const Float density = density_of_emitter(at.wave.scene.lights, at.part, face.index, at.distance, cosine);
    const Mask emits = at.material.double_sided ? at.is_live : at.is_live && at.contact.is_front;
    gather(at.wave, emits, at.path.slot,
           at.path.throughput * emission_at(part, face.corners, weights, cosine) *
               weight_against(at.path.density, density));
}

/// No ray runs into a punctual light, so a mirror shows one only through a wider lobe: the rasteriser's where the
/// camera sees it, and a much wider one for caustics, which would otherwise be rare and blinding samples.
GRIDLIGHT_LANES Float mirror_alpha_for(const PathLanes& path, const LightSample& light) {
    constexpr float caustic_alpha = 0.1F;
    return select(light.density < certain_density, 0.0F, select(path.has(is_diffuse), caustic_alpha, least_alpha));
}

GRIDLIGHT_LANES RayLanes shadow_ray(const Float3& origin, const LightSample& light) {
    const Mask is_near = light.distance < infinitely_far;
    return {origin, select(is_near, light.end - origin, light.to_light), 0.0F,
            select(is_near, shadow_reach, infinitely_far)};
}

/// Next-event estimation.
GRIDLIGHT_LANES void connect_to_light(const Vertex& at, const Scattering& scattering, const RandomNumbers& random) {
    const TracedView& scene = at.wave.scene;
    const LightsView& lights = scene.lights;
    const float likeliest = greater(greater(lights.sky_share, lights.emitter_share), lights.punctual_share);
    if (likeliest == 0) return;
    const Float kind = likeliest < 1 ? random.one(at.dimension(Draw::light_kind)) : Float(0.5F);
    const Float3 side = at.material.transmission > 0 ? grey(0.0F) : at.contact.normal;
    const LightSample light =
        sample_light(scene.shading, lights, at.contact.position, side, kind, random.two(at.dimension(Draw::light)));

    const Mask goes_through = scattering.goes_through(light.to_light);
    const Mask is_sky = !(light.distance < infinitely_far) && light.density < certain_density;
    const Mask is_background = goes_through && is_sky && at.path.has(sees_background);
    const Mask counts = at.is_live && at.may_bounce() && at.clears_face(light.to_light, goes_through) && !is_background;
    if (!any(counts)) return;
    const Response response = scattering.response(light.to_light, mirror_alpha_for(at.path, light));
    Float3 arriving = light.light * weight_against(light.density, response.density);
    if (scene.features.transmits)
        arriving = arriving * unabsorbed_in(at.wave, at.medium_after(goes_through), light.distance);
    connect(at.wave, counts, at.path.slot, shadow_ray(at.contact.departure(goes_through), light),
            at.path.throughput * response.value * arriving);
}

/// Russian roulette: the chance that a path goes on. Even one that loses nothing has to end, as in the cracks of white
/// furniture; ending it sooner would make the few that get out into bright specks.
GRIDLIGHT_LANES Float survival_of(const Float3& throughput, int segment) {
    constexpr int first_long_segment = 48;
    constexpr float faint = 0.25F, most_when_long = 0.95F;
    return lesser(saturate(greatest_of(throughput) * (1 / faint)),
                  segment < first_long_segment ? 1.0F : most_when_long);
}

GRIDLIGHT_LANES void scatter(const Vertex& at, const Scattering& scattering, const RandomNumbers& random) {
    // A lobe that is less dense than this is over about ten degrees wide.
    constexpr float sharp_density = 30;
    const Float lobe = scattering.has_choice() ? random.one(at.dimension(Draw::lobe)) : Float(0.5F);
    const Scattered scattered = scattering.sample(lobe, random.two(at.dimension(Draw::direction)));
    const Float3 throughput = at.path.throughput * scattered.weight;
    const Float survival = survival_of(throughput, at.wave.segment);
    Mask goes_on = at.is_live && (at.may_bounce() || scattered.goes_straight);
    if (any(survival < 1.0F)) goes_on = goes_on && random.one(at.dimension(Draw::survival)) < survival;

    const Mask through = scattered.goes_through, straight = scattered.goes_straight;
    const Int flags = flag_if(through && at.path.has(sees_background), sees_background) |
                      flag_if(!straight && !at.clears_face(scattered.direction, through), meets_again) |
                      flag_if(at.path.has(is_diffuse) || (!straight && scattered.density < sharp_density), is_diffuse);
    // A path that goes straight on is still on its ray, as a shadow ray through the same film would be.
    const RayLanes ray{select(straight, at.ray.origin, at.contact.departure(through)),
                       select(straight, at.ray.direction, scattered.direction),
                       select(straight, float_with_bits(signed_bits_of(at.distance) + 1), 0.0F),
                       select(straight, at.ray.t_max, infinitely_far)};
    write_paths(goes_on, PushPath{at.wave.queues}, ray,
                {throughput * (1.0F / survival), select(straight, at.path.density, scattered.density), at.path.slot,
                 at.path.bounces + flag_if(!straight, 1), flags, at.medium_after(through)});
}

/// `index` is the path's place in the current queue.
GRIDLIGHT_LANES void meet_surface(const Wave& wave, Mask is_live, Int index, int part_index, Int face_index,
                                  const Float2& weights, Float distance) {
    const SceneView& scene = wave.scene.shading;
    const Part& part = scene.parts[part_index];
    const DeviceMaterial& material = *part.material;
    const Face face = face_of(part.geometry, face_index);
    const RayLanes ray = load_ray(wave.queues.current, index);
    const Contact contact =
        contact_at(part, face, weights, wave.scene.lights.center, ray.origin, ray.direction, distance);
    Vertex at{wave, material, part_index, is_live, load_path(wave.queues.current, index), ray, distance, contact};
    if (wave.scene.features.transmits) {
        // The back of a volume's face is inside it, however the path has come there.
        if (material.bounds_volume())
            at.path.medium = select(contact.is_front, at.path.medium, static_cast<float>(part_index));
        at.path.throughput = at.path.throughput * unabsorbed_in(wave, at.path.medium, distance - ray.t_min);
    }
    if (material.unlit || material.emissive != Vec3(0)) gather_emission(at, part, face, weights);
    if (material.unlit) return;

    const Float3 to_viewer = ray.direction * -1.0F;
    Surface surface = surface_met(part, face, weights, contact.normal, to_viewer);
    if (const Mask is_flat = at.path.has(meets_again); any(is_flat)) {
        const Float3 flat = facing(contact.normal, to_viewer);
        surface.normal = select(is_flat, flat, surface.normal);
        if (material.clearcoat > 0) surface.clearcoat_normal = select(is_flat, flat, surface.clearcoat_normal);
    }
    const Bsdf bsdf(material, surface, to_viewer, scene.albedo_table);
    const Scattering scattering(bsdf, scene.albedo_table, contact.is_front);
    const RandomNumbers random = random_numbers_of(wave, at.path.slot);
    connect_to_light(at, scattering, random);
    scatter(at, scattering, random);
}
