// The compression that PNG and OpenEXR share.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace gridlight::io {

enum class Deflated {
    part,        ///< Blocks that end on a whole byte and refer to nothing before them, so that parts can be joined.
    last_part,   ///< The same, but they end the stream.
    zlib_stream  ///< A whole stream, with the header and checksum of RFC 1950.
};

/// For less than 4 GiB.
std::string deflate(std::span<const std::uint8_t> bytes, Deflated form);

}  // namespace gridlight::io
