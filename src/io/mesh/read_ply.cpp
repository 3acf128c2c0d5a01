// Reads PLY: gives the properties of its `vertex`, `face` and `edge` elements their customary meanings.
#include <algorithm>
#include <array>
#include <cmath>

#include "io/mesh/ply_columns.h"
#include "io/readers.h"
#include "io/texture_queue.h"

namespace gridlight::io {
namespace ply {
namespace {

/// Depth cameras write NaN where they saw nothing. A point cloud has no indices, so it can do without such vertices.
VertexData read_vertices(RecordReader& records, const Element& element, bool is_point_cloud) {
    const Columns position(element, {{"x"}, {"y"}, {"z"}});
    const Columns normal(element, {{"nx", "normal_x"}, {"ny", "normal_y"}, {"nz", "normal_z"}});
    const Columns uv(element, {{"s", "u", "texture_u", "texture_s"}, {"t", "v", "texture_v", "texture_t"}});
    const ColorColumns color(element);
    if (!position) fail("element \"vertex\": it lacks one of the properties x, y and z");

    VertexData data;
    data.positions.reserve(element.count);
    if (normal) data.normals.reserve(element.count);
    if (uv) data.uvs.reserve(element.count);
    if (color) data.colors.reserve(element.count);
    records.for_each(element, [&](const Record& record) {
        const DVec3 point = position.read(record);
        if (!std::isfinite(point.x + point.y + point.z)) {
            if (is_point_cloud) return;
            fail("({}, {}, {}) is not finite", point.x, point.y, point.z);
        }
        data.positions.push_back(point);
        if (normal) data.normals.emplace_back(normal.read(record));
        if (uv) data.uvs.push_back(top_left_uv(uv.read(record).x, uv.read(record).y));
        if (color) data.colors.push_back(color.read(record));
    });
    return data;
}

/// `own_color` is that of the face or edge, and counts only where vertices have none.
Corner corner_at(const VertexData& vertices, std::uint32_t index, const Vec4& own_color) {
    Corner corner{.position = index, .color = vertices.colors.empty() ? own_color : vertices.colors[index]};
    if (!vertices.normals.empty()) corner.normal = vertices.normals[index];
    if (!vertices.uvs.empty()) corner.uv = vertices.uvs[index];
    return corner;
}

/// Of what takes all its attributes from the vertices. There is a material for each texture.
FaceStyle style_of(const VertexData& vertices, std::size_t texture_count) {
    return {.material = vertices.uvs.empty() || texture_count == 0 ? -1 : 0,
            .has_normals = !vertices.normals.empty(),
            .has_uvs = !vertices.uvs.empty(),
            .has_colors = !vertices.colors.empty()};
}

/// Makes corners of a face's record. Its own UVs go before those of the vertices, and its own colour after theirs.
class FaceReader {
public:
    FaceReader(const Element& element, const VertexData& vertices, std::size_t texture_count)
        : vertices_(vertices),
          texture_count_(texture_count),
          uvs_(find(element, {"texcoord"}, Kind::list)),
          texture_(find(element, {"texnumber"})),
          color_(element) {
        const std::optional<std::size_t> indices = find(element, {"vertex_indices", "vertex_index"}, Kind::list);
        if (!indices) fail("element \"face\": it lacks the list vertex_indices");
        indices_ = *indices;
    }

    void add_face(const Record& record, MeshBuilder& builder) {
        const std::span<const double> indices = record.list(indices_);
        const std::span<const double> uvs = uvs_ ? record.list(*uvs_) : std::span<const double>();
        if (!uvs.empty() && uvs.size() != 2 * indices.size()) {
            fail("{} texture coordinates for {} corners", uvs.size(), indices.size());
        }
        const Vec4 face_color = color_ && vertices_.colors.empty() ? color_.read(record) : Vec4(1);
        corners_.resize(indices.size());
        for (std::size_t n = 0; n < indices.size(); ++n) {
            corners_[n] =
                corner_at(vertices_, checked_index(indices[n], vertices_.positions.size(), "vertices"), face_color);
            if (!uvs.empty()) corners_[n].uv = top_left_uv(uvs[2 * n], uvs[2 * n + 1]);
        }
        FaceStyle style = style_of(vertices_, texture_count_);
        style.has_uvs |= !uvs.empty();
        style.has_colors |= static_cast<bool>(color_);
        if (style.has_uvs) style.material = material_of(record);
        builder.add_face(corners_, style);
    }

private:
    /// MeshLab gives a face without a texture the number -1.
    int material_of(const Record& record) const {
        const double texture = texture_ ? record.scalar(*texture_) : 0;
        if (texture_count_ == 0 || texture == -1) return -1;
        return static_cast<int>(checked_index(texture, texture_count_, "texture files"));
    }

    const VertexData& vertices_;
    std::size_t texture_count_;
    std::size_t indices_ = 0;
    std::optional<std::size_t> uvs_;
    std::optional<std::size_t> texture_;
    ColorColumns color_;
    std::vector<Corner> corners_;
};

void read_edges(RecordReader& records, const Element& element, const VertexData& vertices, FaceStyle style,
                MeshBuilder& builder) {
    const Columns ends(element, {{"vertex1"}, {"vertex2"}});
    const ColorColumns color(element);
    if (!ends) fail("element \"edge\": it lacks one of the properties vertex1 and vertex2");
    style.has_colors |= static_cast<bool>(color);
    records.for_each(element, [&](const Record& record) {
        const auto end = [&](double index) {
            return corner_at(vertices, checked_index(index, vertices.positions.size(), "vertices"),
                             color ? color.read(record) : Vec4(1));
        };
        const DVec3 indices = ends.read(record);
        builder.add_polyline(std::array{end(indices.x), end(indices.y)}, style);
    });
}

/// The points that have a normal come first, so that there are at most two primitives.
void add_point_cloud(const VertexData& vertices, const FaceStyle& style, MeshBuilder& builder) {
    for (const bool is_lit : {true, false}) {
        for (std::uint32_t index = 0; index < vertices.positions.size(); ++index) {
            if ((style.has_normals && is_direction(vertices.normals[index])) != is_lit) continue;
            builder.add_points(std::array{corner_at(vertices, index, Vec4(1))}, style);
        }
    }
}

bool joins_vertices(const Element& element) {
    return element.count != 0 && (matches(element.name, "face") || matches(element.name, "edge"));
}

void skip(RecordReader& records, const Element& element) {
    if (matches(element.name, "tristrips") && element.count != 0) {
        fail("element \"tristrips\": it is not supported; save faces");
    }
    records.for_each(element, [](const Record& /*skipped*/) {});
}

void read_body(SceneSource& source, const Header& header, RecordReader records, Scene& scene) {
    const bool is_point_cloud = std::ranges::none_of(header.elements, joins_vertices);
    VertexData vertices;
    std::vector<std::pair<RecordReader, const Element*>> before_vertices;
    auto next = header.elements.begin();
    for (; next != header.elements.end() && vertices.positions.empty(); ++next) {
        if (matches(next->name, "vertex") && next->count != 0) {
            vertices = read_vertices(records, *next, is_point_cloud);
            const std::size_t dropped = next->count - vertices.positions.size();
            if (dropped != 0) source.warn("points that are not finite are left out", std::to_string(dropped));
        } else {
            before_vertices.emplace_back(records, &*next);
            skip(records, *next);
        }
    }

    MeshBuilder builder(scene, vertices.positions, source.name());
    const FaceStyle style = style_of(vertices, header.texture_files.size());
    const auto read = [&](RecordReader& from, const Element& element) {
        if (!joins_vertices(element)) return skip(from, element);
        if (matches(element.name, "edge")) return read_edges(from, element, vertices, style, builder);
        FaceReader faces(element, vertices, header.texture_files.size());
        from.for_each(element, [&](const Record& record) { faces.add_face(record, builder); });
    };
    for (auto& [from, element] : before_vertices) read(from, *element);
    for (; next != header.elements.end(); ++next) read(records, *next);
    records.expect_end();
    if (records.skipped_values()) source.warn("values are ignored", "lines have more than the header declares");
    if (is_point_cloud) add_point_cloud(vertices, style, builder);
}

}  // namespace
}  // namespace ply

Scene read_ply(SceneSource& source) {
    TextScanner scanner(source.bytes());
    const ply::Header header = ply::read_header(scanner);
    Scene scene;
    ply::read_body(source, header, ply::RecordReader(scanner, header.byte_order), scene);
    TextureQueue textures(source);
    for (const std::string& file : header.texture_files) {
        scene.materials.push_back({.name = file, .base_color_texture = {.texture = textures.request_file(file)}});
    }
    textures.decode_into(scene);
    return scene;
}

}  // namespace gridlight::io
