// Lane code: the passes other than colour, at a point that either renderer has found.

template <class Real>
struct Measures {
    Real depth, distance;
    Three<Real> normal, position, albedo;
    Two<Real> uv;
};

/// `ray` goes towards the spot, and has any length. Leaves at 0 what `out` has no memory for.
GRIDLIGHT_LANES Measures<Float> measure_spot(const FrameView& out, const Part& part, const Face& face, const Spot& spot,
                                             const Float3& ray, Float depth, Float distance) {
    const Float3 zero = grey(0.0F);
    Measures<Float> measures{depth, distance, zero, zero, zero, {0.0F, 0.0F}};
    if (!out.position.empty())
        measures.position = offset_in_world(part, face, spot.weights) + in_lanes(Vec3(part.origin));
    if (!out.uv.empty() && part.geometry.uvs != nullptr) {
        measures.uv = interpolate(part.geometry.uvs, face.corners, spot.weights);
    }
    if (out.normal.empty() && out.albedo.empty()) return measures;

    const TextureReader textures(part, spot);
    if (!out.albedo.empty()) measures.albedo = xyz(base_color_at(part, textures));
    if (!out.normal.empty()) {
        const Float3 to_viewer = unit(ray) * -1.0F;
        measures.normal = mapped_normal(frame_at(part, face, spot, to_viewer), textures, Map::normal,
                                        part.material->normal_scale, to_viewer);
    }
    return measures;
}
