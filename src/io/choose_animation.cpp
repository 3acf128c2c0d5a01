// Finds an animation by name or index.
#include "io/choose_animation.h"

#include <algorithm>
#include <cmath>

#include "io/failure.h"

namespace gridlight::io {
namespace {

std::size_t find_animation(std::span<const std::string_view> names, const std::string& wanted) {
    if (const auto named = std::ranges::find(names, wanted); named != names.end()) return named - names.begin();
    std::string listed;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (wanted == std::to_string(index)) return index;
        listed += fmt::format("{}{}", index == 0 ? "" : ", ", index);
        if (!names[index].empty()) listed += ' ' + quote(names[index]);
    }
    fail("there is no animation {}; the file has {}", quote(wanted), names.empty() ? "none" : listed);
}

}  // namespace

std::optional<std::size_t> choose_animation(std::span<const std::string_view> names, const LoadOptions& options,
                                            SceneSource& source) {
    const std::size_t index = options.animation.empty() ? 0 : find_animation(names, options.animation);
    if (!options.pose_time) {
        if (!options.animation.empty()) source.warn("an animation needs a pose time", quote(options.animation));
        return std::nullopt;
    }
    if (std::isnan(*options.pose_time)) fail("the pose time is not a number");
    if (!names.empty()) return index;
    source.warn("the pose time has no effect", "the file has no animation");
    return std::nullopt;
}

}  // namespace gridlight::io
