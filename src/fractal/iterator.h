// Fills rows of samples in any precision, and keeps what that needs between calls.
#pragma once

#include <memory>
#include <optional>

#include "fractal/direct.h"
#include "fractal/lattice.h"
#include "fractal/orbit_tables.h"
#include "fractal/reference_orbit.h"

namespace gridlight::fractal {

class Iterator {
public:
    /// For lattices around the view's centre.
    Iterator(const Device& device, const FractalView& view, const FractalOptions& options);

    /// Makes sure that the reference orbit will be fine enough for this view at any size.
    void allow_for(const FractalView& view);

    /// Throws Interrupted if on_progress wants no more.
    void report(FractalProgress::Stage stage, double share);

    /// Finds the reference orbit, if the precision needs one.
    void prepare(Precision precision, int limit);

    template <class Sample>
    void fill(const Lattice& lattice, Precision precision, const Rows<Sample>& rows);

    const Device& device() const { return device_; }

private:
    template <class Number, class Sample>
    void fill_directly(const Lattice& lattice, const Rows<Sample>& rows);
    /// `work` is the rest of what a back end's iterate() takes.
    template <class Job, class... Work>
    void run(Job job, const Work&... work);

    Device device_;
    DecimalPoint center_;
    std::optional<Shape> block_;
    std::function<bool(const FractalProgress&)> on_progress_;
    FractalProgress progress_{};

    int finest_exponent_ = 0;
    std::unique_ptr<ReferenceOrbit> orbit_;
    std::optional<OrbitTables> tables_;

    Buffer<std::int32_t> verdicts_, queue_;
    Buffer<DirectWork::Counters> counters_;
};

}  // namespace gridlight::fractal
