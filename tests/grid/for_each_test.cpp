// Each index is visited exactly once, whatever the extent and the shape.
#include "gridlight/for_each.h"

#include "grid/counting.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(ForEach);

TEST_P(ForEach, VisitsEachIndexOnceInTheStandardShape) {
    for (const Extent extent :
         {Extent{1}, {1000003}, {57, 611, 113}, {1, 600000}, {1, 1, 600000}, {3, 70001, 2}, {1920, 1080}}) {
        const Visits visits(device, extent);
        for_each(device, extent, visits.counter());
        EXPECT_TRUE(visits.are_all(1)) << to_string(extent);
    }
}

TEST_P(ForEach, VisitsEachIndexOnceInRandomPinnedShapes) {
    Random random(1);
    for (int trial = 0; trial < 60; ++trial) {
        const Extent extent{random.integer(1, 90), random.integer(1, 50), random.integer(1, 20)};
        const Shape block{random.integer(1, 33), random.integer(1, 6), random.integer(1, 5)};
        const Visits visits(device, extent);
        for_each(device, extent, visits.counter(), {.block = block});
        EXPECT_TRUE(visits.are_all(1)) << to_string(extent) << " in " << to_string(block);
    }
}

TEST_P(ForEach, VisitsEachIndexOnceWhereOneCudaGridIsTooShort) {
    for (const Extent extent : {Extent{1, 600000}, {2, 1, 140000}}) {
        const Visits visits(device, extent);
        for_each(device, extent, visits.counter(), {.block = Shape{32}});
        EXPECT_TRUE(visits.are_all(1));
    }
}

void count_with_both_kinds_of_lambda(const Device& device, CountVisit count) {
    for_each(device, count.extent, GRIDLIGHT_BODY(at, { count({at.x, at.y, at.z}); }));
    for_each(device, count.extent, [=] GRIDLIGHT_HD(Index at) { count(at); });
}

TEST_P(ForEach, TakesLambdas) {
    const Visits visits(device, {57, 61, 13});
    count_with_both_kinds_of_lambda(device, visits.counter());
    EXPECT_TRUE(visits.are_all(2));
}

TEST_P(ForEach, AnEmptyExtentVisitsNothing) {
    const Visits visits(device, {1});
    for (const Extent extent : {Extent{0}, {5, 0}, {5, 5, 0}}) for_each(device, extent, visits.counter());
    EXPECT_TRUE(visits.are_all(0));
}

/// Counts the visits to the last index of every stretch of 2^20.
struct CountLandmark {
    CountVisit count;

    GRIDLIGHT_HD void operator()(Index at) const {
        if ((at.x + 1) % (1 << 20) == 0) count({at.x >> 20});
    }
};

TEST_P(ForEach, ReachesPastTwoToThe32) {
    constexpr std::int64_t landmarks = (1 << 12) + 3;
    const Visits visits(device, {landmarks});
    for_each(device, {landmarks << 20}, CountLandmark{visits.counter()});
    EXPECT_TRUE(visits.are_all(1));
}

struct CountTile {
    CountVisit count;

    GRIDLIGHT_HD void operator()(const Tile& tile, NoScratch& /*scratch*/) const { tile.each(count); }
};

TEST_P(ForEach, TilesHoldEachIndexOnce) {
    Random random(2);
    for (int trial = 0; trial < 40; ++trial) {
        const Extent extent{random.integer(1, 200), random.integer(1, 70), random.integer(1, 9)};
        const Shape tile{random.integer(1, 90), random.integer(1, 40), random.integer(1, 4)};
        const Visits visits(device, extent);
        for_each_tile(device, extent, tile, CountTile{visits.counter()});
        EXPECT_TRUE(visits.are_all(1)) << to_string(extent) << " in " << to_string(tile);
    }
}

/// Each tile's sum, from values that its first step leaves in the scratch memory.
struct SumTile {
    static constexpr int length = 700;
    struct Scratch {
        int values[length];
    };
    int* sums;

    GRIDLIGHT_HD void operator()(const Tile& tile, Scratch& scratch) const {
        tile.each([&](Index at) { scratch.values[at.x - tile.origin.x] = static_cast<int>(at.x); });
        tile.once([&] {
            for (int index = 0; index < tile.size.x; ++index) sums[tile.origin.x / length] += scratch.values[index];
        });
    }
};

TEST_P(ForEach, StepsOfATileShareItsScratchMemory) {
    Buffer<int> sums(device, std::vector(3, 0));
    for_each_tile<SumTile::Scratch>(device, {1500}, {SumTile::length}, SumTile{sums.data()});
    const auto sum = [](int first, int last) { return (first + last) * (last - first + 1) / 2; };
    EXPECT_EQ(sums.download(), (std::vector{sum(0, 699), sum(700, 1399), sum(1400, 1499)}));
}

TEST_P(ForEach, ImpossibleLaunchesAreRefusedBeforeTheyRun) {
    const Visits visits(device, {4});
    const CountVisit count = visits.counter();
    EXPECT_THAT([&] { for_each(device, {4, -1}, count); }, fails_with("extent 4x-1 is negative"));
    EXPECT_THAT([&] { for_each(device, {1LL << 32, 1LL << 31}, count); }, fails_with("2^63"));
    EXPECT_THAT([&] { for_each(device, {4}, count, {.block = Shape{0}}); }, fails_with("block 0: each side"));
    EXPECT_THAT([&] { for_each_tile(device, {4}, {2, 0}, CountTile{count}); }, fails_with("tile 2x0"));
    if (device.is_cuda()) {
        EXPECT_THAT([&] { for_each(device, {4}, count, {.block = Shape{33, 32}}); },
                    fails_with("at most 1024 threads"));
        EXPECT_THAT([&] { for_each(device, {4}, count, {.block = Shape{1, 1, 65}}); }, fails_with("at most 64 deep"));
    }
    EXPECT_TRUE(visits.are_all(0));
}

}  // namespace
}  // namespace gridlight::test
