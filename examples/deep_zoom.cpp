// Counts and draws the Mandelbrot set around i, at a zoom of 1e1000.
#include <gridlight/fractal_files.h>

#include <cstdio>

int main() try {
    const gridlight::FractalView view{.center = {"0", "1"}, .zoom = "1e1000"};
    gridlight::Fractal fractal(gridlight::Device::best(), view, {.size = {320, 180}});
    const std::vector<std::uint32_t> counts = fractal.counts().download();
    std::printf("the corner escapes after %u of %u iterations\n", counts[0], fractal.iterations());
    gridlight::save_fractal(fractal, {.path = "deep.png"});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
