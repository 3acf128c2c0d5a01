// Lane code: from a point on a triangle to what a light meets there.

/// A triangle of a part.
struct Face {
    Int index;
    Three<Int> corners;
    Float3 a, b, c;  ///< In the mesh's space.
};

GRIDLIGHT_LANES Face face_of(const Geometry& geometry, Int index) {
    const Three<Int> corners = load(geometry.indices, index);
    return {index, corners, load(geometry.positions, corners.x), load(geometry.positions, corners.y),
            load(geometry.positions, corners.z)};
}

/// In the mesh's space, on the front, and as long as the sine of a corner.
GRIDLIGHT_LANES Float3 flat_normal(const Face& face) {
    return cross(unit_or(face.b - face.a, grey(0.0F)), unit_or(face.c - face.a, grey(0.0F)));
}

/// A point on a face, by the weights of its second and third corner, and how they change from pixel to pixel.
struct Spot {
    Three<Int> corners;
    Float2 weights, per_x, per_y;
};

template <class Item>
GRIDLIGHT_LANES auto interpolate(const Item* items, const Three<Int>& corners, const Float2& weights) {
    return blend(load(items, corners.x), load(items, corners.y), load(items, corners.z), weights);
}

GRIDLIGHT_LANES UvFootprint footprint_of(const Vec2* uvs, const Spot& spot) {
    const Float2 origin = load(uvs, spot.corners.x);
    const Float2 first = load(uvs, spot.corners.y) - origin, second = load(uvs, spot.corners.z) - origin;
    return {mul_add(second, spot.weights.y, mul_add(first, spot.weights.x, origin)),
            mul_add(second, spot.per_x.y, first * spot.per_x.x), mul_add(second, spot.per_y.y, first * spot.per_y.x)};
}

GRIDLIGHT_LANES const Vec2* uvs_for(const Geometry& geometry, const Sampler& sampler) {
    return sampler.uv_set == 0 ? geometry.uvs : geometry.uv_sets[sampler.uv_set];
}

GRIDLIGHT_LANES_CALLED Float4 sample_further_set(const Geometry& geometry, const Sampler& sampler, Spot spot) {
    return sample(sampler, footprint_of(uvs_for(geometry, sampler), spot));
}

/// Reads a part's textures at one spot.
struct TextureReader {
    const Part& part;
    const Spot& spot;
    MapSet maps;
    UvFootprint first_set;

    GRIDLIGHT_LANES TextureReader(const Part& of, const Spot& at) : part(of), spot(at), maps(of.maps) {
        const Float2 zero{0.0F, 0.0F};
        const bool reads_first_set = maps != 0 && part.geometry.uvs != nullptr;
        first_set = reads_first_set ? footprint_of(part.geometry.uvs, spot) : UvFootprint{zero, zero, zero};
    }

    GRIDLIGHT_LANES bool has(Map map) const { return (maps & only(map)) != 0; }

    /// Ones where there is no texture.
    GRIDLIGHT_LANES Float4 operator()(Map map) const {
        if (!has(map)) return {1.0F, 1.0F, 1.0F, 1.0F};
        const Sampler& sampler = part.material->sampler(map);
        return sampler.uv_set == 0 ? sample(sampler, first_set) : sample_further_set(part.geometry, sampler, spot);
    }
};

/// The alpha that is tested against the cutoff. It takes the texture at its full size, so a cut-out keeps its area at
/// any distance, and is the same for every device and for a ray.
GRIDLIGHT_LANES Float unfiltered_alpha(const Part& part, const Three<Int>& corners, const Float2& weights) {
    const Sampler& sampler = part.material->sampler(Map::base_color);
    Float alpha = part.material->base_color.w;
    if (part.geometry.colors != nullptr) alpha = alpha * interpolate(part.geometry.colors, corners, weights).w;
    if ((part.maps & only(Map::base_color)) != 0) {
        alpha =
            alpha *
            sample_sharply(sampler, interpolate(uvs_for(part.geometry, sampler), corners, weights), sampler.magnify).w;
    }
    return alpha;
}

template <class Reader>
GRIDLIGHT_LANES Float4 base_color_at(const Part& part, const Reader& textures) {
    const Vec4& factor = part.material->base_color;
    const Float4 color = Float4{factor.x, factor.y, factor.z, factor.w} * textures(Map::base_color);
    if (part.geometry.colors == nullptr) return color;
    return color * interpolate(part.geometry.colors, textures.spot.corners, textures.spot.weights);
}

/// From the part's origin, in the world's axes.
GRIDLIGHT_LANES Float3 offset_in_world(const Part& part, const Face& face, const Float2& weights) {
    return part.to_world * blend(face.a, face.b, face.c, weights);
}

/// The directions of a surface, in world space and on the viewer's side.
struct TangentFrame {
    Float3 normal, tangent, bitangent;
};

/// A normal that leans away from the viewer, as a smooth or mapped one can, is raised until it just faces them.
GRIDLIGHT_LANES Float3 facing(const Float3& normal, const Float3& to_viewer) {
    constexpr float least_cosine = 1e-3F;
    const Float lack = least_cosine - dot(normal, to_viewer);
    if (!any(lack > 0.0F)) return normal;
    return select(lack > 0.0F, unit(mul_add(to_viewer, lack, normal)), normal);
}

/// -1 where the shading normal has to be reversed to be on the viewer's side, and else 1. As in glTF that is on a back
/// face, but a face whose normals point well behind it has its back on the other side.
GRIDLIGHT_LANES Float side_of(const Part& part, const Float3& flat, const Float3& corner_normals, const Float3& normal,
                              const Float3& to_viewer) {
    constexpr float least_sine = 1e-4F, well_behind = -0.5F, aligned = 0.99F;
    const Float sine = square_root(dot(flat, flat)), lean = dot(unit_or(corner_normals, flat), flat);
    Float side = select(lean < well_behind * sine, -1.0F, 1.0F);
    if (part.material->double_sided) side = select(dot(part.normal_to_world * flat, to_viewer) < 0.0F, -side, side);
    // A line has no sides, and those of a sliver may be rounding errors unless its normals bear them out.
    const Mask has_sides = sine > least_sine || magnitude(lean) > aligned * sine;
    return select(has_sides, side, select(dot(normal, to_viewer) < well_behind / 2, -1.0F, 1.0F));
}

GRIDLIGHT_LANES TangentFrame frame_at(const Part& part, const Face& face, const Spot& spot, const Float3& to_viewer) {
    const Geometry& geometry = part.geometry;
    const Float3 none = grey(0.0F), flat = flat_normal(face);
    Float3 normal;
    Float side;
    if (geometry.normals == nullptr) {
        normal = unit_or(part.normal_to_world * flat, to_viewer);
        side = select(dot(normal, to_viewer) < 0.0F, -1.0F, 1.0F);
    } else {
        const Float3 a = load(geometry.normals, spot.corners.x), b = load(geometry.normals, spot.corners.y),
                     c = load(geometry.normals, spot.corners.z), smooth = blend(a, b, c, spot.weights);
        const Mask has_direction = magnitude(smooth.x) + magnitude(smooth.y) + magnitude(smooth.z) > 0.0F;
        normal = unit_or(part.normal_to_world * select(has_direction, smooth, flat), to_viewer);
        side = side_of(part, flat, a + b + c, normal, to_viewer);
    }
    if (geometry.tangents == nullptr) return {normal * side, none, none};

    Three<Int> corners = spot.corners;
    if (geometry.has_corner_tangents) corners = {face.index * 3, face.index * 3 + 1, face.index * 3 + 2};
    const Float4 given = interpolate(geometry.tangents, corners, spot.weights);
    const Float3 leaning = part.to_world * xyz(given);
    const Float3 tangent = unit_or(mul_add(normal, -dot(normal, leaning), leaning), none) * side;
    return {normal * side, tangent, cross(normal, tangent) * select(given.w < 0.0F, -part.handedness, part.handedness)};
}

template <class Reader>
GRIDLIGHT_LANES Float3 mapped_normal(const TangentFrame& frame, const Reader& textures, Map map, float scale,
                                     const Float3& to_viewer) {
    if (!textures.has(map)) return facing(frame.normal, to_viewer);
    const Float3 local = mul_add(xyz(textures(map)), 2.0F, grey(-1.0F));
    const Float3 sideways = mul_add(frame.tangent, local.x, frame.bitangent * local.y);
    return facing(unit_or(mul_add(sideways, scale, frame.normal * local.z), frame.normal), to_viewer);
}

/// A material's values at one point. Those of a layer that the material lacks are not set.
struct Surface {
    Float3 normal;  ///< Of unit length, in world space, facing the viewer.
    Float3 base_color, emissive;
    Float alpha, metallic, roughness, occlusion;
    Float3 reflectance;  ///< Of the non-metal, at normal incidence and before `specular`.
    Float specular, transmission, thickness;
    Float3 clearcoat_normal;
    Float clearcoat, clearcoat_roughness;
    Float3 sheen_color;
    Float sheen_roughness;
};

template <class Reader>
GRIDLIGHT_LANES Surface surface_at(const Part& part, const TangentFrame& frame, const Reader& textures,
                                   const Float3& to_viewer) {
    const DeviceMaterial& material = *part.material;
    Surface surface;
    surface.normal = mapped_normal(frame, textures, Map::normal, material.normal_scale, to_viewer);
    if (material.clearcoat > 0) {
        surface.clearcoat_normal =
            mapped_normal(frame, textures, Map::clearcoat_normal, material.clearcoat_normal_scale, to_viewer);
        surface.clearcoat = material.clearcoat * textures(Map::clearcoat).x;
        surface.clearcoat_roughness = material.clearcoat_roughness * textures(Map::clearcoat_roughness).y;
    }

    const Float4 base = base_color_at(part, textures), packed = textures(Map::metallic_roughness);
    surface.base_color = xyz(base);
    surface.alpha = base.w;
    surface.metallic = material.metallic * packed.z;
    surface.roughness = material.roughness * packed.y;
    const Float occlusion = material.packs_occlusion ? packed.x : textures(Map::occlusion).x;
    surface.occlusion = mix(Float(1.0F), occlusion, material.occlusion_strength);
    surface.emissive = in_lanes(material.emissive) * xyz(textures(Map::emissive));

    const Float3 tint = in_lanes(material.specular_color) * xyz(textures(Map::specular_color));
    const Float3 reflectance = tint * material.reflectance;
    surface.reflectance = {lesser(reflectance.x, 1.0F), lesser(reflectance.y, 1.0F), lesser(reflectance.z, 1.0F)};
    surface.specular = material.specular * textures(Map::specular).w;

    surface.transmission = 0.0F;
    if (material.transmission > 0) {
        surface.transmission = material.transmission * textures(Map::transmission).x;
        surface.thickness = material.thickness * part.scale * textures(Map::thickness).y;
    }
    if (material.has_sheen) {
        surface.sheen_color = in_lanes(material.sheen_color) * xyz(textures(Map::sheen_color));
        surface.sheen_roughness = material.sheen_roughness * textures(Map::sheen_roughness).w;
    }
    return surface;
}
