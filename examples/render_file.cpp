// Renders a scene file to a picture:  example-render_file SCENE PICTURE
#include <gridlight/load_scene.h>
#include <gridlight/renderer.h>
#include <gridlight/save_frame.h>

#include <cstdio>

int main(int argc, char** argv) try {
    if (argc != 3) throw gridlight::Error("usage: example-render_file SCENE PICTURE");
    const gridlight::Device device = gridlight::Device::best();
    const gridlight::Scene scene = gridlight::load_scene(argv[1]);
    gridlight::Renderer renderer(device, scene);
    const gridlight::Frame frame = renderer.render(gridlight::Camera::framing(scene), {.size = {1920, 1080}});
    gridlight::save_image(argv[2], frame.color());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
