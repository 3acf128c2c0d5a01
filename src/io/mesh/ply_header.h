// The header of a PLY file, which declares its elements and their properties.
#pragma once

#include <bit>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes.h"
#include "io/text_scanner.h"

namespace gridlight::io::ply {

struct Property {
    std::string_view name;
    Scalar type = Scalar::float32;
    std::optional<Scalar> length_type;  ///< Set for a list.
};

struct Element {
    std::string_view name;
    std::size_t count = 0;
    std::vector<Property> properties;
};

struct Header {
    std::optional<std::endian> byte_order;  ///< Not set for ASCII.
    std::vector<Element> elements;
    std::vector<std::string> texture_files;
};

/// Reads up to the line break after `end_header`. Throws if the rest of the file is too short for the counts, so
/// that they are safe to allocate by.
Header read_header(TextScanner& scanner);

}  // namespace gridlight::io::ply
