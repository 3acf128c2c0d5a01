// The text of DXF files from before 2007, which are in the code page that their header states.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/drawings/dxf/records.h"

namespace gridlight::io::dxf {

/// The text in UTF-8, or none if it needs no change or the system lacks its code page. Undefined bytes are dropped.
std::optional<std::string> decoded(std::string_view text, Sections& sections);

}  // namespace gridlight::io::dxf
