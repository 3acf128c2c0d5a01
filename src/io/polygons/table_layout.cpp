#include "io/polygons/table_layout.h"

#include "io/polygons/first_row.h"

namespace gridlight::io {
namespace {

/// Excel names the delimiter in a first line such as `sep=;`, which is taken off the text.
std::string_view take_stated_delimiter(std::string_view& text) {
    constexpr std::string_view key = "sep=";
    const std::size_t start = text.starts_with('"') ? 1 : 0;
    if (!matches(text.substr(start, key.size()), key)) return {};
    const std::string_view delimiter = text.substr(start + key.size(), 1);
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    return delimiter;
}

void read_header(const TextFile& file, const std::vector<Heading>& headings, TableLayout& layout) {
    const auto place_of = [&](Column column) {
        std::optional<std::size_t> found;
        for (std::size_t place = 0; place < headings.size(); ++place) {
            const Heading& heading = headings[place];
            if (heading.column != column) continue;
            if (!heading.objection.empty())
                file.fail_at(heading.text, "the column {} {}", quote(heading.text), heading.objection);
            if (found) {
                file.fail_at(heading.text, "the columns {} and {} mean the same: rename one",
                             quote(headings[*found].text), quote(heading.text));
            }
            found = place;
        }
        return found;
    };
    layout.headings = headings;
    layout.width = headings.size();
    layout.x = place_of(Column::x).value_or(0);
    layout.y = place_of(Column::y).value_or(0);
    layout.angle = place_of(Column::angle);
    const Heading &x = headings[layout.x], &y = headings[layout.y];
    if (x.unit && y.unit && x.unit != y.unit)
        file.fail_at(y.text, "x and y differ in their units, {} and {}", quote(x.unit->name), quote(y.unit->name));
    layout.unit = x.unit ? x.unit : y.unit;
}

/// NumPy writes a header as it is given, often with spaces above rows that have commas. None for any other title.
std::vector<Heading> headings_in_title(const TextFile& file, std::string_view title, std::size_t width,
                                       TableKind kind) {
    std::optional<FirstRow> header;
    while (std::optional<FirstRow> later = find_first_row(header ? header->scanner.rest() : title, " ", kind))
        header = std::move(later);
    if (!header) return {};
    const std::vector<Heading>& headings = header->headings;
    if (headings.size() == width) return headings;
    const auto find = [&](Column column) { return std::ranges::find(headings, column, &Heading::column); };
    if (find(Column::y) < find(Column::x)) {
        const std::string_view row = header->scanner.row();
        file.fail_at(row, "{} names y before x: add a header with one name for each column", quote(row));
    }
    return {};
}

/// Where no header ends the title, neither a damaged row nor a header of unknown names may pass for part of it.
void check_title(const TextFile& file, std::string_view title, char delimiter) {
    for (RowScanner scanner(title, delimiter); scanner.next_row();) {
        const std::string_view row = scanner.row(), last = scanner.fields().back();
        if (row.starts_with("# ")) continue;
        if (scanner.filled_fields() > 1 || last.find_first_of("0123456789+-.") == 0 ||
            is_among(lower_case(last), {"na", "n/a", "#n/a", "<na>", "nan", "inf", "null", "none"})) {
            file.fail_at(row, "{} is neither two numbers nor a header that names x and y", quote(row));
        }
    }
}

/// Pandas heads unnamed columns with their numbers, and writes every float with decimals or an exponent.
void check_for_numbered_columns(const TextFile& file, RowScanner scanner) {
    const std::string_view first = scanner.row();
    if (scanner.field(0) != "0" || scanner.field(1) != "1" || !scanner.next_row()) return;
    const auto is_float = [](std::string_view field) { return field.find_first_of(".,eE") != field.npos; };
    do {
        if (!std::ranges::all_of(scanner.fields(), is_float)) return;
    } while (scanner.next_row());
    file.fail_at(first,
                 "{} may be the header that pandas writes, as only this row lacks decimals: put a header that names x "
                 "and y in its place, or above it if it is a point",
                 quote(first));
}

void place_unnamed_columns(const TextFile& file, const RowScanner& scanner, TableLayout& layout) {
    if (scanner.filled_fields() > 2)
        file.fail_at(scanner.row(), "it has {} numbers, so a header has to name x and y", scanner.filled_fields());
    const std::span<const std::string_view> fields = scanner.fields();
    layout.width = fields.size();
    layout.x = std::ranges::find_if_not(fields, &std::string_view::empty) - fields.begin();
    layout.y = fields.size() - 1;
}

}  // namespace

TableLayout find_layout(const TextFile& file, TableKind kind) {
    std::string_view text = file.text();
    const std::string_view stated = take_stated_delimiter(text);
    const std::optional<FirstRow> first = find_first_row(text, stated, kind);
    if (!first) fail("it starts with neither rows of two numbers nor a header that names x and y");

    const RowScanner& scanner = first->scanner;
    const std::string_view title = text.substr(0, scanner.row().data() - text.data());
    TableLayout layout{first->delimiter, scanner.rest()};
    std::vector<Heading> headings = first->headings;
    if (headings.empty()) {
        check_title(file, title, layout.delimiter);
        layout.rows = text.substr(title.size());
        headings = headings_in_title(file, title, scanner.fields().size(), kind);
    }
    if (headings.empty()) {
        place_unnamed_columns(file, scanner, layout);
        check_for_numbered_columns(file, scanner);
    } else {
        read_header(file, headings, layout);
    }
    return layout;
}

}  // namespace gridlight::io
