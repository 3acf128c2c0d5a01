// gridlight render
#include <future>

#include "commands.h"
#include "gridlight/load_scene.h"
#include "gridlight/renderer.h"
#include "gridlight/save_frame.h"
#include "messages.h"

namespace gridlight::cli {

void RenderCommand::run() const {
    FrameFiles files(output, size, passes);
    // Starting a GPU takes a third of a second, in which the file is read.
    std::future<Device> starting = std::async(std::launch::async, [&] { return Device::named(device, warn); });
    const Scene loaded = load_scene(scene, {.root = root, .on_warning = warn});
    const double aspect = static_cast<double>(size.width) / size.height;
    const Camera camera = eye ? Camera::look_at(*eye, target ? *target : bounds(loaded).center(), up, fov)
                              : Camera::framing(loaded, {aspect, fov, up});
    const Device chosen = starting.get();

    Renderer renderer(chosen, loaded, {.prepare_meshes = false});
    files.write(renderer.render(camera, {.size = size, .passes = files.passes(), .block = block}), loaded);
    announce(chosen, device);
}

}  // namespace gridlight::cli
