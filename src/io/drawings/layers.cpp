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

[[noreturn]] void refuse(const auto& missing, const auto& used) {
    fail("nothing is on layer {}; {}", listed(missing),
         used.empty() ? "there are no layers" : "the layers are " + listed(used));
}

}  // namespace

bool LayerChoice::selects(std::string_view layer) {
    bool is_chosen = chosen_.empty();
    for (const std::string& name : chosen_) {
        if (layer.empty() || !matches(without_white_space(layer), without_white_space(name))) continue;
        census_.found.insert(name);
        is_chosen = true;
    }
    return is_chosen;
}

void LayerChoice::note_used(std::string_view layer) {
    if (!layer.empty() && !chosen_.empty()) census_.used.emplace(layer);
}

bool LayerChoice::is_moot() const {
    if (chosen_.empty() || !census_.found.empty()) return false;
    const auto& used = census_.used;
    if (std::ranges::any_of(used, [&](std::string_view layer) { return !matches(layer, *used.begin()); }))
        refuse(chosen_, used);
    return true;
}

Drawing read_layers(std::span<const std::string> layers, const WarningHandler& warn,
                    const std::function<Drawing(LayerChoice&, Omissions&)>& read) {
    LayerChoice choice(layers);
    Omissions omissions;
    Drawing drawing = read(choice, omissions);
    if (choice.is_moot()) {
        omissions = {};
        omissions.note("it has none of the chosen layers, so all of it is read", listed(layers));
        LayerChoice all({});
        drawing = read(all, omissions);
    }
    omissions.report(warn);
    drawing.layers = choice.census();
    return drawing;
}

void check_layers_exist(std::span<const std::string> chosen, std::span<const LayerCensus> files) {
    std::set<std::string> missing(chosen.begin(), chosen.end()), used;
    for (const LayerCensus& file : files) {
        for (const std::string& name : file.found) missing.erase(name);
        used.insert(file.used.begin(), file.used.end());
    }
    if (!missing.empty()) refuse(missing, used);
}

std::string on_layer(std::string_view name, std::string_view layer) {
    return layer.empty() ? std::string(name) : fmt::format("{} on layer {}", name, quote(layer));
}

}  // namespace gridlight::io
