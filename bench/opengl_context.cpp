#include "opengl_context.h"

#include <EGL/eglext.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>
#include <string_view>

#include "harness.h"

namespace gridlight::bench {
namespace {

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

OpenGlContext::OpenGlContext(const Device& device)
    : display_(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, matching_device(device), nullptr)) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    if (eglInitialize(display_, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)) {
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    }
    if (context_ == EGL_NO_CONTEXT || !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) {
        throw Unavailable("EGL cannot make an OpenGL 4.5 context");
    }
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glClearDepth(0);
}

OpenGlContext::~OpenGlContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

GLuint link_program(const std::string& vertex_shader, const std::string& fragment_shader) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair{GL_VERTEX_SHADER, vertex_shader.c_str()}, {GL_FRAGMENT_SHADER, fragment_shader.c_str()}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        GLint is_compiled = 0;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
        if (is_compiled == 0) {
            char log[1024];
            glGetShaderInfoLog(shader, sizeof log, nullptr, log);
            throw Error(std::string("a shader does not compile: ") + log);
        }
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

GLuint make_framebuffer(Size size, GLenum color_format, int samples) {
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    for (const auto& [attachment, format] :
         {std::pair{GL_COLOR_ATTACHMENT0, color_format}, {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F}}) {
        GLuint buffer = 0;
        glCreateRenderbuffers(1, &buffer);
        glNamedRenderbufferStorageMultisample(buffer, samples, format, size.width, size.height);
        glNamedFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, buffer);
    }
    return framebuffer;
}

Mat4 clip_matrix(const Camera& camera, Size size) {
    constexpr double near = 1e-4, far = 1e9;
    DMat4 lens =
        glm::perspectiveRH_ZO(glm::radians(camera.fov), static_cast<double>(size.width) / size.height, far, near);
    lens[1][1] *= -1;
    return Mat4(lens * glm::inverse(camera.pose));
}

double time_opengl(const Device& device, const std::function<void()>& draw) {
    const auto draw_and_finish = [&] {
        draw();
        glFinish();
    };
    return median_milliseconds([&] { return device.is_cuda() ? time_on_gpu(draw) : device.time(draw_and_finish); });
}

void check_opengl() {
    if (const GLenum error = glGetError()) throw Error("OpenGL error " + std::to_string(error));
}

}  // namespace gridlight::bench
