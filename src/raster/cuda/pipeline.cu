// The GPU back end's scratch memory, its first kernel, and its kernels for the rasteriser's own filters.
#include "raster/cuda/pipeline.cuh"

#include "raster/cuda/select_kernel.cuh"

namespace gridlight::raster::cuda {
namespace {

/// Each list then takes about 32 MB. Frames that need more are so long that the slower paths add little.
constexpr std::int64_t most_pieces = 1 << 20;
constexpr std::int64_t most_queued = 1 << 22;
constexpr std::int64_t most_large = 1 << 18;

}  // namespace

void Pipeline::launch_select(const DrawTables& tables, Target target, const Lists& lists,
                             std::int64_t first_piece) const {
    const std::int64_t count = std::min<std::int64_t>(tables.total.pieces - first_piece, lists.piece_capacity);
    const std::int64_t selecting_blocks = divide_up(count, select_threads);
    const std::int64_t clearing_blocks =
        first_piece == 0 ? divide_up(target.size.area() * tables.view_count, keys_per_clearing_block) : 0;
    if (first_piece != 0) cudaMemsetAsync(lists.counters->selected, 0, sizeof Counters::selected, device_.stream());
    select_kernel<<<selecting_blocks + clearing_blocks, select_threads, 0, device_.stream()>>>(
        tables, target, lists, selecting_blocks, first_piece, first_piece + count);
}

Pipeline::Pipeline(const Device& device)
    : device_(device),
      counters_(device),
      pieces_(device),
      queue_(device),
      large_(device),
      bin_counts_(device),
      bin_entries_(device) {
    if (!device.is_cuda()) return;
    counters_ = Buffer<Counters>(device, std::vector<Counters>(1));
    // What counts is the code's architecture: code for an older GPU runs on Hopper, but lacks the wait.
    constexpr int hopper = 90;
    overlaps_kernels_ =
        gridlight::cuda::query_limits(device, {reinterpret_cast<const void*>(select_kernel)}).architecture >= hopper;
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
    const std::int64_t pieces = std::min(tables.total.pieces, most_pieces);
    pieces_.reserve(2 * pieces);
    queue_.reserve(queued);
    large_.reserve(large);
    bin_counts_.reserve(bins.area() * tables.view_count);
    bin_entries_.reserve(bins.area() * tables.view_count * Lists::bin_capacity);
    return {counters_.data(),
            pieces_.data(),
            static_cast<std::uint32_t>(pieces),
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
