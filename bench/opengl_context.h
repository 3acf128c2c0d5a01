// What the OpenGL peers share: a context without a window, on the same hardware as a device.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>

#include <functional>
#include <string>
#include <vector>

#include "gridlight/camera.h"
#include "gridlight/device.h"
#include "gridlight/pixel.h"

namespace gridlight::bench {

/// Current while it lives. Its buffers, textures and programs go with it.
class OpenGlContext {
public:
    /// The CPU's is llvmpipe. Throws Unavailable if there is no driver.
    explicit OpenGlContext(const Device& device);
    OpenGlContext(const OpenGlContext&) = delete;
    ~OpenGlContext();

private:
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

GLuint link_program(const std::string& vertex_shader, const std::string& fragment_shader);

template <class T>
void bind_buffer(GLenum target, const std::vector<T>& items) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferStorage(target, items.size() * sizeof(T), items.data(), 0);
}

/// With a depth buffer. No samples means one, at each pixel's centre.
GLuint make_framebuffer(Size size, GLenum color_format, int samples);

/// With reversed depth, as the rasteriser has, and upside down, so that OpenGL's row 0 is the top one.
Mat4 clip_matrix(const Camera& camera, Size size);

/// The median time of a frame in milliseconds, by the device's own clock.
double time_opengl(const Device& device, const std::function<void()>& draw);

/// Throws if a call has failed.
void check_opengl();

}  // namespace gridlight::bench
