// Escape counts and pictures of the Mandelbrot set and of Julia sets, at any depth.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gridlight/buffer.h"
#include "gridlight/fractal_view.h"
#include "gridlight/launch.h"

namespace gridlight {

/// What iterates: floats, doubles, or differences from one orbit in long numbers. The last is not for Julia sets.
enum class Precision { automatic, float32, float64, deep };

enum class Palette { tide, ember, orchid, moss, ink };

/// What the distance to the set adds to a picture: nothing, dark outlines, or those and light from the upper left.
enum class Shading { none, outline, relief };

/// Precisions are named "auto", "float", "double" and "deep"; the others as above. An unknown name is an Error.
std::string_view name_of(Precision precision);
std::string_view name_of(Palette palette);
std::string_view name_of(Shading shading);
Precision precision_named(std::string_view name);
Palette palette_named(std::string_view name);
Shading shading_named(std::string_view name);

constexpr int max_fractal_samples = 64;

struct FractalProgress {
    /// A survey finds the limit, and the range of the colours.
    enum class Stage { reference_orbit, survey, drawing };

    Stage stage;
    /// Of the orbit's greatest length, of the longest survey, or of the image's rows.
    double share;
};

/// Thrown when on_progress returns false. The object that threw can be used again.
class Interrupted : public Error {
public:
    Interrupted() : Error("interrupted") {}
};

struct FractalOptions {
    Size size{1920, 1080};
    /// By default a limit is chosen that resolves the view, the same on every device.
    std::optional<std::uint32_t> iterations;
    Precision precision = Precision::automatic;

    /// These three are for pictures alone. Samples lie on a square grid in each pixel: 1, 4, 9 and so on.
    int samples = 4;
    Palette palette = Palette::tide;
    Shading shading = Shading::relief;

    std::optional<Shape> block;  ///< Pins the threads of a GPU block. It never changes a result.
    std::function<bool(const FractalProgress&)> on_progress;
    WarningHandler on_warning;

    int samples_a_side() const;
    /// Throws if a value is past its limit.
    void validate() const;
};

/// How a point leaves. All but `count` are 0 for one that does not.
struct alignas(16) Escape {
    std::uint32_t count;
    /// With `count`, it adds up to n + 1 - log2(ln|z| / ln 625), for the first z(n) beyond 625: the smooth count.
    float rest;
    /// |z| ln|z| / |dz/dc| in pixels, to the right and down, pointing away from the set. The true distance to the
    /// Mandelbrot set lies between about half and twice its length.
    float distance_x, distance_y;
};

/// One view on a device. It keeps its reference orbit and scratch memory, and is for one thread at a time.
///
/// A count is the first n with |z(n)| > 2, or the limit if no n below it has that. z(1) is the pixel for the Mandelbrot
/// set, and z(0) for a Julia set. Counts are the same on every device, however the rows are split.
class Fractal {
public:
    /// Checks its arguments. The limit, the orbit and the colours' range are each found when they are first needed.
    Fractal(const Device& device, const FractalView& view, const FractalOptions& options = {});
    Fractal(Fractal&&) noexcept;
    Fractal& operator=(Fractal&&) noexcept;
    ~Fractal();

    const Device& device() const;
    const FractalView& view() const;
    const FractalOptions& options() const;
    std::uint32_t iterations();
    /// What count() and measure() use, and what draw() does, for which a hundredth of a sample is near enough.
    Precision count_precision() const;
    Precision picture_precision() const;

    /// Changes the zoom. The orbit of the deepest one so far serves all others, so construct with the deepest.
    void set_zoom(const std::string& zoom);

    /// Each fills whole rows of device memory, from `first_row` on. After the first call, work is only queued.
    void count(std::span<std::uint32_t> rows, int first_row = 0);
    void measure(std::span<Escape> rows, int first_row = 0);
    void draw(std::span<Rgba8> rows, int first_row = 0);

    Image<std::uint32_t> counts();
    Image<Rgba8> picture();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace gridlight
