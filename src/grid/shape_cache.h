// The tuner's memory: the best shape for each kernel and size class, on one kind of device.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "gridlight/launch.h"

namespace gridlight {

/// Extents share a class if they have the same rank, counts between the same powers of four, and rows that are
/// either all at least a warp wide or between the same powers of two.
int size_class(Extent extent);

/// Safe to use from several threads. The file has one line for each entry, with tabs between device, kernel, size class
/// and the block's x, y and z. Lines that make no sense are ignored.
class ShapeCache {
public:
    ShapeCache(std::filesystem::path file, std::string_view device);

    const std::filesystem::path& file() const { return file_; }
    std::optional<Shape> find(std::string_view kernel, Extent extent);
    void remember(std::string_view kernel, Extent extent, Shape block);
    /// Merges what was remembered into the file as it is now, and replaces it in one step. Returns whether it could.
    bool save();

private:
    using Key = std::tuple<std::string, std::string, int>;
    using Entries = std::map<Key, Shape>;

    Key key(std::string_view kernel, Extent extent) const;
    Entries read() const;

    std::filesystem::path file_;
    std::string device_;
    std::mutex mutex_;
    std::optional<Entries> stored_;  ///< Read at the first look-up.
    Entries remembered_;
};

}  // namespace gridlight
