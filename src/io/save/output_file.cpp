// Writes files through temporary ones that are renamed into place.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "gridlight/save.h"
#include "io/failure.h"

namespace gridlight {
namespace {

namespace fs = std::filesystem;

/// Read and write for all, which the user's umask narrows.
constexpr mode_t new_file_mode = 0666;

std::string last_system_error() {
    return std::generic_category().message(errno);
}

}  // namespace

OutputFile::OutputFile(fs::path path, std::uintmax_t expected_bytes) : path_(std::move(path)) {
    std::error_code error;
    target_ = fs::weakly_canonical(fs::current_path(error) / path_, error);
    if (error) abandon(error.message());
    const fs::path folder = target_.parent_path();
    if (!fs::is_directory(folder, error)) abandon(fmt::format("there is no folder {}", folder.native()));
    if (fs::exists(target_, error)) {
        if (!fs::is_regular_file(target_, error)) abandon("it is not a regular file");
        if (access(target_.c_str(), W_OK) != 0) abandon(last_system_error());
    }
    const std::uintmax_t free_bytes = fs::space(folder, error).available;
    if (expected_bytes > free_bytes) {
        abandon(fmt::format("it needs {} bytes, and the disk has {} free", expected_bytes, free_bytes));
    }
    // Only a trial tells whether the folder takes a file. Removing it again leaves no litter if the process is killed.
    open_temporary();
    discard();
    state_ = State::unopened;
}

OutputFile::~OutputFile() {
    discard();
}

void OutputFile::write(std::string_view bytes) {
    if (state_ == State::unopened) open_temporary();
    if (state_ != State::open) abandon("it is no longer open");
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) abandon(last_system_error());
        if (written > 0) bytes.remove_prefix(written);
    }
}

void OutputFile::overwrite(std::uint64_t offset, std::string_view bytes) {
    write({});
    if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) abandon(last_system_error());
    write(bytes);
    if (lseek(descriptor_, 0, SEEK_END) < 0) abandon(last_system_error());
}

void OutputFile::close() {
    if (state_ == State::closed) return;
    write({});
    if (::close(std::exchange(descriptor_, -1)) != 0) abandon(last_system_error());
    state_ = State::closed;
}

void OutputFile::commit() {
    close();
    std::error_code error;
    const fs::file_status replaced = fs::status(target_, error);
    if (fs::exists(replaced)) fs::permissions(temporary_, replaced.permissions(), error);
    fs::rename(temporary_, target_, error);
    if (error) abandon(error.message());
    temporary_.clear();
    state_ = State::finished;
}

void OutputFile::open_temporary() {
    std::random_device random;
    fs::path name = target_.parent_path() / fmt::format(".gridlight-{:08x}{:08x}.tmp", random(), random());
    descriptor_ = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode);
    if (descriptor_ < 0) abandon(last_system_error());
    temporary_ = std::move(name);
    state_ = State::open;
}

void OutputFile::discard() noexcept {
    if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
    if (!temporary_.empty()) unlink(temporary_.c_str());
    temporary_.clear();
    state_ = State::finished;
}

void OutputFile::abandon(std::string_view reason) {
    discard();
    io::fail("{}: cannot be written: {}", path_.native(), reason);
}

OutputFile& OutputFiles::add(const fs::path& path, std::uintmax_t expected_bytes) {
    return files_.emplace_back(path, expected_bytes);
}

void OutputFiles::commit() {
    for (OutputFile& file : files_) file.close();
    for (OutputFile& file : files_) file.commit();
}

}  // namespace gridlight
