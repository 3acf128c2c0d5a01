// Reads the numbers of a table, whose decimal mark is a point or a comma.
#pragma once

#include <optional>
#include <string_view>

#include "io/polygons/text_file.h"

namespace gridlight::io {

/// Nothing, unless the whole field is a number. It may have either mark, a plus, or the minus sign of typography.
std::optional<double> as_table_number(std::string_view field);

/// Either mark also separates thousands somewhere, so "1,234" means nothing on its own. This reads each as a decimal
/// mark, and keeps the evidence on which check_marks() then accepts or refuses that.
class TableNumbers {
public:
    explicit TableNumbers(const TextFile& file) : file_(&file) {}

    /// Throws unless the field, which is a part of the file's text, is a finite number.
    double read(std::string_view field);

    /// Adds the evidence from later rows.
    void append(const TableNumbers& later);

    /// Throws if both marks occur, or if the one that is unusual with this delimiter could always separate thousands.
    void check_marks(char delimiter) const;

private:
    struct MarkUse {
        std::string_view first;   ///< The first number that has the mark.
        bool is_decimal = false;  ///< Some number has it where it cannot separate thousands.

        void note(std::string_view number, std::size_t place);
        void append(const MarkUse& later);
    };

    const TextFile* file_;
    MarkUse point_, comma_;
};

}  // namespace gridlight::io
