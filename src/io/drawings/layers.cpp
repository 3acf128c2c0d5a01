// Choosing layers, and naming them in messages.
#include "io/drawings/layers.h"

#include "io/failure.h"
#include "io/text.h"

namespace gridlight::io {
namespace {

std::string listed(const auto& names) {
    std::string list;
    for (const std::string& name : names) list.append(list.empty() ? "" : ", ").append(quote(name));
    return list;
}

}  // namespace

bool LayerChoice::selects(std::string_view layer) {
    const bool is_chosen = std::ranges::any_of(chosen_, [&](std::string_view name) { return matches(layer, name); });
    is_found_ |= is_chosen;
    return is_chosen || chosen_.empty();
}

void LayerChoice::note_used(std::string_view layer) {
    if (!layer.empty() && !chosen_.empty()) used_.emplace(layer);
}

bool LayerChoice::is_moot() const {
    if (chosen_.empty() || is_found_) return false;
    if (std::ranges::any_of(used_, [&](std::string_view layer) { return !matches(layer, *used_.begin()); })) {
        fail("nothing is on layer {}; the layers are {}", listed(chosen_), listed(used_));
    }
    return true;
}

Drawing read_layers(std::span<const std::string> layers, const WarningHandler& warn,
                    const std::function<Drawing(LayerChoice&, Omissions&)>& read) {
    LayerChoice choice(layers);
    Omissions omissions;
    Drawing drawing = read(choice, omissions);
    if (choice.is_moot()) return read_layers({}, warn, read);
    omissions.report(warn);
    return drawing;
}

std::string on_layer(std::string_view name, std::string_view layer) {
    return layer.empty() ? std::string(name) : fmt::format("{} on layer {}", name, quote(layer));
}

}  // namespace gridlight::io
