// The files that a run reads, known again under any other name, link or letter case.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <set>
#include <span>
#include <utility>

namespace gridlight::io {

class InputFiles {
public:
    void add(std::span<const std::filesystem::path> paths) {
        for (const std::filesystem::path& path : paths) {
            if (struct stat file{}; stat(path.c_str(), &file) == 0) identities_.emplace(file.st_dev, file.st_ino);
        }
    }

    bool contains(const std::filesystem::path& path) const {
        struct stat file{};
        return stat(path.c_str(), &file) == 0 && identities_.contains({file.st_dev, file.st_ino});
    }

private:
    std::set<std::pair<dev_t, ino_t>> identities_;
};

}  // namespace gridlight::io
