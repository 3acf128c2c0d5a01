#include "grid/algorithms.h"

#include <algorithm>
#include <numeric>

#include "support/devices.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(ArrayAlgorithms);

TEST_P(ArrayAlgorithms, SumAndSortAsTheStandardLibraryDoes) {
    Algorithms algorithms(device);
    for (const int count : {1, 1000, 100'003}) {
        Random random(count);
        std::vector<std::uint64_t> keys(count);
        for (std::uint64_t& key : keys) key = std::uint64_t(random.integer(0, 999)) << random.integer(0, 53);
        std::vector<std::uint32_t> order(count), sums(count);
        std::iota(order.begin(), order.end(), 0);

        Buffer<std::uint32_t> summed(device, order);
        algorithms.exclusive_sum(summed);
        std::exclusive_scan(order.begin(), order.end(), sums.begin(), 0U);
        EXPECT_EQ(summed.download(), sums);

        Buffer<std::uint64_t> unsorted(device, keys), spare_keys(device, count);
        Buffer<std::uint32_t> values(device, order), spare_values(device, count);
        const Algorithms::Pairs sorted =
            algorithms.sort({unsorted.data(), values.data()}, {spare_keys.data(), spare_values.data()}, count, 63);
        std::ranges::sort(order, {}, [&](std::uint32_t index) { return std::pair(keys[index], index); });
        EXPECT_EQ((sorted.values == values.data() ? values : spare_values).download(), order);
    }
}

}  // namespace
}  // namespace gridlight::test
