// The launch/ rows: for_each in its standard shape, beside a hand-written launch and the best shape of a sweep.
#include <tbb/parallel_for.h>

#include <vector>

#include "gridlight/buffer.h"
#include "gridlight/for_each.h"
#include "gridlight/tune.h"
#include "harness.h"
#include "launch/bodies.h"
#include "support/random.h"

namespace gridlight::bench {
namespace {

/// With `int`, the body does the same arithmetic as in the hand-written launch.
template <class Body, class Int>
struct Indexed {
    Body body;

    GRIDLIGHT_HD void operator()(Index at) const { body.template at<Int>(at.x, at.y, at.z); }
};

#ifdef __CUDACC__
template <int Rank, class Body>
__global__ void by_hand(Body body) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = Rank > 1 ? blockIdx.y * blockDim.y + threadIdx.y : 0;
    const int z = Rank > 2 ? blockIdx.z * blockDim.z + threadIdx.z : 0;
    if (x < body.width && (Rank < 2 || y < body.height) && (Rank < 3 || z < body.depth)) body.at(x, y, z);
}
#endif

/// A plain kernel in the plan's shape, or a plain parallel loop over rows.
template <int Rank, class Body>
void run_by_hand([[maybe_unused]] const Device& device, const Body& body, [[maybe_unused]] const Plan& planned) {
#ifdef __CUDACC__
    if (device.is_cuda()) {
        by_hand<Rank><<<dim3(planned.grid.x, planned.grid.y, planned.grid.z), to_dim3(planned.block)>>>(body);
        return;
    }
#endif
    using Range = tbb::blocked_range<int>;
    tbb::parallel_for(Range(0, Rank == 1 ? body.width : body.height * body.depth), [&](Range part) {
        const Body local = body;
        for (int index = part.begin(); index < part.end(); ++index) {
            if constexpr (Rank == 1) {
                local.at(index, 0, 0);
            } else {
                for (int x = 0; x < local.width; ++x) local.at(x, index % local.height, index / local.height);
            }
        }
    });
}

enum class Variant { standard, by_hand, best, wide };

template <int Rank, class Body>
Result measure(const Device& shared, Extent extent, Variant variant) {
    const Device device = shared.with_tuning_file({});
    test::Random random(1);
    std::vector<float> values(extent.count());
    for (float& value : values) value = static_cast<float>(random.uniform(0, 1));
    const Buffer<float> in(device, values);
    Buffer<float> out(device, values);
    const Body body{
        {in.data(), out.data(), static_cast<int>(extent.x), static_cast<int>(extent.y), static_cast<int>(extent.z)}};

    const LaunchOptions options{.name = "bench", .repeatable = true};
    const Workload work = [&](const Device& on) {
        if (variant == Variant::wide) return for_each(on, extent, Indexed<Body, std::int64_t>{body}, options);
        for_each(on, extent, Indexed<Body, int>{body}, options);
    };
    if (variant == Variant::best) tune(device, work);
    const Plan planned = plan(device, extent, options, list_kernels(device, work).front().kernel);
    const std::vector<float> launched = out.download();
    out.upload(values);
    run_by_hand<Rank>(device, body, planned);
    if (out.download() != launched) throw Error("for_each and the hand-written launch differ");

    const double milliseconds = variant == Variant::by_hand
                                    ? median_milliseconds(device, [&] { run_by_hand<Rank>(device, body, planned); })
                                    : median_milliseconds(device, [&] { work(device); });
    return {milliseconds, {}, "block " + to_string(planned.block)};
}

template <int Rank, class Body>
void add_rows(const Device& device, const std::string& name, Extent extent) {
    const std::pair<const char*, Variant> variants[] = {
        {"", Variant::standard}, {"/by_hand", Variant::by_hand}, {"/best", Variant::best}, {"/64_bit", Variant::wide}};
    for (const auto& variant : variants) {
        add_row(device, "launch/" + name + variant.first,
                [=] { return measure<Rank, Body>(device, extent, variant.second); });
    }
}

Result measure_lambda(const Device& device, Extent extent, bool is_plain) {
    const Buffer<float> in(device, std::vector(extent.count(), 0.7F));
    Buffer<float> out(device, extent.count());
    const Scale scale{{in.data(), out.data()}};
    const auto plain = [=] GRIDLIGHT_HD(Index at) { scale.at(at.x, at.y, at.z); };
    const auto body = GRIDLIGHT_BODY(at, { scale.at(at.x, at.y, at.z); });
    return {median_milliseconds(device,
                                [&] { is_plain ? for_each(device, extent, plain) : for_each(device, extent, body); })};
}

}  // namespace

void add_launch_rows(const Device& device) {
    add_rows<1, Scale>(device, "scale", {1 << 26});
    add_row(device, "launch/scale/body_macro", [=] { return measure_lambda(device, {1 << 26}, false); });
    add_row(device, "launch/scale/plain_lambda", [=] { return measure_lambda(device, {1 << 26}, true); });
    add_rows<1, Scale>(device, "tiny", {1000});
    add_rows<2, Blur>(device, "blur", {3840, 2160});
    add_rows<2, Blur>(device, "column", {1, 600000});
    add_rows<3, Stencil>(device, "stencil", {57, 611, 113});
    add_rows<2, Heavy>(device, "heavy", device.is_cuda() ? Extent{1920, 1080} : Extent{320, 180});
}

}  // namespace gridlight::bench
