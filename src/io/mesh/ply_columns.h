// Finding a PLY element's properties by their customary names.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "io/mesh/mesh_builder.h"
#include "io/mesh/ply_records.h"

namespace gridlight::io::ply {

enum class Kind { scalar, list };
using Names = std::initializer_list<std::string_view>;

/// The index of the property that has one of the names.
inline std::optional<std::size_t> find(const Element& element, Names names, Kind kind = Kind::scalar) {
    for (std::size_t index = 0; index < element.properties.size(); ++index) {
        const Property& property = element.properties[index];
        const auto is_its_name = [&](std::string_view name) { return matches(property.name, name); };
        if (property.length_type.has_value() == (kind == Kind::list) && std::ranges::any_of(names, is_its_name)) {
            return index;
        }
    }
    return std::nullopt;
}

/// The scalar properties that together make up a vector, such as `nx`, `ny` and `nz`. False if any is missing.
class Columns {
public:
    Columns(const Element& element, std::initializer_list<Names> components) {
        for (const Names& names : components) {
            const std::optional<std::size_t> property = find(element, names);
            if (!property) {
                properties_.clear();
                return;
            }
            full_scale_[static_cast<int>(properties_.size())] = full_scale(element.properties[*property].type);
            properties_.push_back(*property);
        }
    }

    explicit operator bool() const { return !properties_.empty(); }

    DVec3 read(const Record& record) const {
        DVec3 vector(0);
        for (int axis = 0; axis < std::ssize(properties_); ++axis) vector[axis] = record.scalar(properties_[axis]);
        return vector;
    }

    /// With integers scaled so that their largest value is 1.
    DVec3 read_normalized(const Record& record) const { return read(record) / full_scale_; }

private:
    std::vector<std::size_t> properties_;
    DVec3 full_scale_{1};
};

class ColorColumns {
public:
    explicit ColorColumns(const Element& element)
        : rgb_(element, {{"red", "r", "diffuse_red"}, {"green", "g", "diffuse_green"}, {"blue", "b", "diffuse_blue"}}),
          alpha_(element, {{"alpha", "a", "diffuse_alpha"}}) {}

    explicit operator bool() const { return static_cast<bool>(rgb_); }

    Vec4 read(const Record& record) const {
        return linear_color(Vec4(rgb_.read_normalized(record), alpha_ ? alpha_.read_normalized(record).x : 1));
    }

private:
    Columns rgb_;
    Columns alpha_;
};

}  // namespace gridlight::io::ply
