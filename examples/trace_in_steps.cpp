// Traces a scene file, and saves the picture again each time its samples have doubled.
#include <gridlight/load_scene.h>
#include <gridlight/path_tracer.h>
#include <gridlight/save_frame.h>

#include <cstdio>

int main(int argc, char** argv) try {
    if (argc != 3) throw gridlight::Error("usage: example-trace_in_steps SCENE PICTURE");
    const gridlight::Scene scene = gridlight::load_scene(argv[1]);
    gridlight::PathTracer tracer(gridlight::Device::best(), scene);
    tracer.start(gridlight::Camera::framing(scene), {.size = {128, 128}});
    for (int samples = 1; samples <= 16; samples *= 2) {
        tracer.add_samples(samples - tracer.samples());
        gridlight::save_image(argv[2], tracer.frame().color());
        std::printf("%d samples\n", samples);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
