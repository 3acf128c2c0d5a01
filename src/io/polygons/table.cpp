#include "io/polygons/table.h"

#include "io/parallel.h"
#include "io/polygons/row_scanner.h"
#include "io/polygons/table_layout.h"
#include "io/polygons/table_numbers.h"

namespace gridlight::io {
namespace {

/// Whole rows, in pieces that can be read independently.
std::vector<std::string_view> split_rows(std::string_view rows) {
    constexpr std::size_t piece_bytes = std::size_t{256} << 10;
    // A line break within quotes ends no row, and only reading from the start tells which those are.
    if (rows.find('"') != std::string_view::npos) return {rows};
    std::vector<std::string_view> pieces;
    while (!rows.empty()) {
        pieces.push_back(rows.substr(0, rows.find_first_of("\r\n", piece_bytes)));
        rows.remove_prefix(pieces.back().size());
    }
    return pieces;
}

void append_group(std::vector<RowGroup>& groups, const RowGroup& group) {
    if (!groups.empty() && groups.back().has_labels_of(group)) {
        groups.back().rows += group.rows;
    } else {
        groups.push_back(group);
    }
}

/// Throws if the row has a value that belongs to no column.
void check_width(const TextFile& file, const TableLayout& layout, std::span<const std::string_view> fields) {
    const auto refuse = [&](std::string_view field) {
        file.fail_at(field, "{} is in a column without a name{}", quote(field),
                     layout.delimiter == ',' ? ", or a comma splits a number" : "");
    };
    if (fields.size() > layout.width) refuse(fields.back());
    if (layout.has_header) return;
    for (std::size_t place = 0; place < fields.size(); ++place) {
        const bool is_read = place == layout.place_of(Column::x) || place == layout.place_of(Column::y);
        if (!is_read && !fields[place].empty()) refuse(fields[place]);
    }
}

/// A spreadsheet's row of sums would pass for one more point.
void check_for_sums(const TextFile& file, std::span<const std::string_view> fields) {
    for (std::string_view field : fields) {
        if (field.ends_with(':')) field.remove_suffix(1);
        if (matches(field, "total") || matches(field, "sum") || matches(field, "grand total"))
            file.fail_at(field, "the row {} seems to hold sums: remove it, or rename it", quote(field));
    }
}

struct Piece {
    Table table;
    TableNumbers numbers;
};

Piece read_piece(const TextFile& file, const TableLayout& layout, std::string_view rows) {
    constexpr std::string_view column_names[column_kinds] = {"x", "y", "the angle", "the part", "the ring"};
    Piece piece{.numbers = TableNumbers(file)};
    RowScanner scanner(rows, layout.delimiter);
    const auto field = [&](Column column) -> std::string_view {
        const std::optional<std::size_t>& place = layout.place_of(column);
        if (!place) return {};
        if (*place >= scanner.fields().size() || scanner.fields()[*place].empty()) {
            file.fail_at(scanner.row(), "{} is missing from {}", column_names[static_cast<int>(column)],
                         quote(scanner.row()));
        }
        return scanner.fields()[*place];
    };
    const auto number = [&](Column column) { return piece.numbers.read(field(column)); };
    while (scanner.next_row()) {
        check_width(file, layout, scanner.fields());
        check_for_sums(file, scanner.fields());
        const DVec2 point{number(Column::x), number(Column::y)};
        piece.table.points.push_back(point);
        if (layout.place_of(Column::angle)) piece.table.degrees.push_back(number(Column::angle));
        append_group(piece.table.groups, {field(Column::part), field(Column::ring), 1});
    }
    return piece;
}

}  // namespace

Table read_table(const TextFile& file, TableKind kind) {
    const TableLayout layout = find_layout(file, kind);
    const std::vector<std::string_view> texts = split_rows(layout.rows);
    std::vector<Piece> pieces(texts.size(), {.numbers = TableNumbers(file)});
    run_jobs(texts.size(), [&](std::size_t index) { pieces[index] = read_piece(file, layout, texts[index]); });

    TableNumbers numbers(file);
    std::size_t rows = 0;
    for (const Piece& piece : pieces) {
        numbers.append(piece.numbers);
        rows += piece.table.points.size();
    }
    numbers.check_marks(layout.delimiter);

    Table table{.unit = layout.unit};
    table.points.reserve(rows);
    for (const Piece& piece : pieces) {
        table.points.insert(table.points.end(), piece.table.points.begin(), piece.table.points.end());
        table.degrees.insert(table.degrees.end(), piece.table.degrees.begin(), piece.table.degrees.end());
        for (const RowGroup& group : piece.table.groups) append_group(table.groups, group);
    }
    return table;
}

}  // namespace gridlight::io
