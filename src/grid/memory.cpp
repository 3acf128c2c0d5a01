// Allocating and copying on either kind of device.
#include "grid/memory.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cstdlib>
#include <cstring>

#include "grid/cuda_api.h"
#include "gridlight/buffer.h"

namespace gridlight {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
/// Asking for the free memory takes a system call, which is lost in an allocation of this size.
constexpr double checked_bytes = 64 << 20;

[[noreturn]] void refuse(const Device& device, double bytes, std::string_view purpose) {
    constexpr double gibibyte = 1 << 30;
    throw Error(fmt::format("out of memory: {} needs {:.2f} GiB, and {} has {:.2f} GiB free", purpose, bytes / gibibyte,
                            device.id(), static_cast<double>(device.free_memory()) / gibibyte));
}

void* allocate_on_host(std::size_t bytes) {
    // Rows of a large image lie pages apart, and small pages would overflow the TLB.
    const bool is_large = bytes >= huge_page;
    void* memory = nullptr;
    if (posix_memalign(&memory, is_large ? huge_page : buffer_alignment, bytes) != 0) return nullptr;
    if (is_large) madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

}  // namespace

void require_memory(const Device& device, double bytes, std::string_view purpose) {
    if (bytes >= checked_bytes && bytes > static_cast<double>(device.free_memory())) refuse(device, bytes, purpose);
}

void* detail::allocate(const Device& device, std::size_t count, std::size_t item_size) {
    if (count == 0) return nullptr;
    // Linux grants more than it has and kills the process later, so success alone proves nothing.
    const double bytes = static_cast<double>(count) * static_cast<double>(item_size);
    require_memory(device, bytes, "a buffer");
    void* memory = device.is_cuda() ? cuda::allocate(device, count * item_size) : allocate_on_host(count * item_size);
    if (memory == nullptr) refuse(device, bytes, "a buffer");
    return memory;
}

void detail::release(const Device& device, void* memory) noexcept {
    if (memory == nullptr) return;
    if (device.is_cuda()) {
        cuda::release(memory);
    } else {
        std::free(memory);
    }
}

void detail::copy_to_device(const Device& device, void* target, const void* source, std::size_t bytes) {
    if (bytes == 0) return;
    if (device.is_cuda()) {
        cuda::copy_to_device(device, target, source, bytes);
    } else {
        std::memcpy(target, source, bytes);
    }
}

void detail::copy_to_host(const Device& device, void* target, const void* source, std::size_t bytes) {
    if (bytes == 0) return;
    if (device.is_cuda()) {
        cuda::copy_to_host(device, target, source, bytes);
    } else {
        std::memcpy(target, source, bytes);
    }
}

void detail::check_fits(std::size_t count, std::size_t capacity) {
    if (count > capacity) throw Error(fmt::format("{} items do not fit a buffer of {}", count, capacity));
}

}  // namespace gridlight
