// Where work runs: the CPU's threads, or a stream on a CUDA GPU.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gridlight/error.h"

struct CUstream_st;  // NOLINT(readability-identifier-naming): CUDA's name

namespace gridlight {

/// The same type as cudaStream_t. Null is CUDA's default stream.
using Stream = CUstream_st*;

namespace detail {
struct DeviceState;
struct Launch;
}  // namespace detail

/// A cheap, copyable handle that may be shared between threads. Work on the CPU is finished when its call returns;
/// work on a GPU is queued on the handle's stream.
class Device {
public:
    /// The CPU, with this many threads. 0 means one for each core that the process may use.
    static Device cpu(int threads = 0);
    /// A GPU by its CUDA ordinal. Throws, with the cause, if it cannot be used.
    static Device cuda(int ordinal = 0);
    /// The first GPU, or else the CPU. Warns if a GPU is present but cannot be used.
    static Device best(const WarningHandler& on_warning = {});
    /// "auto", "cpu", "cuda" or "cuda:N".
    static Device named(std::string_view name, const WarningHandler& on_warning = {});
    /// Throws unless the name has one of those forms.
    static void check_name(std::string_view name);
    /// The CPU, then every usable GPU. Warns of the others.
    static std::vector<Device> all(const WarningHandler& on_warning = {});

    /// The same GPU, queueing on the caller's stream. The CPU ignores it.
    [[nodiscard]] Device with_stream(Stream stream) const;
    /// The same device, with its tuned launch shapes kept in another file. An empty path keeps them in memory only.
    [[nodiscard]] Device with_tuning_file(const std::filesystem::path& file) const;

    bool is_cuda() const { return ordinal_ >= 0; }
    /// The CUDA ordinal, or -1 for the CPU.
    int ordinal() const { return ordinal_; }
    Stream stream() const { return stream_; }
    /// "cpu" or "cuda:N".
    std::string id() const;
    /// The hardware's name, such as "NVIDIA H200".
    const std::string& name() const;
    /// Threads of the CPU, or multiprocessors of a GPU.
    int processors() const;
    /// Bytes that could be allocated now.
    std::size_t free_memory() const;
    /// By default gridlight/launch-shapes.tsv under $XDG_CACHE_HOME or ~/.cache.
    const std::filesystem::path& tuning_file() const;

    /// Waits for the queued work, and throws if any of it failed.
    void synchronize() const;
    /// Runs `work` and returns the milliseconds that the device spent on it, by the device's own clock.
    double time(const std::function<void()>& work) const;

private:
    friend struct detail::DeviceState;
    Device(int ordinal, std::shared_ptr<detail::DeviceState> state);

    int ordinal_;
    Stream stream_ = nullptr;
    std::shared_ptr<detail::DeviceState> state_;
    std::shared_ptr<const std::function<void(const Device&, const detail::Launch&)>> observer_;
};

}  // namespace gridlight
