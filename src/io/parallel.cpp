// Jobs on oneTBB's threads, with failures in a fixed order.
#include "io/parallel.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace gridlight::io {

void run_jobs(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::mutex mutex;
    std::atomic<std::size_t> first_failed = count;
    std::exception_ptr failure;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
        if (index > first_failed) return;
        try {
            job(index);
        } catch (...) {
            const std::lock_guard lock(mutex);
            if (index > first_failed) return;
            first_failed = index;
            failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

}  // namespace gridlight::io
