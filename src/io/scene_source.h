// A reader's whole view of the outside: the scene's file, the files that it may refer to, and a place for warnings.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gridlight::io {

/// Any thread may call any member.
class SceneSource {
public:
    /// Reads the file at `path`. An empty `root` means its folder.
    SceneSource(const std::filesystem::path& path, const std::filesystem::path& root);

    std::string_view bytes() const { return bytes_; }
    /// The file's name without its extension, for meshes that have no name of their own.
    const std::string& name() const { return name_; }

    /// Reads a file that the scene names, relative to its folder and with either kind of slash.
    /// Throws unless it is a regular file that lies under the root once all links are followed.
    std::string read(std::string_view reference);
    /// Notes that the scene names a file, which it may never read, and returns its path.
    std::filesystem::path name_file(std::string_view reference);
    /// The scene's file, and all that were named or read.
    std::vector<std::filesystem::path> files() const;

    /// Notes something that is left out. All subjects of one problem end up in one warning.
    void warn(const std::string& problem, const std::string& subject);
    /// Each as `problem: subject, subject`, in an order that does not depend on the schedule.
    std::vector<std::string> warnings() const;

private:
    std::string bytes_;
    std::string name_;
    std::filesystem::path folder_;
    std::filesystem::path root_;
    mutable std::mutex mutex_;
    std::set<std::filesystem::path> files_;
    std::map<std::string, std::set<std::string>> subjects_by_problem_;
};

}  // namespace gridlight::io
