// The lesson/ rows: the experiments behind docs/launching.md.
#include <vector>

#include "gridlight/buffer.h"
#include "gridlight/for_each.h"
#include "harness.h"
#include "launch/bodies.h"

namespace gridlight::bench {

#define GRIDLIGHT_FLAG_SETS(X) X(standard) X(host_o0) X(ptxas_o0) X(debug) X(no_fmad) X(fast_math)
#define GRIDLIGHT_DECLARE(name)                   \
    namespace name {                              \
    void launch_ripple(float* values, int count); \
    }
GRIDLIGHT_FLAG_SETS(GRIDLIGHT_DECLARE)

namespace {

constexpr int side = 8192, count = side * side, threads = 256;

template <bool checks>
__global__ void scale(Scale body) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (!checks || index < body.width) body.at(index, 0, 0);
}

/// Threads that are neighbours in x touch neighbours in a row, or in a column.
struct ScaleImage {
    Scale body;
    bool by_rows;

    __host__ __device__ void operator()(Index at) const {
        body.at<std::int64_t>(by_rows ? at.y * side + at.x : at.x * side + at.y, 0, 0);
    }
};

/// Runs of `run` threads take one of two long branches in turn.
struct Branch {
    float* out;
    int run;

    __host__ __device__ void operator()(Index at) const {
        float value = static_cast<float>(at.x);
        if (static_cast<int>(at.x) / run % 2 == 0) {
            for (int step = 0; step < 256; ++step) value = fmaf(value, 0.5F, 1.0F);
        } else {
            for (int step = 0; step < 256; ++step) value = fmaf(value, value, -0.5F);
        }
        out[at.x] = value;
    }
};

void add_lesson(const Device& device, const std::string& name, const std::function<void(Scale)>& launch) {
    add_row(device, "lesson/" + name, [=] {
        const Buffer<float> in(device, std::vector(count, 0.7F));
        Buffer<float> out(device, count);
        return Result{median_milliseconds(device, [&] { launch({{in.data(), out.data(), count}}); })};
    });
}

}  // namespace

void add_lesson_rows(const Device& device) {
    for (const int size : {1, 16, 32, 33, 64, 96, 128, 256, 512, 768, 1024}) {
        add_lesson(device, "block/" + std::to_string(size),
                   [=](Scale body) { scale<true><<<(count + size - 1) / size, size>>>(body); });
    }
    add_lesson(device, "bounds/checked", [](Scale body) { scale<true><<<count / threads, threads>>>(body); });
    add_lesson(device, "bounds/unchecked", [](Scale body) { scale<false><<<count / threads, threads>>>(body); });
    for (const Shape block : {Shape{256}, {32, 8}, {16, 16}, {8, 32}, {4, 64}, {1, 256}}) {
        add_lesson(device, "rows/" + to_string(block),
                   [=](Scale body) { for_each(device, {side, side}, ScaleImage{body, true}, {.block = block}); });
    }
    add_lesson(device, "columns/256",
               [=](Scale body) { for_each(device, {side, side}, ScaleImage{body, false}, {.block = Shape{threads}}); });
    for (const int run : {1, 16, 32, 256}) {
        add_lesson(device, "branch/" + std::to_string(run),
                   [=](Scale body) { for_each(device, {count}, Branch{body.out, run}); });
    }
#define GRIDLIGHT_ADD(name) \
    add_lesson(device, "flags/" #name, [](Scale body) { name::launch_ripple(body.out, count); });
    GRIDLIGHT_FLAG_SETS(GRIDLIGHT_ADD)
}

}  // namespace gridlight::bench
