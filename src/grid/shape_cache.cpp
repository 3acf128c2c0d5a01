#include "grid/shape_cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <fstream>
#include <random>
#include <sstream>

#include "grid/cuda_api.h"

namespace gridlight {
namespace {

/// A name without the characters that separate fields and lines.
std::string as_field(std::string_view name) {
    std::string field(name);
    std::ranges::replace_if(field, [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
    return field;
}

int log2_of(std::int64_t value) {
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value) >> 1));
}

}  // namespace

int size_class(Extent extent) {
    const int rank = extent.z > 1 ? 3 : extent.y > 1 ? 2 : 1;
    const int width = log2_of(std::min<std::int64_t>(extent.x, cuda::warp_size));
    return rank * 1000 + width * 100 + log2_of(extent.count()) / 2;  // Digits that can be read in the file.
}

ShapeCache::ShapeCache(std::filesystem::path file, std::string_view device)
    : file_(std::move(file)), device_(as_field(device)) {}

ShapeCache::Key ShapeCache::key(std::string_view kernel, Extent extent) const {
    return {device_, as_field(kernel), size_class(extent)};
}

ShapeCache::Entries ShapeCache::read() const {
    Entries entries;
    std::error_code error;
    if (!std::filesystem::is_regular_file(file_, error)) return entries;
    std::ifstream stream(file_);
    for (std::string line; std::getline(stream, line);) {
        std::istringstream fields(line);
        Key entry;
        auto& [device, kernel, size] = entry;
        Shape block;
        std::getline(fields, device, '\t');
        std::getline(fields, kernel, '\t');
        if (fields >> size >> block.x >> block.y >> block.z) entries[entry] = block;
    }
    return entries;
}

std::optional<Shape> ShapeCache::find(std::string_view kernel, Extent extent) {
    const Key wanted = key(kernel, extent);
    const std::scoped_lock lock(mutex_);
    if (!stored_) stored_ = read();
    for (const Entries* entries : {&remembered_, &*stored_}) {
        if (const auto found = entries->find(wanted); found != entries->end()) return found->second;
    }
    return std::nullopt;
}

void ShapeCache::remember(std::string_view kernel, Extent extent, Shape block) {
    const std::scoped_lock lock(mutex_);
    remembered_[key(kernel, extent)] = block;
}

bool ShapeCache::save() {
    const std::scoped_lock lock(mutex_);
    if (file_.empty() || remembered_.empty()) return true;
    Entries entries = remembered_;
    entries.merge(read());

    std::error_code error;
    std::filesystem::create_directories(file_.parent_path(), error);
    const std::string draft = fmt::format("{}.{:08x}", file_.string(), std::random_device()());
    std::ofstream stream(draft);
    for (const auto& [entry, block] : entries) {
        const auto& [device, kernel, size] = entry;
        stream << fmt::format("{}\t{}\t{}\t{}\t{}\t{}\n", device, kernel, size, block.x, block.y, block.z);
    }
    stream.close();
    if (stream) std::filesystem::rename(draft, file_, error);
    const bool saved = stream && !error;
    if (!saved) std::filesystem::remove(draft, error);
    return saved;
}

}  // namespace gridlight
