// The names of a run's files.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <string>

namespace gridlight::io {

inline constexpr std::size_t least_digits = 4;

/// STEM_0000.EXT and so on. All numbers of one run have as many digits, so that the names sort.
inline std::filesystem::path numbered_path(std::filesystem::path path, std::size_t number, std::size_t count) {
    const std::size_t digits = std::max(least_digits, std::to_string(count - 1).size());
    return path.replace_filename(
        fmt::format("{}_{:0{}}{}", path.stem().native(), number, digits, path.extension().native()));
}

}  // namespace gridlight::io
