// What the operating system says of this machine.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace gridlight::host {

std::string processor_name();

/// Bytes that this process can fill before it is killed, within the limits of its container or cluster job.
std::size_t free_memory();

/// The user's cache folder, or an empty path if they have none.
std::filesystem::path cache_folder();

}  // namespace gridlight::host
