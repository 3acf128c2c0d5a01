// Which of a file's animations the caller's options ask for.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "gridlight/load_scene.h"
#include "io/scene_source.h"

namespace gridlight::io {

/// An index into `names`, or nothing for the rest pose. A name goes before an index that is spelled the same.
/// Throws if the animation is not there, and warns of an option that has no effect.
std::optional<std::size_t> choose_animation(std::span<const std::string_view> names, const LoadOptions& options,
                                            SceneSource& source);

}  // namespace gridlight::io
