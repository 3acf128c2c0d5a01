#include "relate/geos.h"

#include <geos_c.h>

#include <atomic>
#include <cmath>
#include <memory>
#include <numbers>

#include "gridlight/detail/dispatch.h"

namespace gridlight::bench {
namespace {

std::size_t vertices_of(const Polygon& polygon) {
    std::size_t count = 0;
    for (const Ring& ring : polygon.rings) count += ring.points.size();
    return count;
}

/// One thread's context, with the polygon that stays. Polygons have one outline, which comes first.
class Worker {
public:
    explicit Worker(const Polygon& fixed)
        : context_(GEOS_init_r()), fixed_(geometry_of(fixed, 0, {0, 0})), prepared_(GEOSPrepare_r(context_, fixed_)) {}
    Worker(const Worker&) = delete;
    ~Worker() {
        GEOSPreparedGeom_destroy_r(context_, prepared_);
        GEOSGeom_destroy_r(context_, fixed_);
        GEOS_finish_r(context_);
    }

    Relation relate(const Polygon& moving, double degrees, DVec2 offset, bool is_a_fixed) {
        GEOSGeometry* moved = geometry_of(moving, degrees, offset);
        const Relation holds = is_a_fixed ? Relation::b_in_a : Relation::a_in_b;
        const Relation is_held = is_a_fixed ? Relation::a_in_b : Relation::b_in_a;
        const auto has = [&](auto predicate) { return predicate(context_, prepared_, moved) == 1; };
        const Relation relation = !has(GEOSPreparedIntersects_r)        ? Relation::apart
                                  : has(GEOSPreparedContainsProperly_r) ? holds
                                  : has(GEOSPreparedOverlaps_r)         ? Relation::overlap
                                  : has(GEOSPreparedTouches_r)          ? Relation::touch
                                  : !has(GEOSPreparedCovers_r)          ? is_held
                                  : has(GEOSPreparedCoveredBy_r)        ? Relation::equal
                                                                        : holds;
        GEOSGeom_destroy_r(context_, moved);
        return relation;
    }

private:
    GEOSGeometry* geometry_of(const Polygon& polygon, double degrees, DVec2 offset) {
        const double angle = degrees * std::numbers::pi / 180, cosine = std::cos(angle), sine = std::sin(angle);
        rings_.clear();
        for (const Ring& ring : polygon.rings) {
            points_.clear();
            for (const DVec2 point : ring.points) {
                points_.push_back(DVec2(cosine * point.x - sine * point.y, sine * point.x + cosine * point.y) + offset);
            }
            if (points_.back() != points_.front()) points_.push_back(points_.front());
            GEOSCoordSequence* sequence = GEOSCoordSeq_copyFromBuffer_r(context_, &points_[0].x, points_.size(), 0, 0);
            rings_.push_back(GEOSGeom_createLinearRing_r(context_, sequence));
        }
        return GEOSGeom_createPolygon_r(context_, rings_[0], rings_.data() + 1, rings_.size() - 1);
    }

    std::vector<DVec2> points_;
    std::vector<GEOSGeometry*> rings_;
    GEOSContextHandle_t context_;
    GEOSGeometry* fixed_;
    const GEOSPreparedGeometry* prepared_;
};

}  // namespace

GeosRun relate_with_geos(const Device& cpu, const Polygon& a, const Polygon& b, const Placements& placements) {
    const bool is_a_fixed = !placements.degrees.empty() || vertices_of(a) >= vertices_of(b);
    GeosRun run{std::vector<Relation>(placements.offsets.size())};
    const auto answer = [&](Worker& worker, std::size_t index) {
        const DVec2 offset = placements.offsets[index];
        const double degrees = placements.degrees.empty() ? 0 : placements.degrees[index];
        run.relations[index] = worker.relate(is_a_fixed ? b : a, degrees, is_a_fixed ? offset : -offset, is_a_fixed);
    };
    // GEOS builds its indexes when it first needs them.
    constexpr std::size_t warm_up = 32, batch = 16;
    std::vector<std::unique_ptr<Worker>> workers(cpu.processors());
    for (auto& worker : workers) {
        worker = std::make_unique<Worker>(is_a_fixed ? a : b);
        for (std::size_t index = 0; index < std::min(warm_up, run.relations.size()); ++index) answer(*worker, index);
    }
    std::atomic<std::size_t> next = 0;
    run.milliseconds = cpu.time([&] {
        detail::split_among_threads(cpu, std::ssize(workers), [&](std::int64_t thread, std::int64_t) {
            for (std::size_t first = 0; (first = next.fetch_add(batch)) < run.relations.size();) {
                for (std::size_t index = first; index < std::min(first + batch, run.relations.size()); ++index)
                    answer(*workers[thread], index);
            }
        });
    });
    return run;
}

std::string geos_version() {
    return GEOS_VERSION;
}

}  // namespace gridlight::bench
