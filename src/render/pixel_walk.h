// Which surfaces a pixel's samples meet, in which order, and what they add up to.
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

/// Up to four sets that are not empty, from the low bits up. Like an int, it starts empty only if it is made with
/// parentheses or braces.
class SampleSets {
public:
    GRIDLIGHT_INLINE void push(SampleSet set) { packed_ = packed_ << round_samples | set; }
    GRIDLIGHT_INLINE SampleSet pop() {
        const SampleSet set = packed_ % (1 << round_samples);
        packed_ >>= round_samples;
        return set;
    }
    GRIDLIGHT_INLINE bool is_empty() const { return packed_ == 0; }
    GRIDLIGHT_INLINE int size() const { return (packed_ > 0) + (packed_ > 0xF) + (packed_ > 0xFF) + (packed_ > 0xFFF); }

private:
    std::uint16_t packed_;
};

/// Walks a pixel's samples from front to back. At each step, those that meet the same triangle are shaded together,
/// once, at their centroid. Different sets may be absorbed at the same time. Most pixels have no see-through layer, and
/// so one step and no throughput to keep.
class alignas(8) PixelWalk {
public:
    /// Returns the first step's sets. If there are none, the pixel is all background.
    GRIDLIGHT_INLINE SampleSets start(const ColorJob& job, PixelIndex at) {
        // All loads come first, so that they wait together. Past the job's samples, they repeat the last.
        raster::Key keys[round_samples];
        std::uint32_t any_head = 0;
        const std::int64_t first = offset_of(job, at);
        for (int sample = 0; sample < round_samples; ++sample)
            keys[sample] = job.hits[first + job.sample_offsets[sample]].key;
        for (int sample = 0; job.layers.heads != nullptr && sample < round_samples; ++sample) {
            any_head |= job.layers.heads[first + job.sample_offsets[sample]];
        }
        std::uint32_t ids[round_samples];
        for (int sample = 0; sample < round_samples; ++sample) ids_[sample] = ids[sample] = Hit{keys[sample]}.id();
        is_layered_ = any_head != 0 && start_layers(job, first);
        first_sets_ = is_layered_ ? sets_of(job, ids_) : sets_of(job, ids);
        return first_sets_;
    }

    GRIDLIGHT_INLINE bool is_layered() const { return is_layered_; }

    /// Those of the next step, once the last one's are absorbed.
    GRIDLIGHT_INLINE SampleSets next_sets(const ColorJob& job) const {
        return is_layered_ ? sets_of(job, ids_) : SampleSets();
    }

    GRIDLIGHT_INLINE std::uint32_t id_of(SampleSet set) const { return ids_[first_of(set)]; }

    /// Takes the set's surface, and moves its samples on to the next.
    GRIDLIGHT_INLINE void absorb(const ColorJob& job, PixelIndex at, SampleSet set, const scalar::Layer& layer) {
        scalar::Float4& gathered = gathered_[first_of(set)];
        if (!is_layered_) {
            gathered = scalar::Float4{layer.light.x, layer.light.y, layer.light.z, 1} * job.set_sizes[set];
            return;
        }
        // What is behind less than this share does not show, even if it is a lamp.
        constexpr float least_throughput = 0x1p-24F;
        scalar::Float3 arriving{};
        GRIDLIGHT_KEEP_LOOP
        for (; set != 0; set &= set - 1) {
            const int sample = first_of(set);
            arriving = arriving + throughput_[sample];
            const scalar::Float3 left = throughput_[sample] * layer.transmittance;
            const bool goes_on = greatest_of(left) > least_throughput;
            throughput_[sample] = goes_on ? left : scalar::Float3{};
            ids_[sample] = Hit::no_id;
            if (!goes_on || take_layer(job, sample)) continue;
            ids_[sample] = job.hits[offset_of(job, at) + job.sample_offsets[sample]].id();
        }
        const scalar::Float3 light = arriving * layer.light;
        gathered = gathered + scalar::Float4{light.x, light.y, light.z, least_of(arriving) * layer.openness};
    }

    /// The sum over the samples, once no set is left.
    GRIDLIGHT_INLINE scalar::Layer sum(const ColorJob& job) const {
        scalar::Float4 total{};
        if (!is_layered_) {
            GRIDLIGHT_KEEP_LOOP
            for (SampleSets sets = first_sets_; !sets.is_empty();) total = total + gathered_[first_of(sets.pop())];
            return {xyz(total), scalar::grey(static_cast<float>(job.samples) - total.w), 0};
        }
        scalar::Float3 throughput{};
        for (int sample = 0; sample < round_samples; ++sample) {
            total = total + gathered_[sample];
            throughput = throughput + throughput_[sample];
        }
        return {xyz(total), throughput, total.w};
    }

private:
    /// Of the first sample.
    GRIDLIGHT_INLINE static std::int64_t offset_of(const ColorJob& job, PixelIndex at) {
        return at.camera * job.samples_per_camera + (at.y * job.tables.size.width + at.x);
    }

    GRIDLIGHT_INLINE static SampleSets sets_of(const ColorJob& job, const std::uint32_t (&ids)[round_samples]) {
        SampleSet left = (1U << job.samples) - 1;
        SampleSets sets{};
        for (int first = 0; first < round_samples && left != 0; ++first) {
            SampleSet set = 0;
            for (int sample = first; sample < round_samples; ++sample)
                set |= SampleSet{ids[sample] == ids[first]} << sample;
            if (ids[first] != Hit::no_id && (left & set) != 0) sets.push(left & set);
            left &= ~set;
        }
        return sets;
    }

    /// Returns whether any layer shows. Whether a hidden one was listed depends on the order of drawing.
    GRIDLIGHT_INLINE bool start_layers(const ColorJob& job, std::int64_t first) {
        bool any_shows = false;
        GRIDLIGHT_KEEP_LOOP
        for (int sample = 0; sample < round_samples; ++sample) {
            throughput_[sample] = scalar::grey(sample < job.samples ? 1 : 0);
            gathered_[sample] = {};
            if (sample >= job.samples) continue;
            const std::int64_t offset = first + job.sample_offsets[sample];
            // Written back, so that the tuner can repeat the kernel.
            links_[sample] = job.layers.heads[offset] =
                job.layers.sorted(job.layers.heads[offset], job.hits[offset].key);
            any_shows |= take_layer(job, sample);
        }
        return any_shows;
    }

    /// False if the sample has none left.
    GRIDLIGHT_INLINE bool take_layer(const ColorJob& job, int sample) {
        if (links_[sample] == 0) return false;
        const LayerNode layer = job.layers.node(links_[sample]);
        ids_[sample] = Hit{layer.key}.id();
        links_[sample] = layer.next;
        return true;
    }

    std::uint32_t ids_[round_samples];    ///< Of the triangle that each sample meets next.
    std::uint32_t links_[round_samples];  ///< To the layer behind that.
    /// At the first sample of each set: its light, and its openness if the pixel is layered or else its size.
    scalar::Float4 gathered_[round_samples];
    scalar::Float3 throughput_[round_samples];
    SampleSets first_sets_;
    bool is_layered_;
};

GRIDLIGHT_INLINE scalar::Float2 centroid_of(const ColorJob& job, PixelIndex at, SampleSet set) {
    return {static_cast<float>(at.x) + job.centroids[set].x, static_cast<float>(at.y) + job.centroids[set].y};
}

}  // namespace gridlight::render
