// The GPU's colour kernel. A block walks a tile of pixels: each lists the sets of samples that it needs shaded, and all
// threads then share that list, so a pixel on an edge does not hold up the rest of its warp.
#include "grid/cuda_api.h"
#include "grid/shapes.h"
#include "gridlight/detail/dispatch.h"
#include "render/pixel_walk.h"
#include "render/write_pixel.h"

namespace gridlight::render::cuda {
namespace {

using gridlight::cuda::warp_size;

constexpr int max_threads = 256;
/// Holds the kernel to 80 registers. At 64 or 128, a 4K frame takes 4 to 8% longer.
constexpr int blocks_per_multiprocessor = 3;

/// Each entry of a block's list has a pixel's number in the tile above its set of samples.
using Entry = std::uint16_t;

/// An odd number of 8-byte words keeps neighbours in different banks.
static_assert(sizeof(PixelWalk) % 16 == 8);
constexpr std::size_t shared_bytes_per_pixel = sizeof(PixelWalk) + round_samples * sizeof(Entry);

struct Tile {
    PixelIndex origin;
    unsigned width, per_width;  ///< The second is 2^16 over the first, rounded up, which divides a thread's number.

    __device__ PixelIndex pixel(unsigned number) const {
        const unsigned row = number * per_width >> 16;
        return {origin.x + static_cast<int>(number - row * width), origin.y + static_cast<int>(row), origin.camera};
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
    color_kernel(const __grid_constant__ ColorJob job, Tile first_tile, int tile_height) {
    extern __shared__ PixelWalk walks[];
    __shared__ unsigned count;
    const unsigned thread = threadIdx.x, pixels = first_tile.width * tile_height;
    Entry* list = reinterpret_cast<Entry*>(walks + pixels);
    Tile tile = first_tile;
    tile.origin.x += blockIdx.x * tile.width;
    tile.origin.y += blockIdx.y * tile_height;
    tile.origin.camera += blockIdx.z;
    const PixelIndex own = tile.pixel(thread);
    const bool has_pixel =
        thread < pixels && own.x < static_cast<int>(job.extent.x) && own.y < static_cast<int>(job.extent.y);

    if (thread == 0) count = 0;
    SampleSets sets = has_pixel ? walks[thread].start(job, own) : SampleSets();
    const bool is_blank = sets.is_empty() && has_blank_pixels(job);
    for (unsigned taken = 0; __syncthreads_or(!sets.is_empty());) {
        GRIDLIGHT_KEEP_LOOP
        for (unsigned index = atomicAdd(&count, sets.size()) - taken; !sets.is_empty(); ++index) {
            list[index] = thread << round_samples | sets.pop();
        }
        __syncthreads();
        const unsigned listed = count - taken;
        GRIDLIGHT_KEEP_LOOP
        for (unsigned index = thread; index < listed; index += blockDim.x) {
            const unsigned number = list[index] >> round_samples;
            shade_set(job, tile.pixel(number), list[index] % (1 << round_samples), walks[number]);
        }
        __syncthreads();
        if (job.layers.heads == nullptr) break;
        if (has_pixel) sets = walks[thread].next_sets(job);
        taken += listed;
    }
    if (!has_pixel) return;
    if (is_blank) return write_color(job, own, job.blank);

    const scalar::Float2 corner{static_cast<float>(own.x), static_cast<float>(own.y)};
    const scalar::Float4 sum =
        accumulate(job, own, scalar::over_background(job, own.camera, corner, walks[thread].sum(job)));
    if (job.is_last) write_color(job, own, develop_one(job, sum));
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
            const Tile first{{static_cast<int>(origin.x), static_cast<int>(origin.y), static_cast<int>(origin.z)},
                             static_cast<unsigned>(tile.x),
                             static_cast<unsigned>(divide_up(1 << 16, tile.x))};
            color_kernel<<<dim3(grid.x, grid.y, grid.z), block.count(), tile.count() * shared_bytes_per_pixel,
                           device.stream()>>>(job, first, tile.y);
        });
    };
    const Kernel kernel{reinterpret_cast<const void*>(color_kernel), warp_size * shared_bytes_per_pixel};
    detail::dispatch(device, {kernel, job.extent, options, run});
}

}  // namespace gridlight::render::cuda
