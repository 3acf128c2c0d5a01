// What a coarse lattice tells of a view: the limit that resolves it, and the range of its counts.
#pragma once

#include "fractal/iterator.h"

namespace gridlight::fractal {

struct ColorRange {
    int base_count = 0;
    float base_rest = 0, gain = 1;
};

class Survey {
public:
    /// The size only gives the view its shape.
    Survey(Iterator& iterator, FractalView view, const FractalOptions& options);

    /// Raises the limit until nearly every sample has escaped or is shown never to, and warns if that takes too long.
    int choose_limit(const WarningHandler& on_warning) const;

    ColorRange color_range(int limit) const;

private:
    template <class Sample>
    std::vector<Sample> sample(int limit, int trapped_count) const;

    Iterator& iterator_;
    Lattice lattice_;
    Precision precision_;
};

}  // namespace gridlight::fractal
