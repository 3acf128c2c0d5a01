// gridlight render
#include <fmt/core.h>

#include <future>
#include <glm/geometric.hpp>

#include "commands.h"
#include "gridlight/camera_files.h"
#include "gridlight/load_environment.h"
#include "gridlight/save_frame.h"
#include "messages.h"
#include "trace.h"

namespace gridlight::cli {
namespace {

const std::filesystem::path* environment_file(const RenderCommand& command) {
    return command.environment ? std::get_if<std::filesystem::path>(&*command.environment) : nullptr;
}

OutputOptions output_options(const RenderCommand& command) {
    OutputOptions output = command.output;
    output.numbered = command.camera_file || command.orbit_count;
    if (const auto* file = environment_file(command)) output.inputs.push_back(*file);
    output.on_progress = show_progress;
    return output;
}

RenderOptions render_options(const RenderCommand& command) {
    if ((command.tone_map || command.exposure) && color_pass_of(command.output.path) != Pass::color) {
        throw UsageError("--tonemap and --exposure are for .png and .jpg; .npy and .exr hold the light as it is");
    }
    RenderOptions options = command.rendering;
    options.samples = command.samples.value_or(options.samples);
    options.tone_map = command.tone_map.value_or(options.tone_map);
    options.exposure = command.exposure.value_or(options.exposure);
    return options;
}

void check_raster_options(const RenderCommand& command) {
    const auto refuse_if = [](bool is_given, const std::string& name) {
        if (is_given) throw UsageError(name + " needs --method trace");
    };
    refuse_if(command.seconds.has_value(), "--time");
    refuse_if(command.bounces.has_value(), "--bounces");
    refuse_if(command.seed.has_value(), "--seed");
    refuse_if(command.aperture.has_value(), "--aperture");
    refuse_if(command.samples > max_samples,
              fmt::format("--samples {} is over {}, and so", command.samples.value_or(0), max_samples));
}

TraceOptions trace_options(const RenderCommand& command, const RenderOptions& shared) {
    return {.samples = command.samples,
            .seconds = command.seconds,
            .bounces = command.bounces.value_or(max_bounces),
            .seed = command.seed.value_or(0),
            .background = shared.background,
            .tone_map = shared.tone_map,
            .exposure = shared.exposure,
            .block = shared.block};
}

std::optional<Environment> read_environment(const RenderCommand& command) {
    if (!command.environment) return std::nullopt;
    const auto* file = environment_file(command);
    return file != nullptr ? load_environment(*file, warn) : Environment{std::get<Vec3>(*command.environment)};
}

/// Turns the sky of the map or the studio to `up`.
void turn_light(Scene& scene, DVec3 up) {
    const Mat3 rotation(upright_axes(up));
    if (rotation == Mat3(1)) return;
    if (scene.uses_studio_light()) scene.environment = Environment::studio();
    if (scene.environment) scene.environment->rotation = rotation;
}

std::vector<Camera> place_cameras(const RenderCommand& command, const Scene& scene) {
    const int count = command.orbit_count.value_or(1);
    if (command.eye) {
        const DVec3 target = command.target ? *command.target : bounds(scene).center();
        return orbit(Camera::look_at(*command.eye, target, command.up, command.fov), count, target, command.up);
    }
    const Size size = command.output.size.value_or(Camera().natural_size());
    const FramingOptions framing{static_cast<double>(size.width) / size.height, command.fov, command.up};
    // An orbit looks at the scene's middle, which is what centres an orthographic view.
    if (command.orbit_count || command.ortho_height) return orbit(scene, count, framing);
    return {Camera::framing(scene, framing)};
}

std::vector<Camera> choose_cameras(const RenderCommand& command, const Scene& scene) {
    if (command.camera) return {find_camera(scene.cameras, *command.camera)};
    std::vector<Camera> cameras = place_cameras(command, scene);
    if (!command.ortho_height) return cameras;
    for (Camera& camera : cameras) {
        camera.kind = Camera::Kind::orthographic;
        camera.height = *command.ortho_height;
    }
    return cameras;
}

void open_apertures(const RenderCommand& command, const Scene& scene, std::vector<Camera>& cameras) {
    if (!command.aperture) return;
    const DVec3 subject = command.target ? *command.target : bounds(scene).center();
    for (Camera& camera : cameras) {
        const DVec3 offset = subject - DVec3(camera.pose[3]);
        const bool is_fisheye = camera.distortion.model == Distortion::Model::fisheye;
        camera.aperture = *command.aperture;
        camera.focus_distance =
            command.focus.value_or(is_fisheye ? glm::length(offset) : -glm::dot(offset, DVec3(camera.pose[2])));
        if (!(camera.focus_distance > 0)) throw Error("the scene's middle is not in front of the camera: give --focus");
    }
}

}  // namespace

void RenderCommand::run() const {
    const RenderOptions options = render_options(*this);
    if (method == Method::raster) check_raster_options(*this);
    OutputOptions files = output_options(*this);
    check_output(files);

    // Starting a GPU takes a third of a second, in which all the files are read.
    auto starting = std::async(std::launch::async, [&] { return Device::named(device, warn); });
    auto light = std::async(std::launch::async, [&] { return read_environment(*this); });
    auto listed = std::async(std::launch::async, [&] {
        const auto guard = [&](const std::filesystem::path& file) { files.inputs.push_back(file); };
        return camera_file ? load_cameras(*camera_file, {files.size, warn, guard}) : std::vector<Camera>();
    });
    LoadOptions load_options = loading;
    load_options.on_warning = warn;
    Scene loaded = load_scene(scene, load_options);
    std::vector<Camera> cameras = camera_file ? listed.get() : choose_cameras(*this, loaded);
    open_apertures(*this, loaded, cameras);
    if (environment) loaded.environment = light.get();
    const bool uses_studio_light = loaded.uses_studio_light();
    turn_light(loaded, up);
    const Device chosen = starting.get();

    if (method == Method::trace) {
        trace_until_interrupted(chosen, loaded, cameras, files, trace_options(*this, options));
    } else {
        render_to_files(chosen, loaded, cameras, files, options);
    }
    if (uses_studio_light) say("the scene has no lights, so the built-in studio lights it; --env 0,0,0 turns that off");
    announce(chosen, device);
}

}  // namespace gridlight::cli
