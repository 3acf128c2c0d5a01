// The public ray queries: masks, batches of any size, and tidy lists of hits.
#include <algorithm>

#include "bvh/precise_test.h"
#include "bvh/queries.h"
#include "bvh/trace.h"
#include "gridlight/for_each.h"

namespace gridlight::bvh {
namespace {

struct CutHoles {
    const Stencil* stencils;

    GRIDLIGHT_INLINE static int texel_at(float coordinate, int count) {
        return scalar::lesser(static_cast<int>(scalar::saturate(coordinate - floorf(coordinate)) * double(count)),
                              count - 1);
    }

    GRIDLIGHT_INLINE bool operator()(const Candidate& candidate) const {
        const Stencil& stencil = stencils[candidate.hit.instance];
        if (stencil.alpha == nullptr) return true;
        const auto [a, b, c] = scalar::load(stencil.triangles, candidate.hit.triangle);
        const scalar::Float2 uv =
            blend(scalar::load(stencil.uvs, a), scalar::load(stencil.uvs, b), scalar::load(stencil.uvs, c),
                  scalar::Float2{candidate.hit.barycentrics.x, candidate.hit.barycentrics.y});
        const auto [columns, rows] = stencil.size;
        return stencil.alpha[std::int64_t{texel_at(uv.y, rows)} * columns + texel_at(uv.x, columns)] >= stencil.cutoff;
    }
};

/// `goal_from(first)` is the goal for the rays from that one on.
template <class GoalFrom>
void trace_all(const Queries& queries, std::span<const Ray> rays, const GoalFrom& goal_from) {
    for (std::size_t first = 0; first < rays.size(); first += max_batch_size) {
        const RayBatch batch{rays.data() + first,
                             static_cast<std::uint32_t>(std::min<std::size_t>(rays.size() - first, max_batch_size))};
        if (queries.stencils != nullptr) {
            trace(queries.device, queries.tree, batch, goal_from(first), CutHoles{queries.stencils});
        } else {
            trace(queries.device, queries.tree, batch, goal_from(first));
        }
    }
}

/// Sorts a ray's hits, drops the repeated ones, and counts the rest.
struct TidyList {
    const std::int64_t* offsets;
    RayHit* hits;
    std::int64_t* counts;

    GRIDLIGHT_INLINE static bool precedes(const RayHit& a, const RayHit& b) {
        return a.t != b.t ? a.t < b.t : has_lower_id(a, b);
    }

    /// Shell's sort with Knuth's gaps, which is quick for the usual few and bearable for very many.
    GRIDLIGHT_INLINE static void sort(RayHit* list, std::int64_t count) {
        std::int64_t gap = 1;
        while (gap < count / 9) gap = 3 * gap + 1;
        for (; gap > 0; gap /= 3) {
            for (std::int64_t next = gap; next < count; ++next) {
                const RayHit hit = list[next];
                std::int64_t place = next;
                for (; place >= gap && precedes(hit, list[place - gap]); place -= gap) list[place] = list[place - gap];
                list[place] = hit;
            }
        }
    }

    GRIDLIGHT_HD void operator()(Index ray) const {
        RayHit* list = hits + offsets[ray.x];
        sort(list, counts[ray.x]);
        std::int64_t kept = 0;
        RayHit last{NAN, {0, 0}, -1, -1};
        bool has_outline_hit = false;  // At the distance of the last, in its instance.
        for (std::int64_t index = 0; index < counts[ray.x]; ++index) {
            const RayHit hit = list[index];
            const bool is_same_place = hit.t == last.t && hit.instance == last.instance,
                       is_outline = is_on_outline(hit.barycentrics);
            if (!is_same_place || (hit.triangle != last.triangle && !(is_outline && has_outline_hit)))
                list[kept++] = hit;
            has_outline_hit = is_outline || (is_same_place && has_outline_hit);
            last = hit;
        }
        counts[ray.x] = kept;
    }
};

struct PackList {
    const std::int64_t *old_offsets, *offsets;
    const RayHit* old_hits;
    RayHit* hits;

    GRIDLIGHT_HD void operator()(Index ray) const {
        const RayHit* from = old_hits + old_offsets[ray.x];
        for (std::int64_t index = offsets[ray.x]; index < offsets[ray.x + 1]; ++index) hits[index] = *from++;
    }
};

/// Turns counts, with one more entry after them, into offsets. Returns room for the hits.
Buffer<RayHit> make_room(Buffer<std::int64_t>& counts, Algorithms& algorithms) {
    const Device& device = counts.device();
    std::int64_t *last = counts.data() + counts.size() - 1, total = 0;
    clear(device, last, 1);
    algorithms.exclusive_sum(counts);
    detail::copy_to_host(device, &total, last, sizeof total);
    return Buffer<RayHit>(device, total);
}

}  // namespace

void Queries::closest_hits(std::span<const Ray> rays, RayHit* hits) const {
    trace_all(*this, rays, [&](std::size_t first) { return ClosestHits{hits + first}; });
}

void Queries::any_hits(std::span<const Ray> rays, std::uint8_t* is_hit) const {
    trace_all(*this, rays, [&](std::size_t first) { return AnyHits{is_hit + first}; });
}

HitLists Queries::all_hits(std::span<const Ray> rays) const {
    Algorithms algorithms(device);
    Buffer<std::int64_t> rough_offsets(device, rays.size() + 1), offsets(device, rays.size() + 1);
    trace_all(*this, rays, [&](std::size_t first) { return EveryHit{rough_offsets.data() + first}; });
    Buffer<RayHit> rough = make_room(rough_offsets, algorithms);
    trace_all(*this, rays, [&](std::size_t first) {
        return EveryHit{offsets.data() + first, rough_offsets.data() + first, rough.data()};
    });
    for_each(device, {std::ssize(rays)}, TidyList{rough_offsets.data(), rough.data(), offsets.data()});
    Buffer<RayHit> hits = make_room(offsets, algorithms);
    for_each(device, {std::ssize(rays)}, PackList{rough_offsets.data(), offsets.data(), rough.data(), hits.data()});
    return {std::move(offsets), std::move(hits)};
}

}  // namespace gridlight::bvh
