// The GPU back end's scratch memory, its clearing, and its kernels for the rasteriser's own filters.
#include "raster/cuda/pipeline.cuh"

namespace gridlight::raster::cuda {
namespace {

/// 32 MB and 24 MB. Frames that need more are so slow that the slower paths add little.
constexpr std::int64_t most_queued = 1 << 22;
constexpr std::int64_t most_large = 1 << 18;

constexpr int clear_threads = 512;

__global__ void clear_kernel(Key* keys, std::int64_t key_count, Lists lists, std::int64_t bin_count) {
    let_next_kernel_start();
    const std::int64_t first = blockIdx.x * blockDim.x + threadIdx.x, step = gridDim.x * blockDim.x;
    if (first == 0) *lists.counters = {};
    for (std::int64_t bin = first; bin < bin_count; bin += step) lists.bin_counts[bin] = 0;
#pragma unroll 8
    for (std::int64_t key = first; key < key_count; key += step) keys[key] = 0;
}

}  // namespace

void launch_clear(const Device& device, Target target, int view_count, const Lists& lists) {
    // One block for each multiprocessor leaves room for the geometry kernel to begin beside it.
    clear_kernel<<<device.processors(), clear_threads, 0, device.stream()>>>(
        target.keys, target.size.area() * view_count, lists, lists.bins.area() * view_count);
}

Pipeline::Pipeline(const Device& device)
    : device_(device), counters_(device), queue_(device), large_(device), bin_counts_(device), bin_entries_(device) {
    if (!device.is_cuda()) return;
    // It takes code that was compiled for Hopper or later; older code that runs there does not wait for the kernel
    // before.
    constexpr int hopper = 90;
    overlaps_kernels_ =
        gridlight::cuda::query_limits(device, {reinterpret_cast<const void*>(clear_kernel)}).architecture >= hopper;
}

Lists Pipeline::lists_for(const DrawTables& tables) {
    const Size size = tables.size;
    Size bins{};
    if (size.area() >= large_area) {
        bins = {static_cast<int>(divide_up(size.width, Lists::bin_size.width)),
                static_cast<int>(divide_up(size.height, Lists::bin_size.height))};
    }
    const std::int64_t queued = std::min(tables.total.triangles, most_queued);
    const std::int64_t large = std::min(tables.total.triangles * (Polygon::capacity - 2), most_large);
    counters_.reserve(1);
    queue_.reserve(queued);
    large_.reserve(large);
    bin_counts_.reserve(bins.area() * tables.view_count);
    bin_entries_.reserve(bins.area() * tables.view_count * Lists::bin_capacity);
    return {counters_.data(),
            queue_.data(),
            static_cast<std::uint32_t>(queued),
            large_.data(),
            static_cast<std::uint32_t>(large),
            bin_counts_.data(),
            bin_entries_.data(),
            bins};
}

template void Pipeline::draw(const DrawTables&, Target, const KeepAll&);
template void Pipeline::draw(const DrawTables&, Target, const KeepBehind&);

}  // namespace gridlight::raster::cuda
