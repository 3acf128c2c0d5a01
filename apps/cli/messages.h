// What the command says on standard error.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include "gridlight/device.h"

namespace gridlight::cli {

/// On a terminal, a line that the next one replaces. An empty one clears it.
inline void show_status(const std::string& status) {
    if (isatty(STDERR_FILENO) == 0) return;
    std::fputs("\033[K", stderr);
    if (!status.empty()) std::fprintf(stderr, "gridlight: %s\r", status.c_str());
}

/// One line. Names from files may hold control characters, which a terminal would obey.
inline void say(std::string message) {
    std::ranges::replace_if(message, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
    show_status("");
    std::fprintf(stderr, "gridlight: %s\n", message.c_str());
}

inline void warn(const std::string& message) {
    say("warning: " + message);
}

inline void show_progress(std::size_t done, std::size_t count) {
    if (count > 1) show_status(done < count ? std::to_string(done) + " of " + std::to_string(count) + " views" : "");
}

/// Says what `auto` has chosen.
inline void announce(const Device& device, const std::string& requested) {
    if (requested == "auto") say("using " + device.id() + " (" + device.name() + ")");
}

}  // namespace gridlight::cli
