// The parts from which messages are built.
#include "io/failure.h"

#include <algorithm>

namespace gridlight::io {

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 120;
    std::string shown(text.substr(0, longest));
    const auto is_control = [](unsigned char byte) { return byte < ' '; };
    std::replace_if(shown.begin(), shown.end(), is_control, '?');
    return fmt::format("\"{}{}\"", shown, text.size() > longest ? "..." : "");
}

std::string label(std::string_view kind, std::string_view name, std::size_t index) {
    return fmt::format("{} {}", kind, name.empty() ? std::to_string(index) : quote(name));
}

void check_limit(std::size_t count, std::size_t limit, std::string_view things) {
    if (count > limit) fail("{} {} are past the limit of {}", count, things, limit);
}

}  // namespace gridlight::io
