// Renders views in batches of one size.
#include "gridlight/render_to_files.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "gridlight/rasterizer.h"
#include "io/save/view_writer.h"
#include "raster/checks.h"
#include "raster/draw.h"
#include "render/shot.h"
#include "scene/triangle_count.h"

namespace gridlight {
namespace {

/// Indices into the plan's views.
using Batch = std::vector<std::size_t>;

/// Enough to keep all cores encoding.
constexpr std::size_t most_views_per_batch = 256;
/// A batch leaves most of the device's free memory to the scene and to other processes.
constexpr std::size_t free_memory_divisor = 4;
/// What the passes other than colour keep for one view of one instance. The colour's scratch memory is bounded.
constexpr std::size_t bytes_per_instance = sizeof(raster::Draw);

/// Preparing a mesh takes as long as it saves in about this many draws: see docs/performance.md.
constexpr double break_even_draws_on_gpu = 20'000, break_even_draws_on_cpu = 40;

bool preparing_pays(const Device& device, const Scene& scene, std::size_t view_count, int samples) {
    double stored = 0, placed = 0;
    for (const Mesh& mesh : scene.meshes) stored += triangle_count(mesh);
    for (const Instance& instance : scene.instances) {
        // The renderer names a reference that is out of range.
        if (static_cast<std::size_t>(instance.mesh) < scene.meshes.size())
            placed += triangle_count(scene.meshes[instance.mesh]);
    }
    return placed * view_count * samples >
           stored * (device.is_cuda() ? break_even_draws_on_gpu : break_even_draws_on_cpu);
}

/// The largest views come first, so that a lack of memory shows before anything is written.
std::vector<Batch> make_batches(const std::vector<PosedImage>& views, const Scene& scene, const RenderOptions& options,
                                std::size_t budget) {
    Batch order(views.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t view) {
        return std::tuple(-views[view].size.area(), views[view].size.width, view);
    });
    const std::size_t pixel_bytes = Frame::bytes_per_pixel(options.passes) + sizeof(Hit);
    std::vector<Batch> batches;
    for (const std::size_t view : order) {
        const Size size = views[view].size;
        const std::size_t bytes = size.area() * pixel_bytes + scene.instances.size() * bytes_per_instance;
        const std::size_t capacity = std::min(budget / bytes, most_views_per_batch);
        if (batches.empty() || views[batches.back()[0]].size != size || batches.back().size() >= capacity) {
            batches.emplace_back();
        }
        batches.back().push_back(view);
    }
    return batches;
}

void check_view(const Camera& camera, Size size) {
    raster::check_size(size);
    render::projection_of(camera, size, {});
}

}  // namespace

void render_to_files(const Device& device, const Scene& scene, std::span<const Camera> cameras,
                     const OutputOptions& output, const RenderOptions& options) {
    const io::ViewPlan plan(scene, cameras, output, check_view);
    RenderOptions batch_options = options;
    batch_options.passes = io::passes_of(plan.files_of(0));
    Renderer renderer(device, scene,
                      {.prepare_meshes = preparing_pays(device, scene, cameras.size(), options.samples)});

    const std::size_t budget = std::min(output.batch_bytes, device.free_memory() / free_memory_divisor);
    io::ViewWriter writer(scene, plan, output);
    for (const Batch& batch : make_batches(plan.views(), scene, batch_options, budget)) {
        std::vector<Camera> batch_cameras(batch.size());
        std::ranges::transform(batch, batch_cameras.begin(), [&](std::size_t view) { return cameras[view]; });
        batch_options.size = plan.views()[batch[0]].size;
        const Frame frame = renderer.render(batch_cameras, batch_options);
        writer.write(batch, io::HostFrame(frame, batch_options.passes));
    }
    writer.finish();
}

}  // namespace gridlight
