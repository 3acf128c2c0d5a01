// Building error messages of the form `file: place: value`, from the inside out.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>

#include "gridlight/error.h"

namespace gridlight::io {

template <class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> message, Values&&... values) {
    throw Error(fmt::format(message, std::forward<Values>(values)...));
}

/// Returns what `work` does, and puts `place` in front of any Error that it throws.
template <class Work>
auto within(std::string_view place, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        fail("{}: {}", place, error.what());
    }
}

/// Text from a file, made fit for a message: in quotes, shortened, and without control characters.
std::string quote(std::string_view text);

/// `mesh "wheel"`, or `mesh 3` for one without a name.
std::string label(std::string_view kind, std::string_view name, std::size_t index);

/// Throws if a count that a file states is past its limit.
void check_limit(std::size_t count, std::size_t limit, std::string_view things);

}  // namespace gridlight::io
