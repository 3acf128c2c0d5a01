// Reads glTF's meshes as lists of triangles.
#include <algorithm>
#include <numeric>
#include <optional>

#include "io/gltf/accessor.h"
#include "io/gltf/draco.h"
#include "io/gltf/parts.h"
#include "io/limits.h"
#include "io/parallel.h"

namespace gridlight::io::gltf {
namespace {

enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Mode mode_of(const Json& primitive) {
    const Json mode = primitive["mode"];
    if (!mode) return Mode::triangles;
    if (mode.whole() > static_cast<std::size_t>(Mode::triangle_fan)) mode.fail("{} is not a mode", mode.whole());
    return static_cast<Mode>(mode.whole());
}

std::size_t triangle_count(Mode mode, std::size_t index_count) {
    if (index_count < 3) return 0;
    return mode == Mode::triangles ? index_count / 3 : index_count - 2;
}

/// In the order and with the winding of the specification's section "Topology Types".
std::vector<Triangle> assemble(Mode mode, const std::vector<std::uint32_t>& indices) {
    if (mode == Mode::triangles && indices.size() % 3 != 0)
        fail("{} corners do not make whole triangles", indices.size());
    std::vector<Triangle> triangles(triangle_count(mode, indices.size()));
    for (std::size_t n = 0; n < triangles.size(); ++n) {
        if (mode == Mode::triangles) {
            triangles[n] = {indices[3 * n], indices[3 * n + 1], indices[3 * n + 2]};
        } else if (mode == Mode::triangle_strip) {
            triangles[n] = {indices[n], indices[n + 1 + n % 2], indices[n + 2 - n % 2]};
        } else {
            triangles[n] = {indices[n + 1], indices[n + 2], indices[0]};
        }
    }
    return triangles;
}

std::vector<std::uint32_t> sequence(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

/// Returns the vertices to keep, and makes `indices` count among them. They never outnumber the indices, so a
/// primitive costs no more than its own size, however large the accessor that it shares with others.
std::vector<std::uint32_t> select_vertices(std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    for (const std::uint32_t index : indices) {
        if (index >= vertex_count) fail("index {} is past its {} vertices", index, vertex_count);
    }
    if (vertex_count <= indices.size()) return sequence(vertex_count);
    std::vector<std::uint32_t> used = indices;
    std::sort(used.begin(), used.end());
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : indices) index = std::lower_bound(used.begin(), used.end(), index) - used.begin();
    return used;
}

/// Reads one primitive, whose data lies in accessors, in a Draco mesh, or partly in each.
class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const Json& json) : document_(document), json_(json) {
        if (const Json extension = json.extension(draco_extension)) draco_.emplace(document, extension);
    }

    Primitive read() {
        Primitive primitive;
        std::size_t uv_set = 0;
        if (const Json material = json_["material"]) {
            uv_set = base_color_uv_set(document_.follow(material, "materials"));
            primitive.material = static_cast<int>(material.whole());
        }
        const Accessor positions = open_attribute("POSITION");
        vertex_count_ = positions.count;
        std::vector<std::uint32_t> indices = read_corners();
        kept_vertices_ = select_vertices(indices, vertex_count_);
        primitive.triangles = assemble(draco_ ? Mode::triangles : mode_of(json_), indices);
        primitive.positions = gather<Vec3>(positions, "POSITION");
        primitive.normals = read_optional<Vec3>("NORMAL");
        primitive.uv_sets = {read_optional<Vec2>(fmt::format("TEXCOORD_{}", uv_set))};
        primitive.colors = read_optional<Vec4>("COLOR_0");
        return primitive;
    }

private:
    std::vector<std::uint32_t> read_corners() {
        if (draco_) return draco_->indices();
        const Json indices = json_["indices"];
        return indices ? read_indices(open_accessor(document_, indices), indices) : sequence(vertex_count_);
    }

    Accessor open_attribute(std::string_view name) {
        const Json reference = json_["attributes"][name];
        const Json draco_id = json_.extension(draco_extension)["attributes"][name];
        if (!draco_ || !draco_id) return open_accessor(document_, reference);
        return draco_->attribute(draco_id, document_.follow(reference, "accessors")["normalized"].flag_or(false));
    }

    template <class Vector>
    std::vector<Vector> gather(const Accessor& accessor, std::string_view name) const {
        const bool is_rgb = name == "COLOR_0" && accessor.width == 3;
        check_shape(accessor, json_["attributes"][name], vertex_count_, is_rgb ? 3 : Vector::length());
        std::vector<Vector> values(kept_vertices_.size());
        for (std::size_t n = 0; n < values.size(); ++n) values[n] = Vector(accessor[kept_vertices_[n]]);
        return values;
    }

    template <class Vector>
    std::vector<Vector> read_optional(std::string_view name) {
        return json_["attributes"][name] ? gather<Vector>(open_attribute(name), name) : std::vector<Vector>();
    }

    Document& document_;
    const Json& json_;
    std::optional<DracoMesh> draco_;
    std::size_t vertex_count_ = 0;
    std::vector<std::uint32_t> kept_vertices_;
};

/// Whether a primitive has triangles to draw. Warns of what it has besides.
bool is_drawn(SceneSource& source, const Json& primitive, const std::string& mesh_label) {
    if (mode_of(primitive) < Mode::triangles) {
        source.warn(points_and_lines_left_out, mesh_label);
        return false;
    }
    if (!primitive["attributes"]["POSITION"]) {
        source.warn("primitives without positions are not drawn", mesh_label);
        return false;
    }
    if (primitive["targets"].size() != 0) source.warn("morph targets are not applied", mesh_label);
    return true;
}

std::size_t stated_triangle_count(const Document& document, const Json& primitive) {
    const Json corners = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
    return triangle_count(mode_of(primitive), document.follow(corners, "accessors")["count"].whole());
}

}  // namespace

std::vector<Mesh> read_meshes(Document& document, const std::vector<std::size_t>& indices) {
    struct Job {
        Json primitive;
        std::string mesh_label;
        Mesh* mesh;
        std::size_t slot;
    };
    std::vector<Mesh> meshes(indices.size());
    std::vector<Job> jobs;
    std::size_t stated_triangles = 0;
    for (std::size_t n = 0; n < indices.size(); ++n) {
        const Json json = document["meshes"].at(indices[n]);
        Mesh& mesh = meshes[n];
        mesh.name = json["name"].text_or("");
        const std::string mesh_label = label("mesh", mesh.name, indices[n]);
        for (const Json& primitive : json["primitives"].elements()) {
            if (!is_drawn(document.source(), primitive, mesh_label)) continue;
            stated_triangles += stated_triangle_count(document, primitive);
            within(mesh_label, [&] { check_limit(stated_triangles, max_elements, "triangles"); });
            jobs.push_back({primitive, mesh_label, &mesh, mesh.primitives.size()});
            mesh.primitives.emplace_back();
        }
    }
    run_jobs(jobs.size(), [&](std::size_t index) {
        const Job& job = jobs[index];
        job.mesh->primitives[job.slot] =
            within(job.mesh_label, [&] { return PrimitiveReader(document, job.primitive).read(); });
    });
    return meshes;
}

}  // namespace gridlight::io::gltf
