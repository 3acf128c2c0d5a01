// Reads files on a scene's behalf, and keeps it inside its root folder.
#include "io/scene_source.h"

#include <algorithm>

#include "io/failure.h"
#include "io/read_file.h"

namespace gridlight::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_subjects_named = 8;

bool lies_under(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace

SceneSource::SceneSource(const fs::path& path, const fs::path& root)
    : bytes_(read_regular_file(path)),
      name_(path.stem()),
      folder_(real_path(fs::absolute(path).parent_path())),
      root_(root.empty() ? folder_ : within("the root " + quote(root.native()), [&] { return real_path(root); })),
      files_{folder_ / path.filename()} {}

std::string SceneSource::read(std::string_view reference) {
    const fs::path path = real_path(name_file(reference));
    if (!lies_under(path, root_)) {
        fail("lies outside {}, the folder that the scene may read; name a wider one with --root", root_.native());
    }
    return read_regular_file(path);
}

fs::path SceneSource::name_file(std::string_view reference) {
    std::string relative(reference);
    std::replace(relative.begin(), relative.end(), '\\', '/');
    const std::lock_guard lock(mutex_);
    return *files_.insert(folder_ / relative).first;
}

std::vector<fs::path> SceneSource::files() const {
    const std::lock_guard lock(mutex_);
    return {files_.begin(), files_.end()};
}

void SceneSource::warn(const std::string& problem, const std::string& subject) {
    const std::lock_guard lock(mutex_);
    subjects_by_problem_[problem].insert(subject);
}

std::vector<std::string> SceneSource::warnings() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> warnings;
    for (const auto& [problem, subjects] : subjects_by_problem_) {
        std::string& warning = warnings.emplace_back(problem);
        std::size_t named = 0;
        for (const std::string& subject : subjects) {
            if (named == most_subjects_named) break;
            warning += (named++ == 0 ? ": " : ", ") + subject;
        }
        if (named < subjects.size()) warning += fmt::format(" and {} more", subjects.size() - named);
    }
    return warnings;
}

}  // namespace gridlight::io
