// Writing a PNG some rows at a time.
#pragma once

#include <vector>

#include "gridlight/save.h"

namespace gridlight::io {

class PngWriter {
public:
    /// Writes the header, with a comment in Latin-1 unless that is empty.
    PngWriter(OutputFile& file, Size size, std::string_view comment = {});

    /// One whole row or more. The last of them ends the image.
    void write(std::span<const Rgba8> rows);

private:
    OutputFile& file_;
    std::size_t rows_left_;
    std::vector<Rgba8> row_above_;
    std::uint32_t checksum_ = 1;
};

}  // namespace gridlight::io
