// Takes a binary file apart from front to back, and throws where it ends too soon.
#pragma once

#include <string_view>

#include "io/bytes.h"
#include "io/failure.h"

namespace gridlight::io {

class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes), length_(bytes.size()) {}

    std::string_view rest() const { return rest_; }

    /// The bytes of the next `count` items.
    std::string_view take(std::size_t count, std::size_t item_bytes = 1) {
        if (count > rest_.size() / item_bytes) fail("the file is cut off at byte {}", length_);
        const std::string_view taken = rest_.substr(0, count * item_bytes);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// The bytes before the next `end`, which is passed too.
    std::string_view take_until(char end) {
        const std::string_view taken = take(rest_.find(end));
        take(1);
        return taken;
    }

    /// A little-endian value.
    template <class Value>
    Value next() {
        return load<Value>(take(sizeof(Value)));
    }

private:
    std::string_view rest_;
    std::size_t length_;
};

}  // namespace gridlight::io
