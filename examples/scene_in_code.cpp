// Builds a scene without a file, moves it, and reads its depth.
#include <cstdio>
#include <glm/ext/matrix_transform.hpp>

#include "gridlight/renderer.h"

int main() {
    using namespace gridlight;
    const Primitive square{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                           .triangles = {{0, 1, 2}, {0, 2, 3}},
                           .material = 0};
    const Scene scene{.meshes = {{"square", {square}}},
                      .instances = {{.name = "panel", .mesh = 0}},
                      .materials = {{.name = "copper", .base_color = {0.95, 0.64, 0.54, 1}, .metallic = 1}},
                      .lights = {{.intensity = Vec3(20), .position = {1, 2, 3}}}};

    Renderer renderer(Device::best(), scene);
    const Camera camera = Camera::look_at({0, 0, 4}, {0, 0, 0});
    const RenderOptions options{.size = {64, 64}, .passes = {Pass::color, Pass::depth}};
    Frame frame = renderer.render(camera, options);
    for (const double step : {1, 2}) {
        const DMat4 moved = glm::translate(DMat4(1), {0, 0, -step});
        renderer.set_transforms({&moved, 1});
        renderer.render_into(frame.view(), {&camera, 1}, options);
        std::printf("the middle pixel is at depth %g\n", frame.depth().download()[32 * 64 + 32]);
    }
}
