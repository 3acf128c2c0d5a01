// Lane code: the light that arrives at a point, from punctual lights and from the environment.

struct Incidence {
    Float3 to_light;    ///< Of unit length.
    Float3 irradiance;  ///< Across the rays.
};

/// With the falloffs that KHR_lights_punctual recommends. `position` counts from `origin`, so that it keeps its digits
/// anywhere in the world.
GRIDLIGHT_LANES Incidence incidence_of(const DeviceLight& light, const DVec3& origin, const Float3& position) {
    if (light.is_directional) return {in_lanes(-light.direction), in_lanes(light.intensity)};
    const Float3 offset = in_lanes(Vec3(light.position - origin)) - position;
    const Float per_squared_distance = 1.0F / greater(dot(offset, offset), 0x1p-80F);
    const Float3 to_light = offset * square_root(per_squared_distance);
    const Float reach = dot(offset, offset) * light.per_squared_range;
    const Float cone =
        saturate(mul_add(dot(in_lanes(light.direction), to_light), -light.cone_scale, light.cone_offset));
    return {to_light,
            in_lanes(light.intensity) * (saturate(1.0F - reach * reach) * cone * cone * per_squared_distance)};
}

/// The angle of (x, y) over pi, for a y that is not negative. The polynomial is Abramowitz and Stegun's 4.4.47, which
/// is within 1e-5.
GRIDLIGHT_LANES Float half_turns(Float up, Float x) {
    const Float across = magnitude(x);
    const Float slope = saturate(lesser(across, up) / greater(across, up)), squared = slope * slope;
    Float series = mul_add(squared, 0.0208351F / pi, -0.0851330F / pi);
    series = mul_add(series, squared, 0.1801410F / pi);
    series = mul_add(series, squared, -0.3302995F / pi);
    Float angle = mul_add(series, squared, 0.9998660F / pi) * slope;
    angle = select(up > across, 0.5F - angle, angle);
    return select(x < 0.0F, 1.0F - angle, angle);
}

/// From 0 to 1 from the top-left corner, for a direction of any length in the map's axes.
GRIDLIGHT_LANES Float2 place_on_map(const Float3& local) {
    return {mul_add(half_turns(magnitude(local.z), local.x), select(local.z < 0.0F, -0.5F, 0.5F), 0.5F),
            half_turns(square_root(mul_add(local.x, local.x, local.z * local.z)), local.y)};
}

/// `inset` is 1 for a level whose outer rows are the poles, and 0 for the map.
GRIDLIGHT_LANES Float3 environment_level(const LevelsView& maps, Int index, const Float2& uv, Float inset) {
    const LevelLanes level = level_at(maps, index);
    const Float2 at{uv.x, mul_add(0.5F - uv.y, inset / level.height, uv.y)};
    return xyz(bilinear(maps.texels, level, at, Wrap::repeat, Wrap::clamp));
}

/// The mean radiance over the GGX lobe of a roughness around a direction, which has any length. At roughness 0 that
/// is the radiance itself, and at 1 the irradiance over pi.
GRIDLIGHT_LANES Float3 environment_light(const EnvironmentView& environment, const Float3& direction, Float roughness) {
    if (environment.maps.texels == nullptr) return in_lanes(environment.color);
    const Float2 uv = place_on_map(environment.from_world * direction);
    const Float step = saturate(roughness) * float{roughness_steps}, share = step - round_down(step);
    const Int index = truncate_to_int(step);
    Float3 light = environment_level(environment.maps, index, uv, select(step < 1.0F, 0.0F, 1.0F));
    if (any(share > 0.0F)) {
        light = mix(light, environment_level(environment.maps, lesser(index + 1, roughness_steps), uv, 1.0F), share);
    }
    return light * in_lanes(environment.color);
}
