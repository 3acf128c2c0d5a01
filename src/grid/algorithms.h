// Clearing, copying, summing and sorting arrays in device memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gridlight/buffer.h"

namespace gridlight {

/// Queues the setting of all their bytes to 0.
void clear_bytes(const Device& device, void* memory, std::size_t bytes);

/// Within the device's memory, between arrays that do not overlap.
void copy_bytes(const Device& device, void* target, const void* source, std::size_t bytes);

template <class T>
void clear(const Device& device, T* items, std::size_t count) {
    clear_bytes(device, items, count * sizeof(T));
}

/// Keeps its scratch memory between calls. Calls are queued on the device's stream.
class Algorithms {
public:
    explicit Algorithms(const Device& device) : scratch_(device) {}

    /// Replaces each value with the sum of those before it.
    void exclusive_sum(std::span<std::uint32_t> values);
    void exclusive_sum(std::span<std::int64_t> values);

    struct Pairs {
        std::uint64_t* keys;
        std::uint32_t* values;
    };

    /// Sorts by keys that have only so many bits; equal keys keep their order. The result is in one of the two.
    Pairs sort(Pairs pairs, Pairs spare, std::size_t count, int key_bits);

private:
    template <class T>
    void sum_in_place(std::span<T> values);

    Buffer<std::byte> scratch_;
};

}  // namespace gridlight
