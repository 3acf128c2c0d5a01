#include "interrupts.h"

#include <atomic>
#include <chrono>
#include <csignal>

namespace gridlight::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Clock::time_point never = Clock::time_point::max();
std::atomic<Clock::time_point> first_interrupt = never;

void on_interrupt(int signal) {
    // `timeout` and other wrappers send one interrupt twice: to the process, and to its group.
    constexpr std::chrono::milliseconds echo(500);
    Clock::time_point first = never;
    if (first_interrupt.compare_exchange_strong(first, Clock::now()) || Clock::now() - first < echo) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

/// A shell's background jobs are meant to ignore them.
void handle_interrupts() {
    if (std::signal(SIGINT, on_interrupt) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
}

bool is_interrupted() {
    return first_interrupt.load() != never;
}

}  // namespace gridlight::cli
