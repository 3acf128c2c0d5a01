// A scene in host memory: plain data that a loader or a program fills in.
#pragma once

#include <string>
#include <vector>

#include "gridlight/math.h"
#include "gridlight/pixel.h"

namespace gridlight {

/// A picture, row-major with row 0 at the top. UV (0, 0) is its top-left corner.
struct Texture {
    std::string name;
    Size size;
    std::vector<Rgba8> texels;
};

/// What a texture shows outside UV 0 to 1.
enum class Wrap { repeat, clamp, mirror };

/// How a material reads a texture.
struct TextureBinding {
    int texture = -1;  ///< Index into Scene::textures, or -1 for none.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    glm::mat3x2 transform{1.0F};  ///< Applied to (u, v, 1) before the look-up.
};

struct Material {
    std::string name;
    Vec4 base_color{1.0F};  ///< Linear RGBA; the texture and the vertex colours multiply it.
    TextureBinding base_color_texture;
    bool double_sided = true;  ///< If false, faces seen from behind are not drawn.
};

/// Triangles that share a material. Each optional attribute is empty or has one entry for each position.
struct Primitive {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;  ///< Of any length. Without them, faces are shaded flat.
    std::vector<Vec2> uvs;
    std::vector<Vec4> colors;  ///< Linear RGBA.
    std::vector<Triangle> triangles;
    int material = -1;  ///< Index into Scene::materials, or -1 for a light grey, double-sided one.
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
    Mat4 transform{1.0F};  ///< From the mesh to the world, which is right-handed with Y up.
};

struct Scene {
    std::vector<Mesh> meshes;
    std::vector<Instance> instances;
    std::vector<Material> materials;
    std::vector<Texture> textures;
};

/// Throws an Error that names the first inconsistency: an index out of range, an attribute of the wrong length, or a
/// number that is not finite.
void validate(const Scene& scene);

/// An axis-aligned box.
struct Bounds {
    DVec3 low{0.0};
    DVec3 high{0.0};

    DVec3 center() const { return (low + high) / 2.0; }
};

/// A box around the scene's triangles, in world space; a point at the origin if it has none.
Bounds bounds(const Scene& scene);

}  // namespace gridlight
