#include "io/polygons/table_layout.h"

#include "io/polygons/row_scanner.h"
#include "io/polygons/table_numbers.h"

namespace gridlight::io {
namespace {

using Fields = std::span<const std::string_view>;

constexpr int max_title_rows = 100;

std::size_t count_filled(Fields fields) {
    return fields.size() - std::ranges::count(fields, std::string_view());
}

bool is_header(Fields fields, TableKind kind) {
    const auto has = [&](Column column) {
        return std::ranges::any_of(fields, [&](std::string_view field) {
            const std::optional<Heading> heading = understand_heading(field, kind);
            return heading && heading->column == column;
        });
    };
    return fields.size() > 1 && has(Column::x) && has(Column::y);
}

bool is_numbers(Fields fields) {
    const auto is_fit = [](std::string_view field) { return field.empty() || as_table_number(field); };
    return count_filled(fields) > 1 && std::ranges::all_of(fields, is_fit);
}

/// A scanner at the header, or at the first row of numbers.
struct FirstRow {
    RowScanner scanner;
    char delimiter;
};

/// The earliest that any of the delimiters gives, and among equals that of the first delimiter.
std::optional<FirstRow> find_first_row(std::string_view text, std::string_view delimiters, TableKind kind) {
    std::optional<FirstRow> first;
    for (const char delimiter : delimiters) {
        RowScanner scanner(text, delimiter);
        for (int row = 0; row <= max_title_rows && scanner.next_row(); ++row) {
            if (first && scanner.row().data() >= first->scanner.row().data()) break;
            if (is_numbers(scanner.fields()) || is_header(scanner.fields(), kind)) first = {scanner, delimiter};
        }
    }
    return first;
}

/// Excel names the delimiter in a first line such as `sep=;`, which is taken off the text.
std::string_view take_stated_delimiter(std::string_view& text) {
    constexpr std::string_view key = "sep=";
    const std::size_t start = text.starts_with('"') ? 1 : 0;
    if (!matches(text.substr(start, key.size()), key)) return {};
    const std::string_view delimiter = text.substr(start + key.size(), 1);
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    return delimiter;
}

void read_header(const TextFile& file, Fields fields, TableKind kind, TableLayout& layout) {
    // NumPy writes "# " before a header.
    if (layout.delimiter == ' ' && fields.front() == "#") fields = fields.subspan(1);
    layout.width = fields.size();
    for (std::size_t place = 0; place < fields.size(); ++place) {
        const std::string_view field = fields[place];
        const std::optional<Heading> heading = understand_heading(field, kind);
        if (!heading) continue;
        if (const auto earlier = std::exchange(layout.places[static_cast<int>(heading->column)], place))
            file.fail_at(field, "the columns {} and {} mean the same: rename one", quote(fields[*earlier]),
                         quote(field));
        if (heading->unit.empty()) continue;
        if (heading->column == Column::angle && !heading->unit.starts_with("deg"))
            file.fail_at(field, "the column {} has to be in degrees, and named so", quote(field));
        if (heading->column != Column::x && heading->column != Column::y) continue;
        if (!layout.unit.empty() && layout.unit != heading->unit)
            file.fail_at(field, "x and y differ in their units, {} and {}", quote(layout.unit), quote(heading->unit));
        layout.unit = heading->unit;
    }
}

void place_unnamed_columns(const TextFile& file, Fields fields, TableLayout& layout) {
    if (count_filled(fields) > 2)
        file.fail_at(fields.front(), "it has {} numbers, so a header has to name x and y", count_filled(fields));
    layout.width = fields.size();
    layout.places = {std::ranges::find_if_not(fields, &std::string_view::empty) - fields.begin(), fields.size() - 1};
}

/// Where no header ends the title, neither a damaged row nor a header of unknown names may pass for part of it.
void check_title(const TextFile& file, std::string_view title, char delimiter) {
    for (RowScanner scanner(title, delimiter); scanner.next_row();) {
        const std::string_view row = scanner.row();
        if (row.starts_with("# ")) continue;
        if (count_filled(scanner.fields()) > 1 || scanner.fields().back().find_first_of("0123456789+-.") == 0)
            file.fail_at(row, "{} is neither two numbers nor a header that names x and y", quote(row));
    }
}

}  // namespace

TableLayout find_layout(const TextFile& file, TableKind kind) {
    std::string_view text = file.text();
    const std::string_view stated = take_stated_delimiter(text);
    // A comma may be a decimal mark, and a title has spaces, so these two come last.
    std::optional<FirstRow> first = find_first_row(text, stated.empty() ? "\t;|," : stated, kind);
    if (!first) first = find_first_row(text, " ", kind);
    if (!first) fail("it starts with neither rows of two numbers nor a header that names x and y");

    const RowScanner& scanner = first->scanner;
    TableLayout layout{.delimiter = first->delimiter, .has_header = !is_numbers(scanner.fields())};
    if (layout.has_header) {
        read_header(file, scanner.fields(), kind, layout);
        layout.rows = scanner.rest();
    } else {
        const std::size_t start = scanner.row().data() - text.data();
        check_title(file, text.substr(0, start), layout.delimiter);
        place_unnamed_columns(file, scanner.fields(), layout);
        layout.rows = text.substr(start);
    }
    return layout;
}

}  // namespace gridlight::io
