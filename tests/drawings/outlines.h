// Reading small drawings, and measuring their rings.
#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "io/drawings/drawing.h"
#include "support/errors.h"

namespace gridlight::test {

using Points = std::vector<DVec2>;
using std::numbers::pi;
using testing::ElementsAre;
using testing::HasSubstr;

/// Positive from x towards y.
inline double signed_area(const Points& points) {
    double twice = 0;
    DVec2 last = points.back();
    for (const DVec2 point : points) {
        twice += last.x * point.y - point.x * last.y;
        last = point;
    }
    return twice / 2;
}

/// Matches the corners of an upright rectangle, exactly.
inline auto is_box(double left, double low, double right, double high) {
    return testing::UnorderedElementsAre(DVec2(left, low), DVec2(right, low), DVec2(right, high), DVec2(left, high));
}

class DrawingTest : public testing::Test {
protected:
    /// Fine enough that areas of about 100 are within `area_error`.
    static constexpr double fine = 1e-5, area_error = 1e-3;

    static std::string svg(const std::string& body, const std::string& attributes = "") {
        return "<svg xmlns='http://www.w3.org/2000/svg' " + attributes + ">" + body + "</svg>";
    }

    /// In the drawing's own frame.
    std::vector<Points> rings_of(const io::Drawing& drawing, std::optional<double> tolerance = {}) {
        std::vector<Points> rings;
        for (const Ring& ring : io::outline_of(drawing, drawing.frame, tolerance, warn).rings)
            rings.push_back(ring.points);
        return rings;
    }

    std::vector<Points> svg_rings(const std::string& body, const std::string& attributes = "") {
        return rings_of(io::read_svg(svg(body, attributes), warn));
    }

    /// Of its only ring.
    double area_of(const io::Drawing& drawing) {
        const std::vector<Points> rings = rings_of(drawing, fine);
        EXPECT_EQ(rings.size(), 1U);
        return std::abs(signed_area(rings.front()));
    }

    std::vector<std::string> warnings;
    WarningHandler warn = [this](const std::string& message) { warnings.push_back(message); };
};

}  // namespace gridlight::test
