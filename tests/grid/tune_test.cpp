// The tuner, and its memory.
#include "gridlight/tune.h"

#include "grid/counting.h"
#include "gridlight/for_each.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/files.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(Tune);

constexpr Extent extent{96, 40};
constexpr LaunchOptions fill_options{.name = "test/fill", .repeatable = true};

struct Fill {
    float* values;

    GRIDLIGHT_HD void operator()(Index at) const { values[at.y * extent.x + at.x] = 1; }
};

void fill(const Device& device) {
    Buffer<float> values(device, extent.count());
    for_each(device, extent, Fill{values.data()}, fill_options);
    EXPECT_EQ(values.download(), std::vector(extent.count(), 1.0F));
}

TEST_P(Tune, SweepsEveryMultipleOf32AndRemembersTheWinnerForItsSizeClass) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "new" / "shapes.tsv";
    const std::vector<Sweep> sweeps = tune(device.with_tuning_file(file), fill);
    ASSERT_EQ(sweeps.size(), 1U);
    const std::vector<Timing>& timings = sweeps[0].timings;
    EXPECT_TRUE(std::ranges::is_sorted(timings, {}, &Timing::milliseconds));
    for (int threads = 32; threads <= 1024; threads += 32) {
        for (const Shape shape : {Shape{threads}, Shape{16, threads / 16}}) {
            EXPECT_EQ(std::ranges::count(timings, shape, &Timing::block), 1) << to_string(shape);
        }
    }

    const Device later = device.with_tuning_file(file);
    EXPECT_EQ(plan(later, {100, 38}, fill_options).block, timings.front().block);
    EXPECT_EQ(plan(later, extent, fill_options).source, Plan::Source::tuned);
    EXPECT_EQ(plan(later, {960, 400}, fill_options).source, Plan::Source::standard);
    EXPECT_EQ(plan(later, extent, {.name = "test/other"}).source, Plan::Source::standard);
    EXPECT_EQ(plan(later, extent, {.name = "test/fill", .block = Shape{7}}).block, Shape{7});
}

TEST_P(Tune, ABodyThatIsNotRepeatableRunsOnce) {
    const Visits visits(device, extent);
    const auto work = [&](const Device& tuned) { for_each(tuned, extent, visits.counter(), {.name = "test/count"}); };
    EXPECT_TRUE(tune(device, work).empty());
    EXPECT_TRUE(visits.are_all(1));
}

TEST_P(Tune, NothingIsRepeatedOutsideTheCall) {
    std::optional<Device> kept;
    tune(device, [&](const Device& tuned) { kept = tuned; });
    const Visits visits(device, extent);
    for (const Device& handle : {device, kept.value_or(device)})
        for_each(handle, extent, visits.counter(), fill_options);
    EXPECT_TRUE(visits.are_all(2));
}

TEST_P(Tune, KeepsWhatOthersHaveStored) {
    const ScratchFolder folder;
    const std::string foreign = "Another card x8\ttest/fill\t2505\t64\t2\t1\n";
    const Device tuned = device.with_tuning_file(folder.write("shapes.tsv", foreign));
    EXPECT_EQ(plan(tuned, extent, fill_options).source, Plan::Source::standard);
    tune(tuned, fill);
    EXPECT_THAT(read_bytes(tuned.tuning_file()),
                testing::AllOf(testing::HasSubstr(foreign), testing::HasSubstr(device.name())));
}

TEST_P(Tune, ADamagedCacheOnlyCostsSpeed) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "shapes.tsv";
    tune(device.with_tuning_file(file), fill);
    const std::string key = read_bytes(file).substr(0, read_bytes(file).find("2505") + 5);
    for (const std::string& damaged :
         {key, key + "0\t0\t0\n", key + "-32\t4\t1\n", key + "99999999999\t1\t1\n",
          key + "2147483647\t2147483647\t2147483647\n", std::string("\0\xFF\n\t\t\t", 6)}) {
        const Device reading = device.with_tuning_file(folder.write("shapes.tsv", damaged));
        fill(reading);
        EXPECT_EQ(tune(reading, fill).size(), 1U);
    }
}

TEST_P(Tune, AnUnwritableCacheGivesAWarningAndStillHoldsInMemory) {
    const ScratchFolder folder;
    const Device tuned = device.with_tuning_file(folder.write("file", "") / "shapes.tsv");
    std::string warning;
    tune(tuned, fill, [&](const std::string& message) { warning = message; });
    EXPECT_THAT(warning, testing::HasSubstr("shapes.tsv cannot be written"));
    EXPECT_EQ(plan(tuned, extent, fill_options).source, Plan::Source::tuned);
}

TEST_P(Tune, ListedKernelsHaveAnOccupancyOnAGpu) {
    const std::vector<NamedKernel> kernels = list_kernels(device, fill);
    ASSERT_EQ(kernels.size(), 1U);
    EXPECT_EQ(kernels[0].name, "test/fill");
    // A light kernel fills a multiprocessor with blocks of 256, and cannot with blocks of 32.
    EXPECT_EQ(plan(device, extent, {.block = Shape{256}}, kernels[0].kernel).occupancy, device.is_cuda() ? 1 : 0);
    EXPECT_LE(plan(device, extent, {.block = Shape{32}}, kernels[0].kernel).occupancy, 0.5);
}

}  // namespace
}  // namespace gridlight::test
