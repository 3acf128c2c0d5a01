// What a DXF file's tables and objects say to hide.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "io/drawings/dxf/records.h"
#include "io/text.h"

namespace gridlight::io::dxf {

class Visibility {
public:
    explicit Visibility(Sections& sections);

    /// It hides the entities on it, but not those that an INSERT on it has on other layers.
    bool is_off(std::string_view layer) const { return off_layers_.contains(lower_case(layer)); }
    /// It hides all that an INSERT on it holds.
    bool is_frozen(std::string_view layer) const { return frozen_layers_.contains(lower_case(layer)); }
    /// Whether XCLIP shows only a part of it.
    bool is_clipped(const Record& insert) const;

private:
    std::set<std::string> off_layers_{"defpoints"};  ///< That layer is never plotted.
    std::set<std::string> frozen_layers_;
    std::set<std::string_view> clipping_dictionaries_;  ///< By their handles.
};

}  // namespace gridlight::io::dxf
