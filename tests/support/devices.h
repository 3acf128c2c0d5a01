// Running a test on the CPU and on the GPU.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "gridlight/device.h"

namespace gridlight::test {

/// Its device ignores the user's tuned shapes. Without a GPU, the cuda variant is reported as skipped.
class DeviceTest : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        if (GetParam() == "cuda" && !Device::best().is_cuda()) GTEST_SKIP() << "no usable GPU";
        device = Device::named(GetParam()).with_tuning_file({});
    }

    Device device = Device::cpu();
};

inline std::string device_name(const testing::TestParamInfo<std::string>& info) {
    return info.param;
}

}  // namespace gridlight::test

/// Declares a suite whose TEST_P tests run on both devices.
#define GRIDLIGHT_DEVICE_SUITE(Suite)                \
    struct Suite : ::gridlight::test::DeviceTest {}; \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("cpu", "cuda"), ::gridlight::test::device_name)
