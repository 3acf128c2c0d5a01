// The raster/ rows: clear, transform and draw to depth and triangle id, beside the peers.
#include <algorithm>
#include <memory>
#include <optional>

#include "harness.h"
#include "raster/naive.h"
#include "raster/opengl.h"

namespace gridlight::bench {
namespace {

/// OpenGL may snap and interpolate a little differently, which moves some edges and some crossings of surfaces.
constexpr double least_agreement = 0.97;

/// A workload on a device, with the hits that are expected of it.
class Stage {
public:
    Stage(const Device& device, RasterWorkload workload)
        : device_(device),
          workload_(std::move(workload)),
          positions_(device, workload_.mesh.positions),
          triangles_(device, workload_.mesh.triangles),
          plain_(list_of({positions_, triangles_})),
          hits_(device, plain_.sample_count()) {
        draw_naively(plain_, hits_);
        expected_ = hits_.download();
    }

    Result prepared() {
        std::unique_ptr<PreparedMesh> mesh;
        const double preparing =
            Device::cpu().time([&] { mesh = std::make_unique<PreparedMesh>(device_, positions_, triangles_); });
        Result result = time(list_of(mesh->view()));
        result.counters = {{"prepare_ms", preparing},
                           {"covered", std::ranges::count_if(expected_, [](Hit hit) { return hit.key != 0; })}};
        return result;
    }

    Result unprepared() { return time(plain_); }

    Result naive() {
        return {median_milliseconds(device_, [&] { draw_naively(plain_, hits_); })};
    }

    Result opengl() {
        const OpenGlRun run = run_opengl(device_, workload_);
        double same = 0;
        for (std::size_t index = 0; index < expected_.size(); ++index)
            same += run.ids[index] == expected_[index].id() ? 1 : 0;
        const double agreement = same / static_cast<double>(expected_.size());
        if (agreement < least_agreement) throw Error("OpenGL agrees on a share of only " + std::to_string(agreement));
        return {run.milliseconds, {{"same_id_percent", 100 * agreement}}, run.renderer};
    }

private:
    DrawList list_of(const MeshView& mesh) const {
        std::vector<View> views;
        views.reserve(workload_.cameras.size());
        for (const Camera& camera : workload_.cameras) views.push_back({Projection::of(camera, workload_.size)});
        return {device_, workload_.size, {{mesh}}, views};
    }

    Result time(const DrawList& list) {
        Rasterizer rasterizer(device_);
        hits_.upload(std::vector<Hit>(hits_.size(), {1}));
        rasterizer.draw(list, hits_);
        if (hits_.download() != expected_) throw Error("the hits differ from those of one thread for each triangle");
        return {median_milliseconds(device_, [&] { rasterizer.draw(list, hits_); })};
    }

    Device device_;
    RasterWorkload workload_;
    Buffer<Vec3> positions_;
    Buffer<Triangle> triangles_;
    DrawList plain_;
    Buffer<Hit> hits_;
    std::vector<Hit> expected_;
};

/// The rows of one workload follow one another, so only the last stage is kept.
struct LastStage {
    Stage& of(const Device& device, const NamedWorkload& workload) {
        if (!stage || name != workload.name) stage.emplace(device, workload.make());
        name = workload.name;
        return *stage;
    }

    std::string name;
    std::optional<Stage> stage;
};

}  // namespace

void add_raster_rows(const Device& device) {
    const auto last = std::make_shared<LastStage>();
    const std::pair<const char*, Result (Stage::*)()> variants[] = {{"", &Stage::prepared},
                                                                    {"/unprepared", &Stage::unprepared},
                                                                    {"/naive", &Stage::naive},
                                                                    {"/opengl", &Stage::opengl}};
    for (const NamedWorkload& workload : raster_workloads()) {
        for (const auto& variant : variants) {
            add_row(device, "raster/" + workload.name + variant.first,
                    [=] { return (last->of(device, workload).*variant.second)(); });
        }
    }
}

}  // namespace gridlight::bench
