// Turns the elements of OBJ and PLY files into meshes, and holds the conventions that those formats share with STL.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridlight/scene.h"

namespace gridlight::io {

/// The point to subtract from `positions` so that floats keep their detail: zero, unless they lie far from the origin
/// for their extent and floats do not hold them as they are. A float holds it exactly.
DVec3 local_origin(std::span<const DVec3> positions);

/// Adds a mesh and its one instance, which moves it back to `origin`.
Mesh& add_placed_mesh(Scene& scene, const std::string& name, const DVec3& origin);

/// False for the zero or NaN that scanners write where they have no normal.
bool is_direction(const Vec3& normal);

/// An sRGB colour from 0 to 1, with linear alpha, as linear RGBA.
Vec4 linear_color(Vec4 srgb);

/// These formats have their UV origin at the bottom left, and a Texture has it at the top left.
inline Vec2 top_left_uv(double u, double v) {
    return {u, 1 - v};
}

/// The arrays that a file's faces refer to.
struct VertexData {
    std::vector<DVec3> positions;
    std::vector<Vec4> colors;  ///< Empty, or one for each position.
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
};

struct Corner {
    std::uint32_t position = 0;  ///< An index into the builder's positions.
    Vec3 normal{0};
    Vec2 uv{0};
    Vec4 color{1};
};

/// What the faces, lines and points of one primitive have in common.
struct FaceStyle {
    int material = -1;
    bool has_normals = false;
    bool has_uvs = false;
    bool has_colors = false;

    bool operator==(const FaceStyle&) const = default;
};

/// Triangles keep the order of their faces, so each change of style begins a primitive. Within one, equal corners
/// share a vertex.
class MeshBuilder {
public:
    /// Meshes go into `scene`; the first is called `name`. The scene and the positions must outlive the builder.
    MeshBuilder(Scene& scene, std::span<const DVec3> positions, std::string name);

    /// Puts the faces that follow, if there are any, into a new mesh.
    void begin_object(std::string name);
    /// Puts them into the mesh of this name within the current object. No name means the object's own.
    void select_group(std::string_view name);
    /// A normal that is not a direction is replaced by the face's.
    void add_face(std::span<const Corner> corners, const FaceStyle& style);
    /// These have no face to take a normal from, so they go without normals unless all are directions.
    void add_polyline(std::span<const Corner> corners, const FaceStyle& style);
    void add_points(std::span<const Corner> corners, const FaceStyle& style);

private:
    Primitive& primitive_for(const FaceStyle& style);
    std::uint32_t vertex_for(const Corner& corner, Primitive& primitive);

    Scene& scene_;
    std::span<const DVec3> positions_;
    DVec3 origin_;
    std::string object_name_;
    std::string group_name_;
    std::map<std::string, std::size_t> mesh_by_group_;
    Primitive* primitive_ = nullptr;  ///< The one that is being filled, if any.
    FaceStyle style_;

    // The vertices at each position form a list, newest first. They are numbered from 1 through all primitives, so
    // that a new primitive need not clear the lists: they end at the first number that is not its own.
    std::vector<std::uint32_t> newest_at_position_;
    std::vector<std::uint32_t> older_at_same_position_;  ///< For each vertex of the current primitive.
    std::uint32_t first_number_ = 1;

    // The current face's, kept between faces to save allocations.
    std::vector<DVec3> outline_;
    std::vector<std::uint32_t> vertices_;
    std::vector<Triangle> triangles_;
};

}  // namespace gridlight::io
