// With CUB on a GPU, and on the CPU in a few long runs, each of which is one thread's.
#include "grid/algorithms.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

#include "grid/shapes.h"
#include "gridlight/detail/dispatch.h"

#ifdef __CUDACC__
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#endif

namespace gridlight {
namespace {

/// Equal parts of an array, for the CPU's threads.
class Runs {
public:
    Runs(const Device& device, std::size_t items)
        : device_(device), items_(items), count_(std::min<std::size_t>(items / shortest + 1, device.processors())) {}

    std::size_t count() const { return count_; }

    /// Calls `visit(run, begin, end)`.
    template <class Visit>
    void each(const Visit& visit) const {
        detail::split_among_threads(device_, count_, [&](std::int64_t first, std::int64_t last) {
            for (std::int64_t run = first; run < last; ++run) {
                visit(run, items_ * run / count_, items_ * (run + 1) / count_);
            }
        });
    }

private:
    static constexpr std::size_t shortest = 1 << 15;

    const Device& device_;
    std::size_t items_, count_;
};

Algorithms::Pairs sort_on_cpu(const Runs& runs, Algorithms::Pairs from, Algorithms::Pairs to, int key_bits) {
    constexpr int digit_bits = 8, digits = 1 << digit_bits;
    std::vector<std::array<std::size_t, digits>> places(runs.count());
    for (int shift = 0; shift < key_bits; shift += digit_bits, std::swap(from, to)) {
        const auto digit_at = [&](std::size_t index) { return from.keys[index] >> shift & (digits - 1); };
        runs.each([&](std::size_t run, std::size_t begin, std::size_t end) {
            places[run] = {};
            for (std::size_t index = begin; index < end; ++index) ++places[run][digit_at(index)];
        });
        std::size_t next = 0;
        for (int digit = 0; digit < digits; ++digit) {
            for (auto& of_run : places) next += std::exchange(of_run[digit], next);
        }
        runs.each([&](std::size_t run, std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                const std::size_t place = places[run][digit_at(index)]++;
                to.keys[place] = from.keys[index];
                to.values[place] = from.values[index];
            }
        });
    }
    return from;
}

#ifdef __CUDACC__
/// `call(scratch, bytes)` is one of CUB's, which first says how much memory it needs. dispatch() reports its failure.
template <class Call>
void call_cub(Buffer<std::byte>& scratch, const Call& call) {
    const auto run = [&](Shape /*block*/) {
        std::size_t bytes = 0;
        call(nullptr, bytes);
        scratch.reserve(bytes);
        call(scratch.data(), bytes);
    };
    detail::dispatch(scratch.device(), {{}, {1}, {}, run});
}
#endif

}  // namespace

void clear_bytes(const Device& device, void* memory, std::size_t bytes) {
    if (bytes == 0) return;
#ifdef __CUDACC__
    if (device.is_cuda()) {
        return detail::dispatch(device,
                                {{}, {1}, {}, [&](Shape) { cudaMemsetAsync(memory, 0, bytes, device.stream()); }});
    }
#endif
    Runs(device, bytes).each([&](std::size_t /*run*/, std::size_t begin, std::size_t end) {
        std::memset(static_cast<std::byte*>(memory) + begin, 0, end - begin);
    });
}

void copy_bytes(const Device& device, void* target, const void* source, std::size_t bytes) {
    if (bytes == 0) return;
#ifdef __CUDACC__
    if (device.is_cuda()) {
        const auto run = [&](Shape) {
            cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToDevice, device.stream());
        };
        return detail::dispatch(device, {{}, {1}, {}, run});
    }
#endif
    Runs(device, bytes).each([&](std::size_t /*run*/, std::size_t begin, std::size_t end) {
        std::memcpy(static_cast<std::byte*>(target) + begin, static_cast<const std::byte*>(source) + begin,
                    end - begin);
    });
}

template <class T>
void Algorithms::sum_in_place(std::span<T> values) {
    const Device& device = scratch_.device();
#ifdef __CUDACC__
    if (device.is_cuda()) {
        return call_cub(scratch_, [&](void* memory, std::size_t& bytes) {
            cub::DeviceScan::ExclusiveSum(memory, bytes, values.data(), values.size(), device.stream());
        });
    }
#endif
    const Runs runs(device, values.size());
    std::vector<T> totals(runs.count());
    runs.each([&](std::size_t run, std::size_t begin, std::size_t end) {
        totals[run] = std::accumulate(values.begin() + begin, values.begin() + end, T{0});
    });
    runs.each([&](std::size_t run, std::size_t begin, std::size_t end) {
        T sum = std::accumulate(totals.begin(), totals.begin() + run, T{0});
        for (T& value : values.subspan(begin, end - begin)) sum += std::exchange(value, sum);
    });
}

void Algorithms::exclusive_sum(std::span<std::uint32_t> values) {
    sum_in_place(values);
}

void Algorithms::exclusive_sum(std::span<std::int64_t> values) {
    sum_in_place(values);
}

Algorithms::Pairs Algorithms::sort(Pairs pairs, Pairs spare, std::size_t count, int key_bits) {
    const Device& device = scratch_.device();
#ifdef __CUDACC__
    if (device.is_cuda()) {
        cub::DoubleBuffer keys(pairs.keys, spare.keys);
        cub::DoubleBuffer values(pairs.values, spare.values);
        call_cub(scratch_, [&](void* memory, std::size_t& bytes) {
            cub::DeviceRadixSort::SortPairs(memory, bytes, keys, values, static_cast<std::uint32_t>(count), 0, key_bits,
                                            device.stream());
        });
        return {keys.Current(), values.Current()};
    }
#endif
    return sort_on_cpu(Runs(device, count), pairs, spare, key_bits);
}

}  // namespace gridlight
