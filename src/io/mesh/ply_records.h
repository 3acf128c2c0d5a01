// The body of a PLY file, as one record of numbers after another whatever the encoding.
#pragma once

#include <span>
#include <vector>

#include "io/mesh/ply_header.h"

namespace gridlight::io::ply {

/// The values of one vertex, face or other element, by the index of their property.
class Record {
public:
    double scalar(std::size_t property) const { return values_[starts_[property]]; }
    std::span<const double> list(std::size_t property) const {
        return std::span(values_).subspan(starts_[property], starts_[property + 1] - starts_[property]);
    }

private:
    friend class RecordReader;

    std::vector<double> values_;
    std::vector<std::size_t> starts_;
};

/// A place in the body. A copy reads on from the same place by itself.
class RecordReader {
public:
    /// `scanner` stands where read_header() left it.
    RecordReader(const TextScanner& scanner, std::optional<std::endian> byte_order)
        : text_(scanner), bytes_(scanner.after_line_break()), byte_order_(byte_order) {}

    /// Calls `use` with each record of `element`, which must come next. An Error gets the record's number.
    template <class Use>
    void for_each(const Element& element, const Use& use) {
        if (element.properties.empty()) return;
        Record record;
        std::size_t index = 0;
        try {
            for (; index < element.count; ++index) {
                read(element, record);
                use(record);
            }
        } catch (const Error& error) {
            fail("{} {}: {}", element.name, index, error.what());
        }
    }

    /// Throws if more follows than blank space, which means that the header's counts are too low.
    void expect_end();
    /// Whether a line has had more values than its element has properties, as in some files from MeshLab.
    bool skipped_values() const { return skipped_values_; }

private:
    void read(const Element& element, Record& record);
    template <class ReadValue>
    static void fill(Record& record, const Element& element, const ReadValue& read_value);

    TextScanner text_;
    std::string_view bytes_;
    std::optional<std::endian> byte_order_;
    bool skipped_values_ = false;
};

/// `value` as an index. Throws unless it is whole and from 0 to below `count`.
inline std::uint32_t checked_index(double value, std::size_t count, std::string_view things) {
    const bool is_in_range = value >= 0 && value < static_cast<double>(count);
    if (!is_in_range || value != static_cast<std::uint32_t>(value)) {
        fail("index {} is not among the {} {}", value, count, things);
    }
    return static_cast<std::uint32_t>(value);
}

}  // namespace gridlight::io::ply
