// The fractal/ rows: from a view to counts in device memory. A CPU row has one core and a smaller image.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "fractal/plain.h"
#include "harness.h"
#include "support/fractal_samples.h"

namespace gridlight::bench {
namespace {

constexpr Size hd{1920, 1080}, ultra_hd{3840, 2160}, small{480, 270};

struct DirectRow {
    const char* name;
    FractalView view;
    std::uint32_t limit;
    Precision precision = Precision::float64;
    Size size = ultra_hd, cpu_size = small;
};

std::vector<DirectRow> direct_rows() {
    const DecimalPoint seahorse{"-0.743643887037151", "0.131825904205330"};
    return {
        {"poster", FractalView::between({"-2.5", "-1"}, {"1", "1"}), 64, Precision::float32, {30720, 17280}, ultra_hd},
        {"whole", {.center = {"-0.75"}, .zoom = "1.6666666666666666667"}, 10'000},
        {"seahorse", {.center = seahorse, .zoom = "4e5"}, 10'000},
        {"spiral", {.center = seahorse, .zoom = "2e11"}, 50'000},
        {"minibrot", {.center = {"-1.7548776662466927"}, .zoom = "80"}, 100'000},
        {"turned", {.center = {"-0.1592", "1.0317"}, .zoom = "110", .rotation = 33}, 2000, Precision::float32},
        {"elephants", {.center = {"0.2925", "0.0149"}, .zoom = "900"}, 500},
        {"julia", {.zoom = "1.6", .julia = DecimalPoint{"-0.8", "0.156"}}, 2000, Precision::float32},
    };
}

double picture_milliseconds(const Device& device, const FractalView& view, FractalOptions options) {
    options.samples = 1;
    Fractal fractal(device, view, options);
    Image<Rgba8> pixels(device, options.size);
    return median_milliseconds(device, [&] { fractal.draw(pixels); });
}

Result measure_direct(const Device& device, const DirectRow& row) {
    const FractalOptions options{
        .size = device.is_cuda() ? row.size : row.cpu_size, .iterations = row.limit, .precision = row.precision};
    Fractal fractal(device, row.view, options);
    Image<std::uint32_t> counts = fractal.counts(), plain_counts(device, options.size);

    const std::vector<Shape> blocks{{16, 16}, {8, 8}, {8, 16}, {16, 8}, {32, 8}};
    double plain = std::numeric_limits<double>::infinity();
    for (const Shape block : std::span(blocks).first(device.is_cuda() ? blocks.size() : 1)) {
        plain = std::min(
            plain, median_milliseconds(device, [&] { count_plainly(device, row.view, options, plain_counts, block); }));
    }
    if (counts.download() != plain_counts.download()) throw Error("the counts are not those of the plain loop");

    const double milliseconds = median_milliseconds(device, [&] { fractal.count(counts); });
    return {milliseconds,
            {{"plain", plain},
             {"speedup", plain / milliseconds},
             {"picture", picture_milliseconds(device, row.view, options)}},
            fmt::format("{}x{}", options.size.width, options.size.height)};
}

Result measure_deep(const Device& device, const std::string& file) {
    if (!std::filesystem::exists(test::location_file(file))) throw Unavailable("no locations; set GRIDLIGHT_DATA");
    if (const test::SampleTally tally = test::check_samples(device, file); tally.wrong > 0 || tally.stable == 0) {
        throw Error(fmt::format("{} of {} stable samples are wrong", tally.wrong, tally.stable));
    }
    FractalLocation location = load_location(test::location_file(file));
    location.options.size = device.is_cuda() ? hd : small;
    Fractal fractal(device, location.view, location.options);
    Image<std::uint32_t> counts(device, location.options.size);
    const auto count = [&] { fractal.count(counts); };
    const double first = device.time(count);
    return {median_milliseconds(device, count),
            {{"with_orbit", first}, {"picture", picture_milliseconds(device, location.view, location.options)}},
            fmt::format("{}x{}", location.options.size.width, location.options.size.height)};
}

}  // namespace

void add_fractal_rows(const Device& device) {
    for (const DirectRow& row : direct_rows()) {
        add_row(device, fmt::format("fractal/{}", row.name), [=] { return measure_direct(timed_device(device), row); });
    }
    constexpr std::pair<const char*, const char*> deep_rows[] = {
        {"flake", "flake-3e157.kfr"}, {"4e533", "kf-4e533.kfr"},       {"1e50", "kf-1e50.kfr"},
        {"1e14", "kf-1e14.kfr"},      {"6e275", "deep-6e275.f3.toml"}, {"1e1086", "kf-1e1086.kfr"}};
    for (const auto& row : deep_rows) {
        add_row(device, fmt::format("fractal/{}", row.first),
                [=] { return measure_deep(timed_device(device), row.second); });
    }
}

}  // namespace gridlight::bench
