// Lane code: a point of a triangle as a ray meets it. Rays have no footprint, so textures are read at their full size.

/// A face among positions that count from a centre.
struct PlacedFace {
    Float3 corner, first_edge, second_edge;
    Float3 normal;  ///< Of unit length, on the front.
    /// A point that is computed on the face and moved this far along the normal is off the face that rays are tested
    /// against, whatever both have been rounded to.
    Float lift;
    Float reach;  ///< No number that went into its corners is greater.

    GRIDLIGHT_LANES Float3 point_at(const Float2& weights) const {
        return mul_add(second_edge, weights.y, mul_add(first_edge, weights.x, corner));
    }
};

GRIDLIGHT_LANES Float3 magnitudes(const Float3& vector) {
    return {magnitude(vector.x), magnitude(vector.y), magnitude(vector.z)};
}

/// It counts from the part's middle, so a mesh that is far from its own origin keeps its digits too.
GRIDLIGHT_LANES PlacedFace place_face(const Part& part, const Face& face, const DVec3& center) {
    // The point, the lift and the tree's own corners take under 32 roundings. With twice that, the triangle test can
    // tell in floats that the face is behind a ray.
    constexpr float rounding = 0x1p-18F;
    // A ray is rounded once more, if it is taken into an instance's space.
    constexpr float middle_share = 0x1p-5F;
    // A face in a plane of the axes may have no error across it, and still has to be left.
    constexpr float least_share = 0x1p-18F;
    const Float3 middle = in_lanes(part.middle), offset = in_lanes(Vec3(part.placed_middle - center));
    const Float3 a = magnitudes(face.a - middle), b = magnitudes(face.b - middle), c = magnitudes(face.c - middle);
    const Float3 local =
        mul_add(magnitudes(middle), middle_share,
                {greatest_of({a.x, b.x, c.x}), greatest_of({a.y, b.y, c.y}), greatest_of({a.z, b.z, c.z})});
    Float3 bound = mul_add(magnitudes(in_lanes(part.to_world[0])), local.x, magnitudes(offset));
    bound = mul_add(magnitudes(in_lanes(part.to_world[1])), local.y, bound);
    bound = mul_add(magnitudes(in_lanes(part.to_world[2])), local.z, bound);
    const Float3 normal = unit_or(part.normal_to_world * flat_normal(face), {0.0F, 0.0F, 1.0F});
    const Float reach = greatest_of(bound);
    return {part.to_world * (face.a - middle) + offset,
            part.to_world * (face.b - face.a),
            part.to_world * (face.c - face.a),
            normal,
            mul_add(reach, least_share, dot(magnitudes(normal), bound)) * rounding,
            reach};
}

struct Contact {
    Float3 position;
    Float3 normal;  ///< Of the flat face, on the side that the ray comes from.
    Float lift;
    Mask is_front;

    /// Where a ray starts that leaves on that side, or on the other.
    GRIDLIGHT_LANES Float3 departure(Mask goes_through) const {
        return mul_add(normal, select(goes_through, -lift, lift), position);
    }
};

/// `direction` is of unit length.
GRIDLIGHT_LANES Contact contact_at(const Part& part, const Face& face, const Float2& weights, const DVec3& center,
                                   const Float3& origin, const Float3& direction, Float distance) {
    // On a face this many times larger than the ray is long, the distance places the point better than the weights do.
    constexpr float vast = 1024;
    const PlacedFace placed = place_face(part, face, center);
    Float3 position = placed.point_at(weights);
    if (const Mask is_vast = placed.reach > vast * distance; any(is_vast)) {
        const Float3 along_ray = mul_add(direction, distance, origin) - position;
        const Float3 along_face = mul_add(placed.normal, -dot(placed.normal, along_ray), along_ray);
        position = select(is_vast, position + along_face, position);
    }
    const Mask is_front = dot(placed.normal, direction) < 0.0F;
    return {position, placed.normal * select(is_front, 1.0F, -1.0F), placed.lift, is_front};
}

GRIDLIGHT_LANES_CALLED Float4 sample_at(const Sampler& sampler, Float2 uv) {
    return sample_sharply(sampler, uv, sampler.magnify);
}

/// As TextureReader, for some of a part's maps.
struct SharpReader {
    const Part& part;
    Spot spot;
    MapSet maps;
    Float2 first_set{0.0F, 0.0F};

    GRIDLIGHT_LANES SharpReader(const Part& of, const Three<Int>& corners, const Float2& weights, MapSet wanted)
        : part(of), spot{corners, weights, {0.0F, 0.0F}, {0.0F, 0.0F}}, maps(of.maps & wanted) {
        if (maps != 0 && part.geometry.uvs != nullptr) first_set = interpolate(part.geometry.uvs, corners, weights);
    }

    GRIDLIGHT_LANES bool has(Map map) const { return (maps & only(map)) != 0; }

    GRIDLIGHT_LANES Float4 operator()(Map map) const {
        if (!has(map)) return {1.0F, 1.0F, 1.0F, 1.0F};
        const Sampler& sampler = part.material->sampler(map);
        if (sampler.uv_set == 0) return sample_at(sampler, first_set);
        return sample_at(sampler, interpolate(uvs_for(part.geometry, sampler), spot.corners, spot.weights));
    }
};

/// The chance that a ray meets the surface at all.
GRIDLIGHT_LANES Float coverage_at(const Part& part, const Three<Int>& corners, const Float2& weights) {
    const DeviceMaterial& material = *part.material;
    if (material.alpha_mode == AlphaMode::opaque) return 1.0F;
    const Float alpha = unfiltered_alpha(part, corners, weights);
    return select(alpha < material.alpha_cutoff, 0.0F,
                  material.alpha_mode == AlphaMode::blend ? saturate(alpha) : Float(1.0F));
}

/// The radiance of a side that emits, at this cosine to the flat face. An unlit surface emits its base colour.
GRIDLIGHT_LANES Float3 emission_at(const Part& part, const Three<Int>& corners, const Float2& weights, Float cosine) {
    const DeviceMaterial& material = *part.material;
    const SharpReader textures(part, corners, weights, ~MapSet{0});
    if (material.unlit) return xyz(base_color_at(part, textures));
    const Float3 light = in_lanes(material.emissive) * xyz(textures(Map::emissive));
    if (material.clearcoat == 0) return light;
    return light * (1.0F - coat_share_of(material.clearcoat * textures(Map::clearcoat).x, cosine));
}

/// What scatters a ray. `flat` is the face's normal on the viewer's side: rays meet the backs of single-sided faces
/// too.
GRIDLIGHT_LANES Surface surface_met(const Part& part, const Face& face, const Float2& weights, const Float3& flat,
                                    const Float3& to_viewer) {
    // Rays find occlusion and thickness for themselves, and emission_at() reads the emission.
    constexpr MapSet unused = only(Map::occlusion) | only(Map::thickness) | only(Map::emissive);
    const SharpReader textures(part, face.corners, weights, ~unused);
    const TangentFrame frame = frame_at(part, face, textures.spot, to_viewer);
    const Float side = select(dot(frame.normal, flat) < 0.0F, -1.0F, 1.0F);
    return surface_at(part, {frame.normal * side, frame.tangent * side, frame.bitangent * side}, textures, to_viewer);
}
