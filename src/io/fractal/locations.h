// The texts that hold locations. Readers leave it to the caller to check the values' limits.
#pragma once

#include <string>
#include <string_view>

#include "gridlight/fractal_files.h"

namespace gridlight::io {

FractalLocation read_kfr(std::string_view text, const WarningHandler& on_warning);
FractalLocation read_f3(std::string_view text);

/// Where the options have no limit, the one that was chosen may be noted.
std::string kfr_text(const FractalLocation& location, std::optional<std::uint32_t> chosen_limit = {});
/// One line of such a text.
std::string kfr_line(std::string_view key, std::string_view value);

/// A count from a file. Throws unless it is from 1 to `most`.
int count_up_to(std::int64_t count, std::int64_t most);

}  // namespace gridlight::io
