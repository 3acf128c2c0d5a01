// Lines, arcs, ellipses and polylines. Lines, ellipses, splines and 3D polylines are in world coordinates, and the
// others in those of their plane.
#include "io/drawings/dxf/entities.h"

#include "io/drawings/arcs.h"
#include "io/failure.h"

namespace gridlight::io::dxf {
namespace {

constexpr int radius_code = 40, start_angle_code = 50, end_angle_code = 51;
constexpr int ratio_code = 40, start_parameter_code = 41, end_parameter_code = 42;
constexpr int bulge_code = 42, vertex_count_code = 90;

constexpr int closed_flag = 1, three_dimensional_flag = 8, mesh_flags = 16 | 64;
/// Of a VERTEX that steers a smoothed polyline and does not lie on it.
constexpr int frame_flag = 16;

/// The slope of a plane that still counts as level.
constexpr double most_tilt = 1e-6;
/// An ellipse's ends are in radians, in which no file can write a quarter turn. This near one, in degrees, it means
/// one.
constexpr double quarter_turn_slack = 1e-4;

struct Vertex {
    DVec2 point;
    double bulge = 0;  ///< Of the segment that starts here.
};

Path polyline_path(const std::vector<Vertex>& vertices, bool is_closed) {
    Path path{.is_closed = is_closed};
    for (std::size_t index = 0; index + 1 < vertices.size(); ++index) {
        path.curves.push_back(bulged_segment(vertices[index].point, vertices[index + 1].point, vertices[index].bulge));
    }
    if (is_closed && vertices.size() > 1 && vertices.back().bulge != 0) {
        path.curves.push_back(bulged_segment(vertices.back().point, vertices.front().point, vertices.back().bulge));
    }
    return path;
}

Path light_polyline(const Record& entity) {
    const std::vector<DVec2> points = entity.points(code::point);
    const std::int64_t stated = entity.integer(vertex_count_code, std::ssize(points));
    if (stated != std::ssize(points)) fail("it states {} vertices and has {}", stated, points.size());
    std::vector<Vertex> vertices;
    for (const Group& group : entity.groups) {
        if (group.code == code::point) vertices.push_back({points[vertices.size()]});
        if (group.code == bulge_code && !vertices.empty()) vertices.back().bulge = group.number();
    }
    return polyline_path(vertices, entity.has_flag(closed_flag));
}

Path polyline(const Record& entity, std::span<const Record> records) {
    if (entity.has_flag(mesh_flags)) fail("it is a mesh, and not an outline");
    std::vector<Vertex> vertices;
    for (const Record& record : records) {
        within(record.name(), [&] {
            if (!record.has_flag(frame_flag))
                vertices.push_back({record.point(code::point), record.number(bulge_code, 0)});
        });
    }
    return polyline_path(vertices, entity.has_flag(closed_flag));
}

Path arc_path(const Ellipse& ellipse, double start_angle, double end_angle) {
    if (start_angle == end_angle) fail("it ends at its start angle, which programs draw as nothing or as a whole turn");
    const Curve curve = arc_between_angles(ellipse, start_angle, end_angle);
    return {.curves = {curve}, .is_closed = curve.start == curve.end};
}

Ellipse circle_of(const Record& entity) {
    const double radius = entity.number(radius_code);
    if (radius < 0) fail("the radius {} is negative", radius);
    return upright_ellipse(entity.point(code::point), DVec2(radius));
}

double in_degrees(double radians) {
    const double degrees = glm::degrees(radians), nearest = 90 * std::round(degrees / 90);
    return std::abs(degrees - nearest) < quarter_turn_slack ? nearest : degrees;
}

Path ellipse_path(const Record& entity) {
    const DVec2 major_axis = entity.point(code::second_point);
    const double sense = map_vector(plane_of(entity), {1, 0}).x;
    const DVec2 minor_axis = quarter_turned(major_axis) * (sense * entity.number(ratio_code));
    return arc_path({entity.point(code::point), major_axis, minor_axis},
                    in_degrees(entity.number(start_parameter_code, 0)),
                    in_degrees(entity.number(end_parameter_code, glm::radians(360.0))));
}

}  // namespace

Transform plane_of(const Record& entity) {
    const double x = entity.number(code::extrusion, 0), y = entity.number(code::extrusion + code::to_y, 0),
                 z = entity.number(code::extrusion + code::to_z, 1);
    if (std::hypot(x, y) > most_tilt * std::abs(z)) {
        fail("it does not lie flat: its extrusion is ({}, {}, {})", x, y, z);
    }
    return scaling({z < 0 ? -1 : 1, 1});
}

Path path_of(const Record& entity, std::span<const Record> vertices) {
    const auto placed = [&](Path path) {
        path.curves = transformed(std::move(path.curves), plane_of(entity));
        return path;
    };
    const std::string_view type = entity.type;
    if (type == "LINE") return {.curves = {{entity.point(code::point), entity.point(code::second_point)}}};
    if (type == "ELLIPSE") return ellipse_path(entity);
    // Whatever its flags say, a spline is closed only if its ends meet: a straight line between them would be a guess.
    if (type == "SPLINE") return {.curves = spline_curves(entity)};
    if (type == "CIRCLE") return placed(arc_path(circle_of(entity), 0, 360));
    if (type == "ARC") {
        return placed(arc_path(circle_of(entity), entity.number(start_angle_code), entity.number(end_angle_code)));
    }
    if (type == "LWPOLYLINE") return placed(light_polyline(entity));
    if (type == "POLYLINE") {
        return entity.has_flag(three_dimensional_flag) ? polyline(entity, vertices)
                                                       : placed(polyline(entity, vertices));
    }
    fail("this kind of entity is not supported; delete it, leave out its layer, or explode it into lines and curves");
}

}  // namespace gridlight::io::dxf
