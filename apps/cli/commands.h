// The commands, each with the options that it takes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gridlight/drawing_frame.h"
#include "gridlight/fractal_files.h"
#include "gridlight/launch.h"
#include "gridlight/load_scene.h"
#include "gridlight/render_to_files.h"
#include "values.h"

namespace gridlight::cli {

/// Options that do not go together. The exit status is 2.
class UsageError : public Error {
public:
    using Error::Error;
};

enum class Method { raster, trace };

struct RenderCommand {
    std::string device = "auto";
    Method method = Method::raster;
    std::filesystem::path scene;
    LoadOptions loading;
    OutputOptions output;
    RenderOptions rendering;
    std::optional<int> samples, bounces;
    std::optional<double> seconds;
    std::optional<std::uint32_t> seed;

    std::optional<DVec3> eye, target;
    DVec3 up{0, 1, 0};
    double fov = 40;
    std::optional<double> ortho_height;
    std::optional<std::string> camera;
    std::optional<std::filesystem::path> camera_file;
    std::optional<int> orbit_count;
    std::optional<double> aperture, focus;

    std::optional<EnvironmentSource> environment;
    std::optional<ToneMap> tone_map;
    std::optional<float> exposure;

    void run() const;
};

struct FractalCommand {
    std::string device = "auto";
    std::optional<std::filesystem::path> location;
    std::filesystem::path output;

    std::optional<DecimalPoint> center, julia;
    std::optional<std::string> zoom;
    std::optional<FractalView> bounds;
    std::optional<double> rotation;

    std::optional<Size> size;
    std::optional<Limit> iterations;
    std::optional<int> samples;
    std::optional<Precision> precision;
    std::optional<Palette> palette;
    std::optional<Shading> shading;
    std::optional<Shape> block;

    std::optional<int> frames;
    std::string first_zoom = "1";

    void run() const;
};

struct RelateCommand {
    std::string device = "auto";
    std::filesystem::path a, b;
    std::optional<std::filesystem::path> output;

    DVec2 offset{0};
    std::optional<std::filesystem::path> offset_file;
    std::optional<Size> map;
    std::optional<double> degrees;

    std::optional<double> resolution, clearance, tolerance;
    std::optional<LengthUnit> unit;
    std::vector<std::string> layers;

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
