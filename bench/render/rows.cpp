// The render/ rows: a whole lit, textured and anti-aliased frame of a real scene, from its camera to 8-bit colour on
// the device, beside OpenGL.
#include <fmt/core.h>

#include "gridlight/renderer.h"
#include "real_scenes.h"
#include "render/opengl.h"

namespace gridlight::bench {
namespace {

struct Pictures {
    const char* name;
    Size size;
    int count = 1;
};

constexpr Pictures all_pictures[] = {
    {"256", {256, 256}}, {"512x32", {512, 512}, 32}, {"1080", {1920, 1080}}, {"4k", {3840, 2160}}};

/// In 8-bit codes, over the pixels that both pictures cover whole.
double mean_difference(const std::vector<Rgba8>& ours, const std::vector<Rgba8>& theirs) {
    double sum = 0, count = 0;
    for (std::size_t pixel = 0; pixel < ours.size(); ++pixel) {
        const Rgba8 one = ours[pixel], other = theirs[pixel];
        if (one.a != 255 || other.a != 255) continue;
        sum += std::abs(one.r - other.r) + std::abs(one.g - other.g) + std::abs(one.b - other.b);
        count += 3;
    }
    return sum / count;
}

Result measure(const Device& device, const RealScene& real, const Pictures& pictures) {
    const Scene scene = real.load();
    const Size size = pictures.size;
    // From inside, the cameras turn on the spot.
    const DVec3 axis = real.eye_and_target ? real.eye_and_target->first : bounds(scene).center();
    const std::vector<Camera> cameras = orbit(real.camera(scene, size), pictures.count, axis);
    Renderer renderer(device, scene);
    Frame frame = renderer.render(cameras, {.size = size});
    const auto time_into = [&](const FrameView& target, int samples) {
        return median_milliseconds(device,
                                   [&] { renderer.render_into(target, cameras, {.size = size, .samples = samples}); });
    };

    Result result;
    try {
        // The two filter textures differently, and blend glass and edges before and after tone mapping.
        constexpr double most_difference = 5;
        const OpenGlFrame peer = shade_with_opengl(device, scene, cameras, size);
        const double difference = mean_difference(frame.color().download(), peer.pixels);
        if (!(difference < most_difference))
            throw Error(fmt::format("the frame is {:.1f} codes from OpenGL's", difference));
        result.counters = {{"opengl_ms", peer.milliseconds}, {"codes_apart", difference}};
    } catch (const Unavailable& reason) {
        result.note = fmt::format("not compared: {}", reason.what());
    }
    result.milliseconds = time_into(frame.view(), RenderOptions().samples);
    result.counters["1_sample_ms"] = time_into(frame.view(), 1);
    Frame passes(device, size, pictures.count,
                 {Pass::depth, Pass::distance, Pass::normal, Pass::position, Pass::albedo, Pass::uv, Pass::triangle,
                  Pass::instance, Pass::material});
    result.counters["other_passes_ms"] = time_into(passes.view(), 1);
    return result;
}

}  // namespace

void add_render_rows(const Device& device) {
    std::vector<RealScene> scenes(std::begin(real_scenes), std::end(real_scenes));
    scenes.push_back({"bottle", "models/WaterBottle/WaterBottle.gltf"});
    for (const RealScene& real : scenes) {
        for (const Pictures& pictures : all_pictures) {
            add_row(device, fmt::format("render/{}/{}", real.name, pictures.name),
                    [=] { return measure(device, real, pictures); });
        }
    }
}

}  // namespace gridlight::bench
