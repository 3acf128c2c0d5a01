// Reading only some of a file's layers.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "io/drawings/drawing.h"
#include "io/drawings/omissions.h"

namespace gridlight::io {

class LayerChoice {
public:
    explicit LayerChoice(std::span<const std::string> chosen) : chosen_(chosen) {}

    /// Whether what lies on it is read. A reader asks about hidden layers too: the file has those, though they are
    /// empty.
    bool selects(std::string_view layer);
    /// Takes each layer that has visible geometry, chosen or not.
    void note_used(std::string_view layer);
    /// Whether the file has no chosen layer, and so is read whole. Throws if it has several others.
    bool is_moot() const;
    const LayerCensus& census() const { return census_; }

private:
    std::span<const std::string> chosen_;
    LayerCensus census_;
};

/// Calls `read` for those layers, and again for all of them if the choice is moot.
Drawing read_layers(std::span<const std::string> layers, const WarningHandler& warn,
                    const std::function<Drawing(LayerChoice&, Omissions&)>& read);

/// Throws if a chosen name is in none of the files that were read together, so that a misspelt one drops no outline.
void check_layers_exist(std::span<const std::string> chosen, std::span<const LayerCensus> files);

/// Such as `ARC at line 52 on layer "Cut"`.
std::string on_layer(std::string_view name, std::string_view layer);

}  // namespace gridlight::io
