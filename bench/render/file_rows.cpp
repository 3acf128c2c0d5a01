// The file/ rows: the steps around a frame, by the wall clock. Reading and writing use all cores on either device.
#include "gridlight/renderer.h"
#include "gridlight/save_frame.h"
#include "real_scenes.h"

namespace gridlight::bench {
namespace {

Result measure(const Device& device, const RealScene& real) {
    const RenderOptions options;
    const Scene scene = real.load();
    const Frame frame = Renderer(device, scene).render(real.camera(scene, options.size), options);
    const test::ScratchFolder folder;
    const auto set_up = [&] {
        const Renderer renderer(device, scene, {.prepare_meshes = false});
        device.synchronize();
    };
    const double load = wall_milliseconds([&] { real.load(); }), upload = wall_milliseconds(set_up);
    const double png = wall_milliseconds([&] { save_image(folder.path() / "frame.png", frame.color()); });
    return {load + upload + png, {{"load_ms", load}, {"set_up_ms", upload}, {"png_ms", png}}};
}

}  // namespace

void add_file_rows(const Device& device) {
    for (const RealScene& real : real_scenes)
        add_row(device, std::string("file/") + real.name, [=] { return measure(device, real); });
}

}  // namespace gridlight::bench
