// Cutting a NURBS curve into Bezier curves. Clamped and periodic knots need no separate cases.
#include <algorithm>

#include "io/drawings/dxf/entities.h"
#include "io/drawings/limits.h"
#include "io/failure.h"

namespace gridlight::io::dxf {
namespace {

constexpr int knot_code = 40, weight_code = 41, degree_code = 71;

struct Spline {
    std::size_t degree;
    std::vector<double> knots;
    std::vector<ControlPoint> controls;
};

std::vector<ControlPoint> controls_of(const Record& record) {
    const std::vector<DVec2> points = record.points(code::point);
    if (points.empty() && !record.text(code::second_point).empty()) {
        fail("it has only fit points, through which programs draw different curves; save it with control points");
    }
    std::vector<double> weights = record.numbers(weight_code);
    if (weights.empty()) weights.assign(points.size(), 1);
    if (weights.size() != points.size()) fail("it has {} weights for {} control points", weights.size(), points.size());
    std::vector<ControlPoint> controls;
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (weights[index] <= 0) fail("the weight {} is not above 0", weights[index]);
        controls.push_back({points[index], weights[index]});
    }
    if (const auto [least, most] = std::ranges::minmax_element(weights);
        !weights.empty() && *most > *least * max_weight_ratio) {
        fail("its weights {} and {} differ by more than the limit of {} times", *least, *most, max_weight_ratio);
    }
    return controls;
}

Spline spline_of(const Record& record) {
    const std::int64_t degree = record.integer(degree_code, 3);
    if (degree < 1 || degree > max_spline_degree) fail("the degree {} is not from 1 to {}", degree, max_spline_degree);
    Spline spline{static_cast<std::size_t>(degree), record.numbers(knot_code), controls_of(record)};
    const std::size_t count = spline.controls.size();
    if (count <= spline.degree) fail("{} control points are too few for degree {}", count, degree);
    if (spline.knots.size() != count + spline.degree + 1) {
        fail("it has {} knots, where {} control points of degree {} need {}", spline.knots.size(), count, degree,
             count + spline.degree + 1);
    }
    if (const auto knot = std::ranges::is_sorted_until(spline.knots); knot != spline.knots.end()) {
        fail("the knot {} is below the one before it", *knot);
    }
    return spline;
}

/// A Bezier control point of the span that starts at knot `span`. It is de Boor's algorithm with the span's end as
/// the parameter in the first `index` rounds, and with its start in the others.
ControlPoint bezier_control(const Spline& spline, std::size_t span, std::size_t index) {
    const std::size_t first = span - spline.degree;
    std::vector<ControlPoint> row(spline.controls.begin() + first, spline.controls.begin() + span + 1);
    for (std::size_t round = 1; round <= spline.degree; ++round) {
        const double parameter = spline.knots[round <= index ? span + 1 : span];
        for (std::size_t place = spline.degree; place >= round; --place) {
            const double low = spline.knots[first + place], high = spline.knots[span + place + 1 - round];
            row[place] = blend(row[place - 1], row[place], (parameter - low) / (high - low));
        }
    }
    return row.back();
}

}  // namespace

std::vector<Curve> spline_curves(const Record& record) {
    const Spline spline = spline_of(record);
    std::vector<Curve> curves;
    for (std::size_t span = spline.degree; span < spline.controls.size(); ++span) {
        if (spline.knots[span] == spline.knots[span + 1]) continue;
        std::vector<ControlPoint> controls(spline.degree + 1);
        for (std::size_t index = 0; index <= spline.degree; ++index)
            controls[index] = bezier_control(spline, span, index);
        if (!curves.empty()) {
            const DVec2 joint = curves.back().end;
            const bool may_jump = spline.knots[span - spline.degree] == spline.knots[span];
            if (may_jump && controls.front().position != joint) curves.push_back({joint, controls.front().position});
            controls.front().position = curves.back().end;
        }
        curves.push_back(bezier_curve(std::move(controls)));
    }
    return curves;
}

}  // namespace gridlight::io::dxf
