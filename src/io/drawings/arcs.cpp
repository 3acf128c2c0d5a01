// Finding an arc's centre, axes and angles.
#include "io/drawings/arcs.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numbers>

namespace gridlight::io {
namespace {

/// In radians. The centre of a flatter arc is so far away that its rounding outweighs the arc's height.
constexpr double least_sweep = 1e-7;

/// A chord this near the diameter is one. Otherwise a square root would turn its rounding into a shift of the centre.
constexpr double diameter_slack = 1e-13;

/// In degrees, how far a whole turn may be written short or long: 6.283 and 6.3 radians are whole. The first is about
/// the gap that chaining closes in a lone circle.
constexpr double most_shortfall = 0.011, most_excess = 1;

double angle_of(DVec2 vector) {
    return std::atan2(vector.y, vector.x);
}

}  // namespace

Ellipse upright_ellipse(DVec2 center, DVec2 radii) {
    return {center, {radii.x, 0}, {0, radii.y}};
}

Curve arc_between_angles(const Ellipse& ellipse, double start_angle, double end_angle) {
    double sweep = std::fmod(end_angle - start_angle, 360.0);
    if (sweep <= 0) sweep += 360;
    if (sweep > 360 - most_shortfall || (sweep < most_excess && end_angle - start_angle > 360)) {
        start_angle = 0;
        end_angle = sweep = 360;
    }
    return {ellipse.at(direction_at(start_angle)), ellipse.at(direction_at(end_angle)),
            Arc{ellipse, glm::radians(std::fmod(start_angle, 360.0)), glm::radians(sweep)}};
}

Curve bulged_segment(DVec2 start, DVec2 end, double bulge) {
    const double sweep = 4 * std::atan(bulge);
    if (start == end || std::abs(sweep) < least_sweep) return {start, end};
    const DVec2 chord = end - start;
    const DVec2 center = (start + end) / 2.0 + quarter_turned(chord) * ((1 - bulge * bulge) / (4 * bulge));
    const double radius = glm::length(chord) * (1 + bulge * bulge) / (4 * std::abs(bulge));
    return {start, end, Arc{upright_ellipse(center, DVec2(radius)), angle_of(start - center), sweep}};
}

Curve arc_between_points(DVec2 start, DVec2 end, const ArcChoice& choice) {
    DVec2 radii = glm::abs(choice.radii);
    if (start == end || radii.x == 0 || radii.y == 0) return {start, end};
    const Transform turn = rotation(radii.x == radii.y ? 0 : choice.rotation);

    // Where the ellipse is the unit circle, half the chord is the sine of half the smaller sweep.
    DVec2 half_chord = map_vector(glm::transpose(turn), (end - start) / 2.0) / radii;
    const double sine_squared = glm::dot(half_chord, half_chord), sine = std::sqrt(sine_squared);
    const bool is_diameter = sine_squared > 1 - diameter_slack;
    if (sine > 1 + diameter_slack) {
        radii *= sine;
        half_chord /= sine;
    }
    const double small_sweep = is_diameter ? std::numbers::pi : 2 * std::asin(sine);
    const double sweep = choice.is_large ? full_turn - small_sweep : small_sweep;
    if (sweep < least_sweep) return {start, end};

    const double side = choice.is_large == choice.is_increasing ? -1 : 1;
    const double cotangent = is_diameter ? 0 : std::sqrt((1 - sine_squared) / sine_squared);
    const DVec2 to_center = quarter_turned(half_chord) * (side * cotangent);
    Ellipse ellipse{(start + end) / 2.0, map_vector(turn, {radii.x, 0}), map_vector(turn, {0, radii.y})};
    ellipse.center = ellipse.at(to_center);
    return {start, end, Arc{ellipse, angle_of(-half_chord - to_center), choice.is_increasing ? sweep : -sweep}};
}

}  // namespace gridlight::io
