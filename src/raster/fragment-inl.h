// Lane code: the point of a triangle that a sample sees.

/// A triangle in its mesh's space, and a sample in sub-pixels from the image's corner.
template <class Real>
struct Sight {
    Four<Real> a, b, c;
    Two<Real> sample;
};

template <class Real>
struct PointOf {
    Two<Real> weights;  ///< Of the second and third vertex: perspective-correct, and within the triangle.
    /// Their derivatives, for one pixel. Not finite if the triangle has no area in the image.
    Two<Real> weights_per_x, weights_per_y;
    Real depth;
};
using Point = PointOf<Float>;

/// A triangle as seen from a sample, which lies at x = y = 0. Each member holds the three vertices' values.
/// Weights come from these homogeneous coordinates (Olano and Greer, 1997), so they hold for vertices behind the
/// camera.
template <class Real>
struct SeenTriangle {
    Three<Real> x, y, w, depth;
    Three<Real> areas;
    Real per_area;  ///< Not finite if the triangle is seen edge-on.

    GRIDLIGHT_LANES SeenTriangle(const Draw& draw, const Sight<Real>& sight)
        : w(along(draw.to_clip.w, sight)), depth(along(draw.depth_row, sight)) {
        x = mul_add(w, -sight.sample.x, along(draw.to_clip.x, sight));
        y = mul_add(w, -sight.sample.y, along(draw.to_clip.y, sight));
        areas = cross(x, y);
        per_area = Real(1) / (areas.x + areas.y + areas.z);
    }

    GRIDLIGHT_LANES static Three<Real> along(const Vec4& row, const Sight<Real>& sight) {
        return {dot_row(row, sight.a), dot_row(row, sight.b), dot_row(row, sight.c)};
    }

    GRIDLIGHT_LANES Two<Real> weights() const { return Two<Real>{areas.y, areas.z} * per_area; }

    GRIDLIGHT_LANES Real depth_at(const Two<Real>& at) const { return blend(depth.x, depth.y, depth.z, at); }

    GRIDLIGHT_LANES Two<Real> derivative(const Two<Real>& at, const Three<Real>& change) const {
        return mul_add(at, -(change.x + change.y + change.z), {change.y, change.z}) * (per_area * Real(subpixels));
    }

    GRIDLIGHT_LANES PointOf<Real> point_at(const Two<Real>& at, bool divides_depth) const {
        return {at, derivative(at, cross(y, w)), derivative(at, cross(w, x)),
                divides_depth ? depth_at(at) / blend(w.x, w.y, w.z, at) : depth_at(at)};
    }
};

template <class Real>
GRIDLIGHT_LANES auto is_within_triangle(const Two<Real>& weights) {
    return weights.x >= Real(0) && weights.y >= Real(0) && weights.x + weights.y <= Real(1);
}

/// Finds the point of a triangle's outline that is nearest the sample in the image.
struct NearestOnOutline {
    Two<double> weights{1.0 / 3, 1.0 / 3};
    double least = DBL_MAX;

    GRIDLIGHT_LANES explicit NearestOnOutline(const SeenTriangle<double>& seen) {
        const Three<double> a{seen.x.x, seen.y.x, seen.w.x}, b{seen.x.y, seen.y.y, seen.w.y},
            c{seen.x.z, seen.y.z, seen.w.z};
        try_edge(a, b, {0, 0}, {1, 0});
        try_edge(b, c, {1, 0}, {0, 1});
        try_edge(c, a, {0, 1}, {0, 0});
    }

    GRIDLIGHT_LANES void try_edge(const Three<double>& from, const Three<double>& to, Two<double> from_weights,
                                  Two<double> to_weights) {
        const Two<double> start{from.x, from.y}, end{to.x, to.y};
        const Two<double> along = end * from.z - start * to.z;  // In the image.
        const double share = lesser(greater(dot(start, along) / dot(start - end, along), 0.0), 1.0);
        const Three<double> point = from + (to - from) * share;
        const double distance = (point.x * point.x + point.y * point.y) / (point.z * point.z);
        if (!(point.z > 0 && distance < least)) return;
        least = distance;
        weights = from_weights * (1 - share) + to_weights * share;
    }
};

GRIDLIGHT_LANES Four<double> widened(const Four<float>& vector) {
    return {vector.x, vector.y, vector.z, vector.w};
}

GRIDLIGHT_LANES Two<float> narrowed(const Two<double>& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

/// For the samples that floats cannot place. Kept out of line, because most frames have few.
GRIDLIGHT_LANES_CALLED PointOf<float> place_precisely(Sight<float> sight, const Draw& draw) {
    const SeenTriangle<double> seen(
        draw, {widened(sight.a), widened(sight.b), widened(sight.c), {sight.sample.x, sight.sample.y}});
    // Snapping lets a triangle cover samples just outside it; a line, or a triangle seen edge-on, has no inside at all.
    const bool is_inside = draw.mesh.topology == Topology::triangles && is_within_triangle(seen.weights());
    const PointOf<double> point =
        seen.point_at(is_inside ? seen.weights() : NearestOnOutline(seen).weights, draw.divides_depth);
    return {narrowed(point.weights), narrowed(point.weights_per_x), narrowed(point.weights_per_y),
            static_cast<float>(point.depth)};
}

GRIDLIGHT_LANES Point point_seen(const Draw& draw, const Sight<Float>& sight) {
    // Floats keep five digits of a depth as long as no vertex is many times deeper, as those of a vast floor are.
    constexpr float most_depth_ratio = 32;
    const SeenTriangle<Float> seen(draw, sight);
    const Float2 weights = seen.weights();
    const Float deepest = greatest_of({magnitude(seen.depth.x), magnitude(seen.depth.y), magnitude(seen.depth.z)});
    const Float has_area = draw.mesh.topology == Topology::triangles ? magnitude(seen.per_area) : Float(0.0F);
    const Mask is_sound = is_within_triangle(weights) && has_area > 0.0F &&
                          deepest <= most_depth_ratio * magnitude(seen.depth_at(weights));
    Point point = seen.point_at(weights, draw.divides_depth);
    replace_where<place_precisely>(!is_sound, point, sight, draw);
    point.weights.y = lesser(point.weights.y, 1.0F - point.weights.x);
    return point;
}
