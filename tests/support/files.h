// Scratch folders, and the optional folder of public test data.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gridlight::test {

/// A new, empty folder that is removed with its contents at the end of the scope.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// Writes a file, with any folders on its way, and returns its full path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

std::string read_bytes(const std::filesystem::path& path);

/// $GRIDLIGHT_DATA, or ../shared/data.
std::filesystem::path data_folder();

}  // namespace gridlight::test

#define GRIDLIGHT_SKIP_WITHOUT_DATA()                               \
    if (!std::filesystem::exists(::gridlight::test::data_folder())) \
    GTEST_SKIP() << "no test data at " << ::gridlight::test::data_folder() << "; set GRIDLIGHT_DATA"
