// Lane code: the lobes that materials are made of. `alpha` is the square of a roughness.

/// A smoother lobe would make a punctual light's highlight vanish between the samples.
constexpr float least_alpha = 2e-3F;
/// Likewise for a sheen's rim.
constexpr float least_sheen_alpha = 5e-3F;
/// That of a clearcoat, whose index of refraction is 1.5.
constexpr float coat_reflectance = 0.04F;

GRIDLIGHT_LANES Float alpha_of(Float roughness, float least = least_alpha) {
    return greater(roughness * roughness, least);
}

/// The share of the grazing reflectance in Schlick's approximation (1994) to Fresnel's equations.
GRIDLIGHT_LANES Float grazing_share(Float cosine) {
    const Float rest = saturate(1.0F - cosine), squared = rest * rest;
    return squared * squared * rest;
}

/// Trowbridge and Reitz's, or GGX, by the squared sine between the normal and the half vector.
GRIDLIGHT_LANES Float ggx_distribution(Float alpha, Float squared_sine) {
    const Float squared = alpha * alpha, spread = mul_add(squared_sine, 1.0F - squared, squared);
    return squared / (pi * spread * spread);
}

/// Smith's height-correlated masking and shadowing (Heitz, 2014), over four times both cosines.
GRIDLIGHT_LANES Float ggx_visibility(Float alpha, Float view_cosine, Float light_cosine) {
    const Float squared = alpha * alpha, rest = 1.0F - squared;
    return 0.5F / (light_cosine * square_root(mul_add(view_cosine * view_cosine, rest, squared)) +
                   view_cosine * square_root(mul_add(light_cosine * light_cosine, rest, squared)));
}

/// Twice the area that the microfacets show to a viewer, over that of the surface.
GRIDLIGHT_LANES Float ggx_shown_area(Float alpha, Float view_cosine) {
    return view_cosine + square_root(mix(view_cosine * view_cosine, Float(1.0F), alpha * alpha));
}

/// A microfacet's normal, as likely as it is visible, by Dupuy and Benyoub's spherical caps (2023). The surface's
/// normal is +Z, `azimuth` is on the unit circle, and `height` is from 0 to 1.
GRIDLIGHT_LANES Float3 visible_normal(const Float3& to_viewer, Float alpha, const Float2& azimuth, Float height) {
    const Float3 stretch{alpha, alpha, 1.0F}, stretched_view = unit(to_viewer * stretch);
    const Float z = mix(-stretched_view.z, Float(1.0F), height), radius = square_root(saturate(1.0F - z * z));
    return unit((stretched_view + Float3{azimuth.x * radius, azimuth.y * radius, z}) * stretch);
}

/// A direction's image in the plane of a surface.
GRIDLIGHT_LANES Float3 mirrored(const Float3& direction, const Float3& normal) {
    return mul_add(normal, -2.0F * dot(normal, direction), direction);
}

GRIDLIGHT_LANES Float3 reflect(const Float3& to_viewer, const Float3& normal) {
    return normal * (2.0F * dot(normal, to_viewer)) - to_viewer;
}

/// A light and a viewer, as a surface sees them.
struct Angles {
    Float view_cosine, light_cosine;  ///< To the normal; neither is negative.
    Float squared_half_sine;          ///< Between the half vector and the normal.
    Float half_cosine;                ///< Between the half vector and the viewer.
};

GRIDLIGHT_LANES Angles angles_of(const Float3& normal, const Float3& to_viewer, const Float3& to_light) {
    const Float3 half = unit_or(to_viewer + to_light, normal);
    const Float3 off_normal = cross(normal, half);  // Keeps the digits that one minus a squared cosine would lose.
    return {saturate(dot(normal, to_viewer)), saturate(dot(normal, to_light)), dot(off_normal, off_normal),
            dot(half, to_viewer)};
}

/// Without Fresnel's term.
GRIDLIGHT_LANES Float ggx_lobe(Float alpha, const Angles& angles) {
    return ggx_distribution(alpha, angles.squared_half_sine) *
           ggx_visibility(alpha, angles.view_cosine, angles.light_cosine);
}

/// Conty Estevez and Kulla's fit (2017) to the masking of their sheen.
struct SheenMasking {
    Float a, b, c, d, e;

    GRIDLIGHT_LANES explicit SheenMasking(Float alpha) {
        const Float smoothness = (1.0F - alpha) * (1.0F - alpha);
        a = mix(Float(21.5473F), Float(25.3245F), smoothness);
        b = mix(Float(3.82987F), Float(3.32435F), smoothness);
        c = mix(Float(0.19823F), Float(0.16801F), smoothness);
        d = mix(Float(-1.97760F), Float(-1.27393F), smoothness);
        e = mix(Float(-4.32054F), Float(-4.85967F), smoothness);
    }

    GRIDLIGHT_LANES Float curve(Float x) const { return a / mul_add(b, power(x, c), 1.0F) + mul_add(d, x, e); }

    GRIDLIGHT_LANES Float lambda(Float cosine) const {
        const Float near_end = curve(lesser(cosine, 1.0F - cosine));
        return two_to_the(select(cosine < 0.5F, near_end, 2.0F * curve(0.5F) - near_end) *
                          std::numbers::log2e_v<float>);
    }
};

/// Their "Charlie" lobe of upright fibres, times the light's cosine.
GRIDLIGHT_LANES Float projected_sheen_lobe(Float alpha, const Angles& angles) {
    const Float sharpness = 1.0F / alpha;
    const Float distribution = (2.0F + sharpness) * power(angles.squared_half_sine, 0.5F * sharpness) * (0.5F / pi);
    const SheenMasking masking(alpha);
    const Float masked = 1.0F + masking.lambda(angles.view_cosine) + masking.lambda(angles.light_cosine);
    return select(angles.light_cosine > 0.0F, distribution / (4.0F * masked * angles.view_cosine), 0.0F);
}
