#include "io/polygons/table.h"

#include "io/parallel.h"
#include "io/polygons/table_numbers.h"
#include "io/polygons/table_sums.h"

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

/// Throws if the row has a value that belongs to no column.
void check_width(const TextFile& file, const TableLayout& layout, const RowScanner& scanner) {
    const std::span<const std::string_view> fields = scanner.fields();
    const auto refuse = [&](std::string_view field) {
        std::string_view other_cause = layout.delimiter == ',' ? ", or a comma splits a number" : "";
        if (fields.size() == layout.headings.size() + 1 && scanner.row().starts_with('"'))
            other_cause = ", or the rows begin with R's row names: save them with row.names = FALSE";
        file.fail_at(field, "{} is in a column without a name{}", quote(field), other_cause);
    };
    if (fields.size() > layout.width) refuse(fields.back());
    if (!layout.headings.empty()) return;
    for (std::size_t place = 0; place < fields.size(); ++place) {
        if (place != layout.x && place != layout.y && !fields[place].empty()) refuse(fields[place]);
    }
}

/// Numbers under an unknown heading may have been meant to count.
void report_unread_numbers(const TableLayout& layout, const WarningHandler& warn) {
    constexpr int telling_rows = 100;
    std::vector<bool> has_number(layout.headings.size());
    RowScanner scanner = layout.scanner();
    for (int row = 0; row < telling_rows && scanner.next_row(); ++row) {
        for (std::size_t place = 0; place < has_number.size(); ++place) {
            if (as_table_number(scanner.field(place))) has_number[place] = true;
        }
    }
    std::string names;
    for (std::size_t place = 0; place < has_number.size(); ++place) {
        if (has_number[place] && layout.headings[place].column == Column::unknown)
            names += (names.empty() ? "" : ", ") + quote(layout.headings[place].text);
    }
    if (!names.empty()) warn("columns of numbers with unknown headings are ignored: " + names);
}

struct Piece {
    TableNumbers numbers;
    std::vector<DVec2> points;
    std::vector<double> degrees;
    std::string_view last_row;
};

Piece read_piece(const TextFile& file, const TableLayout& layout, std::string_view rows) {
    Piece piece{TableNumbers(file)};
    RowScanner scanner(rows, layout.delimiter);
    const auto number = [&](std::size_t place, std::string_view name) {
        return piece.numbers.read(required_field(file, scanner, place, name));
    };
    while (scanner.next_row()) {
        check_width(file, layout, scanner);
        check_for_named_sums(file, scanner);
        const DVec2 point{number(layout.x, "x"), number(layout.y, "y")};
        piece.points.push_back(point);
        if (layout.angle) piece.degrees.push_back(number(*layout.angle, "the angle"));
        piece.last_row = scanner.row();
    }
    return piece;
}

}  // namespace

Table read_table(const TextFile& file, TableKind kind, const WarningHandler& warn) {
    Table table{find_layout(file, kind)};
    const TableLayout& layout = table.layout;
    const std::vector<std::string_view> texts = split_rows(layout.rows);
    std::vector<Piece> pieces(texts.size(), {TableNumbers(file)});
    run_jobs(texts.size(), [&](std::size_t index) { pieces[index] = read_piece(file, layout, texts[index]); });

    TableNumbers numbers(file);
    std::size_t rows = 0;
    for (const Piece& piece : pieces) {
        numbers.append(piece.numbers);
        rows += piece.points.size();
    }
    numbers.check_marks(layout.delimiter);

    table.points.reserve(rows);
    for (const Piece& piece : pieces) {
        table.points.insert(table.points.end(), piece.points.begin(), piece.points.end());
        table.degrees.insert(table.degrees.end(), piece.degrees.begin(), piece.degrees.end());
        if (!piece.points.empty()) table.last_row = piece.last_row;
    }
    check_last_row_for_sums(file, table);
    report_unread_numbers(layout, warn);
    return table;
}

}  // namespace gridlight::io
