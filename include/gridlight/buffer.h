// Memory on a device. Calls that take a std::span of "device memory" accept these or the caller's own allocations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "gridlight/device.h"
#include "gridlight/pixel.h"

namespace gridlight {

namespace detail {
void* allocate(const Device& device, std::size_t count, std::size_t item_size);
void release(const Device& device, void* memory) noexcept;
void copy_to_device(const Device& device, void* target, const void* source, std::size_t bytes);
void copy_to_host(const Device& device, void* target, const void* source, std::size_t bytes);
void check_fits(std::size_t count, std::size_t capacity);
}  // namespace detail

/// An array of plain data that owns its device memory. It converts to a std::span.
template <class T>
class Buffer {
public:
    /// Leaves the items uninitialised. Throws if the device has no room.
    explicit Buffer(Device device, std::size_t count = 0)
        : device_(std::move(device)),
          data_(static_cast<T*>(detail::allocate(device_, count, sizeof(T)))),
          size_(count) {}
    /// A copy of host memory.
    Buffer(Device device, std::span<const T> items) : Buffer(std::move(device), items.size()) { upload(items); }
    // NOLINTNEXTLINE(performance-move-constructor-init): what is left is an empty buffer on the same device
    Buffer(Buffer&& other) noexcept : device_(other.device_) { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer() { detail::release(device_, data_); }

    const Device& device() const { return device_; }
    std::size_t size() const { return size_; }
    T* data() { return data_; }
    const T* data() const { return data_; }
    operator std::span<T>() & { return {data_, size_}; }
    operator std::span<const T>() const& { return {data_, size_}; }
    operator std::span<const T>() const&& = delete;  // It would dangle.

    /// Queues a copy of host memory to the start of the buffer. `items` may change as soon as the call returns.
    void upload(std::span<const T> items) {
        detail::check_fits(items.size(), size_);
        detail::copy_to_device(device_, data_, items.data(), items.size_bytes());
    }

    /// Waits for the queued work and returns a copy in host memory.
    std::vector<T> download() const {
        std::vector<T> items(size_);
        detail::copy_to_host(device_, items.data(), data_, size_ * sizeof(T));
        return items;
    }

    /// Makes room for at least `count` items. If the buffer has to grow, its contents are lost.
    void reserve(std::size_t count) {
        if (count <= size_) return;
        *this = Buffer(device_);
        *this = Buffer(device_, count);
    }

private:
    void swap(Buffer& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
    }

    Device device_;
    T* data_ = nullptr;
    std::size_t size_ = 0;
};

/// One or more pictures of one size, one after another; each is row-major with row 0 at the top.
template <class T>
class Image : public Buffer<T> {
public:
    explicit Image(Device device, Size size = {}, int layers = 1)
        : Buffer<T>(std::move(device), size.area() * layers), dimensions_(size), layers_(layers) {}

    Size dimensions() const { return dimensions_; }
    int layers() const { return layers_; }

private:
    Size dimensions_;
    int layers_;
};

}  // namespace gridlight
