// Lane code: the passes other than colour, at a pixel's centre.

template <class Real>
struct Measures {
    Real depth, distance;
    Three<Real> normal, position, albedo;
    Two<Real> uv;
};

/// Leaves at 0 what the job does not ask for.
GRIDLIGHT_LANES Measures<Float> measure(const GeometryJob& job, int camera, const Draw& draw, Int triangle,
                                        const Float2& place) {
    const Part& part = job.parts[draw.instance];
    const Face face = face_of(part.geometry, triangle);
    const Point point = point_seen(draw, sight_of(face, place * float{subpixels}));
    const Float3 ray = ray_through(job.eyes[camera], place), zero = grey(0.0F);
    Measures<Float> measures{point.depth, point.depth * square_root(dot(ray, ray)), zero, zero, zero, {0.0F, 0.0F}};
    if (!job.out.position.empty())
        measures.position = offset_in_world(part, face, point.weights) + in_lanes(Vec3(part.origin));
    if (!job.out.uv.empty() && part.geometry.uvs != nullptr) {
        measures.uv = interpolate(part.geometry.uvs, face.corners, point.weights);
    }
    if (job.out.normal.empty() && job.out.albedo.empty()) return measures;

    const Spot spot{face.corners, point.weights, point.weights_per_x, point.weights_per_y};
    const TextureReader textures(part, spot);
    if (!job.out.albedo.empty()) measures.albedo = xyz(base_color_at(part, textures));
    if (!job.out.normal.empty()) {
        const Float3 to_viewer = unit(ray) * -1.0F;
        measures.normal = mapped_normal(frame_at(part, face, spot, to_viewer), textures, Map::normal,
                                        part.material->normal_scale, to_viewer);
    }
    return measures;
}
