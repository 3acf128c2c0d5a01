// What the code that reads images shares with the code that writes them.
#pragma once

#include <span>
#include <string_view>

#include "gridlight/pixel.h"
#include "io/failure.h"

namespace gridlight::io {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
inline constexpr std::string_view png_comment_key = "Comment";
inline constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";

inline void check_image(std::span<const Rgba8> pixels, Size size) {
    if (size.width < 1 || size.height < 1 || size.area() != std::ssize(pixels)) {
        fail("{} pixels do not make an image of {}x{}", pixels.size(), size.width, size.height);
    }
}

}  // namespace gridlight::io
