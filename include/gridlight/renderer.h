// Pictures of a scene, by rasterising it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridlight/camera.h"
#include "gridlight/frame.h"
#include "gridlight/scene.h"
#include "gridlight/tune.h"

namespace gridlight {

struct RendererOptions {
    /// Regroups the meshes for faster drawing. That takes about half a microsecond of CPU time for each triangle, so it
    /// does not pay for a few frames.
    bool prepare_meshes = true;
};

/// How light becomes the colours of a screen.
enum class ToneMap {
    neutral,  ///< Khronos PBR Neutral, which keeps base colours and rolls highlights off.
    agx,      ///< Filmic, with a wide range.
    none,     ///< Clips at 1.
};

/// What shows where no surface does.
struct Background {
    enum class Kind { transparent, color, environment };

    Kind kind = Kind::transparent;
    Vec3 color{1.0F};  ///< Linear. It gives no light, and is neither exposed nor tone-mapped.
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

    /// Throws, before it allocates, if the frame is too large for the device's memory.
    Frame render(const Camera& camera, const RenderOptions& options = {});
    /// One layer for each camera, all in one pass over the device.
    Frame render(std::span<const Camera> cameras, const RenderOptions& options = {});

    /// Writes the passes that `target` has memory for, in place of those that the options name. A call with the size
    /// and the number of cameras of the one before neither allocates nor waits, so it can be captured in a CUDA graph.
    /// The graph holds until a call with another size or number.
    void render_into(const FrameView& target, std::span<const Camera> cameras, const RenderOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Work for tune() that launches every tunable kernel of the rasteriser and the renderer, for images of this size.
Workload rendering_workload(Size size);

}  // namespace gridlight
