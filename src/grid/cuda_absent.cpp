// cuda_api.h for a build without CUDA. It finds no GPU, so no Device exists that could reach the other calls.
#include "grid/cuda_api.h"

namespace gridlight::cuda {
namespace {

constexpr const char* absence = "this build has no CUDA support";

[[noreturn]] void refuse() {
    throw Error(absence);
}

}  // namespace

// clang-format off
Census census() { return {.why_none = absence}; }
Properties properties(int) { refuse(); }
std::size_t free_memory(const Device&) { refuse(); }
void* allocate(const Device&, std::size_t) { refuse(); }
void release(void*) noexcept {}
void copy_to_device(const Device&, void*, const void*, std::size_t) { refuse(); }
void copy_to_host(const Device&, void*, const void*, std::size_t) { refuse(); }
bool is_capturing(const Device&) { refuse(); }
void synchronize(const Device&) { refuse(); }
double time(const Device&, const std::function<void()>&) { refuse(); }
KernelLimits query_limits(const Device&, const Kernel&) { refuse(); }
double occupancy(const Device&, const Kernel&, int) { refuse(); }
void launch(const Device&, const detail::Launch&, Shape) { refuse(); }
// clang-format on

}  // namespace gridlight::cuda
