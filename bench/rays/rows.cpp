// The rays/ and build/ rows: rays from a buffer to hits in a buffer, and trees from meshes on the device. Embree runs
// beside them on all cores, in whichever of its modes is fastest, and has to find the same.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>

#include "gridlight/ray_scene.h"
#include "harness.h"
#include "rays/workloads.h"
#include "support/embree.h"
#include "support/meshes.h"

namespace gridlight::bench {
namespace {

using test::Embree;

constexpr int samples = 4;

/// A workload with its rays. Only that of the latest row is kept.
struct Prepared {
    std::string name;
    RayWorkload workload;
    Embree embree;
    std::map<std::string, std::vector<Ray>> sets;

    explicit Prepared(const std::string& scene)
        : name(scene), workload(RayWorkload::named(scene)), embree(workload.mesh, false) {
        const auto hits_of = [&](const std::vector<Ray>& rays) {
            std::vector<RayHit> hits(rays.size());
            embree.closest_hits(rays, hits);
            return hits;
        };
        const std::vector<Ray>& primary = sets["primary"] = workload.primary_rays(samples);
        const std::vector<RayHit> seen = hits_of(primary);
        const std::vector<Ray>& bounce = sets["bounce1"] = workload.bounce_rays(primary, seen);
        sets["bounce2"] = workload.bounce_rays(bounce, hits_of(bounce));
        sets["shadow"] = workload.shadow_rays(primary, seen);
    }
};

using Cache = std::shared_ptr<std::optional<Prepared>>;

const Prepared& prepare(std::optional<Prepared>& cache, const std::string& scene) {
    return cache && cache->name == scene ? *cache : cache.emplace(scene);
}

double on_host(const std::function<void()>& work) {
    return median_milliseconds(Device::cpu(), work);
}

bool is_hit(const RayHit& hit) {
    return hit.triangle >= 0;
}
bool is_hit(std::uint8_t flag) {
    return flag != 0;
}

/// Embree's distances lose digits close to the origin.
bool agree(const RayHit& ours, const RayHit& theirs, double offset) {
    return ours.t == theirs.t || std::abs(ours.t - theirs.t) <= 1e-3 * std::min(ours.t, theirs.t) + offset;
}
bool agree(std::uint8_t ours, std::uint8_t theirs, double /*offset*/) {
    return ours == theirs;
}

template <class Tracer, class... Options>
void query(const Tracer& tracer, std::span<const Ray> rays, std::span<RayHit> hits, Options... options) {
    tracer.closest_hits(rays, hits, options...);
}
template <class Tracer, class... Options>
void query(const Tracer& tracer, std::span<const Ray> rays, std::span<std::uint8_t> flags, Options... options) {
    tracer.any_hits(rays, flags, options...);
}

template <class Answer>
Result time_rays(const RayScene& scene, const Embree& embree, std::span<const Ray> rays, double offset) {
    const Device& device = scene.device();
    const Buffer<Ray> on_device(device, rays);
    Buffer<Answer> answers(device, rays.size());
    const auto run = [&] { query(scene, on_device, std::span<Answer>(answers)); };
    run();
    const std::vector<Answer> ours = answers.download();
    std::vector<Answer> theirs(rays.size());
    const auto time_embree = [&](Embree::Grouping grouping) {
        return on_host([&] { query(embree, rays, std::span(theirs), grouping); });
    };
    const double packets_ms = time_embree(Embree::Grouping::packets), single_ms = time_embree(Embree::Grouping::single);

    // Embree is not watertight in this mode, and rays that graze an edge may go either way.
    constexpr double most_differing = 1e-4;
    double hits = 0, differing = 0;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
        hits += is_hit(ours[ray]) ? 1 : 0;
        differing += agree(ours[ray], theirs[ray], offset) ? 0 : 1;
    }
    if (differing > 1 + most_differing * static_cast<double>(rays.size()))
        throw Error(fmt::format("{} rays differ from Embree's", differing));
    return {median_milliseconds(device, run),
            {{"embree_ms", single_ms}, {"embree_packets_ms", packets_ms}, {"hits", hits}, {"differing", differing}}};
}

Result time_set(const RayScene& scene, const Embree& embree, const Prepared& prepared, const std::string& set) {
    const auto time = set == "shadow" ? time_rays<std::uint8_t> : time_rays<RayHit>;
    return time(scene, embree, prepared.sets.at(set), prepared.workload.offset);
}

Result measure_set(const Device& device, const Prepared& prepared, const std::string& set) {
    return time_set(RayScene(device, test::DeviceMesh(device, prepared.workload.mesh)), prepared.embree, prepared, set);
}

Result measure_instanced(const Device& device, const Prepared& prepared, const std::string& set) {
    const RayWorkload& workload = prepared.workload;
    const test::DeviceMesh repeated(device, workload.repeated), ground(device, workload.ground);
    std::vector<RayInstance> instances{{1}};
    for (const DMat4& placement : workload.placements) instances.push_back({0, placement});
    const RayScene scene(device, std::vector<RayMesh>{repeated, ground}, instances);
    Result result = time_set(scene, Embree(workload.repeated, workload.placements, workload.ground), prepared, set);
    result.counters["megabytes"] = static_cast<double>(scene.bytes()) / 1e6;
    return result;
}

/// Of the second bounce, from all over the picture.
Result measure_few(const Device& device, const Prepared& prepared) {
    const std::vector<Ray>& all = prepared.sets.at("bounce2");
    std::vector<Ray> rays(1000);
    for (std::size_t ray = 0; ray < rays.size(); ++ray) rays[ray] = all[ray * (all.size() / rays.size())];
    return time_rays<RayHit>(RayScene(device, test::DeviceMesh(device, prepared.workload.mesh)), prepared.embree, rays,
                             prepared.workload.offset);
}

/// A million points in the air, from a hundredth to a tenth of the view's depth off the surfaces.
Result measure_closest_points(const Device& device, const Prepared& prepared) {
    const RayWorkload& workload = prepared.workload;
    const std::vector<Ray>& rays = prepared.sets.at("bounce1");
    std::vector<Vec3> points(1'000'000);
    for (std::size_t index = 0; index < points.size(); ++index) {
        const double share = static_cast<double>(1 + index % 10) / 100;
        points[index] =
            rays[index].origin +
            rays[index].direction * static_cast<float>(share * glm::distance(workload.eye, workload.target));
    }
    const RayScene scene(device, test::DeviceMesh(device, workload.mesh));
    const Buffer<Vec3> on_device(device, points);
    Buffer<ClosestPoint> closest(device, points.size());
    scene.closest_points(on_device, closest);
    const std::vector<ClosestPoint> found = closest.download();
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (found[index].distance <= glm::distance(points[index], rays[index].origin) + 2 * workload.offset) continue;
        throw Error(fmt::format("point {} is nearer to the surface that it came from", index));
    }
    return {median_milliseconds(device, [&] { scene.closest_points(on_device, closest); })};
}

/// A height field on an integer grid, under a million rays along an axis. Each goes through a vertex or an edge.
Result measure_grid(const Device& device) {
    constexpr int side = 512;
    Primitive mesh;
    test::add_sheet(mesh, side, side, [](int x, int y) { return Vec3(x, y, (x * x + 3 * y) % 4); });
    const RayScene scene(device, test::DeviceMesh(device, mesh));
    const Embree embree(mesh, true);
    const auto time_from = [&](Vec2 shift) {
        std::vector<Ray> rays;
        for (int y = 0; y < 2 * side; ++y) {
            for (int x = 0; x < 2 * side; ++x) rays.push_back({Vec3(Vec2(x, y) / 2.0F + shift, 9), 0, {0, 0, -1}});
        }
        return time_rays<RayHit>(scene, embree, rays, 0);
    };
    Result result = time_from({0, 0});
    result.counters["off_the_grid_ms"] = time_from({0.1F, 0.2F}).milliseconds;
    return result;
}

Result measure_build(const Device& device, const Prepared& prepared, TreeQuality quality) {
    const Primitive& source = prepared.workload.mesh;
    const test::DeviceMesh mesh(device, source);
    RayScene scene(device, mesh, quality);
    const double bounce_ms = time_set(scene, prepared.embree, prepared, "bounce1").milliseconds;
    return {median_milliseconds(device, [&] { scene.rebuild(mesh); }),
            {{"bounce1_ms", bounce_ms},
             {"bytes_per_triangle", static_cast<double>(scene.bytes()) / static_cast<double>(source.triangles.size())},
             {"first_ms", median_milliseconds(device, [&] { const RayScene first(device, mesh, quality); })},
             {"refit_ms", median_milliseconds(device, [&] { scene.refit(mesh); })},
             {"embree_ms", on_host([&] { const Embree peer(source, false); })}}};
}

}  // namespace

void add_ray_rows(const Device& device) {
    add_row(device, "rays/grid", [=] { return measure_grid(device); });
    const Cache cache = std::make_shared<std::optional<Prepared>>();
    for (const std::string scene : {"room", "skull", "field"}) {
        const auto add = [&](std::string_view group, std::string_view name, auto measure, const auto&... options) {
            add_row(device, fmt::format("{}/{}/{}", group, scene, name), [=] {
                Result result = measure(device, prepare(*cache, scene), options...);
                if (result.counters.contains("embree_ms")) result.note = "Embree " + Embree::version();
                return result;
            });
        };
        for (const std::string set : {"primary", "bounce1", "bounce2", "shadow"}) {
            add("rays", set, measure_set, set);
            if (scene == "field") add("rays", "instanced/" + set, measure_instanced, set);
        }
        add("rays", "1000", measure_few);
        add("rays", "closest_points", measure_closest_points);
        add("build", "fast", measure_build, TreeQuality::fast);
        add("build", "best", measure_build, TreeQuality::best);
    }
}

}  // namespace gridlight::bench
