// What a back end does with each pixel before and after the lane code.
#pragma once

#include <cstdint>

#include "render/shading.h"

namespace gridlight::render {

/// A set of a pixel's samples, a bit for each.
using SampleSet = unsigned;

GRIDLIGHT_INLINE int first_of(SampleSet samples) {
#ifdef __CUDA_ARCH__
    return __ffs(samples) - 1;
#else
    return __builtin_ctz(samples);
#endif
}

/// A pixel within a job.
struct PixelIndex {
    int x, y, camera;
};

/// Walks a pixel's samples from front to back. At each step, those that meet the same triangle are shaded together,
/// once, at their centroid. Different sets may be absorbed at the same time.
class PixelWalk {
public:
    /// False if every sample is background.
    GRIDLIGHT_INLINE bool start(const ColorJob& job, PixelIndex at) {
        raster::Key all = 0;
        for (int sample = 0; sample < round_samples; ++sample) {
            const bool counts = sample < job.samples;
            keys_[sample] = counts ? key_below(job, at, sample, ~raster::Key{0}) : 0;
            throughput_[sample] = scalar::grey(counts ? 1 : 0);
            gathered_[sample] = {};
            all |= keys_[sample];
        }
        return all != 0;
    }

    /// Calls `visit(SampleSet)` for each triangle that samples meet next.
    template <class Visit>
    GRIDLIGHT_INLINE void for_each_set(const Visit& visit) const {
        std::uint32_t ids[round_samples];
        for (int sample = 0; sample < round_samples; ++sample) ids[sample] = Hit{keys_[sample]}.id();
        SampleSet done = 0;
        for (int first = 0; first < round_samples; ++first) {
            SampleSet set = 0;
            for (int sample = first; sample < round_samples; ++sample)
                set |= SampleSet{ids[sample] == ids[first]} << sample;
            if (ids[first] != Hit::no_id && (done & set) == 0) visit(set);
            done |= set;
        }
    }

    GRIDLIGHT_INLINE std::uint32_t id_of(SampleSet set) const { return Hit{keys_[first_of(set)]}.id(); }

    /// Takes the set's surface, and moves its samples on to the next.
    GRIDLIGHT_INLINE void absorb(const ColorJob& job, PixelIndex at, SampleSet set, const scalar::Layer& layer) {
        // What is behind less than this share does not show, even if it is a lamp.
        constexpr float least_throughput = 0x1p-24F;
        scalar::Float3 arriving{};
        for (int sample = 0; sample < round_samples; ++sample) {
            if ((set >> sample & 1) == 0) continue;
            arriving = arriving + throughput_[sample];
            const scalar::Float3 left = throughput_[sample] * layer.transmittance;
            const bool goes_on = job.layers.heads != nullptr && greatest_of(left) > least_throughput;
            throughput_[sample] = goes_on ? left : scalar::Float3{};
            keys_[sample] = goes_on ? key_below(job, at, sample, keys_[sample]) : 0;
        }
        const scalar::Float3 light = arriving * layer.light;
        scalar::Float4& gathered = gathered_[first_of(set)];
        gathered = gathered + scalar::Float4{light.x, light.y, light.z, least_of(arriving) * layer.openness};
    }

    /// The sum over the samples, once no set is left.
    GRIDLIGHT_INLINE scalar::Layer sum() const {
        scalar::Layer total{xyz(gathered_[0]), throughput_[0], gathered_[0].w};
        for (int sample = 1; sample < round_samples; ++sample) {
            total = {total.light + xyz(gathered_[sample]), total.transmittance + throughput_[sample],
                     total.openness + gathered_[sample].w};
        }
        return total;
    }

private:
    GRIDLIGHT_INLINE static raster::Key key_below(const ColorJob& job, PixelIndex at, int sample, raster::Key limit) {
        const std::int64_t offset =
            raster::offset_of({at.x, at.y, at.camera * job.views_per_camera + sample}, job.tables.size);
        const raster::Key solid = job.hits[offset].key < limit ? job.hits[offset].key : 0;
        return job.layers.heads != nullptr ? job.layers.next_below(offset, limit, solid) : solid;
    }

    raster::Key keys_[round_samples];
    scalar::Float3 throughput_[round_samples];
    scalar::Float4 gathered_[round_samples];
};

GRIDLIGHT_INLINE scalar::Float2 centroid_of(const ColorJob& job, PixelIndex at, SampleSet set) {
    return {static_cast<float>(at.x) + job.centroids[set].x, static_cast<float>(at.y) + job.centroids[set].y};
}

/// Adds a round to the earlier ones, keeps that for the later ones, and returns it.
GRIDLIGHT_INLINE scalar::Float4 accumulate(const ColorJob& job, PixelIndex at, scalar::Float4 round) {
    if (job.sums == nullptr) return round;
    Vec4& sum = job.sums[raster::offset_of({at.x, at.y, at.camera}, job.tables.size)];
    if (!job.is_first) round = round + scalar::Float4{sum.x, sum.y, sum.z, sum.w};
    if (!job.is_last) sum = {round.x, round.y, round.z, round.w};
    return round;
}

GRIDLIGHT_INLINE void write_color(const ColorJob& job, PixelIndex at, scalar::PixelOf<float, std::int32_t> pixel) {
    // The host draws such a frame again, except in a graph, where it must not pass for a picture.
    constexpr auto magenta = static_cast<std::int32_t>(0xFFFF00FF);
    if (job.layers.heads != nullptr && *job.layers.wanted_rows != 0) pixel = {{1, 0, 1, 1}, magenta};
    const std::int64_t offset = raster::offset_of({at.x, at.y, at.camera}, job.image);
    const auto byte = [&](int index) { return static_cast<std::uint8_t>(pixel.code >> 8 * index); };
    if (job.color != nullptr) job.color[offset] = {byte(0), byte(1), byte(2), byte(3)};
    if (job.linear_color != nullptr)
        job.linear_color[offset] = {pixel.linear.x, pixel.linear.y, pixel.linear.z, pixel.linear.w};
}

/// `part` is null where nothing is hit.
GRIDLIGHT_INLINE void write_geometry(const GeometryJob& job, PixelIndex at, const shade::Part* part,
                                     std::int32_t triangle, const scalar::Measures<float>& measures) {
    const std::int64_t offset = raster::offset_of({at.x, at.y, at.camera}, job.tables.size);
    const auto write = [&](auto pass, auto value) {
        if (!pass.empty()) pass[offset] = value;
    };
    const auto vector = [](const scalar::Float3& value) { return Vec3(value.x, value.y, value.z); };
    write(job.out.depth, measures.depth);
    write(job.out.distance, measures.distance);
    write(job.out.normal, vector(measures.normal));
    write(job.out.position, vector(measures.position));
    write(job.out.albedo, vector(measures.albedo));
    write(job.out.uv, Vec2(measures.uv.x, measures.uv.y));
    write(job.out.triangle, part != nullptr && part->geometry.is_surface ? part->first_triangle_id + triangle : -1);
    write(job.out.instance, part != nullptr ? part->instance_id : -1);
    write(job.out.material, part != nullptr ? part->material_id : -1);
}

}  // namespace gridlight::render
