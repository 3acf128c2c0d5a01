// One kernel, which the build compiles once for each set of nvcc flags, each time in another namespace.
namespace gridlight::bench::GRIDLIGHT_FLAG_SET {

__global__ void ripple(float* values, int count) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= count) return;
    const float start = static_cast<float>(index) / static_cast<float>(count);
    float sum = 0;
    for (int wave = 1; wave <= 16; ++wave) sum = 0.9F * sum + sinf(start * wave + 0.5F) / (1.0F + start * wave);
    values[index] = sum;
}

void launch_ripple(float* values, int count) {
    constexpr int threads = 256;
    ripple<<<(count + threads - 1) / threads, threads>>>(values, count);
}

}  // namespace gridlight::bench::GRIDLIGHT_FLAG_SET
