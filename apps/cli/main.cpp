// The command line: its options, and the one place where errors become messages and exit statuses.
#include "commands.h"
#include "gridlight/save_frame.h"
#include "messages.h"
#include "options.h"
#include "relate_options.h"
#include "values.h"

namespace gridlight::cli {
namespace {

constexpr int failure = 1, wrong_usage = 2;

Method parse_method(std::string_view text) {
    return parse_choice<Method>(text, {{"raster", Method::raster}, {"trace", Method::trace}});
}

void add_cameras(CLI::App& app, RenderCommand& command) {
    app.option_defaults()->group("Cameras");
    CLI::Option* eye = add(app, "--eye", "X,Y,Z", "Where the camera is; by default it frames the scene",
                           into(command.eye, parse_point));
    add(app, "--target", "X,Y,Z", "What it looks at; by default the scene's middle", into(command.target, parse_point))
        ->needs(eye);
    add(app, "--up", "X,Y,Z", "For the camera and the light: 0,1,0 by default; 0,0,1 for most CAD files",
        into(command.up, parse_direction));
    CLI::Option* fov =
        add(app, "--fov", "DEG", "The vertical field of view; 40 by default", into(command.fov, parse_fov));
    CLI::Option* ortho = add(app, "--ortho", "HEIGHT", "An orthographic view, this high in the scene's units",
                             into(command.ortho_height, parse_length))
                             ->excludes(fov);
    CLI::Option* orbit =
        add(app, "--orbit", "N", "Views from a circle around the scene, through --eye if that is given",
            into(command.orbit_count, parse_view_count));
    CLI::Option* camera = add(app, "--camera", "NAME|INDEX", "One of the scene's own cameras", into(command.camera))
                              ->excludes(eye, fov, ortho, orbit);
    add(app, "--cameras", "FILE", "Every view of a transforms.json or a COLMAP model", into(command.camera_file))
        ->excludes(eye, fov, ortho, orbit, camera);
    app.add_flag("--write-cameras", command.output.writes_cameras, "Write STEM.transforms.json for a single view too");
}

void add_light(CLI::App& app, RenderCommand& command) {
    app.option_defaults()->group("Light and colour");
    add(app, "--env", "FILE|R,G,B", "Light from an .hdr or .exr map, or of one linear colour",
        into(command.environment, parse_environment));
    add(app, "--background", "none|env|R,G,B", "Transparent (the default), the environment or a linear colour",
        into(command.rendering.background, parse_background));
    add(app, "--tonemap", "neutral|agx|none", "For .png and .jpg; Khronos PBR Neutral by default",
        into(command.tone_map, parse_tone_map));
    add(app, "--exposure", "STOPS", "For .png and .jpg; each stop doubles the light",
        into(command.exposure, parse_stops));
}

void add_tracing(CLI::App& app, RenderCommand& command) {
    app.option_defaults()->group("With --method trace");
    add(app, "--time", "SECONDS", "Add samples for this long, over all views; --samples may end it sooner",
        into(command.seconds, parse_seconds));
    add(app, "--bounces", "N", "How often light may scatter; 1 is direct light only. No limit by default",
        into(command.bounces, parse_bounces));
    add(app, "--seed", "N", "Another seed gives other noise; 0 by default", into(command.seed, parse_seed));
    CLI::Option* aperture =
        add(app, "--aperture", "DIAMETER", "Depth of field, from a lens this wide in the scene's units",
            into(command.aperture, parse_length));
    add(app, "--focus", "DEPTH", "Where it is sharp; by default at --target, or the scene's middle",
        into(command.focus, parse_length))
        ->needs(aperture);
}

void add_render(CLI::App& parent, RenderCommand& command) {
    CLI::App& app = add_command(parent, command, "render", "Draw a glTF, GLB, OBJ, PLY or STL file");
    add(app, "scene", "FILE", "The scene", into(command.scene))->required();
    add(app, "-o,--output", "FILE", ".png or .jpg, or .npy or .exr for linear floats", into(command.output.path))
        ->required();
    add(app, "--method", "raster|trace", "Rasterise (the default), or trace paths for shadows and bounced light",
        into(command.method, parse_method));
    add(app, "--size", "WxH", "In pixels; by default the camera's own, or 1920x1080",
        into(command.output.size, parse_size));
    add(app, "--samples", "N", "For each pixel of the colour; by default 4, or 256 traced",
        into(command.samples, parse_samples));
    allow_list(
        add(app, "--pass", "NAME,...",
            "Also write depth, distance, normal, position, albedo, uv, triangle, instance, material or linear_color",
            onto(command.output.further_passes, pass_named)));
    CLI::Option* pose_time = add(app, "--pose-time", "SECONDS", "Pose the scene at this time of its animation",
                                 into(command.loading.pose_time, parse_seconds));
    add(app, "--animation", "NAME|INDEX", "Which animation; by default the first", into(command.loading.animation))
        ->needs(pose_time);
    add(app, "--root", "DIR", "Where the scene may read files; by default its own folder", into(command.loading.root));
    add(app, "--block", "X[xY[xZ]]", "Pin the launch shape of the kernel that shades",
        into(command.rendering.block, parse_shape));
    add_cameras(app, command);
    add_light(app, command);
    add_tracing(app, command);
}

void add_fractal_view(CLI::App& app, FractalCommand& command) {
    app.option_defaults()->group("The view");
    CLI::Option* center = add(app, "--center", "RE,IM", "Decimals of any length", into(command.center, parse_center));
    CLI::Option* zoom = add(app, "--zoom", "Z", "The view is 4/Z high; up to 1e100000", into(command.zoom, parse_zoom));
    add(app, "--bounds", "XMIN,XMAX,YMIN,YMAX", "This rectangle, stretched to the image",
        into(command.bounds, parse_bounds))
        ->excludes(center, zoom);
    add(app, "--rotate", "DEG", "Turn the view counter-clockwise in the plane", into(command.rotation, parse_degrees));
    add(app, "--julia", "RE,IM", "The Julia set of this point", into(command.julia, parse_julia));
}

void add_fractal(CLI::App& parent, FractalCommand& command) {
    CLI::App& app = add_command(parent, command, "fractal", "Draw the Mandelbrot set or a Julia set, at any depth");
    add(app, "location", "FILE", "A .kfr, a .f3.toml, or a PNG that this wrote; options change it",
        into(command.location));
    add(app, "-o,--output", "FILE", ".png, .npy for counts, or .exr for smooth counts and distances",
        into(command.output))
        ->required();
    add(app, "--size", "WxH", "In pixels; by default the location's own, or 1920x1080",
        into(command.size, parse_fractal_size));
    add(app, "--iterations", "N|auto", "The limit; by default the location's own, or one that resolves the view",
        [&](const std::string& text) { command.iterations.emplace(parse_iterations(text)); });
    add(app, "--precision", "auto|float|double|deep", "By default the fastest that is right",
        into(command.precision, precision_named));
    add(app, "--block", "X[xY]", "Pin the launch shape", into(command.block, parse_shape));
    add_fractal_view(app, command);

    app.option_defaults()->group("For .png");
    add(app, "--samples", "N", "For each pixel: 1, 4 (the default), 9, 16 and so on to 64",
        into(command.samples, parse_sample_grid));
    add(app, "--palette", "NAME", "tide (the default), ember, orchid, moss or ink",
        into(command.palette, palette_named));
    add(app, "--shading", "NAME", "By the distance to the set: relief (the default), outline or none",
        into(command.shading, shading_named));

    app.option_defaults()->group("Zooms");
    CLI::Option* frames =
        add(app, "--frames", "N", "Write STEM_0000.EXT and on, ending at the view; run it again to resume",
            into(command.frames, parse_frame_count));
    add(app, "--from-zoom", "Z", "That of the first frame; 1 by default", into(command.first_zoom, parse_zoom))
        ->needs(frames);
}

void add_plan(CLI::App& parent, PlanCommand& command) {
    CLI::App& app = add_command(parent, command, "plan", "Show the block, grid, idle share and occupancy of a launch");
    add(app, "extent", "X[xY[xZ]]", "The items along each axis", into(command.extent, parse_extent))->required();
    add(app, "--block", "X[xY[xZ]]", "Pin the launch shape", into(command.block, parse_shape));
}

void add_tune(CLI::App& parent, TuneCommand& command) {
    CLI::App& app =
        add_command(parent, command, "tune", "Time each kernel in every launch shape, and remember the best");
    allow_list(add(app, "--size", "WxH,...", "The image sizes to tune for; several usual ones by default",
                   onto(command.sizes, parse_size)));
}

int refuse_usage(const std::exception& error) {
    say(std::string("error: ") + error.what() + " (see --help)");
    return wrong_usage;
}

int run(int argc, char** argv) {
    CLI::App app("Rasterises, traces paths, draws fractals and relates polygons on any CUDA GPU, or on the CPU.",
                 "gridlight");
    app.set_version_flag("--version", GRIDLIGHT_VERSION);
    app.require_subcommand(0, 1);
    RenderCommand render;
    FractalCommand fractal;
    RelateCommand relate;
    DevicesCommand devices;
    PlanCommand plan;
    TuneCommand tune;
    add_render(app, render);
    add_fractal(app, fractal);
    add_relate(app, relate);
    add_command(app, devices, "devices", "List the CPU and the GPUs");
    add_plan(app, plan);
    add_tune(app, tune);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        return refuse_usage(error);
    } catch (const UsageError& error) {
        return refuse_usage(error);
    }
    if (app.get_subcommands().empty()) {
        std::fputs(app.help().c_str(), stderr);
        return wrong_usage;
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("standard output cannot be written");
    return 0;
}

}  // namespace
}  // namespace gridlight::cli

int main(int argc, char** argv) {
    using namespace gridlight::cli;
    try {
        return run(argc, argv);
    } catch (const std::bad_alloc&) {
        say("error: out of memory");
    } catch (const std::exception& error) {
        say(std::string("error: ") + error.what());
    }
    return failure;
}
