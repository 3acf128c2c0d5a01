// Reading the layer table and the filters that clip inserts.
#include "io/drawings/dxf/visibility.h"

#include "io/failure.h"

namespace gridlight::io::dxf {
namespace {

constexpr int handle_code = 5, color_code = 62, enabled_code = 71, owner_code = 330, dictionary_code = 360;
constexpr int frozen_flag = 1;

}  // namespace

Visibility::Visibility(Sections& sections) {
    for (const Record& record : sections["TABLES"]) {
        if (record.type != "LAYER") continue;
        within(record.name(), [&] {
            if (record.has_flag(frozen_flag)) frozen_layers_.insert(lower_case(record.text(code::name)));
            if (record.integer(color_code) < 0) off_layers_.insert(lower_case(record.text(code::name)));
        });
    }
    // A filter is in a dictionary of filters, which is in the insert's own dictionary.
    std::map<std::string_view, std::string_view> owners;
    for (const Record& record : sections["OBJECTS"]) owners[record.text(handle_code)] = record.text(owner_code);
    for (const Record& record : sections["OBJECTS"]) {
        if (record.type == "SPATIAL_FILTER" && record.text(enabled_code) != "0") {
            clipping_dictionaries_.insert(owners[record.text(owner_code)]);
        }
    }
}

bool Visibility::is_clipped(const Record& insert) const {
    const std::string_view dictionary = insert.text(dictionary_code);
    return !dictionary.empty() && clipping_dictionaries_.contains(dictionary);
}

}  // namespace gridlight::io::dxf
