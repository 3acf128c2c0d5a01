// The trace/ rows: a path-traced picture of a real scene, from its camera to linear colour on the device.
#include <fmt/core.h>

#include <cmath>

#include "gridlight/path_tracer.h"
#include "trace/scenes.h"

namespace gridlight::bench {
namespace {

/// The squared error of either picture, over its squared light plus 0.01, from the difference of two.
double relative_error(const std::vector<Vec4>& one, const std::vector<Vec4>& other) {
    constexpr double dark = 0.01;
    double sum = 0;
    for (std::size_t pixel = 0; pixel < one.size(); ++pixel) {
        const DVec3 apart(one[pixel] - other[pixel]), mean((one[pixel] + other[pixel]) / 2.0F);
        sum += glm::dot(apart / (mean * mean + dark), apart) / 2;
    }
    return sum / static_cast<double>(3 * one.size());
}

Result measure(const Device& device, const LitScene& lit) {
    const Scene scene = lit.load();
    TraceOptions options{.size = device.is_cuda() ? Size{1024, 1024} : Size{128, 128},
                         .passes = {Pass::linear_color},
                         .samples = 64,
                         .background = {Background::Kind::environment}};
    const Camera camera = lit.real.camera(scene, options.size);
    PathTracer tracer(device, scene);
    const auto picture_of = [&](std::uint32_t seed) {
        options.seed = seed;
        return tracer.render(camera, options).linear_color().download();
    };
    const double error = relative_error(picture_of(1), picture_of(2));
    if (!(error > 0 && error < 1)) throw Error(fmt::format("two seeds have a relative squared error of {}", error));

    const double milliseconds = median_milliseconds(device, [&] { tracer.render(camera, options); });
    const auto samples = static_cast<double>(options.size.area() * options.samples.value_or(0));
    return {milliseconds,
            {{"M_samples_a_second", samples / milliseconds / 1000}, {"relative_mse", error}},
            fmt::format("{}x{}", options.size.width, options.size.height)};
}

}  // namespace

void add_trace_rows(const Device& device) {
    for (const LitScene& lit : lit_scenes) {
        add_row(device, fmt::format("trace/{}", lit.real.name), [=] { return measure(device, lit); });
    }
}

}  // namespace gridlight::bench
