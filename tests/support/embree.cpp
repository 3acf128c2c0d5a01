#include "support/embree.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#if GRIDLIGHT_EMBREE_VERSION >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace gridlight::test {
namespace {

constexpr int packet_size = 8;

// Version 4 takes its options in another form. Packets are said to be coherent.
#if GRIDLIGHT_EMBREE_VERSION >= 4
void intersect(RTCScene scene, RTCRayHit& record) {
    rtcIntersect1(scene, &record);
}
void occlude(RTCScene scene, RTCRayHit& record) {
    rtcOccluded1(scene, &record.ray);
}
void intersect(RTCScene scene, const int* valid, RTCRayHit8& record) {
    RTCIntersectArguments options;
    rtcInitIntersectArguments(&options);
    options.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect8(valid, scene, &record, &options);
}
void occlude(RTCScene scene, const int* valid, RTCRayHit8& record) {
    RTCOccludedArguments options;
    rtcInitOccludedArguments(&options);
    options.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcOccluded8(valid, scene, &record.ray, &options);
}
#else
struct Options : RTCIntersectContext {
    explicit Options(RTCIntersectContextFlags wanted) : RTCIntersectContext() {
        rtcInitIntersectContext(this);
        flags = wanted;
    }
};
void intersect(RTCScene scene, RTCRayHit& record) {
    Options options(RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT);
    rtcIntersect1(scene, &options, &record);
}
void occlude(RTCScene scene, RTCRayHit& record) {
    Options options(RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT);
    rtcOccluded1(scene, &options, &record.ray);
}
void intersect(RTCScene scene, const int* valid, RTCRayHit8& record) {
    Options options(RTC_INTERSECT_CONTEXT_FLAG_COHERENT);
    rtcIntersect8(valid, scene, &options, &record);
}
void occlude(RTCScene scene, const int* valid, RTCRayHit8& record) {
    Options options(RTC_INTERSECT_CONTEXT_FLAG_COHERENT);
    rtcOccluded8(valid, scene, &options, &record.ray);
}
#endif

/// A lane of a packet. A single ray is laid out as a packet of one.
template <class Record>
struct Lane {
    static constexpr unsigned count = sizeof(Record::ray) / sizeof(RTCRay);  // NOLINT(bugprone-sizeof-expression)

    Record& record;
    unsigned lane;

    RTCRayN* ray() const { return reinterpret_cast<RTCRayN*>(&record.ray); }
    RTCHitN* hit() const { return reinterpret_cast<RTCHitN*>(&record.hit); }

    void set(const Ray& from) const {
        RTCRayN_org_x(ray(), count, lane) = from.origin.x;
        RTCRayN_org_y(ray(), count, lane) = from.origin.y;
        RTCRayN_org_z(ray(), count, lane) = from.origin.z;
        RTCRayN_dir_x(ray(), count, lane) = from.direction.x;
        RTCRayN_dir_y(ray(), count, lane) = from.direction.y;
        RTCRayN_dir_z(ray(), count, lane) = from.direction.z;
        RTCRayN_tnear(ray(), count, lane) = from.t_min;
        RTCRayN_tfar(ray(), count, lane) = from.t_max;
        RTCRayN_time(ray(), count, lane) = 0;
        RTCRayN_mask(ray(), count, lane) = ~0U;
        RTCRayN_flags(ray(), count, lane) = 0;
        RTCHitN_geomID(hit(), count, lane) = RTC_INVALID_GEOMETRY_ID;
    }

    void get(std::uint8_t& is_hit) const { is_hit = RTCRayN_tfar(ray(), count, lane) < 0 ? 1 : 0; }

    void get(RayHit& found) const {
        found = {};
        if (RTCHitN_geomID(hit(), count, lane) == RTC_INVALID_GEOMETRY_ID) return;
        found = {RTCRayN_tfar(ray(), count, lane),
                 {RTCHitN_u(hit(), count, lane), RTCHitN_v(hit(), count, lane)},
                 static_cast<std::int32_t>(RTCHitN_primID(hit(), count, lane)),
                 std::max(static_cast<std::int32_t>(RTCHitN_instID(hit(), count, lane, 0)), 0)};
    }
};

template <class Record, class Answer>
void query(RTCScene scene, std::span<const Ray> rays, std::span<Answer> answers) {
    constexpr std::size_t lanes = Lane<Record>::count, records_per_task = 256 / lanes;
    using Range = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Range(0, (rays.size() + lanes - 1) / lanes, records_per_task), [&](Range range) {
        for (std::size_t first = range.begin() * lanes; first < range.end() * lanes; first += lanes) {
            const auto used = static_cast<unsigned>(std::min(lanes, rays.size() - first));
            Record record;
            alignas(32) int valid[packet_size] = {};
            for (unsigned lane = 0; lane < used; ++lane) {
                Lane<Record>{record, lane}.set(rays[first + lane]);
                valid[lane] = -1;
            }
            const auto run = [&](auto... mask) {
                std::is_same_v<Answer, RayHit> ? intersect(scene, mask..., record) : occlude(scene, mask..., record);
            };
            if constexpr (lanes == 1) {
                run();
            } else {
                run(valid);
            }
            for (unsigned lane = 0; lane < used; ++lane) Lane<Record>{record, lane}.get(answers[first + lane]);
        }
    });
}

void attach(RTCScene scene, RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

template <class Item>
void fill(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<Item>& items) {
    std::ranges::copy(
        items, static_cast<Item*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Item), items.size())));
}

void add_mesh(RTCDevice device, RTCScene scene, const Primitive& mesh) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    fill(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
    fill(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    attach(scene, geometry);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
}

}  // namespace

Embree::Embree(const Primitive& mesh, bool is_robust)
    : device_(rtcNewDevice(nullptr), rtcReleaseDevice), scene_(rtcNewScene(device_.get()), rtcReleaseScene) {
    rtcSetSceneFlags(scene_.get(), is_robust ? RTC_SCENE_FLAG_ROBUST : RTC_SCENE_FLAG_NONE);
    add_mesh(device_.get(), scene_.get(), mesh);
    rtcCommitScene(scene_.get());
}

Embree::Embree(const Primitive& repeated, std::span<const DMat4> transforms, const Primitive& rest)
    : Embree(repeated, false) {
    const std::shared_ptr<RTCSceneTy> inner = scene_;
    scene_.reset(rtcNewScene(device_.get()), rtcReleaseScene);
    for (const DMat4& transform : transforms) {
        const Mat4 rounded(transform);
        RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(geometry, inner.get());
        rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &rounded);
        attach(scene_.get(), geometry);
    }
    add_mesh(device_.get(), scene_.get(), rest);
    rtcCommitScene(scene_.get());
}

std::string Embree::version() {
    return RTC_VERSION_STRING;
}

void Embree::closest_hits(std::span<const Ray> rays, std::span<RayHit> hits, Grouping grouping) const {
    (grouping == Grouping::single ? query<RTCRayHit, RayHit> : query<RTCRayHit8, RayHit>)(scene_.get(), rays, hits);
}

void Embree::any_hits(std::span<const Ray> rays, std::span<std::uint8_t> is_hit, Grouping grouping) const {
    (grouping == Grouping::single ? query<RTCRayHit, std::uint8_t> : query<RTCRayHit8, std::uint8_t>)(scene_.get(),
                                                                                                      rays, is_hit);
}

}  // namespace gridlight::test
