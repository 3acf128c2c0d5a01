// Measuring what a scene draws, on all cores.
#pragma once

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <glm/common.hpp>
#include <limits>
#include <list>
#include <span>
#include <vector>

#include "gridlight/scene.h"

namespace gridlight {

/// Points whose convex hull holds a scene's triangles, lines and points. It refers to the scene's memory.
class Hull {
public:
    /// Throws if an index or a mesh reference that it follows is out of range. It checks nothing else.
    explicit Hull(const Scene& scene);

    /// The box of `measure(point)` over the points in world space; the origin if there are none.
    template <class Measure>
    Bounds box_of(const Measure& measure) const {
        const Bounds box = join_all(instances_, 1, [&](const Instance& instance) {
            const DMat4& transform = instance.transform;
            return join_all(Parts(meshes_[instance.mesh]), 1, [&](Points points) {
                return join_all(points, points_per_task, [&](Vec3 point) {
                    const DVec3 measured = measure(DVec3(transform * glm::dvec4(point, 1)));
                    return Bounds{measured, measured};
                });
            });
        });
        return box.low.x <= box.high.x ? box : Bounds{};
    }

    Bounds box() const;

private:
    using Points = std::span<const Vec3>;
    using Parts = std::span<const Points>;

    static constexpr std::size_t points_per_task = 1 << 14;

    /// The box around `box_of_item(item)` for all items, which is inside out if there are none.
    template <class Item, class BoxOfItem>
    static Bounds join_all(std::span<const Item> items, std::size_t grain, const BoxOfItem& box_of_item) {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const Bounds nothing{DVec3(infinity), DVec3(-infinity)};
        const auto join = [](const Bounds& a, const Bounds& b) {
            return Bounds{glm::min(a.low, b.low), glm::max(a.high, b.high)};
        };
        const auto grow = [&](const tbb::blocked_range<std::size_t>& range, Bounds box) {
            for (std::size_t index = range.begin(); index < range.end(); ++index)
                box = join(box, box_of_item(items[index]));
            return box;
        };
        const tbb::blocked_range<std::size_t> all(0, items.size(), grain);
        return all.is_divisible() ? tbb::parallel_reduce(all, nothing, grow, join) : grow(all, nothing);
    }

    Points drawn_points(const Primitive& primitive);
    Points corners_around(Parts parts);

    std::span<const Instance> instances_;
    std::vector<std::vector<Points>> meshes_;
    std::list<std::vector<Vec3>> copies_;  ///< The points that are not the scene's own arrays.
};

}  // namespace gridlight
