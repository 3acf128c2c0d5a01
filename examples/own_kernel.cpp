// Runs and tunes a kernel of your own, on a GPU if there is one.
#include <gridlight/buffer.h>
#include <gridlight/for_each.h>
#include <gridlight/tune.h>

#include <cstdio>

using gridlight::Device;

constexpr gridlight::Extent volume{57, 611, 113};

void number_voxels(const Device& device, int* voxels) {
    const auto body = GRIDLIGHT_BODY(
        at, { voxels[(at.z * volume.y + at.y) * volume.x + at.x] = static_cast<int>(at.x + at.y + at.z); });
    // The name lets the tuner remember a shape. `repeatable` promises that running the body again does no harm.
    gridlight::for_each(device, volume, body, {.name = "example/number_voxels", .repeatable = true});
}

int main() {
    const Device device = Device::best();
    gridlight::Buffer<int> voxels(device, volume.count());
    number_voxels(device, voxels.data());
    std::printf("the last voxel is %d\n", voxels.download().back());

    for (const auto& sweep :
         gridlight::tune(device, [&](const Device& tuned) { number_voxels(tuned, voxels.data()); })) {
        const gridlight::Timing best = sweep.timings.front();
        std::printf("%s is fastest in blocks of %s: %.4f ms\n", sweep.kernel.c_str(), to_string(best.block).c_str(),
                    best.milliseconds);
    }
}
