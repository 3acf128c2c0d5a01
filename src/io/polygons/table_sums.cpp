#include "io/polygons/table_sums.h"

#include <glm/geometric.hpp>
#include <numeric>

namespace gridlight::io {
namespace {

[[noreturn]] void refuse(const TextFile& file, std::string_view label) {
    file.fail_at(label, "the row {} seems to hold sums: remove it, or its label if it is a point", quote(label));
}

/// Unlike "7", "C" or "P12".
bool is_word(std::string_view field) {
    constexpr std::size_t shortest_word = 3;
    return field.size() >= shortest_word && field.find_first_of("0123456789") == std::string_view::npos;
}

bool ends_with_sums(std::span<const DVec2> points) {
    // A spreadsheet saves its numbers as it shows them.
    constexpr double rounding_share = 0.01;
    const DVec2 sums = std::accumulate(points.begin(), points.end() - 1, DVec2(0));
    return glm::distance(points.back(), sums) < rounding_share * glm::length(sums);
}

}  // namespace

void check_for_named_sums(const TextFile& file, const RowScanner& scanner) {
    static constexpr std::string_view labels[] = {"total", "totals",  "grand total", "subtotal",
                                                  "sum",   "average", "mean"};
    for (std::string_view field : scanner.fields()) {
        if (field.empty() || field.front() < 'A') continue;
        if (field.ends_with(':')) field.remove_suffix(1);
        if (std::ranges::any_of(labels, [&](std::string_view label) { return matches(field, label); }))
            refuse(file, field);
    }
}

void check_last_row_for_sums(const TextFile& file, const Table& table) {
    // Among so few rows that are all named by words, sums come about by chance: origin, right, up, diagonal.
    constexpr std::size_t few_rows = 4;
    RowScanner first = table.layout.scanner(), last(table.last_row, table.layout.delimiter);
    if (!first.next_row() || !last.next_row()) return;
    for (std::size_t place = 0; place < table.layout.headings.size(); ++place) {
        if (table.layout.headings[place].column == Column::note || !is_word(last.field(place))) continue;
        if (is_word(first.field(place)) && table.points.size() <= few_rows) continue;
        if (ends_with_sums(table.points)) refuse(file, last.field(place));
    }
}

}  // namespace gridlight::io
