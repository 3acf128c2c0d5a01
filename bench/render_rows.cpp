// The render/ rows: a whole lit and textured frame of a real scene, from its camera to 8-bit colour on the device.
#include <algorithm>

#include "gridlight/renderer.h"
#include "real_scenes.h"

namespace gridlight::bench {

void add_render_rows(const Device& device) {
    for (const RealScene& real : real_scenes) {
        for (const auto& named_size : real_sizes) {
            add_row(device, std::string("render/") + real.name + "/" + named_size.first, [=] {
                const RenderOptions options{.size = named_size.second, .passes = {Pass::color}};
                const Scene scene = real.load();
                const Camera camera = real.camera(scene, options.size);
                Renderer renderer(device, scene);
                Frame frame = renderer.render(camera, options);

                const auto is_alike = [](Rgba8 one, Rgba8 other) {
                    return one.a == other.a && std::abs(one.g - other.g) <= 1;
                };
                const Frame plain = Renderer(Device::cpu(), scene, {.prepare_meshes = false}).render(camera, options);
                if (!std::ranges::equal(frame.color().download(), plain.color().download(), is_alike)) {
                    throw Error("the frame differs from the CPU's without clusters");
                }
                return Result{
                    median_milliseconds(device, [&] { renderer.render_into(frame.view(), {&camera, 1}, options); })};
            });
        }
    }
}

}  // namespace gridlight::bench
