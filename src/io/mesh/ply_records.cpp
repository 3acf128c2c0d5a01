// Decodes PLY's ASCII and binary records.
#include "io/mesh/ply_records.h"

#include "io/limits.h"

namespace gridlight::io::ply {
namespace {

std::size_t checked_length(double value) {
    const bool is_in_range = value >= 0 && value <= max_elements;
    if (!is_in_range || value != static_cast<std::uint32_t>(value)) fail("{} is not the length of a list", value);
    return static_cast<std::uint32_t>(value);
}

}  // namespace

template <class ReadValue>
void RecordReader::fill(Record& record, const Element& element, const ReadValue& read_value) {
    record.values_.clear();
    record.starts_.assign(1, 0);
    for (const Property& property : element.properties) {
        const std::size_t length = property.length_type ? checked_length(read_value(*property.length_type)) : 1;
        for (std::size_t n = 0; n < length; ++n) record.values_.push_back(read_value(property.type));
        record.starts_.push_back(record.values_.size());
    }
}

void RecordReader::read(const Element& element, Record& record) {
    if (byte_order_) {
        fill(record, element, [&, order = *byte_order_](Scalar type) {
            const std::size_t size = size_of(type);
            if (size > bytes_.size()) fail("the file is cut off");
            const double value = load(type, bytes_, order);
            bytes_.remove_prefix(size);
            return value;
        });
        return;
    }
    // A record is a line. Holding to that catches a wrong count at once, where reading on would shift every number.
    text_.with_line_number([&] {
        if (!text_.seek_word()) fail("the file is cut off");
        fill(record, element, [&](Scalar /*type*/) { return text_.number(); });
        if (!text_.rest_of_line().empty()) skipped_values_ = true;
    });
}

void RecordReader::expect_end() {
    TextScanner rest = byte_order_ ? TextScanner(bytes_) : text_;
    if (rest.seek_word()) fail("the file goes on after the last element that its header declares");
}

}  // namespace gridlight::io::ply
