// The command line: its options, and the one place where errors become messages and exit statuses.
#include <CLI/CLI.hpp>

#include "commands.h"
#include "gridlight/save_frame.h"
#include "messages.h"
#include "values.h"

namespace gridlight::cli {
namespace {

constexpr int failure = 1, wrong_usage = 2;

/// Adds an option whose text goes through `use`, which throws an Error if it is wrong.
CLI::Option* add(CLI::App& app, const std::string& name, const std::string& form, const std::string& help,
                 const std::function<void(const std::string&)>& use) {
    const auto use_each = [=](const CLI::results_t& texts) {
        try {
            for (const std::string& text : texts) use(text);
        } catch (const Error& error) {
            throw CLI::ValidationError(name, error.what());
        }
        return true;
    };
    return app.add_option(name, use_each, help)->type_name(form);
}

template <class Value, class Parse>
auto into(Value& value, Parse parse) {
    return [&value, parse](const std::string& text) { value = parse(text); };
}

template <class Value>
auto into(Value& value) {
    return [&value](const std::string& text) { value = text; };
}

template <class Value, class Parse>
auto onto(std::vector<Value>& values, Parse parse) {
    return [&values, parse](const std::string& text) { values.push_back(parse(text)); };
}

void allow_list(CLI::Option* option) {
    option->delimiter(',')->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

template <class Command>
CLI::App& add_command(CLI::App& app, Command& command, const std::string& name, const std::string& help) {
    CLI::App& added = *app.add_subcommand(name, help)->callback([&command] { command.run(); });
    add(added, "--device", "NAME", "auto (the default), cpu, cuda or cuda:N", into(command.device, parse_device));
    return added;
}

void add_render(CLI::App& parent, RenderCommand& command) {
    CLI::App& app = add_command(parent, command, "render", "Draw a glTF, GLB, OBJ, PLY or STL file");
    add(app, "scene", "FILE", "The scene", into(command.scene))->required();
    add(app, "-o,--output", "FILE", ".png or .jpg, or .npy for linear floats", into(command.output))->required();
    add(app, "--size", "WxH", "In pixels; 1920x1080 by default", into(command.size, parse_size));
    CLI::Option* eye = add(app, "--eye", "X,Y,Z", "Where the camera is; by default it frames the scene",
                           into(command.eye, parse_point));
    add(app, "--target", "X,Y,Z", "What it looks at; by default the scene's middle", into(command.target, parse_point))
        ->needs(eye);
    add(app, "--up", "X,Y,Z", "0,1,0 by default; 0,0,1 for most CAD files", into(command.up, parse_point));
    add(app, "--fov", "DEG", "The vertical field of view; 40 by default", into(command.fov, parse_fov));
    allow_list(add(app, "--pass", "NAME,...", "Also write depth, triangle or instance, as STEM.PASS.npy",
                   onto(command.passes, pass_named)));
    add(app, "--root", "DIR", "Where the scene may read files; by default its own folder", into(command.root));
    add(app, "--block", "X[xY[xZ]]", "Pin the launch shape of the kernel that shades",
        into(command.block, parse_shape));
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

int run(int argc, char** argv) {
    CLI::App app("Rasterises on any CUDA GPU, or on the CPU.", "gridlight");
    app.set_version_flag("--version", GRIDLIGHT_VERSION);
    app.require_subcommand(0, 1);
    RenderCommand render;
    DevicesCommand devices;
    PlanCommand plan;
    TuneCommand tune;
    add_render(app, render);
    add_command(app, devices, "devices", "List the CPU and the GPUs");
    add_plan(app, plan);
    add_tune(app, tune);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return app.exit(error);
        say(std::string("error: ") + error.what() + " (see --help)");
        return wrong_usage;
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
