// Parses MTL files, with the keywords for physically based materials that exporters have added to the format.
#include "io/mesh/mtl_file.h"

#include <algorithm>
#include <filesystem>
#include <initializer_list>

#include "io/float_range.h"
#include "io/text_scanner.h"

namespace gridlight::io::mtl {
namespace {

/// The keyword that `word` is in any letter case, or nothing.
std::string_view among(std::string_view word, std::initializer_list<std::string_view> keywords) {
    const auto* found =
        std::ranges::find_if(keywords, [&](std::string_view keyword) { return matches(word, keyword); });
    return found == keywords.end() ? std::string_view() : *found;
}

std::string_view map_keyword(std::string_view word, bool is_from_blender) {
    if (is_among(lower_case(word), {"bump", "map_bump"})) return "bump";
    if (is_among(lower_case(word), {"norm", "map_norm", "map_kn"})) return "norm";
    // Blender puts its roughness and metalness maps under older keywords.
    if (is_from_blender && matches(word, "map_Ns")) return "map_Pr";
    if (is_from_blender && is_among(lower_case(word), {"refl", "map_refl"})) return "map_Pm";
    return among(word, {"map_Kd", "map_Ks", "map_Ke", "map_d", "map_Pr", "map_Pm", "map_Ps", "map_Pc"});
}

bool is_map(std::string_view word) {
    return is_among(lower_case(word), {"disp", "decal", "refl"}) || matches(word.substr(0, 4), "map_");
}

std::string_view peek(TextScanner scanner) {
    return scanner.word();
}

/// One number, and up to two more that replace those of `numbers`.
DVec3 read_option_numbers(TextScanner& scanner, DVec3 numbers) {
    numbers.x = scanner.finite_number();
    for (int axis = 1; axis < 3 && as_number(peek(scanner)); ++axis) numbers[axis] = scanner.finite_number();
    return numbers;
}

struct MapOptions {
    DVec3 scale{1};
    DVec3 offset{0};
    double bump_scale = 1;
    bool clamp = false;

    /// Reads up to the first word that is not an option.
    void read(TextScanner& scanner, std::set<std::string>& left_out) {
        while (is_among(lower_case(peek(scanner)), {"-s", "-o", "-t", "-mm", "-bm", "-clamp", "-imfchan", "-blendu",
                                                    "-blendv", "-boost", "-cc", "-colorspace", "-texres", "-type"})) {
            const std::string_view option = scanner.word();
            if (matches(option, "-s")) {
                scale = read_option_numbers(scanner, scale);
            } else if (matches(option, "-o")) {
                offset = read_option_numbers(scanner, offset);
            } else if (matches(option, "-bm")) {
                bump_scale = scanner.finite_number();
            } else if (matches(option, "-clamp")) {
                clamp = matches(scanner.word(), "on");
            } else if (is_among(lower_case(option), {"-t", "-mm"})) {
                const DVec3 no_effect(0, matches(option, "-mm") ? 1 : 0, 0);
                if (read_option_numbers(scanner, no_effect) != no_effect) left_out.emplace(option);
            } else if (is_among(lower_case(scanner.word()), {"r", "g", "b", "z"})) {
                left_out.emplace(option);  // Only -imfchan takes a channel. The others are hints for filtering.
            }
        }
    }

    /// MTL scales and shifts UVs that count from the bottom, and a binding those that count from the top.
    TextureBinding binding() const {
        const Wrap wrap = clamp ? Wrap::clamp : Wrap::repeat;
        const glm::mat3x2 transform(Vec2(scale.x, 0), Vec2(0, scale.y), Vec2(offset.x, 1 - scale.y - offset.y));
        return {.wrap_u = wrap, .wrap_v = wrap, .transform = transform};
    }
};

/// Nothing, if no file is named.
std::optional<Map> read_map(TextScanner& scanner, const std::string& folder, std::set<std::string>& left_out) {
    MapOptions options;
    options.read(scanner, left_out);
    std::string_view file = scanner.rest_of_line();
    if (const std::size_t end = file.find(" -bm "); end != std::string_view::npos) {  // Some write it after the name.
        TextScanner rest(file.substr(end));
        options.read(rest, left_out);
        file = TextScanner(file.substr(0, end)).rest_of_line();
    }
    if (file.empty()) return std::nullopt;
    return Map{std::filesystem::path(folder) / file, options.binding(),
               clamped(options.bump_scale, -unbounded, unbounded)};
}

/// Of a map that is not drawn, only the file is kept.
void pass_over_map(TextScanner& scanner, std::string_view word, const std::string& folder, Definition& definition) {
    if (!matches(word, "map_Ka")) definition.left_out.emplace(word);  // The ambient map repeats the diffuse one.
    std::set<std::string> options;
    if (const std::optional<Map> map = read_map(scanner, folder, options)) definition.files.push_back(map->file);
}

DVec3 read_color(TextScanner& scanner) {
    const double red = scanner.finite_number();
    if (!scanner.has_word()) return DVec3(red);
    return {red, scanner.finite_number(), scanner.finite_number()};
}

void read_statement(TextScanner& scanner, std::string_view word, const std::string& folder, Definition& definition) {
    const std::string_view color = among(word, {"Ka", "Kd", "Ks", "Ke", "Tf"});
    const std::string_view number =
        among(word, {"illum", "Ns", "Ni", "d", "Tr", "Pr", "Pm", "Ps", "Pc", "Pcr", "aniso"});
    const std::string_view keyword = map_keyword(word, definition.is_from_blender);
    if (!keyword.empty()) {
        if (const std::optional<Map> map = read_map(scanner, folder, definition.left_out)) {
            definition.maps[keyword] = *map;
            definition.files.push_back(map->file);
        }
    } else if (color.empty() && number.empty()) {
        if (is_map(word)) pass_over_map(scanner, word, folder, definition);
    } else if (is_among(lower_case(peek(scanner)), {"spectral", "xyz", "-halo"})) {
        definition.left_out.insert(fmt::format("{} {}", word, peek(scanner)));
    } else if (!color.empty()) {
        definition.values[color] = read_color(scanner);
    } else {
        definition.values[number] = DVec3(scanner.finite_number());
    }
}

}  // namespace

std::vector<Definition> parse(std::string_view text, const std::string& folder) {
    const bool is_from_blender = without_byte_order_mark(text).starts_with("# Blender");
    std::vector<Definition> definitions;
    TextScanner scanner(text);
    scanner.for_each_line([&](std::string_view word) {
        if (matches(word, "newmtl")) {
            definitions.push_back({.name = std::string(scanner.rest_of_line()), .is_from_blender = is_from_blender});
        } else if (!definitions.empty()) {
            read_statement(scanner, word, folder, definitions.back());
        }
    });
    return definitions;
}

}  // namespace gridlight::io::mtl
