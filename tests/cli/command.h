// Running the command in a test.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <cstring>
#include <set>

#include "support/devices.h"
#include "support/files.h"

namespace gridlight::test {

struct Outcome {
    int status;
    std::string output, errors;
};

/// A folder with a red square from -1 to 1 at z = 0, in which the command runs.
struct Command : DeviceTest {
    Command() {
        folder.write("square.obj",
                     "mtllib red.mtl\no panel\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nusemtl red\nf 1 2 3\nf 1 3 4\n");
        folder.write("red.mtl", "newmtl red\nKd 1 0 0\n");
    }

    /// `prefix` is shell text before the program, which is built beside the tests.
    Outcome run(const std::string& arguments, const std::string& prefix = "") const {
        const std::filesystem::path program =
            std::filesystem::read_symlink("/proc/self/exe").parent_path() / "gridlight";
        const std::string line = "cd '" + folder.path().string() + "' && export XDG_CACHE_HOME='" +
                                 logs.path().string() + "' && " + prefix + " '" + program.string() + "' " + arguments +
                                 " >\"$XDG_CACHE_HOME/out\" 2>\"$XDG_CACHE_HOME/err\"";
        const int status = std::system(line.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_bytes(logs.path() / "out"),
                read_bytes(logs.path() / "err")};
    }

    Outcome run_on_device(const std::string& arguments) const { return run(arguments + " --device " + GetParam()); }

    std::set<std::string> new_files() const {
        std::set<std::string> names;
        for (const std::filesystem::path& entry : std::filesystem::directory_iterator(folder.path()))
            names.insert(entry.filename());
        std::erase_if(names, [](const std::string& name) { return name.ends_with(".obj") || name.ends_with(".mtl"); });
        return names;
    }

    template <class T>
    std::vector<T> array(const std::string& name, const std::string& shape) const {
        const std::string bytes = read_bytes(folder.path() / name);
        EXPECT_THAT(bytes, testing::HasSubstr("'shape': (" + shape));
        const std::size_t start = bytes.find('\n', 10) + 1;
        std::vector<T> values((bytes.size() - start) / sizeof(T));
        std::memcpy(values.data(), bytes.data() + start, values.size() * sizeof(T));
        return values;
    }

    void expect_one_error(const Outcome& outcome, int status, const std::string& cause) const {
        EXPECT_EQ(outcome.status, status) << outcome.errors;
        EXPECT_THAT(outcome.errors,
                    testing::AllOf(testing::StartsWith("gridlight: error: "), testing::HasSubstr(cause)));
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
        EXPECT_THAT(new_files(), testing::IsEmpty());
    }

    ScratchFolder folder, logs;
};

/// The square fills the middle two columns of 4x2 pixels.
inline const std::string square_view = "render square.obj --size 4x2 --eye 0,0,1 --target 0,0,0 --fov 90 --env 1,1,1";

/// Sends SIGINT twice, as `timeout` does, once the program handles that, which /proc shows in the last digit of a mask.
/// The shell's child handles it too, until it has become the program. A background job would ignore it.
inline const std::string interrupting =
    R"(sh -c 'env --default-signal=INT "$@" & while kill -0 $! && )"
    R"(! grep -zqE "^Name:.gridlight.*SigCgt:..{15}[2367abef]" /proc/$!/status; do sleep 0.02; done; )"
    R"(kill -INT $!; sleep 0.01; kill -INT $!; wait $!' sh)";

}  // namespace gridlight::test
