// Kalles Fraktaler's locations: lines of `Key: value`. Keys that begin with `Gridlight.` are this project's.
#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "io/fractal/locations.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace {

/// Of this project's keys.
constexpr int version = 1;

class Fields {
public:
    explicit Fields(std::string_view text) {
        if (text.find('\0') != std::string_view::npos) fail("it is not plain text; if it is UTF-16, save it as UTF-8");
        for (int number = 1; !text.empty(); ++number) {
            const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
            const std::string_view line = without_white_space(text.substr(0, end));
            text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
            if (line.empty() || line.starts_with('#')) continue;
            // The rest of a wrapped number must not be lost.
            const std::size_t colon = line.find(':');
            if (colon == std::string_view::npos) fail("line {}: {} is not of the form Key: value", number, quote(line));
            fields_.push_back(
                {without_white_space(line.substr(0, colon)), without_white_space(line.substr(colon + 1))});
        }
    }

    /// Nothing if the key is not there. `parse` makes the value from its text.
    template <class Parse>
    auto find(std::string_view key, const Parse& parse) const -> std::optional<decltype(parse(key))> {
        std::optional<std::string_view> found;
        for (const Field& field : fields_) {
            if (!matches(field.key, key)) continue;
            if (found && *found != field.value) fail("{} is there twice, with different values", key);
            found = field.value;
        }
        if (!found) return std::nullopt;
        return within(key, [&] { return parse(*found); });
    }

    std::optional<double> number(std::string_view key) const { return find(key, parse_number); }

    std::optional<int> count(std::string_view key, std::int64_t most) const {
        return find(key, [&](std::string_view value) { return count_up_to(parse_integer(value), most); });
    }

    std::optional<std::string> text(std::string_view key) const {
        return find(key, [](std::string_view value) { return std::string(value); });
    }

    std::string required(std::string_view key) const {
        const std::optional<std::string> value = text(key);
        if (!value) fail("it has no line that begins with \"{}:\"", key);
        return *value;
    }

private:
    struct Field {
        std::string_view key, value;
    };
    std::vector<Field> fields_;
};

void check_supported(const Fields& fields) {
    struct Setting {
        std::string_view key;
        double value;
        std::string_view meaning;
    };
    constexpr Setting settings[] = {{"FractalType", 0, "the Mandelbrot formula"},
                                    {"Power", 2, "the power 2"},
                                    {"UseHybridFormula", 0, "the Mandelbrot formula"},
                                    {"SeedR", 0, "a seed of 0"},
                                    {"SeedI", 0, "a seed of 0"},
                                    {"StretchAmount", 0, "a view without skew"}};
    constexpr double rounding = 1e-9;  // Its author's program finds the stretch from a matrix.
    for (const auto& [key, supported, meaning] : settings) {
        const double value = fields.number(key).value_or(supported);
        if (!(std::abs(value - supported) < rounding)) fail("{}: {} is not supported, only {}", key, value, meaning);
    }
    if (const double stated = fields.number("Gridlight.Version").value_or(version); stated != version) {
        fail("Gridlight.Version: {} needs a later release, and this one reads {}", stated, version);
    }
}

FractalView view_of(const Fields& fields) {
    // Its angles turn the other way, and the older key has radians.
    const double old_angle = fields.number("Rotate").value_or(0) * 180 / std::numbers::pi;
    FractalView view{.center = {fields.required("Re"), fields.required("Im")},
                     .zoom = fields.required("Zoom"),
                     .rotation = 0 - fields.number("RotateAngle").value_or(old_angle),
                     .flipped = fields.number("ImagPointsUp").value_or(0) == 0,
                     .aspect = fields.number("Gridlight.Aspect")};
    if (fields.text("Gridlight.JuliaRe") || fields.text("Gridlight.JuliaIm")) {
        view.julia = {fields.required("Gridlight.JuliaRe"), fields.required("Gridlight.JuliaIm")};
    }
    return view;
}

FractalOptions options_of(const Fields& fields) {
    const FractalOptions usual;
    // Such a limit is chosen again, since the view may be changed.
    const bool is_chosen = fields.number("Gridlight.ChosenLimit") == 1;
    return {.size = {fields.count("Gridlight.Width", max_fractal_side).value_or(usual.size.width),
                     fields.count("Gridlight.Height", max_fractal_side).value_or(usual.size.height)},
            .iterations = is_chosen ? std::nullopt : fields.count("Iterations", max_iterations),
            .precision = fields.find("Gridlight.Precision", precision_named).value_or(usual.precision),
            .samples = fields.count("Gridlight.Samples", max_fractal_samples).value_or(usual.samples),
            .palette = fields.find("Gridlight.Palette", palette_named).value_or(usual.palette),
            .shading = fields.find("Gridlight.Shading", shading_named).value_or(usual.shading)};
}

}  // namespace

FractalLocation read_kfr(std::string_view text, const WarningHandler& on_warning) {
    constexpr double square_ratio = 360;
    const Fields fields(without_byte_order_mark(text));
    check_supported(fields);
    FractalLocation location{view_of(fields), options_of(fields)};
    if (const double ratio = fields.number("Ratio").value_or(square_ratio); ratio != square_ratio && on_warning) {
        on_warning(fmt::format("Ratio: {} is ignored, and the pixels are square", ratio));
    }
    return location;
}

std::string kfr_line(std::string_view key, std::string_view value) {
    return fmt::format("{}: {}\r\n", key, value);
}

std::string kfr_text(const FractalLocation& location, std::optional<std::uint32_t> chosen_limit) {
    const auto& [view, options] = location;
    std::string text;
    const auto add = [&](std::string_view key, const auto& value) { text += kfr_line(key, fmt::format("{}", value)); };
    add("Re", view.center.real);
    add("Im", view.center.imaginary);
    add("Zoom", view.zoom);
    if (const auto limit = options.iterations ? options.iterations : chosen_limit) add("Iterations", *limit);
    add("RotateAngle", 0 - view.rotation);
    add("ImagPointsUp", view.flipped ? 0 : 1);
    add("Gridlight.Version", version);
    if (!options.iterations && chosen_limit) add("Gridlight.ChosenLimit", 1);
    if (view.aspect) add("Gridlight.Aspect", *view.aspect);
    if (view.julia) {
        add("Gridlight.JuliaRe", view.julia->real);
        add("Gridlight.JuliaIm", view.julia->imaginary);
    }
    add("Gridlight.Width", options.size.width);
    add("Gridlight.Height", options.size.height);
    add("Gridlight.Precision", name_of(options.precision));
    add("Gridlight.Samples", options.samples);
    add("Gridlight.Palette", name_of(options.palette));
    add("Gridlight.Shading", name_of(options.shading));
    return text;
}

}  // namespace gridlight::io
