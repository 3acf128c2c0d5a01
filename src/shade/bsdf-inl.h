// Lane code: how a surface scatters light, as glTF 2.0's appendix B and its extensions layer the lobes.

/// A texel of the albedo table (see scene_view.h).
GRIDLIGHT_LANES Float4 albedo_texel(const LevelsView& table, Float view_cosine, Float roughness) {
    constexpr float side = albedo_table_side;
    const Float2 uv = mul_add(Float2{view_cosine, roughness}, (side - 1) / side, {0.5F / side, 0.5F / side});
    return bilinear(table.texels, {0, albedo_table_side + 1, side, side}, uv, Wrap::clamp, Wrap::clamp);
}

GRIDLIGHT_LANES Float3 lobe_albedos(const LevelsView& table, Float view_cosine, Float roughness) {
    return xyz(albedo_texel(table, view_cosine, roughness));
}

/// Of all that a GGX surface reflects in one colour channel, the share that has met only one microfacet. Dividing by it
/// adds the rest back as by Fdez-Aguera (2019), so a white surface loses no light.
GRIDLIGHT_LANES Float single_share(const Float3& lobe, Float at_normal, Float at_grazing) {
    const Float mean_fresnel = mix(at_normal, at_grazing, 1.0F / 21);
    return 1.0F - mean_fresnel * (1.0F - lobe.x - lobe.y);
}

/// What it reflects of light from all around.
GRIDLIGHT_LANES Float specular_albedo(const Float3& lobe, Float at_normal, Float at_grazing) {
    return mul_add(at_normal, lobe.x, at_grazing * lobe.y) / single_share(lobe, at_normal, at_grazing);
}

GRIDLIGHT_LANES Float3 specular_albedo(const Float3& lobe, const Float3& at_normal, Float at_grazing) {
    return {specular_albedo(lobe, at_normal.x, at_grazing), specular_albedo(lobe, at_normal.y, at_grazing),
            specular_albedo(lobe, at_normal.z, at_grazing)};
}

/// Of the light, what a clearcoat of some strength reflects.
GRIDLIGHT_LANES Float coat_share_of(Float clearcoat, Float view_cosine) {
    return clearcoat * mul_add(grazing_share(view_cosine), 1 - coat_reflectance, coat_reflectance);
}

/// A surface as one viewer sees it.
struct Bsdf {
    const DeviceMaterial& material;
    const Surface& surface;
    Float3 to_viewer;
    Float view_cosine;
    Float coat_share = 0.0F;    ///< Of the light, what the clearcoat reflects.
    Float sheen_albedo = 0.0F;  ///< For a white sheen.
    Float base_share = 1.0F;    ///< What those two leave to the layer below.

    GRIDLIGHT_LANES Bsdf(const DeviceMaterial& made_of, const Surface& at, const Float3& viewer,
                         const LevelsView& table)
        : material(made_of), surface(at), to_viewer(viewer), view_cosine(saturate(dot(at.normal, viewer))) {
        if (material.clearcoat > 0) {
            coat_share = coat_share_of(surface.clearcoat, dot(surface.clearcoat_normal, to_viewer));
            base_share = 1.0F - coat_share;
        }
        if (material.has_sheen) {
            sheen_albedo = lobe_albedos(table, view_cosine, surface.sheen_roughness).z;
            base_share = base_share * saturate(1.0F - greatest_of(surface.sheen_color) * sheen_albedo);
        }
    }

    GRIDLIGHT_LANES Float3 emitted() const { return surface.emissive * (1.0F - coat_share); }

    /// The roughness that blurs what shows through. A surface that does not bend light does not scatter it either.
    GRIDLIGHT_LANES Float transmission_roughness() const {
        return surface.roughness * lesser(material.ior == 0 ? 1.0F : 2 * material.ior - 2, 1.0F);
    }

    /// What a volume leaves of the light that crosses it.
    GRIDLIGHT_LANES Float3 unabsorbed() const {
        if (material.thickness == 0) return grey(1.0F);
        const Float3 exponents = in_lanes(material.absorption) * surface.thickness;
        return {two_to_the(exponents.x), two_to_the(exponents.y), two_to_the(exponents.z)};
    }

    /// The radiance towards the viewer for each unit of irradiance from a direction, measured across its rays.
    GRIDLIGHT_LANES Float3 response(const Float3& to_light) const {
        const Angles angles = angles_of(surface.normal, to_viewer, to_light);
        const Float grazing = grazing_share(angles.half_cosine), lobe = ggx_lobe(alpha_of(surface.roughness), angles);
        const Float3 fresnel = mix(surface.reflectance, grey(1.0F), grazing) * surface.specular;
        const Float diffuse = (1.0F - greatest_of(fresnel)) * (1.0F - surface.transmission) * (1 / pi);
        const Float3 dielectric = mul_add(surface.base_color, diffuse, fresnel * lobe);
        const Float3 metal = mix(surface.base_color, grey(1.0F), grazing) * lobe;

        Float3 sum = mix(dielectric, metal, surface.metallic) * angles.light_cosine;
        if (material.transmission > 0) sum = sum + transmitted(to_light);
        sum = sum * base_share;
        if (material.has_sheen) {
            const Float sheen = projected_sheen_lobe(alpha_of(surface.sheen_roughness, least_sheen_alpha), angles);
            sum = mul_add(surface.sheen_color, sheen * (1.0F - coat_share), sum);
        }
        if (material.clearcoat > 0) {
            const Angles coat = angles_of(surface.clearcoat_normal, to_viewer, to_light);
            sum = sum + grey(coat_share * ggx_lobe(alpha_of(surface.clearcoat_roughness), coat) * coat.light_cosine);
        }
        return sum;
    }

    /// A thin wall passes light from behind as it would reflect that light's mirror image.
    GRIDLIGHT_LANES Float3 transmitted(const Float3& to_light) const {
        const Angles angles = angles_of(surface.normal, to_viewer, mirrored(to_light, surface.normal));
        const Float reflected =
            surface.specular * mix(greatest_of(surface.reflectance), Float(1.0F), grazing_share(angles.half_cosine));
        const Float lobe = ggx_lobe(alpha_of(transmission_roughness()), angles) * angles.light_cosine;
        return surface.base_color * unabsorbed() *
               ((1.0F - surface.metallic) * surface.transmission * (1.0F - reflected) * lobe);
    }
};
