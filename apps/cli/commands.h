// The commands, each with the options that it takes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gridlight/frame.h"
#include "gridlight/launch.h"

namespace gridlight::cli {

struct RenderCommand {
    std::string device = "auto";
    std::filesystem::path scene, output, root;
    Size size{1920, 1080};
    std::optional<DVec3> eye, target;
    DVec3 up{0, 1, 0};
    double fov = 40;
    std::vector<Pass> passes;
    std::optional<Shape> block;

    void run() const;
};

struct DevicesCommand {
    std::string device = "auto";

    void run() const;
};

struct PlanCommand {
    std::string device = "auto";
    Extent extent;
    std::optional<Shape> block;

    void run() const;
};

struct TuneCommand {
    std::string device = "auto";
    std::vector<Size> sizes;

    void run() const;
};

}  // namespace gridlight::cli
