// Lane code: GGX microfacets that reflect and refract, with the densities of sampling their visible normals.

/// A lobe this narrow is a mirror to the eye, and needs no case of its own.
constexpr float least_traced_alpha = 1e-4F;

/// Without Fresnel's term.
struct Lobe {
    Float value;    ///< Times the light's cosine.
    Float density;  ///< For each unit of solid angle.
};

/// 0 for a light below the surface.
GRIDLIGHT_LANES Lobe reflecting_lobe(Float alpha, const Angles& angles) {
    const Float facets = select(angles.light_cosine > 0.0F, ggx_distribution(alpha, angles.squared_half_sine), 0.0F);
    return {facets * ggx_visibility(alpha, angles.view_cosine, angles.light_cosine) * angles.light_cosine,
            facets * 0.5F / ggx_shown_area(alpha, angles.view_cosine)};
}

// In the following, `ratio` is the index of refraction beyond the surface over that on the viewer's side.

/// By Snell's law. It is 0 where all light is reflected.
GRIDLIGHT_LANES Float refracted_cosine(Float cosine, Float ratio) {
    return square_root(saturate(1.0F - (1.0F - cosine * cosine) / (ratio * ratio)));
}

GRIDLIGHT_LANES Float3 refract(const Float3& to_viewer, const Float3& normal, Float ratio) {
    const Float cosine = dot(normal, to_viewer), inverse = 1.0F / ratio;
    return mul_add(normal, cosine * inverse - refracted_cosine(cosine, ratio), to_viewer * -inverse);
}

/// By Fresnel's equations, for light that is not polarised.
GRIDLIGHT_LANES Float reflected_share(Float cosine, Float ratio) {
    const Float beyond = refracted_cosine(cosine, ratio);
    const Float across = (cosine - ratio * beyond) / (cosine + ratio * beyond);
    const Float along = (ratio * cosine - beyond) / (ratio * cosine + beyond);
    return select(beyond > 0.0F, 0.5F * mul_add(across, across, along * along), 1.0F);
}

struct Refraction {
    Lobe lobe;
    Float half_cosine;  ///< Between the viewer and the microfacet that bends the light to them.
};

/// After Walter and others (2007), but radiance is not scaled by the squared ratio. That cancels for a closed body; and
/// so a lamp in glass, or the sky behind an open mesh, keeps the brightness that its author gave it.
GRIDLIGHT_LANES Refraction refracting_lobe(Float alpha, const Float3& normal, const Float3& to_viewer,
                                           const Float3& to_light, Float ratio) {
    const Float3 sum = mul_add(to_light, ratio, to_viewer);
    const Float3 half = unit_or(sum, normal) * select(dot(sum, normal) < 0.0F, -1.0F, 1.0F);
    const Float3 off_normal = cross(normal, half);
    const Angles angles{saturate(dot(normal, to_viewer)), saturate(-dot(normal, to_light)), dot(off_normal, off_normal),
                        dot(half, to_viewer)};
    const Float beyond = -dot(half, to_light);
    // From the spread of reflected directions to that of refracted ones.
    const Float spread = select(angles.half_cosine > 0.0F && beyond > 0.0F,
                                4.0F * angles.half_cosine * ratio * ratio * beyond / dot(sum, sum), 0.0F);
    const Lobe lobe = reflecting_lobe(alpha, angles);
    return {{lobe.value * spread, lobe.density * spread}, saturate(angles.half_cosine)};
}
