#include "io/polygons/first_row.h"

#include <algorithm>

#include "io/polygons/table_numbers.h"

namespace gridlight::io {
namespace {

constexpr int max_title_rows = 100;

std::size_t count_numbers(const RowScanner& scanner) {
    return std::ranges::count_if(scanner.fields(), [](auto field) { return as_table_number(field).has_value(); });
}

bool is_numbers(const RowScanner& scanner) {
    return scanner.filled_fields() > 1 && count_numbers(scanner) == scanner.filled_fields();
}

/// Between spaces, the "#" that NumPy writes first is no heading, and brackets belong to the word before them.
std::vector<std::string_view> heading_texts(const RowScanner& scanner, char delimiter) {
    if (delimiter != ' ') return {scanner.fields().begin(), scanner.fields().end()};
    std::vector<std::string_view> texts;
    bool is_in_brackets = false;
    for (const std::string_view field : scanner.fields().subspan(scanner.fields().front() == "#" ? 1 : 0)) {
        if (!texts.empty() && (is_in_brackets || field.find_first_of("([") == 0)) {
            texts.back() = {texts.back().begin(), field.end()};
        } else {
            texts.push_back(field);
        }
        const std::size_t bracket = field.find_last_of("()[]");
        if (bracket != std::string_view::npos) is_in_brackets = field[bracket] == '(' || field[bracket] == '[';
    }
    return texts;
}

/// None, unless they name x and y.
std::vector<Heading> headings_in(const RowScanner& scanner, char delimiter, TableKind kind) {
    if (scanner.fields().size() < 2) return {};
    std::vector<Heading> headings;
    for (const std::string_view text : heading_texts(scanner, delimiter))
        headings.push_back(understand_heading(text, kind));
    const auto has = [&](Column column) { return std::ranges::count(headings, column, &Heading::column) > 0; };
    if (!has(Column::x) || !has(Column::y)) headings.clear();
    return headings;
}

/// The earliest that any of the delimiters gives, and among equals that of the first delimiter.
std::optional<FirstRow> earliest_row(std::string_view text, std::string_view delimiters, TableKind kind) {
    std::optional<FirstRow> first;
    for (const char delimiter : delimiters) {
        RowScanner scanner(text, delimiter);
        for (int row = 0; row <= max_title_rows && scanner.next_row(); ++row) {
            if (first && scanner.row().data() >= first->scanner.row().data()) break;
            if (is_numbers(scanner)) {
                first = {scanner, delimiter};
            } else if (std::vector<Heading> headings = headings_in(scanner, delimiter, kind); !headings.empty()) {
                first = {scanner, delimiter, std::move(headings)};
            }
        }
    }
    return first;
}

/// A title may look like a header or like numbers. It has no data below it before the true header, and that has.
bool is_title_above(FirstRow first, FirstRow next) {
    if (next.headings.empty()) return false;
    while (first.scanner.next_row() && first.scanner.row().data() <= next.scanner.row().data()) {
        if (count_numbers(first.scanner) > 1) return false;
    }
    return next.scanner.next_row() && count_numbers(next.scanner) > 1;
}

}  // namespace

std::optional<FirstRow> find_first_row(std::string_view text, std::string_view stated_delimiter, TableKind kind) {
    const auto find_in = [&](std::string_view rows) {
        // A comma may be a decimal mark, and a title has spaces, so these two come last.
        const auto found = earliest_row(rows, stated_delimiter.empty() ? "\t;|," : stated_delimiter, kind);
        return found ? found : earliest_row(rows, " ", kind);
    };
    const std::optional<FirstRow> first = find_in(text);
    if (!first) return std::nullopt;
    const std::optional<FirstRow> next = find_in(first->scanner.rest());
    return next && is_title_above(*first, *next) ? next : first;
}

}  // namespace gridlight::io
