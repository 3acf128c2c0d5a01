// Lane code: small vectors whose members are lanes, or plain numbers.

template <class T>
struct Two {
    T x, y;
};

template <class T>
struct Three {
    T x, y, z;
};

template <class T>
struct Four {
    T x, y, z, w;
};

using Float2 = Two<Float>;
using Float3 = Three<Float>;
using Float4 = Four<Float>;

/// As a parameter's type, it lets a plain number convert to lanes.
template <class T>
using Factor = std::type_identity_t<T>;

GRIDLIGHT_LANES Float3 in_lanes(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

GRIDLIGHT_LANES Float3 grey(Float value) {
    return {value, value, value};
}

GRIDLIGHT_LANES Float3 xyz(const Float4& vector) {
    return {vector.x, vector.y, vector.z};
}

GRIDLIGHT_LANES Float4 as_floats(const Four<Int>& words) {
    return {float_with_bits(words.x), float_with_bits(words.y), float_with_bits(words.z), float_with_bits(words.w)};
}

#define GRIDLIGHT_MEMBERWISE(op)                                                 \
    template <class T>                                                           \
    GRIDLIGHT_LANES Two<T> operator op(const Two<T>& a, const Two<T>& b) {       \
        return {a.x op b.x, a.y op b.y};                                         \
    }                                                                            \
    template <class T>                                                           \
    GRIDLIGHT_LANES Three<T> operator op(const Three<T>& a, const Three<T>& b) { \
        return {a.x op b.x, a.y op b.y, a.z op b.z};                             \
    }                                                                            \
    template <class T>                                                           \
    GRIDLIGHT_LANES Four<T> operator op(const Four<T>& a, const Four<T>& b) {    \
        return {a.x op b.x, a.y op b.y, a.z op b.z, a.w op b.w};                 \
    }
GRIDLIGHT_MEMBERWISE(+)
GRIDLIGHT_MEMBERWISE(-)
GRIDLIGHT_MEMBERWISE(*)
#undef GRIDLIGHT_MEMBERWISE

template <class T>
GRIDLIGHT_LANES Two<T> operator*(const Two<T>& vector, Factor<T> factor) {
    return {vector.x * factor, vector.y * factor};
}

template <class T>
GRIDLIGHT_LANES Three<T> operator*(const Three<T>& vector, Factor<T> factor) {
    return {vector.x * factor, vector.y * factor, vector.z * factor};
}

template <class T>
GRIDLIGHT_LANES Four<T> operator*(const Four<T>& vector, Factor<T> factor) {
    return {vector.x * factor, vector.y * factor, vector.z * factor, vector.w * factor};
}

template <class T>
GRIDLIGHT_LANES Two<T> mul_add(const Two<T>& a, Factor<T> factor, const Two<T>& b) {
    return {mul_add(a.x, factor, b.x), mul_add(a.y, factor, b.y)};
}

template <class T>
GRIDLIGHT_LANES Three<T> mul_add(const Three<T>& a, Factor<T> factor, const Three<T>& b) {
    return {mul_add(a.x, factor, b.x), mul_add(a.y, factor, b.y), mul_add(a.z, factor, b.z)};
}

template <class T>
GRIDLIGHT_LANES Four<T> mul_add(const Four<T>& a, Factor<T> factor, const Four<T>& b) {
    return {mul_add(a.x, factor, b.x), mul_add(a.y, factor, b.y), mul_add(a.z, factor, b.z), mul_add(a.w, factor, b.w)};
}

GRIDLIGHT_LANES Float2 select(Mask mask, const Float2& a, const Float2& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
}

GRIDLIGHT_LANES Float3 select(Mask mask, const Float3& a, const Float3& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

GRIDLIGHT_LANES Float4 select(Mask mask, const Float4& a, const Float4& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z), select(mask, a.w, b.w)};
}

/// Exact where the two are equal.
template <class Value>
GRIDLIGHT_LANES Value mix(const Value& from, const Value& to, Float share) {
    return mul_add(to - from, share, from);
}

/// A value between three, by the weights of the second and third. Exact where the three are equal.
template <class Value, class T>
GRIDLIGHT_LANES Value blend(const Value& a, const Value& b, const Value& c, const Two<T>& weights) {
    return mul_add(c - a, weights.y, mul_add(b - a, weights.x, a));
}

template <class T>
GRIDLIGHT_LANES T dot(const Two<T>& a, const Two<T>& b) {
    return mul_add(a.x, b.x, a.y * b.y);
}

GRIDLIGHT_LANES Float dot(const Float3& a, const Float3& b) {
    return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z));
}

template <class T>
GRIDLIGHT_LANES Three<T> cross(const Three<T>& a, const Three<T>& b) {
    return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

GRIDLIGHT_LANES Float3 operator*(const Mat3& matrix, const Float3& vector) {
    return mul_add(in_lanes(matrix[0]), vector.x,
                   mul_add(in_lanes(matrix[1]), vector.y, in_lanes(matrix[2]) * vector.z));
}

GRIDLIGHT_LANES Float least_of(const Float3& vector) {
    return lesser(lesser(vector.x, vector.y), vector.z);
}

GRIDLIGHT_LANES Float greatest_of(const Float3& vector) {
    return greater(greater(vector.x, vector.y), vector.z);
}

/// For a vector of ordinary length.
GRIDLIGHT_LANES Float3 unit(const Float3& vector) {
    return vector * (1.0F / square_root(dot(vector, vector)));
}

/// `fallback` if the vector has no direction.
GRIDLIGHT_LANES Float3 unit_or(const Float3& vector, const Float3& fallback) {
    const Float squared = dot(vector, vector);
    const Mask is_ordinary = squared > 0x1p-100F && squared < 0x1p100F;
    const Float3 plain = vector * (1.0F / square_root(squared));
    if (!any(!is_ordinary)) return plain;
    // Scaled first, so that its square neither overflows nor vanishes.
    const Float3 scaled =
        vector * (1.0F / greatest_of({magnitude(vector.x), magnitude(vector.y), magnitude(vector.z)}));
    return select(is_ordinary, plain, select(dot(scaled, scaled) < 4.0F, unit(scaled), fallback));
}

/// For a base that is not negative. Zero counts as the least normal float.
GRIDLIGHT_LANES Float power(Float base, Float exponent) {
    return two_to_the(binary_log(greater(base, Float(0x1p-126F))) * exponent);
}
