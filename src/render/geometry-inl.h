// Lane code: the passes other than colour, of a triangle that is drawn at a pixel's centre.

GRIDLIGHT_LANES Measures<Float> measure(const GeometryJob& job, int camera, const Draw& draw, Int triangle,
                                        const Float2& place) {
    const Part& part = job.parts[draw.instance];
    const Face face = face_of(part.geometry, triangle);
    const Point point = point_seen(draw, sight_of(face, place * float{subpixels}));
    const Float3 ray = ray_through(job.eyes[camera], place);
    return measure_spot(job.out, part, face, {face.corners, point.weights, point.weights_per_x, point.weights_per_y},
                        ray, point.depth, point.depth * square_root(dot(ray, ray)));
}
