#include "render/trace/waves.h"

#include <algorithm>
#include <bit>

#include "grid/algorithms.h"
#include "grid/shapes.h"
#include "gridlight/detail/dispatch.h"
#include "render/trace/stages.h"

namespace gridlight::trace {
namespace {

/// A wave's last segments have too few paths to fill a GPU, and take as long for a wave of any size. On an
/// H200, half as many paths make a picture up to a fifth slower.
constexpr int most_paths_per_multiprocessor = 1 << 18;
/// Past a warp's worth, more samples of one pixel make rays no more alike.
constexpr int enough_samples = 32;

Queues take_queues(Arena& arena, std::size_t path_count, bool has_backgrounds) {
    constexpr std::size_t room_for_counts_and_gaps = 16 * buffer_alignment;
    arena.expect(path_count * Waves::bytes_per_path + room_for_counts_and_gaps);
    return {.current = {arena.take<Ray>(path_count), arena.take<Path>(path_count)},
            .next = {arena.take<Ray>(path_count), arena.take<Path>(path_count)},
            .hits = arena.take<RayHit>(path_count),
            .shadow_rays = arena.take<Ray>(path_count),
            .connections = arena.take<Connection>(path_count),
            .is_blocked = arena.take<std::uint8_t>(path_count),
            .counts = arena.take<Counts>(1),
            .gathered = arena.take<Gathered>(path_count),
            .backgrounds = has_backgrounds ? arena.take<Vec3>(path_count) : nullptr};
}

void start_paths([[maybe_unused]] const Device& device, const Wave& wave) {
#if GRIDLIGHT_WITH_CUDA
    if (device.is_cuda()) return cuda::start_paths(device, wave);
#endif
    cpu::start_paths(wave);
}

void shade_hits([[maybe_unused]] const Device& device, const Wave& wave, std::uint32_t count,
                [[maybe_unused]] std::optional<Shape> block) {
#if GRIDLIGHT_WITH_CUDA
    if (device.is_cuda()) return cuda::shade_hits(device, wave, count, block);
#endif
    cpu::shade_hits(wave, count);
}

}  // namespace

void Waves::limit(std::size_t most_bytes, std::optional<Shape> block) {
    const std::size_t most = device_.is_cuda() ? device_.processors() * most_paths_per_multiprocessor : cpu::most_paths;
    most_paths_ = static_cast<int>(std::clamp<std::size_t>(most_bytes / bytes_per_path, 1, most));
    block_ = block;
}

std::size_t Waves::kept_bytes() const {
    std::size_t bytes = 0;
    for (const Arena& arena : idle_) bytes += arena.allocated_bytes();
    return bytes;
}

void Waves::add_samples(const RayScene& trees, Wave picture, int count, Film& film) {
    // Each thread of the CPU needs pixels of its own.
    const auto pixels_each =
        static_cast<int>(divide_up(film.pixels().count, device_.is_cuda() ? 1 : device_.processors()));
    const int most_samples = std::clamp(most_paths_ / pixels_each, std::min(enough_samples, most_paths_), most_paths_);
    while (count > 0) {
        picture.sample_bits = std::countr_zero(std::bit_floor(static_cast<unsigned>(std::min(count, most_samples))));
        cover_film(trees, picture, std::min(most_paths_ >> picture.sample_bits, pixels_each), film);
        picture.first_sample += 1 << picture.sample_bits;
        count -= 1 << picture.sample_bits;
    }
}

void Waves::cover_film(const RayScene& trees, const Wave& picture, int most_pixels, Film& film) {
    const Pixels pixels = film.pixels();
    const std::int64_t wave_count = divide_up(pixels.count, most_pixels);
    const auto start_of = [&](std::int64_t number) {
        return pixels.first + static_cast<std::int32_t>(divide_up(number * pixels.count, wave_count));
    };
    const auto run_waves = [&](std::int64_t first, std::int64_t last) {
        std::list<Arena> borrowed = borrow();
        Wave wave = picture;
        for (std::int64_t number = first; number < last; ++number) {
            wave.first_pixel = start_of(number);
            wave.pixel_count = start_of(number + 1) - wave.first_pixel;
            run(trees, wave, borrowed.front(), film);
        }
        const std::lock_guard lock(mutex_);
        idle_.splice(idle_.begin(), borrowed);
    };
    if (device_.is_cuda()) return run_waves(0, wave_count);
    detail::split_among_threads(device_, wave_count, run_waves);
}

std::list<Arena> Waves::borrow() {
    const std::lock_guard lock(mutex_);
    std::list<Arena> borrowed;
    if (idle_.empty()) {
        borrowed.emplace_back(device_.is_cuda() ? device_ : Device::cpu(1));
    } else {
        borrowed.splice(borrowed.begin(), idle_, idle_.begin());
    }
    return borrowed;
}

void Waves::run(const RayScene& trees, Wave wave, Arena& arena, Film& film) const {
    const Device& device = arena.device();
    const Arena::Scope scope(arena);
    wave.queues = take_queues(arena, wave.path_count(), film.has_backgrounds());
    start_paths(device, wave);
    wave.segment = 0;
    for (std::uint32_t count = wave.path_count(); count != 0; ++wave.segment) {
        clear(device, wave.queues.counts, 1);
        find_hits(device, trees, wave, count);
        shade_hits(device, wave, count, block_);
        const Counts counts = arena.read(wave.queues.counts);
        if (counts.connections != 0) add_unblocked_light(device, trees, wave, counts.connections);
        count = counts.paths;
        std::swap(wave.queues.current, wave.queues.next);
    }
    film.add(wave);
}

}  // namespace gridlight::trace
