// Uses the rasteriser without the renderer: a clip-space triangle to ids and barycentrics, and those to an attribute.
#include <gridlight/rasterizer.h>

#include <cstdio>
#include <vector>

using namespace gridlight;

int main() {
    const Device device = Device::best();
    const Size size{24, 10};
    const Buffer<Vec4> positions(device, std::vector<Vec4>{{-1, -1, 0, 1}, {1, -1, 0, 1}, {0, 2, 0, 2}});
    const Buffer<Triangle> triangles(device, std::vector<Triangle>{{0, 1, 2}});
    const Buffer<float> heat(device, std::vector<float>{1, 5, 9});

    const DrawList list(device, size, {{.mesh = {positions, triangles}}}, {{Projection::clip_space(size)}});
    Image<Hit> hits(device, size);
    Rasterizer rasterizer(device);
    rasterizer.draw(list, hits);

    Image<std::int32_t> ids(device, size);
    Image<Vec2> weights(device, size);
    const Fragments fragments{.triangle = ids, .barycentrics = weights};
    resolve(list, hits, fragments);

    Image<float> image(device, size);
    interpolate(device, {.values = heat, .channels = 1, .triangles = triangles}, fragments, image);

    int column = 0;
    for (const float value : image.download()) std::printf(++column % size.width == 0 ? "%.0f\n" : "%.0f", value);
}
