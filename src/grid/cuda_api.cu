// The grid layer's calls into the CUDA runtime.
#include <cuda_runtime.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "grid/cuda_api.h"

namespace gridlight::cuda {
namespace {

void check(cudaError_t status, const std::string_view action) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Otherwise the next launch would be blamed for it.
    throw Error("CUDA cannot " + std::string(action) + ": " + cudaGetErrorString(status));
}

/// Makes a GPU the thread's current one, and gives the caller's choice back afterwards.
class Current {
public:
    explicit Current(int ordinal) : ordinal_(ordinal) {
        check(cudaGetDevice(&previous_), "find the current device");
        if (previous_ != ordinal_) check(cudaSetDevice(ordinal_), "select the device");
    }
    explicit Current(const Device& device) : Current(device.ordinal()) {}
    Current(const Current&) = delete;
    ~Current() {
        if (previous_ != ordinal_) cudaSetDevice(previous_);
    }

private:
    int ordinal_;
    int previous_ = 0;
};

using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

Event make_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event), "create an event");
    return {event, cudaEventDestroy};
}

/// Bytes that travel as a kernel's argument, of which there may be 4 KB.
struct Parcel {
    unsigned char bytes[3968];
};

__global__ void unpack(const __grid_constant__ Parcel parcel, unsigned char* target, int count) {
    for (int index = threadIdx.x; index < count; index += blockDim.x) target[index] = parcel.bytes[index];
}

/// Keeps the stream busy while the host queues the work to be timed, so that the host's pace is not measured.
__global__ void hold_stream() {
    constexpr long long cycles = 150'000;
    for (const long long start = clock64(); clock64() - start < cycles;) {
    }
}

std::string version_name(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

}  // namespace

Census census() {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0) return {.why_none = "no NVIDIA driver is installed"};

    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess) return {.count = count};
    cudaGetLastError();
    if (status == cudaErrorInsufficientDriver) {
        return {.why_none = "the NVIDIA driver supports CUDA " + version_name(driver) + ", and this build needs " +
                            version_name(CUDART_VERSION),
                .is_fault = true};
    }
    return {.why_none = cudaGetErrorString(status), .is_fault = status != cudaErrorNoDevice};
}

Properties properties(int ordinal) {
    cudaDeviceProp found;
    check(cudaGetDeviceProperties(&found, ordinal), "describe the device");
    const Current current(ordinal);
    cudaFuncAttributes attributes;
    check(cudaFuncGetAttributes(&attributes, unpack), "run this build on " + std::string(found.name) + " (sm_" +
                                                          std::to_string(found.major * 10 + found.minor) + ")");
    return {found.name, found.multiProcessorCount};
}

std::size_t free_memory(const Device& device) {
    const Current current(device);
    std::size_t free = 0, total = 0;
    check(cudaMemGetInfo(&free, &total), "measure the free memory");
    return free;
}

void* allocate(const Device& device, std::size_t bytes) {
    const Current current(device);
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    if (status == cudaErrorMemoryAllocation) {
        cudaGetLastError();
        return nullptr;
    }
    check(status, "allocate memory");
    return memory;
}

void release(void* memory) noexcept {
    if (cudaFree(memory) != cudaSuccess) cudaGetLastError();
}

void copy_to_device(const Device& device, void* target, const void* source, std::size_t bytes) {
    const Current current(device);
    // A captured copy would read the host's memory at each replay, and a kernel's arguments are recorded by value.
    if (bytes <= sizeof(Parcel) || is_capturing(device)) {
        constexpr int threads = 512;
        Parcel parcel;
        for (std::size_t done = 0; done < bytes; done += sizeof(Parcel)) {
            const std::size_t count = std::min(bytes - done, sizeof(Parcel));
            std::memcpy(parcel.bytes, static_cast<const char*>(source) + done, count);
            unpack<<<1, threads, 0, device.stream()>>>(parcel, static_cast<unsigned char*>(target) + done, count);
        }
        check(cudaGetLastError(), "copy to the device");
        return;
    }
    check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyHostToDevice, device.stream()), "copy to the device");
    // Pageable memory has been read by now; pinned memory is read when the stream gets there.
    cudaPointerAttributes attributes;
    check(cudaPointerGetAttributes(&attributes, source), "classify host memory");
    if (attributes.type != cudaMemoryTypeUnregistered) synchronize(device);
}

void copy_to_host(const Device& device, void* target, const void* source, std::size_t bytes) {
    const Current current(device);
    check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToHost, device.stream()), "copy from the device");
    synchronize(device);
}

bool is_capturing(const Device& device) {
    const Current current(device);
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    check(cudaStreamIsCapturing(device.stream(), &status), "query the stream");
    return status != cudaStreamCaptureStatusNone;
}

void synchronize(const Device& device) {
    const Current current(device);
    check(cudaStreamSynchronize(device.stream()), "finish the queued work");
}

double time(const Device& device, const std::function<void()>& work) {
    const Current current(device);
    const Event start = make_event(), stop = make_event();
    hold_stream<<<1, 1, 0, device.stream()>>>();
    check(cudaEventRecord(start.get(), device.stream()), "start a timer");
    work();
    check(cudaEventRecord(stop.get(), device.stream()), "stop a timer");
    check(cudaEventSynchronize(stop.get()), "finish the timed work");
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()), "read a timer");
    return milliseconds;
}

KernelLimits query_limits(const Device& device, const Kernel& kernel) {
    const Current current(device);
    cudaFuncAttributes attributes;
    check(cudaFuncGetAttributes(&attributes, kernel.function), "load a kernel");
    return {attributes.numRegs, attributes.maxThreadsPerBlock, attributes.ptxVersion};
}

double occupancy(const Device& device, const Kernel& kernel, int threads) {
    const Current current(device);
    const int warps = (threads + warp_size - 1) / warp_size;
    int blocks = 0, most_threads = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel.function, threads,
                                                        warps * kernel.shared_bytes_per_warp),
          "compute occupancy");
    check(cudaDeviceGetAttribute(&most_threads, cudaDevAttrMaxThreadsPerMultiProcessor, device.ordinal()),
          "describe the device");
    return static_cast<double>(blocks * warps * warp_size) / most_threads;
}

void launch(const Device& device, const detail::Launch& launch, Shape block) {
    const Current current(device);
    launch.run(block);
    check(cudaGetLastError(), "launch a kernel");
}

}  // namespace gridlight::cuda
