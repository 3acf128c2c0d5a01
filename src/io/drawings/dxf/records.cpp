// Splitting a DXF file into records, and reading their values.
#include "io/drawings/dxf/records.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "io/text.h"
#include "io/text_scanner.h"

namespace gridlight::io::dxf {
namespace {

constexpr int highest_code = 1071;

/// Values may be empty and may hold any character, so lines are all that count here.
class GroupReader {
public:
    explicit GroupReader(std::string_view text) : rest_(without_byte_order_mark(text)) {}

    Group next() {
        std::string_view word = next_line();
        while (word.empty()) word = next_line();
        const std::optional<double> code = as_number(word);
        if (!code || !(std::abs(*code) <= highest_code) || *code != std::floor(*code)) {
            fail("line {}: {} is not a DXF group code", line_, quote(word));
        }
        return {static_cast<int>(*code), next_line()};
    }

    std::size_t line() const { return line_; }

private:
    std::string_view next_line() {
        if (rest_.empty()) fail("the file is cut off after line {}: it has no EOF", line_);
        ++line_;
        const std::string_view line(rest_.begin(),
                                    std::ranges::find_if(rest_, [](char c) { return c == '\r' || c == '\n'; }));
        rest_.remove_prefix(line.size());
        if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        return without_white_space(line);
    }

    std::string_view rest_;
    std::size_t line_ = 0;
};

}  // namespace

double Group::number() const {
    const std::optional<double> number = as_number(value);
    if (!number || !std::isfinite(*number)) fail("group {}: {} is not a finite number", code, quote(value));
    return *number;
}

std::string Record::name() const {
    const bool is_plain = std::ranges::all_of(type, [](char letter) { return letter > ' '; });
    return fmt::format("{} at line {}", is_plain ? std::string(type) : quote(type), line);
}

std::string_view Record::text(int code) const {
    const auto group = std::ranges::find(groups, code, &Group::code);
    return group == groups.end() ? std::string_view() : group->value;
}

double Record::number(int code, double fallback) const {
    return text(code).empty() ? fallback : number(code);
}

std::int64_t Record::integer(int code, std::int64_t fallback) const {
    return text(code).empty() ? fallback : parse_integer(text(code));
}

double Record::number(int code) const {
    if (text(code).empty()) fail("group {} is missing", code);
    return Group{code, text(code)}.number();
}

std::vector<double> Record::numbers(int code) const {
    std::vector<double> numbers;
    for (const Group& group : groups) {
        if (group.code == code) numbers.push_back(group.number());
    }
    return numbers;
}

std::vector<DVec2> Record::points(int x_code) const {
    const std::vector<double> xs = numbers(x_code), ys = numbers(x_code + code::to_y);
    if (xs.size() != ys.size()) fail("it has {} x coordinates and {} y coordinates", xs.size(), ys.size());
    std::vector<DVec2> points(xs.size());
    for (std::size_t index = 0; index < xs.size(); ++index) points[index] = {xs[index], ys[index]};
    return points;
}

Sections read_sections(std::string_view text) {
    if (text.starts_with("AutoCAD Binary DXF")) fail("binary DXF is not supported; save the drawing as ASCII DXF");
    GroupReader reader(text);
    Sections sections;
    std::vector<Record> records;
    while (true) {
        const Group group = reader.next();
        if (group.code != code::type) {
            if (!records.empty()) records.back().groups.push_back(group);
            continue;
        }
        const Record record{group.value, reader.line()};
        const bool is_between_sections = record.type == "SECTION" || record.type == "EOF";
        if (is_between_sections && !records.empty()) fail("{} has no ENDSEC", records.front().name());
        if (!is_between_sections && records.empty()) fail("{} is in no section", record.name());
        if (record.type == "EOF") return sections;
        if (record.type == "ENDSEC") {
            std::vector<Record>& section = sections[records.front().text(code::name)];
            std::move(records.begin() + (section.empty() ? 0 : 1), records.end(), std::back_inserter(section));
            records.clear();
        } else {
            records.push_back(record);
        }
    }
}

std::string_view header_value(Sections& sections, std::string_view variable) {
    const std::vector<Record>& header = sections["HEADER"];
    if (header.empty()) return {};
    const std::vector<Group>& groups = header.front().groups;
    const auto name = std::ranges::find(groups, variable, &Group::value);
    return groups.end() - name < 2 ? std::string_view() : name[1].value;
}

}  // namespace gridlight::io::dxf
