// Writing OpenEXR images of 32-bit channels.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "gridlight/save.h"

namespace gridlight::io {

/// One value of each pixel of a row-major image.
struct ExrChannel {
    std::string name;
    const void* first = nullptr;
    int stride = 1;                ///< From one pixel to the next, in values.
    bool is_integer = false;       ///< The bits go into a UINT channel as they are. Otherwise they are floats.
    const float* alpha = nullptr;  ///< If given, each float is multiplied by this one, which has the same stride.
};

struct ExrAttributes {
    std::map<std::string, std::int32_t> numbers;
    std::map<std::string, std::string> texts;
};

/// Compresses losslessly, on all cores. The bytes do not depend on their number.
class ExrWriter {
public:
    static constexpr int rows_per_block = 16;

    ExrWriter(OutputFile& file, Size size, ExrAttributes attributes = {})
        : file_(file), size_(size), attributes_(std::move(attributes)) {}

    /// The next rows, which are whole blocks unless they are the last. Each call has the same channels.
    void write(std::vector<ExrChannel> channels, int rows);

private:
    OutputFile& file_;
    Size size_;
    ExrAttributes attributes_;
    int rows_written_ = 0;
    std::uint64_t next_in_table_ = 0, next_block_ = 0;  ///< Places in the file.
};

}  // namespace gridlight::io
