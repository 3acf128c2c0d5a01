// A scene in host memory: plain data that a loader or a program fills in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gridlight/camera.h"
#include "gridlight/light.h"
#include "gridlight/material.h"
#include "gridlight/math.h"

namespace gridlight {

/// Two vertex indices.
using Line = glm::uvec2;

/// Triangles, lines and points that share a material. Each optional attribute is empty or has one entry for each
/// position.
struct Primitive {
    std::vector<Vec3> positions;
    /// Of any length. Without them, faces are shaded flat, and lines and points are unlit.
    std::vector<Vec3> normals;
    /// Along growing U, with the bitangent cross(normal, xyz) * w. Without them, a normal map uses MikkTSpace's.
    std::vector<Vec4> tangents;
    std::vector<std::vector<Vec2>> uv_sets;
    std::vector<Vec4> colors;  ///< Linear RGBA.
    std::vector<Triangle> triangles;
    std::vector<Line> lines;            ///< One pixel wide.
    std::vector<std::uint32_t> points;  ///< Vertex indices; each is a square of one pixel.
    /// Index into Scene::materials, or -1 for a double-sided one that is light grey or has the vertices' colours.
    int material = -1;

    bool has_uv_set(int set) const { return set < std::ssize(uv_sets) && !uv_sets[set].empty(); }
};

/// The `triangle` pass counts through a mesh's primitives in order.
struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
};

/// One placement of a mesh. The `instance` pass holds indices into Scene::instances.
struct Instance {
    std::string name;
    int mesh = 0;
    /// From the mesh to the world, which is right-handed with Y up. As a double, it places a mesh finely at any
    /// distance.
    DMat4 transform{1.0};
};

struct Scene {
    std::vector<Mesh> meshes;
    std::vector<Instance> instances;
    std::vector<Material> materials;
    std::vector<Texture> textures;
    std::vector<Light> lights;
    std::optional<Environment> environment;
    std::vector<Camera> cameras;               ///< The file's own. A renderer uses only those that it is given.
    std::vector<std::filesystem::path> files;  ///< Its own and those it names. render_to_files() replaces none.

    /// Whether Environment::studio() lights the scene, because nothing else does.
    bool uses_studio_light() const { return !environment && lights.empty(); }
};

/// Which of a scene's large arrays may differ from those of the scene that it replaces.
struct SceneChanges {
    bool meshes = true;  ///< But for which material a primitive has, which is always read again.
    bool textures = true;
    bool environment_map = true;
};

/// Throws an Error that names the first inconsistency: an index out of range, an attribute of the wrong length, or a
/// number that is not finite or is outside its range.
void validate(const Scene& scene);

/// An axis-aligned box.
struct Bounds {
    DVec3 low{0.0};
    DVec3 high{0.0};

    DVec3 center() const { return (low + high) / 2.0; }
};

/// A box around what the scene draws, in world space; a point at the origin if that is nothing.
Bounds bounds(const Scene& scene);

}  // namespace gridlight
