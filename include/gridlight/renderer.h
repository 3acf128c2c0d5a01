// Pictures of a scene, by rasterising it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridlight/camera.h"
#include "gridlight/display.h"
#include "gridlight/frame.h"
#include "gridlight/scene.h"
#include "gridlight/tune.h"

namespace gridlight {

struct RendererOptions {
    /// Regroups the meshes for faster drawing. That takes about half a microsecond of CPU time for each triangle, so it
    /// does not pay for a few frames.
    bool prepare_meshes = true;
};

constexpr int max_samples = 256;

struct RenderOptions {
    Size size{1920, 1080};
    std::vector<Pass> passes{Pass::color};
    int samples = 4;  ///< For each pixel of the colour, from 1 to max_samples.
    Background background;
    ToneMap tone_map = ToneMap::neutral;
    float exposure = 0;  ///< In stops, from -64 to 64.
    /// Pins the launch shape of the kernel that shades the pixels.
    std::optional<Shape> block;
};

/// Holds a copy of a scene on a device. Use one for each thread or stream.
class Renderer {
public:
    /// Throws if the scene does not pass validate().
    Renderer(const Device& device, const Scene& scene, const RendererOptions& options = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Takes a scene in place of the one before. Instances, materials, lights and the environment's colour and rotation
    /// are always read again; `changes` can spare the larger copies. A scene that fails validate() changes nothing.
    /// After any other failure, such as a lack of memory, the renderer refuses to draw until an update succeeds.
    void update(const Scene& scene, const SceneChanges& changes = {});
    /// Moves the instances, with one transform in host memory for each. It neither allocates nor waits.
    void set_transforms(std::span<const DMat4> transforms);

    /// Throws, before it allocates, if the frame is too large for the device's memory.
    Frame render(const Camera& camera, const RenderOptions& options = {});
    /// One layer for each camera, all in one pass over the device.
    Frame render(std::span<const Camera> cameras, const RenderOptions& options = {});

    /// Writes the passes that `target` has memory for, in place of those that the options name. A call with the passes,
    /// size, samples and number of cameras of the one before neither allocates nor waits, so it can be captured in a
    /// CUDA graph. The graph holds until a call with others, or an update().
    ///
    /// The colour of a scene with blended or transmissive surfaces is the exception. The call waits to learn whether
    /// their layers fitted, and draws again with more room if not. A graph keeps the room that earlier frames made, and
    /// a replay that needs more comes out all magenta.
    void render_into(const FrameView& target, std::span<const Camera> cameras, const RenderOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Work for tune() that launches every tunable kernel of the rasteriser and the renderer, for images of this size.
Workload rendering_workload(Size size);

}  // namespace gridlight
