// Choosing devices, planning launches, and device memory.
#include <numeric>

#include "gridlight/buffer.h"
#include "gridlight/launch.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Grid);

TEST(Devices, AreFoundByName) {
    EXPECT_EQ(Device::named("cpu").id(), "cpu");
    EXPECT_EQ(Device::named("auto").id(), Device::all().size() > 1 ? "cuda:0" : "cpu");
    EXPECT_EQ(Device::cpu(1).processors(), 1);
    EXPECT_THAT([] { Device::named("cuda:999"); }, fails_with("cuda:999 is not available: "));
    for (const char* name : {"gpu", "cuda:", "cuda:1x", ""}) {
        EXPECT_THAT([&] { Device::named(name); }, fails_with("is not a device"));
    }
}

TEST_P(Grid, IsRoundedUp) {
    const Plan planned = plan(device, {57, 611, 113}, {.block = Shape{8, 8, 8}});
    EXPECT_EQ(planned.grid, (Extent{8, 77, 15}));
    EXPECT_DOUBLE_EQ(planned.idle_share, 1 - 57.0 * 611 * 113 / (64 * 616 * 120));
}

TEST_P(Grid, StandardShapesWasteLittleAndOnAGpuAreWholeCoalescedWarps) {
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        const auto side = [&](double longest) { return static_cast<std::int64_t>(random.log_uniform(1, longest)); };
        const Extent extent{side(5000), 300 + side(5000), side(200)};
        const Plan planned = plan(device, extent);
        EXPECT_LT(planned.idle_share, 0.55) << to_string(extent);
        if (!device.is_cuda()) continue;
        EXPECT_EQ(planned.block.count() % 32, 0) << to_string(extent);
        EXPECT_GE(planned.block.x, std::min<std::int64_t>(extent.x, 32)) << to_string(extent);
    }
    EXPECT_LT(plan(device, {1, 600000}).idle_share, 0.01);
}

TEST_P(Grid, BuffersKeepWhatIsUploaded) {
    for (const int count : {0, 1, 992, 993, 1 << 20}) {
        std::vector<int> items(count);
        std::iota(items.begin(), items.end(), 7);
        Buffer<int> first(device, items);
        const Buffer<int> moved = std::move(first);
        EXPECT_TRUE(moved.download() == items);
    }
    EXPECT_THAT([&] { Buffer<int>(device, 2).upload(std::vector{1, 2, 3}); }, fails_with("3 items do not fit"));
}

TEST_P(Grid, ABufferThatIsTooLargeIsRefusedAndTheDeviceStaysUsable) {
    for (const std::size_t count : {std::size_t{1} << 42, SIZE_MAX / 4 + 2}) {
        EXPECT_THAT([&] { const Buffer<int> vast(device, count); }, fails_with("out of memory"));
    }
    EXPECT_EQ(Buffer<int>(device, std::vector{5}).download()[0], 5);
}

}  // namespace
}  // namespace gridlight::test
