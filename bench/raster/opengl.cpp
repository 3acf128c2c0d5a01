#include "raster/opengl.h"

#include <cmath>

#include "opengl_context.h"

namespace gridlight::bench {
namespace {

constexpr const char* vertex_shader = R"(#version 450
layout(location = 0) uniform mat4 to_clip;
layout(location = 0) in vec3 position;
void main() { gl_Position = to_clip * vec4(position, 1); })";

constexpr const char* fragment_shader = R"(#version 450
out uint id;
void main() { id = uint(gl_PrimitiveID); })";

void bind_mesh(const Primitive& mesh) {
    GLuint array = 0;
    glCreateVertexArrays(1, &array);
    glBindVertexArray(array);
    bind_buffer(GL_ARRAY_BUFFER, mesh.positions);
    bind_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
}

}  // namespace

OpenGlRun run_opengl(const Device& device, const RasterWorkload& workload) {
    const OpenGlContext context(device);
    const Size size = workload.size;
    // Views are tiles of one framebuffer, which is cleared at once.
    const int views = static_cast<int>(workload.cameras.size()), across = static_cast<int>(std::ceil(std::sqrt(views)));
    const auto corner_of = [&](int view) {
        return glm::ivec2(view % across * size.width, view / across * size.height);
    };
    glUseProgram(link_program(vertex_shader, fragment_shader));
    bind_mesh(workload.mesh);
    glBindFramebuffer(GL_FRAMEBUFFER, make_framebuffer({size.width * across, size.height * across}, GL_R32UI, 0));

    std::vector<Mat4> matrices(views);
    for (int view = 0; view < views; ++view) matrices[view] = clip_matrix(workload.cameras[view], size);
    const auto draw = [&] {
        const GLuint no_id[4] = {~0U};
        const GLfloat farthest = 0;
        glClearBufferuiv(GL_COLOR, 0, no_id);
        glClearBufferfv(GL_DEPTH, 0, &farthest);
        for (int view = 0; view < views; ++view) {
            glViewport(corner_of(view).x, corner_of(view).y, size.width, size.height);
            glUniformMatrix4fv(0, 1, GL_FALSE, &matrices[view][0][0]);
            glDrawElements(GL_TRIANGLES, 3 * workload.mesh.triangles.size(), GL_UNSIGNED_INT, nullptr);
        }
    };

    OpenGlRun run{reinterpret_cast<const char*>(glGetString(GL_RENDERER)), time_opengl(device, draw),
                  std::vector<std::uint32_t>(views * size.area())};
    for (int view = 0; view < views; ++view) {
        glReadPixels(corner_of(view).x, corner_of(view).y, size.width, size.height, GL_RED_INTEGER, GL_UNSIGNED_INT,
                     &run.ids[view * size.area()]);
    }
    check_opengl();
    return run;
}

}  // namespace gridlight::bench
