// Decodes base64 (RFC 4648) and percent-encoding (RFC 3986).
#include "io/gltf/uri.h"

#include <array>
#include <charconv>
#include <cstdint>

#include "io/failure.h"

namespace gridlight::io::gltf {
namespace {

/// The value of each byte as a base64 digit, or -1.
constexpr auto base64_digits = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::int16_t, 256> digits{};
    digits.fill(-1);
    for (std::size_t value = 0; value < alphabet.size(); ++value) digits[alphabet[value]] = value;
    return digits;
}();

std::string decode_base64(std::string_view text) {
    while (text.ends_with('=')) text.remove_suffix(1);
    std::string bytes(text.size() * 6 / 8, '\0');
    char* out = bytes.data();
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char letter : text) {
        const int digit = base64_digits[static_cast<unsigned char>(letter)];
        if (digit < 0) fail("{} is not a base64 digit", quote(std::string(1, letter)));
        bits = bits << 6 | digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        *out++ = static_cast<char>(bits >> bit_count);
    }
    return bytes;
}

/// A `%` without two hexadecimal digits stands for itself, since many exporters write file names as they are.
std::string decode_percent(std::string_view text) {
    std::string bytes;
    while (!text.empty()) {
        auto byte = static_cast<unsigned char>(text.front());
        const char* digits = text.data() + 1;
        unsigned char escaped = 0;
        const bool is_escape =
            byte == '%' && text.size() >= 3 && std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2;
        bytes += static_cast<char>(is_escape ? escaped : byte);
        text.remove_prefix(is_escape ? 3 : 1);
    }
    return bytes;
}

}  // namespace

std::string read_uri(SceneSource& source, std::string_view uri) {
    if (is_data_uri(uri)) {
        constexpr std::string_view marker = ";base64,";
        const std::size_t start = uri.find(marker);
        if (start == std::string_view::npos) fail("the data is not base64");
        return decode_base64(uri.substr(start + marker.size()));
    }
    if (uri.find("://") != std::string_view::npos) fail("is a URL, and only files are read");
    return source.read(decode_percent(uri));
}

void name_uri(SceneSource& source, std::string_view uri) {
    if (!uri.empty() && !is_data_uri(uri)) source.name_file(decode_percent(uri));
}

}  // namespace gridlight::io::gltf
