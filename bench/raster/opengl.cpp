#include "raster/opengl.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>
#include <string_view>

#include "harness.h"

namespace gridlight::bench {
namespace {

constexpr const char* vertex_shader = R"(#version 450
layout(location = 0) uniform mat4 to_clip;
layout(location = 0) in vec3 position;
void main() { gl_Position = to_clip * vec4(position, 1); })";

constexpr const char* fragment_shader = R"(#version 450
out uint id;
void main() { id = uint(gl_PrimitiveID); })";

template <class Function>
Function extension(const char* name) {
    const auto function = reinterpret_cast<Function>(eglGetProcAddress(name));
    if (function == nullptr) throw Unavailable(std::string("EGL has no ") + name);
    return function;
}

EGLDeviceEXT matching_device(const Device& device) {
    constexpr int most = 64;
    EGLDeviceEXT found[most];
    EGLint count = 0;
    extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(most, found, &count);
    for (int index = 0; index < count; ++index) {
        const std::string_view features =
            extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(found[index], EGL_EXTENSIONS);
        EGLAttrib ordinal = -1;
        if (features.find("EGL_NV_device_cuda") != std::string_view::npos) {
            extension<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT")(found[index], EGL_CUDA_DEVICE_NV,
                                                                                 &ordinal);
        }
        const bool is_software = features.find("EGL_MESA_device_software") != std::string_view::npos;
        if (device.is_cuda() ? ordinal == device.ordinal() : is_software) return found[index];
    }
    throw Unavailable("EGL has no driver for " + device.id());
}

/// Current while it lives. Its buffers and programs go with it.
class Context {
public:
    explicit Context(const Device& device)
        : display_(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, matching_device(device), nullptr)) {
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
        if (eglInitialize(display_, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)) {
            context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
        }
        if (context_ == EGL_NO_CONTEXT || !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) {
            throw Unavailable("EGL cannot make an OpenGL 4.5 context");
        }
    }
    Context(const Context&) = delete;
    ~Context() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

private:
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

void use_program() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

template <class T>
void bind_buffer(GLenum target, const std::vector<T>& items) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferStorage(target, items.size() * sizeof(T), items.data(), 0);
}

void bind_mesh(const Primitive& mesh) {
    GLuint array = 0;
    glCreateVertexArrays(1, &array);
    glBindVertexArray(array);
    bind_buffer(GL_ARRAY_BUFFER, mesh.positions);
    bind_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
}

void bind_framebuffer(Size size) {
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (const auto& [attachment, format] :
         {std::pair{GL_COLOR_ATTACHMENT0, GL_R32UI}, {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F}}) {
        GLuint buffer = 0;
        glCreateRenderbuffers(1, &buffer);
        glNamedRenderbufferStorage(buffer, format, size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    }
}

/// With reversed depth, as the rasteriser has, and upside down, so that OpenGL's row 0 is the top one.
Mat4 clip_matrix(const Camera& camera, Size size) {
    constexpr double near = 1e-4, far = 1e9;
    DMat4 lens =
        glm::perspectiveRH_ZO(glm::radians(camera.fov), static_cast<double>(size.width) / size.height, far, near);
    lens[1][1] *= -1;
    return Mat4(lens * glm::inverse(camera.pose));
}

double time_on_gpu(const std::function<void()>& draw) {
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_TIME_ELAPSED, query);
    draw();
    glEndQuery(GL_TIME_ELAPSED);
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    glDeleteQueries(1, &query);
    return static_cast<double>(nanoseconds) / 1e6;
}

}  // namespace

OpenGlRun run_opengl(const Device& device, const RasterWorkload& workload) {
    const Context context(device);
    const Size size = workload.size;
    // Views are tiles of one framebuffer, which is cleared at once.
    const int views = static_cast<int>(workload.cameras.size()), across = static_cast<int>(std::ceil(std::sqrt(views)));
    const auto corner_of = [&](int view) {
        return glm::ivec2(view % across * size.width, view / across * size.height);
    };
    use_program();
    bind_mesh(workload.mesh);
    bind_framebuffer({size.width * across, size.height * across});
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);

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
    const auto draw_and_finish = [&] {
        draw();
        glFinish();
    };

    OpenGlRun run{reinterpret_cast<const char*>(glGetString(GL_RENDERER)), median_milliseconds([&] {
                      return device.is_cuda() ? time_on_gpu(draw) : device.time(draw_and_finish);
                  }),
                  std::vector<std::uint32_t>(views * size.area())};
    for (int view = 0; view < views; ++view) {
        glReadPixels(corner_of(view).x, corner_of(view).y, size.width, size.height, GL_RED_INTEGER, GL_UNSIGNED_INT,
                     &run.ids[view * size.area()]);
    }
    if (const GLenum error = glGetError()) throw Error("OpenGL error " + std::to_string(error));
    return run;
}

}  // namespace gridlight::bench
