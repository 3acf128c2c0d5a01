// Writing images, arrays and tables to files, whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <list>
#include <span>
#include <string_view>
#include <vector>

#include "gridlight/error.h"
#include "gridlight/pixel.h"
#include "gridlight/scene.h"

namespace gridlight {

/// A file in the making. Its bytes go to a temporary file beside the target, which only commit() replaces; without
/// that call, the temporary file is removed. Every failure is an Error that begins with the target's path.
class OutputFile {
public:
    /// Checks that `path` can be written and that its disk has room for `expected_bytes`. Nothing stays on the disk
    /// before the first write, so open outputs ahead of the work that fills them.
    explicit OutputFile(std::filesystem::path path, std::uintmax_t expected_bytes = 0);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    void write(std::string_view bytes);
    /// Replaces bytes that are written, from so many after the start.
    void overwrite(std::uint64_t offset, std::string_view bytes);
    /// Ends the writing and reports what the system has held back, such as a full network disk.
    void close();
    /// Closes the file and puts it in the target's place.
    void commit();

private:
    enum class State { unopened, open, closed, finished };

    void open_temporary();
    void discard() noexcept;
    [[noreturn]] void abandon(std::string_view reason);

    std::filesystem::path path_;
    std::filesystem::path target_;  ///< `path_` with symbolic links followed.
    std::filesystem::path temporary_;
    int descriptor_ = -1;
    State state_ = State::unopened;
};

/// Files that belong together: no target is replaced before all of them are written.
class OutputFiles {
public:
    /// Opens one more file, which lives as long as this object.
    OutputFile& add(const std::filesystem::path& path, std::uintmax_t expected_bytes = 0);
    void commit();

private:
    std::list<OutputFile> files_;
};

/// Writes an 8-bit RGBA PNG, on all cores. The bytes do not depend on their number.
void write_png(OutputFile& file, std::span<const Rgba8> pixels, Size size);

/// Throws if a JPEG cannot hold an image of this size.
void check_jpeg_size(Size size);

/// Writes a JPEG that looks as the PNG would on a white page.
void write_jpeg(OutputFile& file, std::span<const Rgba8> pixels, Size size);

/// Writes a row-major NumPy array, without copying it. `shape` multiplies to the number of values.
void write_npy(OutputFile& file, std::span<const float> values, const std::vector<std::int64_t>& shape);
void write_npy(OutputFile& file, std::span<const std::int32_t> values, const std::vector<std::int64_t>& shape);

/// Writes the JSON table that explains the id passes:
/// `{"instances": [{"id", "name", "mesh", "triangles"}, ...], "materials": [{"id", "name"}, ...]}`. The last material
/// stands for primitives that have none. Bytes of a name that are not UTF-8 become U+FFFD.
void write_name_table(OutputFile& file, const Scene& scene);

}  // namespace gridlight
