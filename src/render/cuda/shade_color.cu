// The GPU's colour kernel. A block walks a tile of pixels: each lists the sets of samples that it needs shaded, and all
// threads then share that list, so a pixel on an edge does not hold up the rest of its warp.
#include "grid/cuda_api.h"
#include "grid/shapes.h"
#include "gridlight/detail/dispatch.h"
#include "render/pixel.h"

namespace gridlight::render::cuda {
namespace {

using gridlight::cuda::warp_size;

constexpr int max_threads = 256;
/// Holds the kernel to 128 registers.
constexpr int blocks_per_multiprocessor = 2;

/// What a block keeps in shared memory for each pixel.
struct Slot {
    PixelWalk walk;
    /// A part of the block's list. Each entry has a pixel's number in the tile above its set of samples. With these, a
    /// slot is an odd number of 8-byte words, which keeps neighbours in different banks.
    std::uint16_t listed[round_samples];
};
static_assert(sizeof(Slot) % 16 == 8);

struct Tile {
    PixelIndex origin;
    unsigned width;

    __device__ PixelIndex pixel(unsigned number) const {
        return {origin.x + static_cast<int>(number % width), origin.y + static_cast<int>(number / width),
                origin.camera};
    }
};

__device__ void shade_set(const ColorJob& job, PixelIndex at, SampleSet set, PixelWalk& walk) {
    const raster::Location location =
        raster::locate_triangle(job.tables, at.camera * job.views_per_camera, walk.id_of(set));
    walk.absorb(job, at, set,
                scalar::shade_layer(job, at.camera, job.tables.draws[location.draw], location.offset,
                                    centroid_of(job, at, set)));
}

__global__ void __launch_bounds__(max_threads, blocks_per_multiprocessor)
    color_kernel(const __grid_constant__ ColorJob job, Index origin, Shape tile_shape) {
    extern __shared__ Slot slots[];
    __shared__ unsigned count;
    const unsigned thread = threadIdx.x, pixels = tile_shape.x * tile_shape.y;
    const Tile tile{{static_cast<int>(origin.x + blockIdx.x * tile_shape.x),
                     static_cast<int>(origin.y + blockIdx.y * tile_shape.y), static_cast<int>(origin.z + blockIdx.z)},
                    static_cast<unsigned>(tile_shape.x)};
    const PixelIndex own = tile.pixel(thread);
    const bool has_pixel = thread < pixels && own.x < job.extent.x && own.y < job.extent.y;
    const auto entry = [&](unsigned index) -> std::uint16_t& {
        return slots[index / round_samples].listed[index % round_samples];
    };

    if (thread == 0) count = 0;
    if (__syncthreads_or(has_pixel && slots[thread].walk.start(job, own))) {
        for (unsigned taken = 0;;) {
            if (has_pixel) {
                slots[thread].walk.for_each_set(
                    [&](SampleSet set) { entry(atomicAdd(&count, 1) - taken) = thread << round_samples | set; });
            }
            __syncthreads();
            const unsigned listed = count - taken;
            if (listed == 0) break;
            GRIDLIGHT_KEEP_LOOP
            for (unsigned index = thread; index < listed; index += blockDim.x) {
                const unsigned number = entry(index) >> round_samples;
                shade_set(job, tile.pixel(number), entry(index) % (1 << round_samples), slots[number].walk);
            }
            __syncthreads();
            if (job.layers.heads == nullptr) break;
            taken += listed;
        }
    }
    if (!has_pixel) return;

    const scalar::Float2 corner{static_cast<float>(own.x), static_cast<float>(own.y)};
    const scalar::Float4 sum =
        accumulate(job, own, scalar::over_background(job, own.camera, corner, slots[thread].walk.sum()));
    if (job.is_last) write_color(job, own, scalar::develop(job, sum));
}

}  // namespace

void shade(const Device& device, const ColorJob& job, const LaunchOptions& options) {
    // In a picture that cannot fill the GPU, time goes by the longest walk, so each sample gets a thread of its own.
    constexpr int pixels_per_multiprocessor = 1024;
    const bool is_small = job.samples > 1 && job.extent.count() <= device.processors() * pixels_per_multiprocessor;
    const auto run = [&](Shape block) {
        const int shrink = is_small ? 2 : 1;
        const Shape tile{static_cast<int>(divide_up(block.x, shrink)),
                         static_cast<int>(divide_up(block.y * block.z, shrink))};
        detail::split_into_grids(job.extent, tile, [&](Index origin, Shape /*size*/, Shape grid) {
            color_kernel<<<dim3(grid.x, grid.y, grid.z), block.count(), tile.count() * sizeof(Slot), device.stream()>>>(
                job, origin, tile);
        });
    };
    const Kernel kernel{reinterpret_cast<const void*>(color_kernel), warp_size * sizeof(Slot)};
    detail::dispatch(device, {kernel, job.extent, options, run});
}

}  // namespace gridlight::render::cuda
