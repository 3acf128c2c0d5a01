// Lane code (see grid/lanes/scalar.h): the watertight test of Woop, Benthin and Wald (2013), as far as floats take it.
//
// Vertices are sheared so that the ray is the z axis. In double precision each lands on the same numbers in all its
// triangles, and an edge function of those has the exact sign or is zero. So no ray slips between triangles. Floats
// decide only where their error cannot change that sign.

/// A triangle and a ray, in the axes of the ray's Shear.
struct Encounter {
    Float3 x, y, z;  ///< Each holds the three vertices' values.
    Float3 origin;
    Float2 slope;
    Float t_per_z;
};

/// A triangle as a ray sees it.
template <class Real>
struct Sheared {
    Three<Real> x, y, z;

    GRIDLIGHT_LANES explicit Sheared(const Encounter& pair) {
        z = from(pair.z, pair.origin.z);
        x = mul_add(z, -pair.slope.x, from(pair.x, pair.origin.x));
        y = mul_add(z, -pair.slope.y, from(pair.y, pair.origin.y));
    }

    GRIDLIGHT_LANES static Three<Real> from(const Float3& values, Real origin) {
        return {values.x - origin, values.y - origin, values.z - origin};
    }

    /// The edge functions, each opposite a vertex.
    GRIDLIGHT_LANES Three<Real> areas() const { return cross(x, y); }
};

GRIDLIGHT_LANES Float total_size(const Float3& values) {
    return magnitude(values.x) + magnitude(values.y) + magnitude(values.z);
}

/// A bound on the error of its edge functions.
GRIDLIGHT_LANES Float area_error(const Sheared<Float>& seen) {
    constexpr float rounding = 0x1p-22F, underflow = 0x1p-120F;
    const Float breadth = total_size(seen.x) + total_size(seen.y), shift = (breadth + total_size(seen.z)) * rounding;
    return mul_add(breadth + shift, shift, Float(underflow));
}

/// Whether edge functions put the ray outside their triangle, even if they are off by so much.
template <class Real>
GRIDLIGHT_LANES Mask differ_in_sign(const Three<Real>& areas, Real error) {
    const Real least = lesser(lesser(areas.x, areas.y), areas.z),
               greatest = greater(greater(areas.x, areas.y), areas.z);
    return (least < -error) & (greatest > error);
}

/// A sum, and that of the sizes of its terms, which bounds its error. No term here is rounded more than eight times.
struct Rounded {
    Float value, size;

    /// a b - c d
    GRIDLIGHT_LANES static Rounded difference(Float a, Float b, Float c, Float d) {
        const Float second = c * d;
        return {mul_add(a, b, -second), mul_add(magnitude(a), magnitude(b), magnitude(second))};
    }

    GRIDLIGHT_LANES Rounded times(Float factor) const { return {value * factor, size * magnitude(factor)}; }

    GRIDLIGHT_LANES Rounded plus(const Rounded& other, Float factor) const {
        return {mul_add(other.value, factor, value), mul_add(other.size, magnitude(factor), size)};
    }

    /// Whether its error is less than this share of it.
    GRIDLIGHT_LANES Mask is_within(float tolerance) const {
        return magnitude(value) > size * (8 * 0x1p-24F / tolerance);
    }
};

/// What floats make of a ray that is not surely outside a triangle.
struct Estimate {
    Float t;
    Float2 barycentrics;
    Float facing;  ///< Negative for the front.
    Mask is_sure;
    Mask is_behind;  ///< Surely, however far off t is.
};

/// The distance comes from the triangle's plane. That keeps its digits on thin triangles, and on walls that lie along
/// the axes however large they are.
GRIDLIGHT_LANES Estimate estimate_crossing(const Encounter& pair, const Float3& areas, Float error) {
    const Float3 corner{pair.x.x, pair.y.x, pair.z.x}, offset = corner - pair.origin;
    const Float3 first = Float3{pair.x.y, pair.y.y, pair.z.y} - corner,
                 second = Float3{pair.x.z, pair.y.z, pair.z.z} - corner;
    const Rounded normal_x = Rounded::difference(first.y, second.z, first.z, second.y),
                  normal_y = Rounded::difference(first.z, second.x, first.x, second.z),
                  normal_z = Rounded::difference(first.x, second.y, first.y, second.x);
    const Rounded height = normal_z.times(offset.z).plus(normal_x, offset.x).plus(normal_y, offset.y);
    const Rounded approach = normal_z.plus(normal_x, pair.slope.x).plus(normal_y, pair.slope.y);
    const Float t = height.value * reciprocal(approach.value) * pair.t_per_z;

    // The height is a cube of lengths, so it leaves the range of floats first.
    const Float area = areas.x + areas.y + areas.z, least_size = lesser(height.size, approach.size);
    const Mask is_plain = least_size > 0x1p-90F && magnitude(area) > 0x1p-60F &&
                          magnitude(area) + approach.size < 0x1p60F && approach.is_within(bvh::t_tolerance / 2);
    const Mask is_inside = least_of({magnitude(areas.x), magnitude(areas.y), magnitude(areas.z)}) > error;
    return {t, Float2{areas.y, areas.z} * reciprocal(area), area * pair.t_per_z,
            is_plain && is_inside && height.is_within(bvh::t_tolerance / 2) && t <= FLT_MAX,
            is_plain && height.is_within(1) && t < 0.0F};
}
