// The files that a run reads, known again under any other name, link or letter case.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <set>
#include <span>
#include <utility>

#include "io/failure.h"

namespace gridlight::io {

class InputFiles {
public:
    void add(std::span<const std::filesystem::path> paths) {
        for (const std::filesystem::path& path : paths) {
            if (struct stat file{}; stat(path.c_str(), &file) == 0) identities_.emplace(file.st_dev, file.st_ino);
        }
    }

    /// Throws if it is one of them.
    void check_output(const std::filesystem::path& path) const {
        if (struct stat file{}; stat(path.c_str(), &file) == 0 && identities_.contains({file.st_dev, file.st_ino}))
            fail("{}: is an input, and would be overwritten: give the output another name", path.native());
    }

private:
    std::set<std::pair<dev_t, ino_t>> identities_;
};

}  // namespace gridlight::io
