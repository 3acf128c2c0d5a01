// Choosing a device, and asking it about itself.
#include "gridlight/device.h"

#include <fmt/core.h>
#include <tbb/info.h>

#include <charconv>
#include <chrono>

#include "grid/device_state.h"
#include "grid/host.h"

namespace gridlight {
namespace {

std::filesystem::path default_tuning_file() {
    const std::filesystem::path cache = host::cache_folder();
    return cache.empty() ? cache : cache / "gridlight" / "launch-shapes.tsv";
}

/// Up to `wanted` GPUs that work, with a warning for each that is passed over.
std::vector<Device> usable_gpus(std::size_t wanted, const WarningHandler& on_warning) {
    const cuda::Census census = cuda::census();
    if (census.is_fault && on_warning) on_warning("no GPU can be used: " + census.why_none);
    std::vector<Device> gpus;
    for (int ordinal = 0; ordinal < census.count && gpus.size() < wanted; ++ordinal) {
        try {
            gpus.push_back(Device::cuda(ordinal));
        } catch (const Error& error) {
            if (on_warning) on_warning(error.what());
        }
    }
    return gpus;
}

/// Of "cuda" or "cuda:N".
int ordinal_in(std::string_view name) {
    if (name == "cuda") return 0;
    if (constexpr std::string_view prefix = "cuda:"; name.starts_with(prefix)) {
        int ordinal = 0;
        const char* end = name.data() + name.size();
        const auto [stop, error] = std::from_chars(name.data() + prefix.size(), end, ordinal);
        if (error == std::errc() && stop == end && ordinal >= 0) return ordinal;
    }
    throw Error(fmt::format("\"{}\" is not a device: use auto, cpu, cuda or cuda:N", name));
}

}  // namespace

detail::DeviceState::DeviceState(std::string hardware_name, int processor_count,
                                 const std::filesystem::path& tuning_file)
    : name(std::move(hardware_name)),
      processors(processor_count),
      threads(processor_count),
      shapes(tuning_file, fmt::format("{} x{}", name, processors)) {}

Device::Device(int ordinal, std::shared_ptr<detail::DeviceState> state) : ordinal_(ordinal), state_(std::move(state)) {}

Device Device::cpu(int threads) {
    if (threads < 0) throw Error(fmt::format("the CPU cannot run {} threads", threads));
    const int cores = tbb::info::default_concurrency();
    const int count = threads == 0 ? cores : std::min(threads, cores);
    return {-1, std::make_shared<detail::DeviceState>(host::processor_name(), count, default_tuning_file())};
}

Device Device::cuda(int ordinal) {
    const cuda::Census census = cuda::census();
    if (census.count == 0) throw Error(fmt::format("cuda:{} is not available: {}", ordinal, census.why_none));
    if (ordinal < 0 || ordinal >= census.count) {
        throw Error(fmt::format("cuda:{} is not available: the last GPU is cuda:{}", ordinal, census.count - 1));
    }
    const auto [name, multiprocessors] = cuda::properties(ordinal);
    return {ordinal, std::make_shared<detail::DeviceState>(name, multiprocessors, default_tuning_file())};
}

Device Device::best(const WarningHandler& on_warning) {
    const std::vector<Device> gpus = usable_gpus(1, on_warning);
    return gpus.empty() ? cpu() : gpus.front();
}

Device Device::named(std::string_view name, const WarningHandler& on_warning) {
    if (name == "auto") return best(on_warning);
    return name == "cpu" ? cpu() : cuda(ordinal_in(name));
}

void Device::check_name(std::string_view name) {
    if (name != "auto" && name != "cpu") ordinal_in(name);
}

std::vector<Device> Device::all(const WarningHandler& on_warning) {
    std::vector<Device> devices = usable_gpus(SIZE_MAX, on_warning);
    devices.insert(devices.begin(), cpu());
    return devices;
}

Device Device::with_stream(Stream stream) const {
    Device copy = *this;
    copy.stream_ = stream;
    return copy;
}

Device Device::with_tuning_file(const std::filesystem::path& file) const {
    Device copy = *this;
    copy.state_ = std::make_shared<detail::DeviceState>(name(), processors(), file);
    return copy;
}

std::string Device::id() const {
    return is_cuda() ? fmt::format("cuda:{}", ordinal_) : "cpu";
}

const std::string& Device::name() const {
    return state_->name;
}

int Device::processors() const {
    return state_->processors;
}

std::size_t Device::free_memory() const {
    return is_cuda() ? cuda::free_memory(*this) : host::free_memory();
}

const std::filesystem::path& Device::tuning_file() const {
    return state_->shapes.file();
}

void Device::synchronize() const {
    if (is_cuda()) cuda::synchronize(*this);
}

double Device::time(const std::function<void()>& work) const {
    if (is_cuda()) return cuda::time(*this, work);
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace gridlight
