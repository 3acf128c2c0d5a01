// Each curve is cut at even steps of its parameter, so the number of edges is known before any is made.
#include "io/drawings/flatten.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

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

/// A point of an arc that must be a corner.
struct Stop {
    double turned;  ///< The angle from the arc's start, in its direction.
    DVec2 point;
};

/// The extremes within the arc, in order, and then its end.
std::vector<Stop> stops_of(const Arc& arc, DVec2 end) {
    constexpr double full_turn = 2 * std::numbers::pi;
    const double sweep = std::abs(arc.sweep), sense = std::copysign(1.0, arc.sweep);
    std::vector<Stop> stops{{sweep, end}};
    for (const int axis : {0, 1}) {
        const DVec2 gradient(arc.ellipse.cosine_axis[axis], arc.ellipse.sine_axis[axis]);
        for (const double reach : {glm::length(gradient), -glm::length(gradient)}) {
            const DVec2 direction = gradient / reach;
            double turned = sense * (std::atan2(direction.y, direction.x) - arc.start_angle);
            turned -= full_turn * std::floor(turned / full_turn);
            if (!(turned > sweep * end_margin && turned < sweep * (1 - end_margin))) continue;
            stops.push_back({turned, arc.ellipse.at(direction)});
            stops.back().point[axis] = arc.ellipse.center[axis] + reach;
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
double arc_edges(const Arc& arc, double angle, double tolerance) {
    const double per_radian = std::sqrt(major_radius(arc.ellipse) / (8 * tolerance));
    return std::ceil(angle * std::max(per_radian, least_curve_edges / std::abs(arc.sweep)));
}

void add_inner_points(const Arc& arc, DVec2 end, double tolerance, std::vector<DVec2>& points) {
    double passed = 0;
    for (const Stop& stop : stops_of(arc, end)) {
        const int edges = static_cast<int>(arc_edges(arc, stop.turned - passed, tolerance));
        for (int edge = 1; edge < edges; ++edge) {
            const double turned = std::lerp(passed, stop.turned, static_cast<double>(edge) / edges);
            const double angle = arc.start_angle + std::copysign(turned, arc.sweep);
            points.push_back(arc.ellipse.at({std::cos(angle), std::sin(angle)}));
        }
        if (stop.turned < std::abs(arc.sweep)) points.push_back(stop.point);
        passed = stop.turned;
    }
}

double distance_to_segment(DVec2 point, DVec2 start, DVec2 end) {
    const DVec2 along = end - start;
    const double fraction = start == end ? 0 : glm::dot(point - start, along) / glm::dot(along, along);
    return glm::distance(point, start + along * std::clamp(fraction, 0.0, 1.0));
}

/// A chord over a step h is at most h^2 / 8 times the second derivative from its curve. Second differences bound that
/// of the numerator and of the weight; an error in the weight moves a point in proportion to its distance.
double bezier_edges(const Bezier& bezier, double tolerance) {
    const std::vector<ControlPoint>& controls = bezier.controls;
    const DVec2 start = controls.front().position, end = controls.back().position, middle = (start + end) / 2.0;
    double height = 0, radius = 0, least_weight = controls.front().weight;
    for (const auto& [position, weight] : controls) {
        height = std::max(height, distance_to_segment(position, start, end));
        radius = std::max(radius, glm::distance(position, middle));
        least_weight = std::min(least_weight, weight);
    }
    if (height <= straightness * tolerance) return 1;

    const auto homogeneous = [&](std::size_t index) {
        return glm::dvec3(controls[index].position - middle, 1) * (controls[index].weight / least_weight);
    };
    const std::size_t degree = controls.size() - 1;
    double bend = 0;
    for (std::size_t index = 1; index < degree; ++index) {
        const glm::dvec3 difference = homogeneous(index - 1) - 2.0 * homogeneous(index) + homogeneous(index + 1);
        bend = std::max(bend, glm::length(DVec2(difference)) + radius * std::abs(difference.z));
    }
    return std::max(std::ceil(std::sqrt(degree * (degree - 1) * bend / (8 * tolerance))), least_curve_edges);
}

void add_inner_points(const Bezier& bezier, int edges, std::vector<DVec2>& points) {
    std::vector<ControlPoint> row;
    for (int edge = 1; edge < edges; ++edge) {
        for (row = bezier.controls; row.size() > 1; row.pop_back()) {
            for (std::size_t index = 0; index + 1 < row.size(); ++index) {
                row[index] = blend(row[index], row[index + 1], static_cast<double>(edge) / edges);
            }
        }
        points.push_back(row.front().position);
    }
}

}  // namespace

double edge_count(std::span<const Curve> curves, double tolerance) {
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

std::vector<DVec2> flattened(std::span<const Curve> curves, double tolerance) {
    std::vector<DVec2> points{curves.front().start};
    for (const Curve& curve : curves) {
        if (const Arc* arc = std::get_if<Arc>(&curve.shape)) {
            add_inner_points(*arc, curve.end, tolerance, points);
        } else if (const Bezier* bezier = std::get_if<Bezier>(&curve.shape)) {
            add_inner_points(*bezier, static_cast<int>(bezier_edges(*bezier, tolerance)), points);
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
            add_inner_points(*bezier, bezier_edges_for_bounds, points);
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
