// Lane code: from uniform numbers to points, directions and choices.

/// By Taylor's series, for up to a quarter turn either way.
GRIDLIGHT_LANES Float sine_of_turns(Float turns) {
    const Float angle = turns * (2 * pi), squared = angle * angle;
    Float series = mul_add(squared, -1.0F / 39916800, 1.0F / 362880);
    series = mul_add(series, squared, -1.0F / 5040);
    series = mul_add(series, squared, 1.0F / 120);
    series = mul_add(series, squared, -1.0F / 6);
    return mul_add(series * squared, angle, angle);
}

/// The cosine and the sine of a share of a full turn, to 3e-7.
GRIDLIGHT_LANES Float2 on_circle(Float turns) {
    const Float centred = turns - round_down(turns + 0.5F);
    const Float away = magnitude(centred), height = sine_of_turns(lesser(away, 0.5F - away));
    return {sine_of_turns(0.25F - away), select(centred < 0.0F, -height, height)};
}

/// Uniform within the unit circle.
GRIDLIGHT_LANES Float2 in_disc(const Float2& random) {
    return on_circle(random.x) * square_root(random.y);
}

/// Uniform weights of a triangle's second and third corner, by Heitz's map of low distortion (2019).
GRIDLIGHT_LANES Float2 in_triangle(const Float2& random) {
    const Float half = 0.5F * lesser(random.x, random.y);
    return {random.x - half, random.y - half};
}

/// Three unit axes, of which the last is given (Duff and others, 2017).
struct Basis {
    Float3 x, y, z;

    GRIDLIGHT_LANES explicit Basis(const Float3& normal) : z(normal) {
        const Float sign = select(z.z < 0.0F, -1.0F, 1.0F), scale = -1.0F / (sign + z.z), skew = z.x * z.y * scale;
        x = {mul_add(sign * z.x * z.x, scale, 1.0F), sign * skew, -sign * z.x};
        y = {skew, mul_add(z.y * z.y, scale, sign), -z.y};
    }

    GRIDLIGHT_LANES Float3 to_local(const Float3& vector) const {
        return {dot(vector, x), dot(vector, y), dot(vector, z)};
    }

    GRIDLIGHT_LANES Float3 to_world(const Float3& local) const {
        return mul_add(x, local.x, mul_add(y, local.y, z * local.z));
    }
};

GRIDLIGHT_LANES Four<Int> as_words(const Float3& vector, Float last) {
    return {signed_bits_of(vector.x), signed_bits_of(vector.y), signed_bits_of(vector.z), signed_bits_of(last)};
}

/// One of the arrays of four words that an array of records is made of.
template <class Record>
GRIDLIGHT_LANES Four<Int> load_words_at(const Record* records, Int index, std::size_t offset = 0) {
    constexpr int stride = sizeof(Record) / sizeof(FourWords);
    return load(reinterpret_cast<const FourWords*>(records) + offset / sizeof(FourWords), index * stride);
}

template <class Record>
GRIDLIGHT_LANES Float4 load_floats_at(const Record* records, Int index, std::size_t offset = 0) {
    return as_floats(load_words_at(records, index, offset));
}

GRIDLIGHT_LANES Float chance_of(const Odds* odds, Int index) {
    const Float4 item = load_floats_at(odds, index);
    return item.y - item.x;
}

struct Choice {
    Int index;
    Float chance;
    Float rest;  ///< What is left of the random number: uniform again.
};

/// One of `count` items, from `first` on.
GRIDLIGHT_LANES Choice choose(const Odds* odds, Int first, int count, Float random) {
    const Int slice = lesser(truncate_to_int(random * static_cast<float>(count)), count - 1);
    const Four<Int> guide = load_words_at(odds, first + slice);
    Int low = guide.z, high = guide.w;
    GRIDLIGHT_KEEP_LOOP
    while (any(low < high)) {
        const Int middle = (low + high) >> 1;
        const Mask is_after = random > load_floats_at(odds, first + middle).y;
        low = select(is_after, middle + 1, low);
        high = select(is_after, high, middle);
    }
    const Float4 item = load_floats_at(odds, first + low);
    return {low, item.y - item.x, (random - item.x) / (item.y - item.x)};
}

/// The weight of a sample against another way to find it, by Veach's power heuristic.
GRIDLIGHT_LANES Float weight_against(Float density, Float other_density) {
    const Float ratio = lesser(other_density / density, 0x1p30F);
    return 1.0F / mul_add(ratio, ratio, 1.0F);
}
