// Collects what is left out of a drawing, so that each kind of thing is one warning.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <set>
#include <string>

#include "gridlight/error.h"

namespace gridlight::io {

class Omissions {
public:
    void note(const std::string& problem, const std::string& subject) { subjects_[problem].insert(subject); }

    /// Each warning reads `problem: subject, subject and 12 more`.
    void report(const WarningHandler& warn) const {
        if (!warn) return;
        for (const auto& [problem, subjects] : subjects_) {
            const std::size_t named = std::min(subjects.size(), most_named), others = subjects.size() - named;
            warn(fmt::format("{}: {}{}", problem, fmt::join(subjects.begin(), std::next(subjects.begin(), named), ", "),
                             others > 0 ? fmt::format(" and {} more", others) : ""));
        }
    }

private:
    static constexpr std::size_t most_named = 6;

    std::map<std::string, std::set<std::string>> subjects_;
};

}  // namespace gridlight::io
