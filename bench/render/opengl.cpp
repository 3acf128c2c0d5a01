#include "render/opengl.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>
#include <span>

#include "opengl_context.h"
#include "render/shaders.h"
#include "scene/tangents.h"
#include "shade/albedo_table.h"
#include "shade/device_environment.h"
#include "shade/shading.h"

namespace gridlight::bench {
namespace {

constexpr int samples = 4, first_material_unit = 2;

GLuint bind_new_texture(GLenum target, int unit) {
    GLuint texture = 0;
    glCreateTextures(target, 1, &texture);
    glBindTextureUnit(unit, texture);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTextureParameteri(texture, axis, GL_CLAMP_TO_EDGE);
    return texture;
}

/// The blurred studio and the table are ours, since neither is made in a frame.
void bind_lighting() {
    const Environment source = Environment::studio();
    const shade::DeviceEnvironment studio(Device::cpu(), source);
    const Size size = source.size;
    std::vector<scalar::Float3> light;
    for (int step = 0; step <= shade::roughness_steps; ++step) {
        for (int texel = 0; texel < size.area(); ++texel) {
            const Vec3 direction = direction_of_texel(texel % size.width, texel / size.width, size);
            light.push_back(scalar::environment_light(studio.view(), scalar::in_lanes(direction),
                                                      static_cast<float>(step) / shade::roughness_steps));
        }
    }
    const GLuint maps = bind_new_texture(GL_TEXTURE_3D, 0);
    glTextureStorage3D(maps, 1, GL_R11F_G11F_B10F, size.width, size.height, shade::roughness_steps + 1);
    glTextureSubImage3D(maps, 0, 0, 0, 0, size.width, size.height, shade::roughness_steps + 1, GL_RGB, GL_FLOAT,
                        light.data());

    constexpr int side = shade::albedo_table_side;
    const GLuint table = bind_new_texture(GL_TEXTURE_2D, 1);
    glTextureStorage2D(table, 1, GL_RGBA16F, side, side);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, side + 1);
    glTextureSubImage2D(table, 0, 0, 0, side, side, GL_RGBA, GL_HALF_FLOAT,
                        shade::make_albedo_table(Device::cpu()).texels());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

GLuint upload(const Texture& source, const TextureBinding& binding, GLenum format) {
    const auto [width, height] = source.size;
    const GLuint texture = bind_new_texture(GL_TEXTURE_2D, first_material_unit);
    glTextureStorage2D(texture, std::bit_width(0U + std::max(width, height)), format, width, height);
    glTextureSubImage2D(texture, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, source.texels.data());
    glGenerateTextureMipmap(texture);
    const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, wraps[static_cast<int>(binding.wrap_u)]);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, wraps[static_cast<int>(binding.wrap_v)]);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTextureParameterf(texture, GL_TEXTURE_MAX_ANISOTROPY, scalar::most_anisotropy);
    return texture;
}

/// One primitive of one instance.
struct DrawCall {
    GLuint program = 0, vertex_array = 0;
    std::vector<GLuint> textures;
    Mat4 transform{1.0F};
    GLenum mode = GL_TRIANGLES;
    GLsizei index_count = 0;
    bool is_culled = false, is_mirrored = false, transmits = false;

    void issue(const Mat4& world_to_clip, Vec3 eye) const {
        const Mat4 to_clip = world_to_clip * transform;
        Mat4 to_world = transform;
        to_world[3] -= Vec4(eye, 0);
        (is_culled ? glEnable : glDisable)(GL_CULL_FACE);
        (transmits ? glEnable : glDisable)(GL_BLEND);
        glDepthMask(transmits ? GL_FALSE : GL_TRUE);
        glFrontFace(is_mirrored ? GL_CCW : GL_CW);  // The picture is upside down.
        glUseProgram(program);
        glUniformMatrix4fv(0, 1, GL_FALSE, &to_clip[0].x);
        glUniformMatrix4fv(1, 1, GL_FALSE, &to_world[0].x);
        glBindVertexArray(vertex_array);
        glBindTextures(first_material_unit, static_cast<GLsizei>(textures.size()), textures.data());
        glDrawElements(mode, index_count, GL_UNSIGNED_INT, nullptr);
    }
};

/// Uploads the material's textures, and returns the macros that its shaders use.
std::string define_material(const Scene& scene, const Primitive& primitive, const Material& material, DrawCall& call) {
    std::string text = "#version 450\n";
    const auto flag = [&](const char* name, bool value) { text += fmt::format("#define {} {:d}\n", name, value); };
    const auto number = [&](const char* name, float value) { text += fmt::format("#define {} {:f}\n", name, value); };
    const auto color = [&](const char* name, Vec3 value) {
        text += fmt::format("#define {} vec3({}, {}, {})\n", name, value.x, value.y, value.z);
    };
    const auto texture = [&](const char* name, const TextureBinding& map, GLenum format) {
        if (map.texture == -1 || !primitive.has_uv_set(0)) {
            text += fmt::format("#define {} vec4(1)\n", name);
            return;
        }
        text += fmt::format(
            "layout(binding = {0}) uniform sampler2D map{0};\n#define {1} texture(map{0}, mat3x2({2}) * vec3(point.uv, "
            "1))\n",
            first_material_unit + call.textures.size(), name, fmt::join(std::span(&map.transform[0].x, 6), ", "));
        call.textures.push_back(upload(scene.textures[map.texture], map, format));
    };
    flag("HAS_NORMALS", !primitive.normals.empty());
    flag("UNLIT", call.mode == GL_LINES && primitive.normals.empty());
    flag("HAS_TANGENTS", material.normal_texture.texture != -1);
    flag("HAS_SHEEN", material.sheen_color != Vec3(0));
    flag("TRANSMITS", call.transmits);
    color("BASE_COLOR", material.base_color);
    color("EMISSIVE", material.emissive);
    color("SHEEN_COLOR", material.sheen_color);
    number("METALLIC", material.metallic);
    number("ROUGHNESS", material.roughness);
    number("NORMAL_SCALE", material.normal_scale);
    number("CLEARCOAT", material.clearcoat);
    number("CLEARCOAT_ROUGHNESS", material.clearcoat_roughness);
    number("SHEEN_ROUGHNESS", material.sheen_roughness);
    number("TRANSMISSION", material.transmission);
    texture("BASE_COLOR_TEXTURE", material.base_color_texture, GL_SRGB8_ALPHA8);
    texture("EMISSIVE_TEXTURE", material.emissive_texture, GL_SRGB8_ALPHA8);
    texture("METALLIC_ROUGHNESS_TEXTURE", material.metallic_roughness_texture, GL_RGBA8);
    texture("NORMAL_TEXTURE", material.normal_texture, GL_RGBA8);
    texture("CLEARCOAT_TEXTURE", material.clearcoat_texture, GL_RGBA8);
    if (material.occlusion_texture == material.metallic_roughness_texture)
        return text + "#define OCCLUSION_TEXTURE channels\n";
    texture("OCCLUSION_TEXTURE", material.occlusion_texture, GL_RGBA8);
    return text;
}

/// A vertex takes the tangent of one of its corners, which keeps the mesh indexed.
std::vector<Vec4> vertex_tangents(const Primitive& primitive, const TextureBinding& map) {
    if (!primitive.tangents.empty() || map.texture == -1) return primitive.tangents;
    const std::vector<Vec4> corners = corner_tangents(primitive, map);
    std::vector<Vec4> tangents(primitive.positions.size());
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        tangents[primitive.triangles[corner / 3][static_cast<int>(corner % 3)]] = corners[corner];
    }
    return tangents;
}

template <class Vector>
void bind_attribute(GLuint location, const std::vector<Vector>& values) {
    if (values.empty()) return;
    bind_buffer(GL_ARRAY_BUFFER, values);
    glVertexAttribPointer(location, Vector::length(), GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(location);
}

DrawCall prepare(const Scene& scene, const Primitive& primitive, const Mat4& transform) {
    const Material material =
        primitive.material == -1 ? Material{.base_color = {0.6F, 0.6F, 0.6F, 1}} : scene.materials[primitive.material];
    const bool has_lines = primitive.triangles.empty();
    DrawCall call{
        .transform = transform,
        .mode = static_cast<GLenum>(has_lines ? GL_LINES : GL_TRIANGLES),
        .index_count = static_cast<GLsizei>(has_lines ? 2 * primitive.lines.size() : 3 * primitive.triangles.size()),
        .is_culled = !material.double_sided,
        .is_mirrored = glm::determinant(transform) < 0,
        .transmits = material.transmission > 0};
    glCreateVertexArrays(1, &call.vertex_array);
    glBindVertexArray(call.vertex_array);
    if (has_lines) bind_buffer(GL_ELEMENT_ARRAY_BUFFER, primitive.lines);
    if (!has_lines) bind_buffer(GL_ELEMENT_ARRAY_BUFFER, primitive.triangles);
    bind_attribute(0, primitive.positions);
    bind_attribute(1, primitive.normals);
    bind_attribute(2, vertex_tangents(primitive, material.normal_texture));
    if (primitive.has_uv_set(0)) bind_attribute(3, primitive.uv_sets[0]);

    const std::string macros = define_material(scene, primitive, material, call);
    call.program = link_program(macros + surface_vertex_shader, macros + surface_fragment_shader);
    const Mat3 normal_to_world = glm::transpose(glm::inverse(Mat3(transform)));
    glProgramUniformMatrix3fv(call.program, 2, 1, GL_FALSE, &normal_to_world[0].x);
    return call;
}

}  // namespace

OpenGlFrame shade_with_opengl(const Device& device, const Scene& scene, std::span<const Camera> cameras, Size size) {
    const OpenGlContext context(device);
    bind_lighting();
    std::vector<DrawCall> calls;
    for (const Instance& instance : scene.instances) {
        for (const Primitive& primitive : scene.meshes[instance.mesh].primitives) {
            calls.push_back(prepare(scene, primitive, instance.transform));
        }
    }
    std::ranges::sort(calls, {}, &DrawCall::transmits);

    // Views are stacked in one framebuffer, which is cleared and resolved at once.
    const Size whole{size.width, size.height * static_cast<int>(cameras.size())};
    const GLuint sampled = make_framebuffer(whole, GL_SRGB8_ALPHA8, samples),
                 resolved = make_framebuffer(whole, GL_SRGB8_ALPHA8, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, sampled);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    const auto draw = [&] {
        glDepthMask(GL_TRUE);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (int view = 0; view < std::ssize(cameras); ++view) {
            glViewport(0, view * size.height, size.width, size.height);
            const Mat4 to_clip = clip_matrix(cameras[view], size);
            for (const DrawCall& call : calls) call.issue(to_clip, Vec3(cameras[view].pose[3]));
        }
        glBlitNamedFramebuffer(sampled, resolved, 0, 0, whole.width, whole.height, 0, 0, whole.width, whole.height,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
    };
    OpenGlFrame frame{time_opengl(device, draw), std::vector<Rgba8>(whole.area())};
    glBindFramebuffer(GL_FRAMEBUFFER, resolved);
    glReadPixels(0, 0, whole.width, whole.height, GL_RGBA, GL_UNSIGNED_BYTE, frame.pixels.data());
    check_opengl();
    return frame;
}

}  // namespace gridlight::bench
