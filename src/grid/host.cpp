#include "grid/host.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <optional>
#include <sstream>

namespace gridlight::host {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kibibyte = 1024, unlimited = std::numeric_limits<std::size_t>::max();

/// The rest of the first line of `file` that starts with `key`, without the separators before it.
std::string field(const fs::path& file, std::string_view key) {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        if (line.starts_with(key)) return line.erase(0, line.find_first_not_of(" \t:", key.size()));
    }
    return {};
}

std::optional<std::size_t> number(const fs::path& file, std::string_view key = "") {
    std::size_t value = 0;
    if (std::istringstream(field(file, key)) >> value) return value;
    return std::nullopt;
}

/// The least room that any control group above this process has left. Cached files make way, so they do not count.
std::size_t control_group_room() {
    std::size_t room = unlimited;
    for (fs::path group = fs::path(field("/proc/self/cgroup", "0::")).relative_path();; group = group.parent_path()) {
        const fs::path folder = "/sys/fs/cgroup" / group;
        if (const auto limit = number(folder / "memory.max")) {
            room = std::min(room, *limit - std::min(*limit, number(folder / "memory.stat", "anon ").value_or(0)));
        }
        if (group.empty()) return room;
    }
}

/// What `ulimit -v` leaves.
std::size_t address_space_room() {
    const auto limit = number("/proc/self/limits", "Max address space");
    return limit ? *limit - std::min(*limit, number("/proc/self/status", "VmSize").value_or(0) * kibibyte) : unlimited;
}

}  // namespace

std::string processor_name() {
    const std::string name = field("/proc/cpuinfo", "model name");
    return name.empty() ? "CPU" : name;
}

std::size_t free_memory() {
    const auto kibibytes = number("/proc/meminfo", "MemAvailable");
    return std::min({kibibytes ? *kibibytes * kibibyte : unlimited, control_group_room(), address_space_room()});
}

fs::path cache_folder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    if (cache != nullptr && fs::path(cache).is_absolute()) return cache;
    const char* home = std::getenv("HOME");
    return home != nullptr && *home != '\0' ? fs::path(home) / ".cache" : fs::path();
}

}  // namespace gridlight::host
