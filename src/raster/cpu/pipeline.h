// The CPU back end. It works in rounds of two steps, which bounds its memory:
//
//   geometry   threads take pieces, draw the small triangles with atomics, and list the rest by band of rows;
//   bands      each band is drawn by one thread, with SIMD, leaving out large triangles that another hides.
#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

#include "gridlight/device.h"
#include "raster/draw.h"
#include "raster/scan_triangle.h"

namespace gridlight::raster::cpu {

/// A filter (see target.h) behind an interface, so that the SIMD code is compiled once for all of them.
class AnyFilter {
public:
    virtual ~AnyFilter() = default;
    virtual bool keeps(Sample sample, Key key) const = 0;
    virtual bool is_solid(int view, std::uint32_t id) const = 0;
};

/// A band of 1080p stays in the L2 cache while it is drawn.
constexpr int band_height = 16;

/// Indices into a worker's triangles.
struct BandList {
    std::vector<std::uint32_t> plain, large;
};

/// What one thread has listed in this round.
struct alignas(64) Worker {
    std::vector<ScanTriangle> triangles;
    std::vector<BandList> bands;  ///< By view, then from the top.
};

struct Job {
    const DrawTables& tables;
    Target target;
    const AnyFilter* filter;  ///< Null keeps all.
    int bands_per_view;
};

class Pipeline {
public:
    explicit Pipeline(Device device) : device_(std::move(device)) {}

    template <class Filter>
    void draw(const DrawTables& tables, Target target, const Filter& filter) {
        struct Adapter final : AnyFilter {
            explicit Adapter(const Filter& chosen) : inner(chosen) {}
            bool keeps(Sample sample, Key key) const override { return inner.keeps(sample, key); }
            bool is_solid(int view, std::uint32_t id) const override { return inner.is_solid(view, id); }
            const Filter& inner;
        };
        const Adapter adapter(filter);
        run(tables, target, std::is_same_v<Filter, KeepAll> ? nullptr : &adapter);
    }

private:
    void run(const DrawTables& tables, Target target, const AnyFilter* filter);

    Device device_;
    std::vector<Worker> workers_;
};

}  // namespace gridlight::raster::cpu
