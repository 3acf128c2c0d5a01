// Lane code: the colour of one surface in a pixel.

/// What a surface does to the samples that it covers.
template <class Real>
struct LayerOf {
    Three<Real> light;
    Three<Real> transmittance;  ///< For the layers behind it.
    Real openness;              ///< The share of the background that it lets through, over and above those.
};
using Layer = LayerOf<Float>;

GRIDLIGHT_LANES Float2 in_picture(const ColorJob& job, const Float2& in_view) {
    return {in_view.x * job.pixel_size.x, mul_add(in_view.y, job.pixel_size.y, static_cast<float>(job.top))};
}

/// The mean of the backdrop over about `width` texels.
GRIDLIGHT_LANES_CALLED Float4 blurred_backdrop(const Backdrop& backdrop, int camera, Float2 uv, Float width) {
    const LevelsView& mipmap = backdrop.mipmap;
    const Texel* texels = mipmap.texels + camera * backdrop.texels_per_camera;
    const Float depth = lesser(binary_log(greater(width, 1.0F)), static_cast<float>(mipmap.count - 1));
    const Int index = truncate_to_int(depth);
    const LevelLanes finer = level_at(mipmap, index), coarser = level_at(mipmap, lesser(index + 1, mipmap.count - 1));
    // Four taps, half a texel from the middle, hide the squares of a coarse level.
    const Float2 reach =
        Float2{0.5F / static_cast<float>(backdrop.size.width), 0.5F / static_cast<float>(backdrop.size.height)} *
        greater(width - 1.0F, 0.0F);
    Float4 sum{0.0F, 0.0F, 0.0F, 0.0F};
    GRIDLIGHT_KEEP_LOOP
    for (int tap = 0; tap < 4; ++tap) {
        const Float2 at = uv + reach * Float2{tap % 2 == 0 ? -1.0F : 1.0F, tap < 2 ? -1.0F : 1.0F};
        sum = sum + mix(bilinear(texels, finer, at, Wrap::clamp, Wrap::clamp),
                        bilinear(texels, coarser, at, Wrap::clamp, Wrap::clamp), depth - to_float(index));
    }
    return sum * 0.25F;
}

/// Where on the image a ray leaves a volume, if it bends once and goes on for the thickness.
GRIDLIGHT_LANES Float2 refracted_place(const Eye& eye, const Bsdf& bsdf, const Float2& place, Float depth) {
    const float ratio = bsdf.material.ior == 0 ? 0 : 1 / bsdf.material.ior;
    const Float cosine = bsdf.view_cosine;
    const Float inner_cosine = square_root(saturate(1.0F - ratio * ratio * (1.0F - cosine * cosine)));
    const Float3 inwards = mul_add(bsdf.surface.normal, ratio * cosine - inner_cosine, bsdf.to_viewer * -ratio);
    const Float3 exit = mul_add(Float3{place.x, place.y, 1.0F}, eye.is_perspective ? depth : Float(1.0F),
                                eye.to_image * (inwards * bsdf.surface.thickness));
    return Float2{exit.x, exit.y} * (1.0F / exit.z);
}

/// A smooth film shows the layers behind it, exactly. A rough or thick surface shows the backdrop in their place.
GRIDLIGHT_LANES void transmit(const ColorJob& job, int camera, const Bsdf& bsdf, const Float2& place, Float depth,
                              Layer& layer) {
    if (job.display.background.kind == Background::Kind::transparent) {
        // With straight alpha, a reflection has to cover as much as it is bright, or it would be clipped.
        const Float brightness = saturate(greatest_of(layer.light) * job.display.gain);
        layer.openness = lesser(1.0F - least_of(layer.transmittance) - brightness, 0.0F);
    }
    if (job.backdrop.mipmap.texels == nullptr || bsdf.material.ior == 1) return;

    // The share of the picture's height that the roughest surface blurs over, chosen by eye.
    constexpr float widest_blur = 0.7F;
    const Float alpha = alpha_of(bsdf.transmission_roughness(), 0);
    const Float width = alpha * alpha * (widest_blur * static_cast<float>(job.backdrop.size.height));
    const Mask scatters = width > 1.0F || bsdf.surface.thickness > 0.0F;
    if (!any(scatters)) return;
    const Float2 per_pixel{1 / static_cast<float>(job.image.width), 1 / static_cast<float>(job.image.height)};
    const Float4 seen = blurred_backdrop(job.backdrop, camera,
                                         refracted_place(job.eyes[camera], bsdf, place, depth) * per_pixel, width);
    const Float3 scattered = select(scatters, layer.transmittance, grey(0.0F)),
                 open = scattered * saturate(1.0F - seen.w);
    layer = {layer.light + scattered * xyz(seen) + tinted_background(job.display, open),
             layer.transmittance - scattered, layer.openness + least_of(open)};
}

/// Shades a triangle at a place in pixels from the view's corner.
GRIDLIGHT_LANES Layer shade_layer(const ColorJob& job, int camera, const Draw& draw, Int triangle,
                                  const Float2& in_view) {
    const Part& part = job.scene.parts[draw.instance];
    const DeviceMaterial& material = *part.material;
    const Face face = face_of(part.geometry, triangle);
    const Point point = point_seen(draw, sight_of(face, in_view * float{subpixels}));
    const Spot spot{face.corners, point.weights, point.weights_per_x * job.spacing, point.weights_per_y * job.spacing};
    const Float2 place = in_picture(job, in_view);
    const Float3 to_viewer = unit(ray_through(job.eyes[camera], place)) * -1.0F;
    const Surface surface =
        surface_at(part, frame_at(part, face, spot, to_viewer), TextureReader(part, spot), to_viewer);

    Layer layer{surface.base_color, grey(0.0F), 0.0F};
    if (!part.geometry.is_surface && part.geometry.normals == nullptr) {
        if (!material.unlit) layer.light = layer.light + surface.emissive;
    } else if (!material.unlit) {
        const Bsdf bsdf(material, surface, to_viewer, job.scene.albedo_table);
        const Float3 position = job.scene.light_count > 0 ? offset_in_world(part, face, point.weights) : grey(0.0F);
        const DirectLight light = direct_light(job.scene, bsdf, part.origin, position);
        layer = {light.radiance, light.transmittance, 0.0F};
        if (material.transmission > 0) transmit(job, camera, bsdf, place, point.depth, layer);
    }

    // The rasteriser has cut the holes of a masked surface, unless it is transmissive too.
    Float coverage = saturate(surface.alpha);
    if (material.alpha_mode != AlphaMode::blend) {
        if (material.alpha_mode == AlphaMode::opaque || material.transmission == 0) return layer;
        coverage = select(unfiltered_alpha(part, face.corners, point.weights) < material.alpha_cutoff, 0.0F, 1.0F);
    }
    return {layer.light * coverage, mix(grey(1.0F), layer.transmittance, coverage), layer.openness * coverage};
}

/// From the sum of a round's samples, as one layer over the background, to their light and the samples' worth that is
/// covered.
GRIDLIGHT_LANES Float4 over_background(const ColorJob& job, int camera, const Float2& pixel, const Layer& sum) {
    Float3 light = sum.light;
    Float covered = static_cast<float>(job.samples);
    if (job.display.background.kind != Background::Kind::environment) {
        light = light + tinted_background(job.display, sum.transmittance);
        covered = covered - greater(least_of(sum.transmittance) + sum.openness, 0.0F);
    } else if (any(greatest_of(sum.transmittance) > 0.0F)) {
        const Vec2 middle = job.centroids[(1 << job.samples) - 1];
        const Float3 ray = ray_through(job.eyes[camera], in_picture(job, pixel + Float2{middle.x, middle.y}));
        light = light + sum.transmittance * environment_light(job.scene.environment, ray, 0.0F);
    }
    return {light.x, light.y, light.z, covered};
}
