#include "grid/arena.h"

#include <algorithm>
#include <cstdint>

#include "support/devices.h"
#include "support/random.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(ScratchMemory);

struct Taken {
    std::uintptr_t begin, end;

    auto operator<=>(const Taken&) const = default;
};

std::vector<Taken> take_random_arrays(Arena& arena) {
    const Arena::Scope scope(arena);
    Random random(1);
    std::vector<Taken> arrays(100);
    for (Taken& array : arrays) {
        const int count = random.integer(0, 3000);
        const auto begin = reinterpret_cast<std::uintptr_t>(arena.take<float>(count));
        array = {begin, begin + count * sizeof(float)};
    }
    return arrays;
}

TEST_P(ScratchMemory, GivesAlignedArraysThatDoNotOverlap) {
    Arena arena(device);
    arena.expect(10'000);
    std::vector<Taken> arrays = take_random_arrays(arena);
    std::ranges::sort(arrays);
    std::uintptr_t last_end = 0;
    for (const Taken& array : arrays) {
        EXPECT_EQ(array.begin % buffer_alignment, 0U);
        EXPECT_GE(array.begin, std::exchange(last_end, array.end));
    }
}

TEST_P(ScratchMemory, AllocatesNothingForWorkThatItHasSeen) {
    Arena arena(device);
    arena.expect(10'000);
    const std::vector<Taken> first = take_random_arrays(arena);
    const std::size_t bytes = arena.allocated_bytes();
    EXPECT_EQ(take_random_arrays(arena), first);
    EXPECT_EQ(arena.allocated_bytes(), bytes);
}

}  // namespace
}  // namespace gridlight::test
