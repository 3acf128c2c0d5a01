// Picks an environment map's reader, and makes what it returns fit to light a scene.
#include "gridlight/load_environment.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "io/environment/readers.h"
#include "io/failure.h"
#include "io/scene_source.h"
#include "io/text.h"

namespace gridlight {
namespace {

constexpr std::int64_t longest_side = 65536;

/// Returns how many values were not finite. Small negative ones are a usual trace of filtering, and do not count.
std::size_t mend(std::span<float> values) {
    float brightest = 0;
    std::size_t not_finite = 0;
    for (float& value : values) {
        const bool is_finite = std::isfinite(value);
        not_finite += is_finite ? 0 : 1;
        value = value > 0 ? value : 0;
        brightest = std::max(brightest, is_finite ? value : 0);
    }
    if (not_finite == 0) return 0;
    for (float& value : values) value = std::min(value, brightest);
    return not_finite;
}

Environment read_map(const std::filesystem::path& path) {
    const std::string extension = path.extension();
    const bool is_exr = io::matches(extension, ".exr");
    if (!is_exr && !io::matches(extension, ".hdr"))
        io::fail("the extension {} is not .hdr or .exr", io::quote(extension));
    return (is_exr ? io::read_exr : io::read_radiance)(io::SceneSource(path, {}).bytes());
}

}  // namespace

Size io::checked_map_size(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1) fail("{}x{} is not the size of an image", width, height);
    if (std::max(width, height) > longest_side || width * height > max_environment_texels) {
        fail("a map of {}x{} is past the limit of {} texels (16384x8192), or {} on a side", width, height,
             max_environment_texels, longest_side);
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

Environment load_environment(const std::filesystem::path& path, const WarningHandler& on_warning) {
    Environment environment = io::within(path.native(), [&] { return read_map(path); });
    const auto warn = [&](const std::string& message) {
        if (on_warning) on_warning(path.native() + ": " + message);
    };
    if (const std::size_t count =
            mend({reinterpret_cast<float*>(environment.map.data()), 3 * environment.map.size()})) {
        warn(
            fmt::format("{} values are not finite: NaN is taken as 0, and infinity as the map's largest value", count));
    }
    const auto [width, height] = environment.size;
    if (std::abs(width - 2 * height) > 1) {
        warn(fmt::format("it is taken as equirectangular, though {}x{} is not twice as wide as high", width, height));
    }
    return environment;
}

}  // namespace gridlight
