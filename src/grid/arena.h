// Scratch memory for work of many steps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "grid/memory.h"
#include "gridlight/buffer.h"

namespace gridlight {

/// Hands out arrays from a few large blocks, as a stack. Work is queued in order, so memory that is given back may be
/// handed out again at once. Work that asks for what the one before did allocates nothing.
class Arena {
public:
    explicit Arena(Device device) : device_(std::move(device)) {}

    const Device& device() const { return device_; }

    /// Leaves the items uninitialised.
    template <class T>
    T* take(std::size_t count) {
        const std::size_t bytes = (count * sizeof(T) / buffer_alignment + 1) * buffer_alignment;
        if (top_.block < blocks_.size() && top_.used != 0 && top_.used + bytes > blocks_[top_.block].size()) {
            top_ = {top_.block + 1, 0};
        }
        if (top_.block == blocks_.size()) blocks_.emplace_back(device_);
        if (top_.used == 0) blocks_[top_.block].reserve(std::max(bytes, least_block_));
        return reinterpret_cast<T*>(blocks_[top_.block].data() + std::exchange(top_.used, top_.used + bytes));
    }

    /// A hint, since allocating takes long on a GPU.
    void expect(std::size_t bytes) { least_block_ = bytes; }

    std::size_t allocated_bytes() const {
        std::size_t bytes = 0;
        for (const Buffer<std::byte>& block : blocks_) bytes += block.size();
        return bytes;
    }

    /// Waits for the queued work.
    template <class T>
    T read(const T* item) const {
        T copy;
        detail::copy_to_host(device_, &copy, item, sizeof copy);
        return copy;
    }

    template <class T>
    void write(T* item, const T& value) const {
        detail::copy_to_device(device_, item, &value, sizeof value);
    }

    template <class T>
    T* take_one(const T& value) {
        T* item = take<T>(1);
        write(item, value);
        return item;
    }

private:
    struct Place {
        std::size_t block = 0, used = 0;
    };

public:
    /// Gives back, at its end, all that was taken while it lived.
    class Scope {
    public:
        explicit Scope(Arena& arena) : arena_(arena), top_(arena.top_) {}
        Scope(const Scope&) = delete;
        ~Scope() { arena_.top_ = top_; }

    private:
        Arena& arena_;
        Place top_;
    };

private:
    Device device_;
    std::vector<Buffer<std::byte>> blocks_;
    Place top_;
    std::size_t least_block_ = 0;
};

}  // namespace gridlight
