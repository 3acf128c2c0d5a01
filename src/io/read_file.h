// Reading a file that a user names. Errors give the cause, and leave the file's name to the caller.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace gridlight::io {

/// With all links followed.
std::filesystem::path real_path(const std::filesystem::path& path);

/// All of it, or its first `most_bytes`.
std::string read_regular_file(const std::filesystem::path& path, std::uintmax_t most_bytes = UINTMAX_MAX);

}  // namespace gridlight::io
