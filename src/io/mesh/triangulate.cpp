// Triangulates by ear clipping (Meisters, "Polygons have ears", 1975).
#include "io/mesh/triangulate.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "io/failure.h"
#include "io/limits.h"

namespace gridlight::io {
namespace {

/// Positive where the path a, b, c turns counter-clockwise about `normal`.
double turn(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& normal) {
    return glm::dot(glm::cross(b - a, c - a), normal);
}

/// Whether the fan about the first corner has no folded triangle, as is so for every convex polygon.
bool fan_fits(std::span<const DVec3> corners, const DVec3& normal) {
    for (std::size_t n = 2; n < corners.size(); ++n) {
        if (turn(corners[0], corners[n - 1], corners[n], normal) < 0) return false;
    }
    return true;
}

/// The corners that are not yet clipped, as a doubly linked ring.
class Outline {
public:
    Outline(std::span<const DVec3> corners, const DVec3& normal)
        : corners_(corners), normal_(normal), previous_(corners.size()), next_(corners.size()) {
        for (unsigned corner = 0; corner < corners.size(); ++corner) link(corner, (corner + 1) % corners.size());
        for (unsigned corner = 0; corner < corners.size(); ++corner) {
            if (turn_at(corner) <= 0) dents_.push_back(corner);
        }
    }

    unsigned next(unsigned corner) const { return next_[corner]; }

    bool is_ear(unsigned corner) const {
        const double bend = turn_at(corner);
        if (bend <= 0) return bend == 0;
        const DVec3& a = corners_[previous_[corner]];
        const DVec3& b = corners_[corner];
        const DVec3& c = corners_[next_[corner]];
        return std::ranges::none_of(dents_, [&](unsigned dent) {
            const DVec3& point = corners_[dent];
            // A bridge to a hole passes the same point twice.
            if (point == a || point == b || point == c) return false;
            return turn(c, a, point, normal_) >= 0 && turn(a, b, point, normal_) >= 0 &&
                   turn(b, c, point, normal_) >= 0;
        });
    }

    Triangle clip(unsigned corner) {
        const Triangle ear(previous_[corner], corner, next_[corner]);
        link(ear.x, ear.z);
        std::erase_if(dents_, [&](unsigned dent) {
            return dent == corner || ((dent == ear.x || dent == ear.z) && turn_at(dent) > 0);
        });
        return ear;
    }

private:
    void link(unsigned from, unsigned to) {
        next_[from] = to;
        previous_[to] = from;
    }

    double turn_at(unsigned corner) const {
        return turn(corners_[previous_[corner]], corners_[corner], corners_[next_[corner]], normal_);
    }

    std::span<const DVec3> corners_;
    DVec3 normal_;
    std::vector<unsigned> previous_;
    std::vector<unsigned> next_;
    std::vector<unsigned> dents_;  ///< The corners that are not convex: only they can spoil an ear.
};

void clip_ears(std::span<const DVec3> corners, const DVec3& normal, std::vector<Triangle>& triangles) {
    check_limit(corners.size(), max_concave_corners, "corners of a concave face");
    Outline outline(corners, normal);
    unsigned corner = 0;
    bool has_ears = true;  // Only an outline that crosses itself runs out of them; it is then clipped as it comes.
    for (std::size_t left = corners.size(); left >= 3; --left) {
        for (std::size_t tried = 1; has_ears && !outline.is_ear(corner); ++tried) {
            corner = outline.next(corner);
            has_ears = tried < left;
        }
        triangles.push_back(outline.clip(corner));
        corner = triangles.back().x;
    }
}

}  // namespace

DVec3 area_normal(std::span<const DVec3> corners) {
    DVec3 sum(0);
    for (std::size_t n = 2; n < corners.size(); ++n) {
        sum += glm::cross(corners[n - 1] - corners[0], corners[n] - corners[0]);
    }
    return sum;
}

void triangulate(std::span<const DVec3> corners, std::vector<Triangle>& triangles) {
    triangles.clear();
    if (corners.size() > 3) {
        const DVec3 normal = area_normal(corners);
        if (!fan_fits(corners, normal)) return clip_ears(corners, normal, triangles);
    }
    for (unsigned n = 2; n < corners.size(); ++n) triangles.emplace_back(0, n - 1, n);
}

}  // namespace gridlight::io
