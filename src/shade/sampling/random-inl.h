// Lane code: low-discrepancy numbers that depend only on a pixel, a sample's number and a dimension.
//
// Each dimension is the first two of Sobol's sequence, Owen-scrambled and shuffled by hashing (Burley, 2020). So the
// first 2^k samples of a pixel are stratified in each, and no two dimensions or pixels are correlated.

/// Wellons's "lowbias32".
GRIDLIGHT_LANES Bits hashed(Bits bits) {
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

/// Flips each bit by a hash of those below it: Laine and Karras's permutation (2011), with Vegdahl's constants.
GRIDLIGHT_LANES Bits scrambled_upwards(Bits bits, Bits seed) {
    bits = ((bits ^ bits * 0x3D20ADEAU) + seed) * (seed >> 16 | 1U);
    bits = bits ^ bits * 0x05526C56U;
    return bits ^ bits * 0x53A22864U;
}

/// The product with Pascal's triangle modulo 2, which generates Sobol's second dimension.
GRIDLIGHT_LANES Bits times_pascal(Bits bits) {
    bits = bits ^ (bits >> 1 & 0x55555555U);
    bits = bits ^ (bits >> 2 & 0x33333333U);
    bits = bits ^ (bits >> 4 & 0x0F0F0F0FU);
    bits = bits ^ (bits >> 8 & 0x00FF00FFU);
    return bits ^ bits >> 16;
}

/// Numbers are the middles of steps of `random_step`, so none is 0 or 1.
struct RandomNumbers {
    Bits pixel_key, reversed_sample;

    GRIDLIGHT_LANES RandomNumbers(std::uint32_t seed, Bits pixel, Bits sample)
        : pixel_key(hashed(hashed(pixel) + seed * golden_step)), reversed_sample(reversed_bits(sample)) {}

    GRIDLIGHT_LANES Float one(std::uint32_t dimension) const {
        const Bits key = key_of(dimension);
        return fraction_of(shuffled(key), key * golden_step);
    }

    GRIDLIGHT_LANES Float2 two(std::uint32_t dimension) const {
        const Bits key = key_of(dimension), index = shuffled(key);
        return {fraction_of(index, key * golden_step), fraction_of(times_pascal(index), hashed(key))};
    }

private:
    static constexpr std::uint32_t golden_step = 0x9E3779B9U;

    GRIDLIGHT_LANES Bits key_of(std::uint32_t dimension) const { return hashed(pixel_key + dimension * golden_step); }

    GRIDLIGHT_LANES Bits shuffled(Bits key) const { return reversed_bits(scrambled_upwards(reversed_sample, key)); }

    /// The lowest bit is the first digit.
    GRIDLIGHT_LANES static Float fraction_of(Bits digits, Bits key) {
        const Int steps = as_int(reversed_bits(scrambled_upwards(digits, key)) >> (32 - random_bits));
        return mul_add(to_float(steps), random_step, random_step / 2);
    }
};
