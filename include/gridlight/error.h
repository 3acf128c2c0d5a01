// How the library reports trouble. It never prints and never exits.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace gridlight {

/// What every failing call throws. The message names the file, the place and the value at fault.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Receives a message about something that did not stop the call. An empty handler discards it.
using WarningHandler = std::function<void(const std::string& message)>;

}  // namespace gridlight
