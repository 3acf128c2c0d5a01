// A fixture that loads scenes from bytes, and ways to look at the result.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "gridlight/load_scene.h"
#include "support/errors.h"
#include "support/files.h"

namespace gridlight::test {

class Loading : public testing::Test {
protected:
    /// `name` is that of the file in which load() puts its bytes.
    explicit Loading(std::string name) : name_(std::move(name)) {}

    Scene load(std::string_view bytes);
    /// The message of the Error that loading must end in.
    std::string error_of(std::string_view bytes);
    void expect_every_truncation_to_fail(std::string_view bytes);
    /// Changes a few random bytes, many times over. Any outcome but a scene or an Error fails the test.
    void expect_damage_to_be_survived(const std::string& bytes);
    /// A PNG of one pixel, or of one row.
    std::string png_of(Rgba8 pixel) const { return png_of_row({pixel}); }
    std::string png_of_row(const std::vector<Rgba8>& pixels) const;

    ScratchFolder folder;
    LoadOptions options;
    std::vector<std::string> warnings;  ///< Those of the latest load().

private:
    std::string name_;
};

/// The one primitive of a scene that must have just one.
Primitive only_primitive(const Scene& scene);

/// Three for each triangle that is drawn, in world space and in the order of the ids.
std::vector<DVec3> world_corners(const Scene& scene);

/// The values of an attribute at each triangle's corners.
template <class Value>
std::vector<Value> at_corners(const Primitive& primitive, std::vector<Value> Primitive::* attribute) {
    std::vector<Value> values;
    for (const Triangle& triangle : primitive.triangles) {
        for (int corner = 0; corner < 3; ++corner) values.push_back((primitive.*attribute).at(triangle[corner]));
    }
    return values;
}

/// The triangle that most tests' files hold.
inline std::vector<DVec3> unit_triangle() {
    return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
}

/// Matches a vector whose components are all within `tolerance` of the expected ones.
MATCHER_P2(is_near, expected, tolerance, "") {
    for (int axis = 0; axis < expected.length(); ++axis) {
        if (!(std::abs(static_cast<double>(arg[axis]) - expected[axis]) <= tolerance)) return false;
    }
    return true;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to);

}  // namespace gridlight::test
