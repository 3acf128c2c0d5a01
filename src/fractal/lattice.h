// Where an image's samples lie in the plane, and what precision tells them apart.
#pragma once

#include "fractal/jobs.h"

namespace gridlight::fractal {

/// Some rows of a lattice, and what to do with them.
template <class Sample>
struct Rows {
    Sample* samples;
    int first, count;
    int limit, trapped_count;
};

/// How far from its place a sample may be iterated.
enum class Tolerance {
    counts,   ///< Far less than a millionth of the spacing.
    pictures  ///< About a hundredth.
};

class Lattice {
public:
    /// For a valid view.
    Lattice(const FractalView& view, Size size);

    Size size() const { return size_; }
    /// The binary exponent of the lesser distance between neighbours.
    int spacing_exponent() const { return spacing_exponent_; }

    /// The one that is asked for, or else the cheapest that is good enough. Throws if it cannot serve at all.
    Precision choose(Precision wanted, Tolerance tolerance) const;
    /// Whether it is good enough.
    bool is_resolved_by(Precision precision, Tolerance tolerance) const;

    template <class Number, class Sample>
    DirectJob<Number, Sample> direct_job(const Rows<Sample>& rows) const;
    template <class Sample>
    DeepJob<Sample> deep_job(const Rows<Sample>& rows, const OrbitView& orbit) const;

private:
    template <class Sample>
    Window<Sample> window_of(const Rows<Sample>& rows) const;

    Size size_;
    glm::dvec2 center_, across_, down_;  ///< The steps are over 2 to the unit's exponent.
    std::optional<glm::dvec2> julia_;
    int unit_exponent_, spacing_exponent_;
};

}  // namespace gridlight::fractal
