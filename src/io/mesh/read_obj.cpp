// Reads Wavefront OBJ in two passes: first the vertex data and material libraries, then the elements that refer to
// them.
#include <algorithm>
#include <array>

#include "io/limits.h"
#include "io/mesh/material_library.h"
#include "io/mesh/mesh_builder.h"
#include "io/readers.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace {

/// Marks a vertex without a colour among others that have one, whose alpha is always 1.
const Vec4 no_color(0);

/// `v x y z`, which a weight or a colour may follow.
void read_position(TextScanner& scanner, VertexData& data) {
    data.positions.push_back(scanner.point());
    Vec4 extras(1);
    int extra_count = 0;
    while (extra_count < Vec4::length() && scanner.has_word()) extras[extra_count++] = scanner.finite_number();
    if (extra_count == 2) fail("a vertex has 5 numbers, which are neither a position nor one with a colour");
    if (extra_count < 3) return;
    data.colors.resize(data.positions.size(), no_color);
    data.colors.back() = Vec4(Vec3(extras), 1);
}

/// Colours run from 0 to 1, or in some scanners' files from 0 to 255. Vertices without one become white.
void linearize(std::vector<Vec4>& colors) {
    constexpr float surely_a_byte = 2;
    const bool are_bytes = std::ranges::any_of(
        colors, [](const Vec4& color) { return std::max({color.r, color.g, color.b}) >= surely_a_byte; });
    const float white = are_bytes ? 255 : 1;
    for (Vec4& color : colors) color = color == no_color ? Vec4(1) : linear_color(Vec4(Vec3(color) / white, 1));
}

VertexData read_definitions(std::string_view text, MaterialLibrary& materials) {
    VertexData data;
    TextScanner scanner(text);
    scanner.for_each_line([&](std::string_view keyword) {
        if (matches(keyword, "v")) {
            read_position(scanner, data);
        } else if (matches(keyword, "vn")) {
            const Vec3 normal{scanner.number(), scanner.number(), scanner.number()};
            data.normals.push_back(normal);
        } else if (matches(keyword, "vt")) {
            const double u = scanner.finite_number();
            data.uvs.push_back(top_left_uv(u, scanner.has_word() ? scanner.finite_number() : 0));
        } else if (matches(keyword, "mtllib")) {
            materials.load(scanner.rest_of_line());
        }
    });
    check_limit(data.positions.size(), max_elements, "vertices");
    if (!data.colors.empty()) data.colors.resize(data.positions.size(), no_color);
    linearize(data.colors);
    return data;
}

/// How faces count one kind of vertex data: from 1 at the file's first, or from -1 at the latest.
struct Numbering {
    std::string_view things;
    std::int64_t total = 0;
    std::int64_t so_far = 0;

    std::uint32_t resolve(std::string_view word) const {
        const std::int64_t number = parse_integer(word);
        const std::int64_t index = number < 0 ? so_far + number : number - 1;
        if (index < 0 || index >= total) {
            fail("index {} is not among the {} {}", number, number < 0 ? so_far : total, things);
        }
        return static_cast<std::uint32_t>(index);
    }
};

/// The three parts of `position/uv/normal`, of which the last two may be empty.
std::array<std::string_view, 3> split_corner(std::string_view word) {
    std::array<std::string_view, 3> parts;
    for (std::string_view& part : std::span(parts).first<2>()) {
        part = {word.begin(), std::find(word.begin(), word.end(), '/')};
        word.remove_prefix(std::min(word.size(), part.size() + 1));
    }
    parts.back() = word;
    return parts;
}

/// Comments, and the statements that only group faces, name libraries or describe free-form geometry.
bool draws_nothing(std::string_view keyword) {
    constexpr std::string_view keywords[] = {"s",    "mg",   "mtllib", "vp",   "cstype", "deg",
                                             "bmat", "step", "curv2",  "parm", "trim",   "hole",
                                             "scrv", "sp",   "end",    "con",  "ctech",  "stech"};
    return keyword.starts_with('#') ||
           std::ranges::any_of(keywords, [&](std::string_view known) { return matches(keyword, known); });
}

class ElementReader {
public:
    ElementReader(SceneSource& source, const VertexData& data, MaterialLibrary& materials, Scene& scene)
        : source_(source),
          data_(data),
          materials_(materials),
          scanner_(source.bytes()),
          builder_(scene, data.positions, source.name()),
          positions_{"vertices", std::ssize(data.positions)},
          uvs_{"UVs", std::ssize(data.uvs)},
          normals_{"normals", std::ssize(data.normals)} {}

    void read() {
        scanner_.for_each_line([&](std::string_view keyword) { read_statement(keyword); });
    }

private:
    void read_statement(std::string_view keyword) {
        if (matches(keyword, "f")) {
            read_element(&MeshBuilder::add_face);
        } else if (matches(keyword, "v")) {
            ++positions_.so_far;
        } else if (matches(keyword, "vt")) {
            ++uvs_.so_far;
        } else if (matches(keyword, "vn")) {
            ++normals_.so_far;
        } else if (matches(keyword, "usemtl")) {
            material_ = materials_.use(scanner_.rest_of_line());
        } else if (matches(keyword, "o")) {
            builder_.begin_object(std::string(scanner_.rest_of_line()));
        } else if (matches(keyword, "g")) {
            builder_.select_group(scanner_.rest_of_line());
        } else if (matches(keyword, "l")) {
            read_element(&MeshBuilder::add_polyline);
        } else if (matches(keyword, "p")) {
            read_element(&MeshBuilder::add_points);
        } else if (matches(keyword, "curv") || matches(keyword, "surf")) {
            source_.warn("free-form geometry is not drawn", quote(keyword) + " statements");
        } else if (!draws_nothing(keyword)) {
            source_.warn("statements are not understood", quote(keyword));
        }
    }

    void read_element(void (MeshBuilder::*add)(std::span<const Corner>, const FaceStyle&)) {
        corners_.clear();
        FaceStyle style;
        while (scanner_.has_word()) {
            const std::string_view word = scanner_.word();
            const auto [position, uv, normal] = split_corner(word);
            const FaceStyle own_style{material_, !normal.empty(), !uv.empty(), !data_.colors.empty()};
            if (corners_.empty()) style = own_style;
            if (own_style != style) fail("corner {} does not have the parts that the first has", quote(word));

            Corner& corner = corners_.emplace_back(Corner{.position = positions_.resolve(position)});
            if (style.has_uvs) corner.uv = data_.uvs[uvs_.resolve(uv)];
            if (style.has_normals) corner.normal = data_.normals[normals_.resolve(normal)];
            if (style.has_colors) corner.color = data_.colors[corner.position];
        }
        (builder_.*add)(corners_, style);
    }

    SceneSource& source_;
    const VertexData& data_;
    MaterialLibrary& materials_;
    TextScanner scanner_;
    MeshBuilder builder_;
    Numbering positions_;
    Numbering uvs_;
    Numbering normals_;
    int material_ = -1;
    std::vector<Corner> corners_;
};

/// OBJ has no end marker, but no whole file stops within a line of vertex data, which no face has had a chance to use.
void check_ending(std::string_view text) {
    const std::string_view last_line = text.substr(text.find_last_of("\r\n") + 1);
    const std::string_view keyword = last_line.substr(0, last_line.find_first_of(" \t"));
    if (matches(keyword, "v") || matches(keyword, "vt") || matches(keyword, "vn")) {
        fail("the file is cut off within the line {}", quote(last_line));
    }
}

}  // namespace

Scene read_obj(SceneSource& source) {
    MaterialLibrary materials(source);
    const VertexData data = read_definitions(source.bytes(), materials);
    check_ending(source.bytes());
    Scene scene;
    ElementReader(source, data, materials, scene).read();
    materials.move_into(scene);
    return scene;
}

}  // namespace gridlight::io
