#include "fractal/plain.h"

#include "gridlight/for_each.h"
#include "support/plain_fractal.h"

namespace gridlight::bench {
namespace {

template <class Number>
struct CountPixel {
    test::PlainFractal<Number> fractal;
    std::uint32_t* counts;
    int width;

    GRIDLIGHT_INLINE void operator()(Index at) const {
        counts[at.y * width + at.x] = fractal.count(static_cast<int>(at.x), static_cast<int>(at.y));
    }
};

/// Without the instruction, each fused operation would be a call.
template <class Number>
#ifdef __x86_64__
__attribute__((target("fma")))
#endif
void count_on_one_core(const CountPixel<Number>& count, Size size) {
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) count({x, y});
    }
}

template <class Number>
void count_in(const Device& device, const FractalView& view, const FractalOptions& options, std::uint32_t* counts,
              Shape block) {
    const Size size = options.size;
    const CountPixel<Number> count{{view, size, static_cast<int>(options.iterations.value_or(1))}, counts, size.width};
    if (!device.is_cuda()) return count_on_one_core(count, size);
    for_each(device, {size.width, size.height}, count, {.block = block});
}

}  // namespace

void count_plainly(const Device& device, const FractalView& view, const FractalOptions& options,
                   std::span<std::uint32_t> counts, Shape block) {
    (options.precision == Precision::float32 ? count_in<float> : count_in<double>)(device, view, options, counts.data(),
                                                                                   block);
}

}  // namespace gridlight::bench
