// Lane code: a Bsdf's lobes as a path tracer evaluates and samples them.
//
// Each lobe has the share of the light that ambient_light() gives it, so the two renderers agree in a uniform
// environment, and the shares never add up to more than 1. A volume's glass reflects and refracts at each microfacet.

struct Response {
    Float3 value;   ///< As Bsdf::response() has it.
    Float density;  ///< With which sample() finds the direction.
};

struct Scattered {
    Float3 direction;
    Float3 weight;  ///< The value over the density; 0 if the light is lost.
    Float density;
    Mask goes_through;
    Mask goes_straight;  ///< Through a smooth film. That has no density.
};

class Scattering {
public:
    GRIDLIGHT_LANES Scattering(const Bsdf& bsdf, const LevelsView& table, Mask is_front)
        : bsdf_(bsdf), surface_(bsdf.surface), material_(bsdf.material) {
        // A volume that bends nothing would have no half vector.
        constexpr float least_ior = 1.001F;
        const Float non_metal = (1.0F - surface_.metallic) * bsdf.base_share;
        if (material_.bounds_volume()) {
            const float ior = greater(material_.ior, least_ior);
            ratio_ = select(is_front, ior, 1 / ior);
            glass_ = non_metal * surface_.transmission;
        }
        const Float3 entering =
            surface_.base_color * (is_glossy() ? weigh_reflection(table, non_metal - glass_) : Float(1.0F));
        diffuse_ = entering * (non_metal * (1.0F - surface_.transmission));
        diffuse_chance_ = greatest_of(diffuse_);
        through_chance_ = glass_;
        if (material_.glass_albedos.texels != nullptr) restore_glass(is_front);
        if (is_film()) weigh_film(table, entering * (non_metal * surface_.transmission));
        weigh_top_layers(table);

        const Float total = diffuse_chance_ + specular_chance_ + coat_chance_ + through_chance_;
        const Float scale = select(total > 0x1p-60F, 1.0F / total, 0.0F);
        diffuse_chance_ = diffuse_chance_ * scale;
        specular_chance_ = specular_chance_ * scale;
        coat_chance_ = coat_chance_ * scale;
        through_chance_ = through_chance_ * scale;
    }

    /// Whether sample() has to be given a random number to choose a lobe with.
    GRIDLIGHT_LANES bool has_choice() const {
        return is_glossy() || material_.clearcoat > 0 || material_.transmission > 0;
    }

    /// What a smooth film passes straight on.
    GRIDLIGHT_LANES Float3 straight() const { return select(is_clear(), film_, grey(0.0F)); }

    GRIDLIGHT_LANES Mask goes_through(const Float3& direction) const {
        return (material_.transmission > 0 ? dot(surface_.normal, direction) : Float(1.0F)) < 0.0F;
    }

    /// A lobe that is narrower than least_alpha is evaluated with `mirror_alpha`, if that is wider.
    GRIDLIGHT_LANES Response response(const Float3& to_light, Float mirror_alpha = 0.0F) const {
        const Float cosine = saturate(dot(surface_.normal, to_light)) * (1 / pi);
        Response sum{diffuse_ * cosine, diffuse_chance_ * cosine};
        if (is_glossy() || material_.has_sheen || material_.bounds_volume())
            add_reflection(sum, to_light, mirror_alpha);
        if (material_.clearcoat > 0) {
            const Lobe lobe = reflecting_lobe(widened(surface_.clearcoat_roughness, mirror_alpha),
                                              angles_of(surface_.clearcoat_normal, bsdf_.to_viewer, to_light));
            add(sum, lobe, grey(coat_), coat_chance_);
        }
        if (material_.transmission == 0) return sum;
        const Mask is_through = goes_through(to_light);
        if (!any(is_through)) return sum;
        const Response passed = transmission(to_light, mirror_alpha);
        return {select(is_through, passed.value, sum.value), select(is_through, passed.density, sum.density)};
    }

    GRIDLIGHT_LANES Scattered sample(Float choice, const Float2& random) const {
        const Mask picks_through = choice < through_chance_;
        const Mask picks_coat = !picks_through && choice < through_chance_ + coat_chance_;
        const Mask picks_facet = choice < through_chance_ + coat_chance_ + specular_chance_;
        Float3 normal = surface_.normal;
        Float roughness = surface_.roughness;
        if (material_.clearcoat > 0) {
            normal = select(picks_coat, surface_.clearcoat_normal, normal);
            roughness = select(picks_coat, surface_.clearcoat_roughness, roughness);
        }
        if (is_film()) roughness = select(picks_through, bsdf_.transmission_roughness(), roughness);

        const Basis basis(normal);
        const Float2 azimuth = on_circle(random.x), disc = azimuth * square_root(random.y);
        Float3 local{disc.x, disc.y, square_root(1.0F - random.y)};
        Mask is_through = picks_through;
        if (any(picks_facet)) {
            const Float3 view = basis.to_local(bsdf_.to_viewer);
            const Float3 facet = visible_normal(view, alpha_of(roughness, least_traced_alpha), azimuth, random.y);
            local = select(picks_facet, reflect(view, facet), local);
            if (is_film()) local.z = select(picks_through, -local.z, local.z);
            if (material_.bounds_volume()) {
                is_through = choice < through_chance_ * (1.0F - greatest_of(glass_reflectance(dot(view, facet))));
                local = select(is_through, refract(view, facet, ratio_), local);
            }
        }
        const Float3 direction = unit(basis.to_world(local));
        const Response found = response(direction);
        // What a microfacet sends to the wrong side of the surface is lost.
        const Mask is_kept =
            (local.z < 0.0F) == is_through && goes_through(direction) == is_through && found.density > 0.0F;
        const Mask is_straight = picks_through && is_clear();
        const Float3 weight = select(is_kept, found.value * (1.0F / found.density), grey(0.0F));
        return {direction, select(is_straight, film_ * (1.0F / through_chance_), weight), found.density, is_through,
                is_straight};
    }

private:
    GRIDLIGHT_LANES bool is_glossy() const { return material_.specular > 0 || material_.metallic > 0; }
    GRIDLIGHT_LANES bool is_film() const { return material_.transmission > 0 && !material_.bounds_volume(); }

    GRIDLIGHT_LANES Mask is_clear() const {
        return (is_film() ? alpha_of(bsdf_.transmission_roughness(), 0) : Float(1.0F)) < least_alpha;
    }

    GRIDLIGHT_LANES static Float widened(Float roughness, Float mirror_alpha) {
        const Float alpha = alpha_of(roughness, least_traced_alpha);
        return select(alpha < least_alpha, greater(alpha, mirror_alpha), alpha);
    }

    GRIDLIGHT_LANES static void add(Response& sum, const Lobe& lobe, const Float3& color, Float chance) {
        sum = {mul_add(color, lobe.value, sum.value), mul_add(chance, lobe.density, sum.density)};
    }

    /// Adds one kind of reflection to the specular lobe, with the light that bounces between its microfacets.
    GRIDLIGHT_LANES Float3 add_specular(const Float3& lobe, const Float3& at_normal, Float at_grazing, Float share) {
        const Float3 boost{1.0F / single_share(lobe, at_normal.x, at_grazing),
                           1.0F / single_share(lobe, at_normal.y, at_grazing),
                           1.0F / single_share(lobe, at_normal.z, at_grazing)};
        at_normal_ = mul_add(at_normal * boost, share, at_normal_);
        at_grazing_ = mul_add(boost, at_grazing * share, at_grazing_);
        return mul_add(at_normal, lobe.x, grey(at_grazing * lobe.y)) * boost;
    }

    /// Returns the share of light that enters the non-metal.
    GRIDLIGHT_LANES Float weigh_reflection(const LevelsView& table, Float non_metal) {
        const Float3 lobe = lobe_albedos(table, bsdf_.view_cosine, surface_.roughness);
        const Float3 albedo =
            add_specular(lobe, surface_.reflectance * surface_.specular, surface_.specular, non_metal);
        if (material_.metallic > 0) add_specular(lobe, surface_.base_color, 1.0F, surface_.metallic * bsdf_.base_share);
        specular_chance_ = greatest_of(mul_add(at_normal_, lobe.x, at_grazing_ * lobe.y));
        return saturate(1.0F - greatest_of(albedo));
    }

    /// Adds back the light that meets more than one microfacet, by scaling the rest (Turquin, 2019).
    GRIDLIGHT_LANES void restore_glass(Mask is_front) {
        const Float4 shares = albedo_texel(material_.glass_albedos, bsdf_.view_cosine, surface_.roughness);
        glass_ =
            glass_ / mix(select(is_front, shares.x, shares.z), select(is_front, shares.y, shares.w), surface_.specular);
    }

    GRIDLIGHT_LANES void weigh_film(const LevelsView& table, const Float3& passing) {
        const Float3 lobe = lobe_albedos(table, bsdf_.view_cosine, bsdf_.transmission_roughness());
        film_ = passing * select(is_clear(), 1.0F, 1.0F / (lobe.x + lobe.y));
        through_chance_ = greatest_of(passing);
    }

    GRIDLIGHT_LANES void weigh_top_layers(const LevelsView& table) {
        if (material_.has_sheen) {
            sheen_ = (1.0F - bsdf_.coat_share) / albedo_texel(table, bsdf_.view_cosine, surface_.sheen_roughness).w;
            // The table rounds the faintest sheen to nothing, and its directions still have to be found.
            constexpr float least_albedo = 0.01F;
            diffuse_chance_ =
                mul_add(greatest_of(surface_.sheen_color), bsdf_.sheen_albedo + least_albedo, diffuse_chance_);
        }
        if (material_.clearcoat > 0) {
            const Float cosine = saturate(dot(surface_.clearcoat_normal, bsdf_.to_viewer));
            const Float3 lobe = lobe_albedos(table, cosine, surface_.clearcoat_roughness);
            coat_ = bsdf_.coat_share / (lobe.x + lobe.y);
            coat_chance_ = bsdf_.coat_share;
        }
    }

    /// Fresnel's exact curve, stretched to the material's reflectance. Nothing weakens total internal reflection.
    GRIDLIGHT_LANES Float3 glass_reflectance(Float cosine) const {
        const Float exact = reflected_share(cosine, ratio_);
        const Float grazing = (exact - material_.reflectance) / (1 - material_.reflectance);
        const Float3 color = mix(surface_.reflectance, grey(1.0F), grazing) * surface_.specular;
        return select(exact < 1.0F, Float3{saturate(color.x), saturate(color.y), saturate(color.z)}, grey(1.0F));
    }

    GRIDLIGHT_LANES void add_reflection(Response& sum, const Float3& to_light, Float mirror_alpha) const {
        const Angles angles = angles_of(surface_.normal, bsdf_.to_viewer, to_light);
        const Lobe lobe = reflecting_lobe(widened(surface_.roughness, mirror_alpha), angles);
        add(sum, lobe, mix(at_normal_, at_grazing_, grazing_share(angles.half_cosine)), specular_chance_);
        if (material_.bounds_volume()) {
            const Float3 reflectance = glass_reflectance(saturate(angles.half_cosine));
            add(sum, lobe, reflectance * glass_, through_chance_ * greatest_of(reflectance));
        }
        if (material_.has_sheen) {
            const Float sheen = projected_sheen_lobe(alpha_of(surface_.sheen_roughness, least_sheen_alpha), angles);
            sum.value = mul_add(surface_.sheen_color, sheen * sheen_, sum.value);
        }
    }

    GRIDLIGHT_LANES Response transmission(const Float3& to_light, Float mirror_alpha) const {
        if (is_film()) {
            const Lobe lobe =
                reflecting_lobe(alpha_of(bsdf_.transmission_roughness()),
                                angles_of(surface_.normal, bsdf_.to_viewer, mirrored(to_light, surface_.normal)));
            const Float is_rough = select(is_clear(), 0.0F, 1.0F);
            return {film_ * (lobe.value * is_rough), through_chance_ * lobe.density * is_rough};
        }
        const auto [lobe, half_cosine] = refracting_lobe(widened(surface_.roughness, mirror_alpha), surface_.normal,
                                                         bsdf_.to_viewer, to_light, ratio_);
        const Float passing = 1.0F - greatest_of(glass_reflectance(half_cosine));
        // Light crosses a body's surface twice, and is tinted by the base colour once.
        const Float3& color = surface_.base_color;
        const Float3 tint{square_root(color.x), square_root(color.y), square_root(color.z)};
        return {tint * (glass_ * passing * lobe.value), through_chance_ * passing * lobe.density};
    }

    const Bsdf& bsdf_;
    const Surface& surface_;
    const DeviceMaterial& material_;
    // What multiplies each lobe. The specular one goes from one colour to another by Schlick's curve.
    Float3 diffuse_, at_normal_ = grey(0.0F), at_grazing_ = grey(0.0F), film_ = grey(0.0F);
    Float sheen_ = 0.0F, coat_ = 0.0F, glass_ = 0.0F;
    Float ratio_ = 1.0F;
    // The sheen is sampled with the diffuse lobe.
    Float diffuse_chance_, specular_chance_ = 0.0F, coat_chance_ = 0.0F, through_chance_;
};
