#include "io/read_file.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "io/failure.h"

namespace gridlight::io {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::canonical(path, error);
    if (error) fail("cannot be read: {}", error.message());
    return real;
}

std::string read_regular_file(const fs::path& path, std::uintmax_t most_bytes) {
    // Opening a pipe would block, and a device may never end.
    if (!fs::is_regular_file(real_path(path))) fail("is not a regular file");
    std::ifstream file(path, std::ios::binary);
    if (!file) fail("cannot be read: {}", std::generic_category().message(errno));
    std::string bytes(std::min(fs::file_size(path), most_bytes), '\0');
    if (!file.read(bytes.data(), std::ssize(bytes)))
        fail("only {} of {} bytes can be read", file.gcount(), bytes.size());
    return bytes;
}

}  // namespace gridlight::io
