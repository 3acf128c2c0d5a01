// Lane code: from the light of a pixel's samples to the colour of the picture.

/// From the sum of a round's samples, as one layer over the background, to their light and the samples' worth that is
/// covered.
GRIDLIGHT_LANES Float4 over_background(const ColorJob& job, int camera, const Float2& pixel, const Layer& sum) {
    Float3 light = sum.light;
    Float covered = static_cast<float>(job.samples);
    if (job.background.kind != Background::Kind::environment) {
        light = light + tinted_background(job, sum.transmittance);
        covered = covered - greater(least_of(sum.transmittance) + sum.openness, 0.0F);
    } else if (any(greatest_of(sum.transmittance) > 0.0F)) {
        const Vec2 middle = job.centroids[(1 << job.samples) - 1];
        const Float3 ray = ray_through(job.eyes[camera], in_picture(job, pixel + Float2{middle.x, middle.y}));
        light = light + sum.transmittance * environment_light(job.scene.environment, ray, 0.0F);
    }
    return {light.x, light.y, light.z, covered};
}

/// A DevelopedPixel in each lane.
struct Developed {
    Float4 linear;
    Int code;
};

/// From 0 to a number whose square is still finite. NaN gives 0.
GRIDLIGHT_LANES Float within_range(Float light) {
    return select(light > 0.0F, lesser(light, 0x1p60F), 0.0F);
}

GRIDLIGHT_LANES Float3 within_range(const Float3& light) {
    return {within_range(light.x), within_range(light.y), within_range(light.z)};
}

/// Only the share of a pixel that surfaces cover is tone-mapped, so that a plain background keeps its colour. Light
/// that is brighter than its share, as a reflection on glass is, takes more of the pixel, with the background there.
GRIDLIGHT_LANES Float3 shown_over_color(const ColorJob& job, const Float3& premultiplied, Float alpha) {
    const Float3 exposed = within_range(premultiplied * job.gain), behind = in_lanes(job.background.color);
    const Float share = greater(alpha, saturate(greatest_of(exposed)));
    const Float3 within = within_range(mul_add(behind, share - alpha, exposed) * (1.0F / share));
    return mix(behind, tone_mapped(within, job.tone_map), share);
}

/// From what over_background() gives, summed over all rounds.
GRIDLIGHT_LANES Developed develop(const ColorJob& job, const Float4& sum) {
    const auto samples = static_cast<float>(job.total_samples);
    Float alpha = select(sum.w < samples, saturate(sum.w / samples), 1.0F);
    Float3 light, shown = grey(0.0F);
    if (job.background.kind == Background::Kind::color) {
        light = within_range(xyz(sum) * (1 / samples));
        if (job.color != nullptr) shown = shown_over_color(job, light, alpha);
        light = mul_add(in_lanes(job.background.color), 1.0F - alpha, light);
        alpha = 1.0F;
    } else {
        light = within_range(xyz(sum) * select(sum.w > 0.0F, 1.0F / sum.w, 0.0F));
        if (job.color != nullptr) shown = tone_mapped(within_range(light * job.gain), job.tone_map);
    }
    const Float4 linear{light.x, light.y, light.z, alpha};
    if (job.color == nullptr) return {linear, 0};
    return {linear,
            srgb_code(shown.x) | srgb_code(shown.y) << 8 | srgb_code(shown.z) << 16 | nearest_code(alpha) << 24};
}
