#include "io/polygons/table_numbers.h"

#include <cmath>

#include "io/text_scanner.h"

namespace gridlight::io {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t nowhere = std::string_view::npos;

/// The first point or comma, or else the end.
std::size_t find_mark(std::string_view text) {
    return std::ranges::find_if(text, [](char letter) { return letter == '.' || letter == ','; }) - text.begin();
}

/// Whether one to three digits, not led by a zero, stand before the mark, and exactly three after it.
bool may_group_thousands(std::string_view number, std::size_t mark) {
    constexpr std::size_t group = 3;
    const std::size_t start = number.find_first_of(digits);
    return start < mark && mark - start <= group && number[start] != '0' && number.size() == mark + 1 + group &&
           number.find_first_not_of(digits, mark + 1) == nowhere;
}

/// Such as "1,234.5", "1 234" or "1'234", with any kind of space.
bool has_grouped_digits(std::string_view field) {
    if (field.starts_with('-')) field.remove_prefix(1);
    return field.find_first_of(digits) == 0 && field.find_first_not_of("0123456789.,' \u00A0\u202F\u2019") == nowhere;
}

}  // namespace

std::optional<double> as_table_number(std::string_view field) {
    constexpr std::string_view minus = "\u2212";
    if (!field.starts_with(minus)) return as_number(field);
    return as_number(fmt::format("-{}", field.substr(minus.size())));
}

void TableNumbers::MarkUse::note(std::string_view number, std::size_t place) {
    if (is_decimal) return;
    if (first.empty()) first = number;
    is_decimal = !may_group_thousands(number, place);
}

void TableNumbers::MarkUse::append(const MarkUse& later) {
    if (first.empty()) first = later.first;
    is_decimal |= later.is_decimal;
}

double TableNumbers::read(std::string_view field) {
    const std::optional<double> value = as_table_number(field);
    if (!value) {
        file_->fail_at(field, "{} is not a number{}", quote(field),
                       has_grouped_digits(field) ? ": save it without thousands separators" : "");
    }
    if (!std::isfinite(*value)) file_->fail_at(field, "{} is not a finite number", quote(field));
    if (const std::size_t mark = find_mark(field); mark < field.size())
        (field[mark] == '.' ? point_ : comma_).note(field, mark);
    return *value;
}

void TableNumbers::append(const TableNumbers& later) {
    point_.append(later.point_);
    comma_.append(later.comma_);
}

void TableNumbers::check_marks(char delimiter) const {
    if (!point_.first.empty() && !comma_.first.empty()) {
        file_->fail_at(comma_.first,
                       "{} has a comma, and {} on line {} has a point: use one decimal mark, and no thousands "
                       "separators",
                       quote(comma_.first), quote(point_.first), file_->line_of(point_.first));
    }
    const MarkUse& unusual = delimiter == ';' ? point_ : comma_;
    if (!unusual.first.empty() && !unusual.is_decimal) {
        file_->fail_at(unusual.first,
                       "{} may have decimals or a thousands separator: save it without the separator, or with another "
                       "count of decimals",
                       quote(unusual.first));
    }
}

}  // namespace gridlight::io
