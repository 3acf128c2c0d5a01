// What the launcher's templates call in the compiled library. Not part of the API.
#pragma once

#include <cstdint>

#include "gridlight/launch.h"

namespace gridlight::detail {

/// A reference to a callable that outlives it. Unlike std::function it never allocates.
template <class... Arguments>
class Callback {
public:
    template <class Function>
    Callback(const Function& function)  // NOLINT(bugprone-forwarding-reference-overload)
        : function_(&function),
          call_([](const void* self, Arguments... arguments) { (*static_cast<const Function*>(self))(arguments...); }) {
    }

    void operator()(Arguments... arguments) const { call_(function_, arguments...); }

private:
    const void* function_;
    void (*call_)(const void*, Arguments...);
};

/// A launch whose shape is still open.
struct Launch {
    Kernel kernel;
    Extent extent;
    LaunchOptions options;
    Callback<Shape> run;
};

/// Chooses the shape, runs the launch with the device current, and throws if it is refused.
void dispatch(const Device& device, const Launch& launch);

/// Calls `run(begin, end)` on the CPU's threads, for ranges that together are 0 to `count`.
void split_among_threads(const Device& device, std::int64_t count, Callback<std::int64_t, std::int64_t> run);

/// Calls `run(origin, size)` on the CPU's threads for each tile. Tiles at the extent's far sides are cut short.
void split_into_tiles(const Device& device, Extent extent, Shape tile, Callback<Index, Shape> run);

/// Calls `run(origin, size, grid)` for parts of the extent that each fit one CUDA grid and 32-bit indices.
void split_into_grids(Extent extent, Shape tile, Callback<Index, Shape, Shape> run);

/// Throws unless the tile has at least one item along each axis.
void check_shape(Shape tile);

/// Throws the error for a GPU launch from a file that nvcc did not compile.
[[noreturn]] void refuse_host_only_launch();

}  // namespace gridlight::detail
