// Reads PLY: gives the properties of its `vertex` and `face` elements their customary meanings.
#include <algorithm>
#include <cmath>

#include "io/mesh/mesh_builder.h"
#include "io/mesh/ply_records.h"
#include "io/readers.h"
#include "io/texture_queue.h"

namespace gridlight::io {
namespace ply {
namespace {

enum class Kind { scalar, list };
using Names = std::initializer_list<std::string_view>;

/// The index of the property that has one of the names.
std::optional<std::size_t> find(const Element& element, Names names, Kind kind = Kind::scalar) {
    for (std::size_t index = 0; index < element.properties.size(); ++index) {
        const Property& property = element.properties[index];
        const auto is_its_name = [&](std::string_view name) { return matches(property.name, name); };
        if (property.length_type.has_value() == (kind == Kind::list) && std::ranges::any_of(names, is_its_name)) {
            return index;
        }
    }
    return std::nullopt;
}

/// The scalar properties that together make up a vector, such as `nx`, `ny` and `nz`. False if any is missing.
class Columns {
public:
    Columns(const Element& element, std::initializer_list<Names> components) {
        for (const Names& names : components) {
            const std::optional<std::size_t> property = find(element, names);
            if (!property) {
                properties_.clear();
                return;
            }
            full_scale_[static_cast<int>(properties_.size())] = full_scale(element.properties[*property].type);
            properties_.push_back(*property);
        }
    }

    explicit operator bool() const { return !properties_.empty(); }

    DVec3 read(const Record& record) const {
        DVec3 vector(0);
        for (int axis = 0; axis < std::ssize(properties_); ++axis) vector[axis] = record.scalar(properties_[axis]);
        return vector;
    }

    /// With integers scaled so that their largest value is 1.
    DVec3 read_normalized(const Record& record) const { return read(record) / full_scale_; }

private:
    std::vector<std::size_t> properties_;
    DVec3 full_scale_{1};
};

class ColorColumns {
public:
    explicit ColorColumns(const Element& element)
        : rgb_(element, {{"red", "r", "diffuse_red"}, {"green", "g", "diffuse_green"}, {"blue", "b", "diffuse_blue"}}),
          alpha_(element, {{"alpha", "a", "diffuse_alpha"}}) {}

    explicit operator bool() const { return static_cast<bool>(rgb_); }

    Vec4 read(const Record& record) const {
        return linear_color(Vec4(rgb_.read_normalized(record), alpha_ ? alpha_.read_normalized(record).x : 1));
    }

private:
    Columns rgb_;
    Columns alpha_;
};

VertexData read_vertices(RecordReader& records, const Element& element) {
    const Columns position(element, {{"x"}, {"y"}, {"z"}});
    const Columns normal(element, {{"nx", "normal_x"}, {"ny", "normal_y"}, {"nz", "normal_z"}});
    const Columns uv(element, {{"s", "u", "texture_u", "texture_s"}, {"t", "v", "texture_v", "texture_t"}});
    const ColorColumns color(element);
    if (!position) fail("element \"vertex\": it lacks one of the properties x, y and z");

    VertexData data;
    data.positions.reserve(element.count);
    records.for_each(element, [&](const Record& record) {
        const DVec3& point = data.positions.emplace_back(position.read(record));
        if (!std::isfinite(point.x + point.y + point.z)) fail("({}, {}, {}) is not finite", point.x, point.y, point.z);
        if (normal) data.normals.emplace_back(normal.read(record));
        if (uv) data.uvs.push_back(top_left_uv(uv.read(record).x, uv.read(record).y));
        if (color) data.colors.push_back(color.read(record));
    });
    return data;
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
            Corner& corner = corners_[n];
            corner.position = checked_index(indices[n], vertices_.positions.size(), "vertices");
            corner.color = vertices_.colors.empty() ? face_color : vertices_.colors[corner.position];
            if (!vertices_.normals.empty()) corner.normal = vertices_.normals[corner.position];
            if (!vertices_.uvs.empty()) corner.uv = vertices_.uvs[corner.position];
            if (!uvs.empty()) corner.uv = top_left_uv(uvs[2 * n], uvs[2 * n + 1]);
        }
        const bool has_uvs = !uvs.empty() || !vertices_.uvs.empty();
        builder.add_face(corners_, {.material = has_uvs ? material_of(record) : -1,
                                    .has_normals = !vertices_.normals.empty(),
                                    .has_uvs = has_uvs,
                                    .has_colors = color_ || !vertices_.colors.empty()});
    }

private:
    /// There is a material for each texture. MeshLab gives a face without one the number -1.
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

void read_body(SceneSource& source, const Header& header, RecordReader records, Scene& scene) {
    VertexData vertices;
    const auto read_faces = [&](RecordReader& from, const Element& element) {
        FaceReader faces(element, vertices, header.texture_files.size());
        MeshBuilder builder(scene, vertices.positions, source.name());
        from.for_each(element, [&](const Record& record) { faces.add_face(record, builder); });
    };
    std::vector<std::pair<RecordReader, const Element*>> faces_before_vertices;
    for (const Element& element : header.elements) {
        if (element.count == 0) continue;
        const bool is_face = matches(element.name, "face");
        if (matches(element.name, "vertex")) {
            vertices = read_vertices(records, element);
        } else if (is_face && !vertices.positions.empty()) {
            read_faces(records, element);
        } else {
            if (is_face) faces_before_vertices.emplace_back(records, &element);
            if (matches(element.name, "edge")) source.warn(points_and_lines_left_out, "element \"edge\"");
            if (matches(element.name, "tristrips")) fail("element \"tristrips\": it is not supported; save faces");
            records.for_each(element, [](const Record& /*skipped*/) {});
        }
    }
    records.expect_end();
    if (records.skipped_values()) source.warn("values are ignored", "lines have more than the header declares");
    for (auto& [from, element] : faces_before_vertices) read_faces(from, *element);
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
