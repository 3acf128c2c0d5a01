// Cuts samples into waves, and runs those: one large wave after another on a GPU, and small ones on each CPU thread.
#pragma once

#include <list>
#include <mutex>

#include "grid/arena.h"
#include "render/trace/film.h"
#include "render/trace/traced_scene.h"

namespace gridlight::trace {

class Waves {
public:
    static constexpr std::size_t bytes_per_path = 3 * sizeof(Ray) + 2 * sizeof(Path) + sizeof(RayHit) +
                                                  sizeof(Connection) + sizeof(std::uint8_t) + sizeof(Gathered) +
                                                  sizeof(Vec3);

    explicit Waves(Device device) : device_(std::move(device)) {}

    /// Sizes the waves that follow.
    void limit(std::size_t most_bytes, std::optional<Shape> block);
    int most_paths() const { return most_paths_; }
    /// The memory that earlier waves have left allocated.
    std::size_t kept_bytes() const;

    /// Adds `count` samples, from `picture.first_sample` on, to each of the film's pixels.
    void add_samples(const RayScene& trees, Wave picture, int count, Film& film);

private:
    /// Runs waves of equal size, with the picture's samples for each of the film's pixels.
    void cover_film(const RayScene& trees, const Wave& picture, int most_pixels, Film& film);
    void run(const RayScene& trees, Wave wave, Arena& arena, Film& film) const;
    /// A wave's memory that no other thread has, on the device that is to run it.
    std::list<Arena> borrow();

    Device device_;
    int most_paths_ = 1;
    std::optional<Shape> block_;
    std::mutex mutex_;
    std::list<Arena> idle_;
};

}  // namespace gridlight::trace
