// The grid launcher: one body, run for every index of an extent, on a GPU or on the CPU.
// Add files that include this header to their target with CMake's gridlight_kernel_sources().
#pragma once

#include "gridlight/detail/dispatch.h"
#include "gridlight/detail/loops.h"
#include "gridlight/launch.h"

/// A body that captures by value: GRIDLIGHT_BODY(at, { out[at.x] = 2 * in[at.x]; }), where `at` is an Index.
/// A plain GRIDLIGHT_HD lambda works too, but on the CPU nvcc calls it through a pointer, once for each index. This one
/// has the loop inside, where it is inlined and vectorised.
#define GRIDLIGHT_BODY(index, ...)                                                                           \
    ::gridlight::detail::RunBody {                                                                           \
        [=] GRIDLIGHT_HD(::gridlight::Index run_origin, ::gridlight::Shape run_size) {                       \
            ::gridlight::detail::visit_run(run_origin, run_size, [=](::gridlight::Index index) __VA_ARGS__); \
        }                                                                                                    \
    }

namespace gridlight {

/// The part of an extent that one GPU block or one CPU task works on.
/// On a GPU every thread of the block runs the tiled body, so whatever has an effect belongs inside each() or once().
struct Tile {
    Index origin;  ///< Its first index.
    Shape size;    ///< Smaller than was asked for at the extent's far sides.

    /// Calls `step(Index)` once for each index of the tile, and returns when all those calls have finished.
    template <class Step>
    GRIDLIGHT_HD void each(const Step& step) const {
#ifdef __CUDA_ARCH__
        for (unsigned z = threadIdx.z; z < size.z; z += blockDim.z) {
            for (unsigned y = threadIdx.y; y < size.y; y += blockDim.y) {
                for (unsigned x = threadIdx.x; x < size.x; x += blockDim.x) {
                    step(Index{origin.x + x, origin.y + y, origin.z + z});
                }
            }
        }
        __syncthreads();
#else
        detail::visit_in_order(origin, size, step);
#endif
    }

    /// Calls `step()` once for the tile, and returns when it has finished.
    template <class Step>
    GRIDLIGHT_HD void once(const Step& step) const {
        Tile{origin, Shape{}}.each([&](Index) { step(); });
    }
};

/// The scratch memory of a tiled body that needs none.
struct NoScratch {};

// A program may hold files of both kinds, and the linker must not take one kind's templates for the other's.
#ifdef __CUDACC__
inline namespace with_cuda {

inline dim3 to_dim3(Shape shape) {
    return dim3(shape.x, shape.y, shape.z);
}

template <class Body>
__global__ void for_each_kernel(const __grid_constant__ Body body, Index origin, Shape size) {
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
    const unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < size.x && y < size.y && z < size.z) body(Index{origin.x + x, origin.y + y, origin.z + z});
}

template <class Scratch, class Body>
__global__ void for_each_tile_kernel(const __grid_constant__ Body body, Index origin, Shape size, Shape tile) {
    __shared__ Scratch scratch;
    const int x = blockIdx.x * tile.x, y = blockIdx.y * tile.y, z = blockIdx.z * tile.z;
    const Shape cut{min(tile.x, size.x - x), min(tile.y, size.y - y), min(tile.z, size.z - z)};
    body(Tile{{origin.x + x, origin.y + y, origin.z + z}, cut}, scratch);
}
#else
inline namespace host_only {
#endif

/// Calls `body(Index)` exactly once for each index of `extent`, in no particular order.
/// The body is a GRIDLIGHT_BODY, or an object with a const GRIDLIGHT_HD call operator.
template <class Body>
void for_each(const Device& device, Extent extent, const Body& body, const LaunchOptions& options = {}) {
    if (!device.is_cuda()) {
        const auto run_tile = [&](Index origin, Shape size) { detail::visit_on_cpu(origin, size, body); };
        const auto run = [&](Shape block) { detail::split_into_tiles(device, extent, block, run_tile); };
        detail::dispatch(device, {{}, extent, options, run});
        return;
    }
#ifdef __CUDACC__
    const auto run = [&](Shape block) {
        detail::split_into_grids(extent, block, [&](Index origin, Shape size, Shape grid) {
            for_each_kernel<<<to_dim3(grid), to_dim3(block), 0, device.stream()>>>(body, origin, size);
        });
    };
    detail::dispatch(device, {{reinterpret_cast<const void*>(for_each_kernel<Body>)}, extent, options, run});
#else
    detail::refuse_host_only_launch();
#endif
}

/// Cuts `extent` into tiles of shape `tile` and calls `body(const Tile&, Scratch&)` for each. The scratch memory starts
/// uninitialised and belongs to the tile; on a GPU it is shared memory, of at most 48 KB.
template <class Scratch = NoScratch, class Body>
void for_each_tile(const Device& device, Extent extent, Shape tile, const Body& body,
                   const LaunchOptions& options = {}) {
    detail::check_shape(tile);
    if (!device.is_cuda()) {
        const auto run_tile = [&](Index origin, Shape size) {
            Scratch scratch;
            body(Tile{origin, size}, scratch);
        };
        const auto run = [&](Shape) { detail::split_into_tiles(device, extent, tile, run_tile); };
        detail::dispatch(device, {{}, extent, {.name = options.name, .block = tile}, run});
        return;
    }
#ifdef __CUDACC__
    const auto run = [&](Shape block) {
        detail::split_into_grids(extent, tile, [&](Index origin, Shape size, Shape grid) {
            for_each_tile_kernel<Scratch>
                <<<to_dim3(grid), to_dim3(block), 0, device.stream()>>>(body, origin, size, tile);
        });
    };
    // A block covers one tile, so its shape is chosen for the tile and not for the whole extent.
    const Kernel kernel{.function = reinterpret_cast<const void*>(for_each_tile_kernel<Scratch, Body>), .tile = tile};
    detail::dispatch(device, {kernel, extent, options, run});
#else
    detail::refuse_host_only_launch();
#endif
}

}  // namespace with_cuda or host_only
}  // namespace gridlight
