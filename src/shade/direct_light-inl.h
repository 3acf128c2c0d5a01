// Lane code: a surface's light without rays. Nothing casts a shadow, and the environment is integrated by the split
// sum of Karis (2013).

/// A rough lobe's middle lies between the mirror direction and the normal (Lagarde and de Rousiers, 2014).
GRIDLIGHT_LANES Float3 reflection_of(const EnvironmentView& environment, const Float3& normal, const Float3& to_viewer,
                                     Float roughness) {
    const Float alpha = roughness * roughness, smoothness = saturate(1.0F - alpha);
    return environment_light(environment,
                             mix(normal, reflect(to_viewer, normal), smoothness * (square_root(smoothness) + alpha)),
                             roughness);
}

struct DirectLight {
    Float3 radiance;       ///< Reflected and emitted.
    Float3 transmittance;  ///< For what lies behind.
};

GRIDLIGHT_LANES DirectLight ambient_light(const SceneView& scene, const Bsdf& bsdf) {
    const Surface& surface = bsdf.surface;
    const Float3 lobe = lobe_albedos(scene.albedo_table, bsdf.view_cosine, surface.roughness);
    const Float3 dielectric = specular_albedo(lobe, surface.reflectance * surface.specular, surface.specular);
    const Float3 specular = mix(dielectric, specular_albedo(lobe, surface.base_color, 1.0F), surface.metallic);
    const Float3 entering =
        surface.base_color * (saturate(1.0F - greatest_of(dielectric)) * (1.0F - surface.metallic) * bsdf.base_share);

    Float3 diffuse = entering * (1.0F - surface.transmission);
    if (bsdf.material.has_sheen) {
        diffuse = mul_add(surface.sheen_color, bsdf.sheen_albedo * (1.0F - bsdf.coat_share), diffuse);
    }
    // The roughest lobe, which is glTF's default, reflects just the light that the diffuse one does.
    const Float3 irradiance = environment_light(scene.environment, surface.normal, 1.0F);
    Float3 reflected = irradiance;
    if (const Mask is_glossy = surface.roughness < 1.0F; any(is_glossy)) {
        reflected = select(
            is_glossy, reflection_of(scene.environment, surface.normal, bsdf.to_viewer, surface.roughness), reflected);
    }
    Float3 radiance = mul_add(specular * reflected, bsdf.base_share, diffuse * irradiance);
    if (bsdf.material.clearcoat > 0) {
        radiance = mul_add(
            reflection_of(scene.environment, surface.clearcoat_normal, bsdf.to_viewer, surface.clearcoat_roughness),
            bsdf.coat_share, radiance);
    }
    const Float3 passing = entering * surface.transmission;
    return {radiance * surface.occlusion, bsdf.material.transmission > 0 ? passing * bsdf.unabsorbed() : passing};
}

GRIDLIGHT_LANES DirectLight direct_light(const SceneView& scene, const Bsdf& bsdf, const DVec3& origin,
                                         const Float3& position) {
    DirectLight light = ambient_light(scene, bsdf);
    light.radiance = light.radiance + bsdf.emitted();
    GRIDLIGHT_KEEP_LOOP
    for (int index = 0; index < scene.light_count; ++index) {
        const Incidence incidence = incidence_of(scene.lights[index], origin, position);
        if (!any(greatest_of(incidence.irradiance) > 0.0F)) continue;
        light.radiance = light.radiance + bsdf.response(incidence.to_light) * incidence.irradiance;
    }
    return light;
}
