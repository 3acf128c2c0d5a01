// The layout of a DXF file: pairs of lines with a code and a value, in records, in sections.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gridlight/polygon.h"

namespace gridlight::io::dxf {

/// The codes that mean the same in most records. A point's y has the code of its x plus 10, and its z plus 20.
namespace code {
constexpr int type = 0, name = 2, layer = 8, point = 10, second_point = 11, flags = 70, extrusion = 210;
constexpr int to_y = 10, to_z = 20;
}  // namespace code

struct Group {
    int code;
    std::string_view value;

    /// Throws unless it is a finite one.
    double number() const;
};

/// An entity, a table's entry or a section's head: the groups from one code 0 to the next.
struct Record {
    std::string_view type;
    std::size_t line;
    std::vector<Group> groups;

    /// Such as `ARC at line 52`.
    std::string name() const;

    /// Each reads the first group with the code, which may be absent.
    std::string_view text(int code) const;
    double number(int code, double fallback) const;
    std::int64_t integer(int code, std::int64_t fallback = 0) const;
    bool has_flag(int flag) const { return (integer(code::flags) & flag) != 0; }
    /// These throw if it is absent.
    double number(int code) const;
    DVec2 point(int x_code) const { return {number(x_code), number(x_code + code::to_y)}; }

    /// Of all groups with the code.
    std::vector<double> numbers(int code) const;
    std::vector<DVec2> points(int x_code) const;
};

/// The records of each section, from its head on. They refer to the text.
using Sections = std::map<std::string_view, std::vector<Record>>;

/// Throws unless the text is a whole ASCII DXF file.
Sections read_sections(std::string_view text);

/// Of a variable such as `$INSUNITS`. It is empty if the header lacks that.
std::string_view header_value(Sections& sections, std::string_view variable);

}  // namespace gridlight::io::dxf
