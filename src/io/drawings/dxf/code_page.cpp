#include "io/drawings/dxf/code_page.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "io/text.h"

namespace gridlight::io::dxf {

std::optional<std::string> decoded(std::string_view text, Sections& sections) {
    constexpr std::string_view first_version_in_utf8 = "AC1021", windows = "ansi_";
    const std::string page = lower_case(header_value(sections, "$DWGCODEPAGE"));
    if (header_value(sections, "$ACADVER") >= first_version_in_utf8 || !page.starts_with(windows) ||
        without_byte_order_mark(text).size() < text.size() || std::ranges::all_of(text, is_ascii)) {
        return std::nullopt;
    }
    constexpr std::size_t most_bytes_a_letter = 3;
    std::string result(most_bytes_a_letter * text.size(), '\0');
    char *from = const_cast<char*>(text.data()), *to = result.data();
    std::size_t unread = text.size(), room = result.size();

    iconv_t converter = iconv_open("UTF-8", ("CP" + page.substr(windows.size())).c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    // One byte is dropped at a time: half of a two-byte letter must not take the line break after it along.
    while (iconv(converter, &from, &unread, &to, &room) == static_cast<std::size_t>(-1)) {
        ++from;
        --unread;
    }
    iconv(converter, nullptr, nullptr, &to, &room);
    iconv_close(converter);
    result.resize(result.size() - room);
    return result;
}

}  // namespace gridlight::io::dxf
