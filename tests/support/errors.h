// Asserting on error messages.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "gridlight/error.h"

namespace gridlight::test {

/// Matches a callable that throws an Error whose message contains `text`.
inline auto fails_with(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

}  // namespace gridlight::test
