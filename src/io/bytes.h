// Numbers as files store them: unaligned, and of a type that is known only at run time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string_view>

namespace gridlight::io {

static_assert(std::endian::native == std::endian::little, "arrays are copied to and from files as they are");

template <class Value>
Value load(const char* bytes, std::endian order = std::endian::little) {
    std::array<char, sizeof(Value)> copy;
    std::memcpy(copy.data(), bytes, copy.size());
    if (order != std::endian::native) std::reverse(copy.begin(), copy.end());
    return std::bit_cast<Value>(copy);
}

/// The value at the start of `bytes`, which must be long enough.
template <class Value>
Value load(std::string_view bytes, std::endian order = std::endian::little) {
    return load<Value>(&bytes.front(), order);
}

/// Bytes as C libraries take them.
inline const unsigned char* unsigned_data(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

template <class Range>
std::string_view bytes_of(const Range& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0])};
}

enum class Scalar { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

/// Calls `visitor` with a zero of the C++ type that `type` stands for.
template <class Visitor>
auto visit(Scalar type, const Visitor& visitor) {
    // clang-format off
    switch (type) {
        case Scalar::int8:    return visitor(std::int8_t{0});
        case Scalar::uint8:   return visitor(std::uint8_t{0});
        case Scalar::int16:   return visitor(std::int16_t{0});
        case Scalar::uint16:  return visitor(std::uint16_t{0});
        case Scalar::int32:   return visitor(std::int32_t{0});
        case Scalar::uint32:  return visitor(std::uint32_t{0});
        case Scalar::float32: return visitor(0.0F);
        case Scalar::float64: break;
    }
    // clang-format on
    return visitor(0.0);
}

inline std::size_t size_of(Scalar type) {
    return visit(type, [](auto zero) { return sizeof(zero); });
}

/// A double holds every value of every Scalar exactly.
inline double load(Scalar type, std::string_view bytes, std::endian order = std::endian::little) {
    return visit(type, [&](auto zero) { return static_cast<double>(load<decltype(zero)>(bytes, order)); });
}

/// The stored value that stands for 1 in a normalised quantity, such as 255 in a colour of bytes.
inline double full_scale(Scalar type) {
    return visit(type, [](auto zero) {
        using Limits = std::numeric_limits<decltype(zero)>;
        return Limits::is_integer ? static_cast<double>(Limits::max()) : 1.0;
    });
}

}  // namespace gridlight::io
