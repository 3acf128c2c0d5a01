// Each curve is cut at even steps of its parameter, so the number of edges is known before any is made.
#include "io/drawings/flatten.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>

#include "io/failure.h"

namespace gridlight::io {
namespace {

/// So that a curve and its chord enclose an area at any tolerance.
constexpr double least_curve_edges = 2;
/// An extreme within this share of the sweep from an arc's end is that end, apart from the file's rounding.
constexpr double end_margin = 1e-4;
/// A Bezier curve whose controls are within this share of the tolerance from its chord is meant as a line.
constexpr double straightness = 1e-3;
constexpr int bezier_edges_for_bounds = 16;
/// The share of the tolerance that goes to rounding points to a grid.
constexpr double grid_share = 0x1p-14;

/// Rounds offsets from a curve's centre to a binary grid. That removes the last bits, in which equal curves differ, and
/// makes the sum with a round centre exact.
class Grid {
public:
    Grid(double size, const Tolerance& tolerance)
        : step_(std::exp2(std::logb(
              std::max(std::min(size, tolerance.for_size(size)) * grid_share, std::numeric_limits<double>::min())))) {}

    DVec2 rounded(DVec2 offset) const { return glm::round(offset / step_) * step_; }

private:
    double step_;
};

/// What the grid leaves of the tolerance.
double chord_height(double size, const Tolerance& tolerance) {
    return tolerance.for_size(size) * (1 - grid_share);
}

/// A point of an arc that must be a corner.
struct Stop {
    double turned;  ///< The angle from the arc's start, in its direction.
    DVec2 point;
};

/// The extremes within the arc, in order, and then its end.
std::vector<Stop> stops_of(const Arc& arc, DVec2 end) {
    const double sweep = std::abs(arc.sweep), sense = std::copysign(1.0, arc.sweep);
    std::vector<Stop> stops{{sweep, end}};
    for (const int axis : {0, 1}) {
        for (const double side : {1, -1}) {
            const Extreme extreme = extreme_of(arc.ellipse, axis, side);
            double turned = sense * (extreme.angle - arc.start_angle);
            turned -= full_turn * std::floor(turned / full_turn);
            if (turned > sweep * end_margin && turned < sweep * (1 - end_margin))
                stops.push_back({turned, extreme.point});
        }
    }
    std::ranges::sort(stops, {}, &Stop::turned);
    return stops;
}

double major_radius(const Ellipse& ellipse) {
    const DVec2 across = quarter_turned(ellipse.sine_axis);
    return (glm::length(ellipse.cosine_axis + across) + glm::length(ellipse.cosine_axis - across)) / 2;
}

/// For a part of the arc. A chord over an angle a is at most r a^2 / 8 from it.
double arc_edges(const Arc& arc, double angle, const Tolerance& tolerance) {
    const double radius = major_radius(arc.ellipse),
                 per_radian = std::sqrt(radius / (8 * chord_height(radius, tolerance)));
    return std::ceil(angle * std::max(per_radian, least_curve_edges / std::abs(arc.sweep)));
}

void add_inner_points(const Arc& arc, DVec2 end, const Tolerance& tolerance, std::vector<DVec2>& points) {
    const auto [center, cosine_axis, sine_axis] = arc.ellipse;
    const Grid grid(major_radius(arc.ellipse), tolerance);
    double passed = 0;
    for (const Stop& stop : stops_of(arc, end)) {
        const int edges = static_cast<int>(arc_edges(arc, stop.turned - passed, tolerance));
        for (int edge = 1; edge < edges; ++edge) {
            const double turned = std::lerp(passed, stop.turned, static_cast<double>(edge) / edges);
            const double angle = arc.start_angle + std::copysign(turned, arc.sweep);
            points.push_back(center + grid.rounded(cosine_axis * std::cos(angle) + sine_axis * std::sin(angle)));
        }
        if (stop.turned < std::abs(arc.sweep)) points.push_back(stop.point);
        passed = stop.turned;
    }
}

/// By Horner's rule for Bernstein polynomials.
DVec2 offset_at(const Bezier& bezier, DVec2 origin, double parameter) {
    glm::dvec3 sum(0);
    double factor = 1;
    const std::size_t degree = bezier.controls.size() - 1;
    for (std::size_t index = 0; index <= degree; ++index) {
        const auto [position, weight] = bezier.controls[index];
        sum = sum * (1 - parameter) + glm::dvec3(position - origin, 1) * (weight * factor);
        factor *= parameter * static_cast<double>(degree - index) / static_cast<double>(index + 1);
    }
    return DVec2(sum) / sum.z;
}

/// How far a Bezier curve reaches from the middle of its chord.
struct Hull {
    DVec2 middle;
    DVec2 to_furthest{0, 0};      ///< Of its controls.
    DVec2 low{0, 0}, high{0, 0};  ///< Of points along it.

    explicit Hull(const Bezier& bezier)
        : middle((bezier.controls.front().position + bezier.controls.back().position) / 2.0) {
        for (const ControlPoint& control : bezier.controls) {
            if (glm::distance(control.position, middle) > radius()) to_furthest = control.position - middle;
        }
        for (int edge = 0; edge <= bezier_edges_for_bounds; ++edge) {
            const DVec2 offset = offset_at(bezier, middle, static_cast<double>(edge) / bezier_edges_for_bounds);
            low = glm::min(offset, low);
            high = glm::max(offset, high);
        }
    }
    double radius() const { return glm::length(to_furthest); }
    double extent() const { return std::max(high.x - low.x, high.y - low.y); }
};

/// A chord over a step h is at most h^2 / 8 times the second derivative from its curve. Second differences bound that
/// of the numerator and of the weight; an error in the weight moves a point in proportion to its distance.
double bezier_edges(const Bezier& bezier, const Tolerance& tolerance) {
    const std::vector<ControlPoint>& controls = bezier.controls;
    const Hull hull(bezier);
    const double radius = hull.radius(), height = chord_height(hull.extent(), tolerance);
    // Where such a curve runs past its ends and back, it encloses nothing.
    const auto is_in_line = [&](const ControlPoint& control) {
        return std::abs(glm::dot(control.position - hull.middle, quarter_turned(hull.to_furthest))) <=
               straightness * height * radius;
    };
    if (std::ranges::all_of(controls, is_in_line)) return 1;

    const double least_weight = std::ranges::min(controls, {}, &ControlPoint::weight).weight;
    const auto homogeneous = [&](std::size_t index) {
        return glm::dvec3(controls[index].position - hull.middle, 1) * (controls[index].weight / least_weight);
    };
    const std::size_t degree = controls.size() - 1;
    double bend = 0;
    for (std::size_t index = 1; index < degree; ++index) {
        const glm::dvec3 difference = homogeneous(index - 1) - 2.0 * homogeneous(index) + homogeneous(index + 1);
        bend = std::max(bend, glm::length(DVec2(difference)) + radius * std::abs(difference.z));
    }
    return std::max(std::ceil(std::sqrt(degree * (degree - 1) * bend / (8 * height))), least_curve_edges);
}

void add_inner_points(const Bezier& bezier, const Tolerance& tolerance, std::vector<DVec2>& points) {
    const Hull hull(bezier);
    const Grid grid(hull.extent(), tolerance);
    const int edges = static_cast<int>(bezier_edges(bezier, tolerance));
    for (int edge = 1; edge < edges; ++edge) {
        points.push_back(hull.middle + grid.rounded(offset_at(bezier, hull.middle, static_cast<double>(edge) / edges)));
    }
}

}  // namespace

double edge_count(std::span<const Curve> curves, const Tolerance& tolerance) {
    double count = 0;
    for (const Curve& curve : curves) {
        if (const Arc* arc = std::get_if<Arc>(&curve.shape)) {
            double passed = 0;
            for (const Stop& stop : stops_of(*arc, curve.end)) {
                count += arc_edges(*arc, stop.turned - passed, tolerance);
                passed = stop.turned;
            }
        } else {
            const Bezier* bezier = std::get_if<Bezier>(&curve.shape);
            count += bezier ? bezier_edges(*bezier, tolerance) : 1;
        }
    }
    return count;
}

std::vector<DVec2> flattened(std::span<const Curve> curves, const Tolerance& tolerance) {
    std::vector<DVec2> points{curves.front().start};
    for (const Curve& curve : curves) {
        if (const Arc* arc = std::get_if<Arc>(&curve.shape)) {
            add_inner_points(*arc, curve.end, tolerance, points);
        } else if (const Bezier* bezier = std::get_if<Bezier>(&curve.shape)) {
            add_inner_points(*bezier, tolerance, points);
        }
        points.push_back(curve.end);
    }
    return points;
}

PolygonBounds bounds_of_curves(std::span<const Curve> curves) {
    PolygonBounds bounds{curves.front().start, curves.front().start};
    std::vector<DVec2> points;
    for (const Curve& curve : curves) {
        points = {curve.start, curve.end};
        if (const Arc* arc = std::get_if<Arc>(&curve.shape)) {
            points.push_back(arc->ellipse.at({std::cos(arc->start_angle), std::sin(arc->start_angle)}));
            for (const Stop& stop : stops_of(*arc, curve.end)) points.push_back(stop.point);
        } else if (const Bezier* bezier = std::get_if<Bezier>(&curve.shape)) {
            const Hull hull(*bezier);
            points.insert(points.end(), {hull.middle + hull.low, hull.middle + hull.high});
        }
        for (const DVec2 point : points) {
            if (!(std::abs(point.x) <= max_polygon_coordinate && std::abs(point.y) <= max_polygon_coordinate)) {
                fail("({}, {}) is past the limit of {}", point.x, point.y, max_polygon_coordinate);
            }
            bounds = {glm::min(bounds.min, point), glm::max(bounds.max, point)};
        }
    }
    return bounds;
}

}  // namespace gridlight::io
