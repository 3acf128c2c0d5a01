// Pictures of a scene with shadows, reflections and bounced light, by tracing paths through it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gridlight/camera.h"
#include "gridlight/display.h"
#include "gridlight/frame.h"
#include "gridlight/launch.h"
#include "gridlight/scene.h"

namespace gridlight {

struct PathTracerOptions {
    WarningHandler on_warning;
    /// Instances are traced fastest as copies. Once those would add more triangles than this, the meshes that add most
    /// are stored once.
    std::int64_t most_copied_triangles = std::int64_t{1} << 21;
};

constexpr int default_traced_samples = 256, max_traced_samples = 1 << 30;
/// No path lives to bounce so often.
constexpr int max_bounces = 1024;

struct TraceProgress {
    int samples = 0;   ///< That each pixel has by now; of a picture in tiles, each pixel of the latest tile.
    double share = 0;  ///< Of the work or of the time, from 0 to 1.
};

struct TraceOptions {
    Size size{1920, 1080};
    std::vector<Pass> passes{Pass::color};
    /// render() ends at whichever of these two it reaches first, and with neither, at default_traced_samples. Every
    /// pixel gets at least one sample.
    std::optional<int> samples;
    std::optional<double> seconds;
    /// How often a path may scatter: 0 shows only what emits, and 1 adds direct light.
    int bounces = max_bounces;
    std::uint32_t seed = 0;
    Background background;
    ToneMap tone_map = ToneMap::neutral;
    float exposure = 0;  ///< In stops, from -64 to 64.
    /// render() calls it a few times a second, and ends early once it returns false.
    std::function<bool(const TraceProgress&)> on_progress;

    /// About the most memory for the paths under way and the sums of a tile; by default half of what is free. It never
    /// changes the result, and nor does the next.
    std::optional<std::size_t> working_bytes;
    /// Pins the launch shape of a GPU's kernel that shades.
    std::optional<Shape> block;
};

/// Holds a copy of a scene on a device. Use one for each thread or stream. Its calls wait for the device.
/// For one seed and number of samples, a picture has the same bits whenever it is made on the same kind of device.
class PathTracer {
public:
    /// Throws if the scene does not pass validate(). Warns of lines and points, which rays miss.
    PathTracer(const Device& device, const Scene& scene, const PathTracerOptions& options = {});
    PathTracer(PathTracer&&) noexcept;
    PathTracer& operator=(PathTracer&&) noexcept;
    ~PathTracer();

    /// As Renderer's. Both build the trees anew, and a picture that is under way starts again without samples.
    void update(const Scene& scene, const SceneChanges& changes = {});
    void set_transforms(std::span<const DMat4> transforms);

    /// A whole picture, in tiles if the working memory asks for that. It ends a picture that is under way.
    Frame render(const Camera& camera, const TraceOptions& options = {});
    /// The same in a frame of the CPU, so that it need not fit a GPU's memory.
    Frame render_to_host(const Camera& camera, const TraceOptions& options = {});

    /// Begins a picture that the caller adds samples to and looks at as they like. It is never in tiles, and the
    /// options' samples, seconds and on_progress are not used.
    void start(const Camera& camera, const TraceOptions& options = {});
    /// How the samples are split among calls does not change the picture.
    void add_samples(int count);
    int samples() const;
    /// The picture so far. Its colour needs at least one sample.
    Frame frame();
    /// The same for the passes that `target` has device memory for, in place of those that the options name.
    void develop_into(const FrameView& target);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace gridlight
