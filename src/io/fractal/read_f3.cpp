// Fraktaler 3's locations, in TOML. It leaves out what has its default value.
#include <toml++/toml.h>

#include <cmath>

#include "io/failure.h"
#include "io/fractal/locations.h"

namespace gridlight::io {
namespace {

constexpr Size default_size{1024, 576};
constexpr int default_iterations = 1024;

template <class Value>
Value value_at(const toml::node& parent, std::string_view path, Value usual) {
    const auto node = parent.at_path(path);
    if (!node) return usual;
    const std::optional<Value> value = node.value<Value>();
    constexpr const char* kind = std::is_same_v<Value, std::string> ? "text in quotes"
                                 : std::is_same_v<Value, bool>      ? "true or false"
                                 : std::is_integral_v<Value>        ? "a whole number"
                                                                    : "a number";
    if (!value) fail("line {}: {} is not {}", node.node()->source().begin.line, path, kind);
    return *value;
}

int count_at(const toml::table& file, std::string_view path, int usual, std::int64_t most) {
    const auto count = value_at<std::int64_t>(file, path, usual);
    return within(path, [&] { return count_up_to(count, most); });
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char letter) { return std::string_view(" \t\r\n").find(letter) != std::string_view::npos; });
    return text;
}

/// A long one may be wrapped. One without quotes is refused, since TOML would have rounded it.
std::string decimal_at(const toml::table& file, std::string_view path, const std::string& usual) {
    return without_spaces(value_at(file, path, usual));
}

void check_step(const toml::node& step) {
    for (const char* key : {"abs_x", "abs_y", "neg_x", "neg_y"}) {
        if (value_at(step, key, false)) fail("{} is not supported, only the Mandelbrot formula", key);
    }
    if (const double power = value_at(step, "power", 2.0); power != 2) fail("power {} is not supported, only 2", power);
    const auto opcodes = value_at<std::string>(step, "opcodes", "");
    if (const std::string joined = without_spaces(opcodes);
        !joined.empty() && joined != "sqradd" && joined != "storesqradd") {
        fail("opcodes {} are not supported, only \"sqr add\"", quote(opcodes));
    }
    if (const auto name = value_at<std::string>(step, "name", "Mandelbrot"); name != "Mandelbrot") {
        fail("{} is not supported, only \"Mandelbrot\"", quote(name));
    }
}

void check_supported(const toml::table& file) {
    within("formula", [&] {
        const toml::node* formula = file.get("formula");
        if (formula == nullptr) return;
        if (formula->is_value()) fail("it is not a table");
        if (!formula->is_array()) return check_step(*formula);
        for (const toml::node& step : *formula->as_array()) check_step(step);
    });
    constexpr double rounding = 1e-4;  // In hundredths of an octave, from a matrix.
    if (const double stretch = value_at(file, "transform.stretch_amount", 0.0); !(std::abs(stretch) < rounding)) {
        fail("transform.stretch_amount: {} is not supported, only a view without skew", stretch);
    }
    if (value_at(file, "transform.exponential_map", false)) fail("transform.exponential_map is not supported");
}

toml::table parsed(std::string_view text) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        fail("line {}: {}", error.source().begin.line, error.description());
    }
}

}  // namespace

FractalLocation read_f3(std::string_view text) {
    const toml::table file = parsed(text);
    if (!file["location"].is_table() && file["program"] != "fraktaler-3") fail("it has no table \"location\"");
    check_supported(file);

    // It reflects the view in the real axis after turning it.
    const bool reflects = value_at(file, "transform.reflect", false);
    const double angle = value_at(file, "transform.rotate", 0.0);
    FractalLocation location{
        .view = {.center = {decimal_at(file, "location.real", "0"), decimal_at(file, "location.imag", "0")},
                 .zoom = decimal_at(file, "location.zoom", "1"),
                 .rotation = reflects ? 0 - angle : angle,
                 .flipped = reflects != value_at(file, "transform.vertical_flip", false)},
        .options = {.iterations = count_at(file, "bailout.iterations", default_iterations, max_iterations)}};
    if (file.at_path("image.width") || file.at_path("image.height")) {
        location.options.size = {count_at(file, "image.width", default_size.width, max_fractal_side),
                                 count_at(file, "image.height", default_size.height, max_fractal_side)};
    }
    return location;
}

}  // namespace gridlight::io
