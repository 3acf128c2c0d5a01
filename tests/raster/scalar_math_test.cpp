// The arithmetic for which the GPU has code of its own.
#include "raster/scalar_math.h"

#include "gridlight/buffer.h"
#include "gridlight/for_each.h"
#include "support/devices.h"

namespace gridlight::test {
namespace {

GRIDLIGHT_DEVICE_SUITE(ScalarMath);

struct CompareWithDivision {
    float scale;
    int* mismatch;

    GRIDLIGHT_HD void operator()(Index at) const {
        const float value = (1 + static_cast<float>(at.x) * 0x1p-23F) * scale;
        if (scalar::reciprocal(value) != 1 / value) *mismatch = static_cast<int>(at.x);
    }
};

TEST_P(ScalarMath, TheReciprocalOfEveryMantissaIsCorrectlyRounded) {
    for (const float scale : {raster::least_w, 1.0F, -2.0F, raster::greatest_w}) {
        Buffer<int> mismatch(device, std::vector{-1});
        for_each(device, {1 << 23}, CompareWithDivision{scale, mismatch.data()});
        EXPECT_EQ(mismatch.download()[0], -1) << scale;
    }
}

}  // namespace
}  // namespace gridlight::test
