// Small scenes whose pictures can be worked out by hand.
#pragma once

#include <gmock/gmock.h>

#include <glm/ext/matrix_transform.hpp>
#include <numbers>
#include <vector>

#include "gridlight/renderer.h"
#include "support/devices.h"
#include "support/meshes.h"

namespace gridlight::test {

constexpr double pi = std::numbers::pi;

/// It sees x and y from -1 to 1, from z = 0.
inline const Camera front_view{.kind = Camera::Kind::orthographic};

/// Fills the front view at a depth, with UV (0, 0) at its top left.
Primitive wall(float depth = 1);

/// Adds a mesh, an instance of it and its material.
void add(Scene& scene, Primitive primitive, const Material& material, const Mat4& transform = Mat4(1));

/// No environment and no light.
Scene dark_scene();

/// A wall in the dark.
Scene wall_of(const Material& material, std::vector<Texture> textures = {});

/// A sphere of radius 0.9 in the front view, with its normals.
Scene ball_of(const Material& material, const Environment& environment);

Material unlit(Vec4 color, AlphaMode alpha_mode = AlphaMode::opaque);

/// One texel.
Texture texture_of(Rgba8 texel);

/// Every pass.
Frame render(const Device& device, const Scene& scene, RenderOptions options, const Camera& camera = front_view);

std::vector<Vec4> colors(const Device& device, const Scene& scene, RenderOptions options,
                         const Camera& camera = front_view);

/// The linear colour of a picture of one pixel.
Vec4 color(const Device& device, const Scene& scene, const Camera& camera = front_view);

/// Whether no member differs by more than the tolerance. It prints both if one does.
testing::AssertionResult are_near(glm::dvec4 value, glm::dvec4 expected, double tolerance);

template <int Length, class Real>
testing::AssertionResult is_near(glm::vec<Length, Real> value, std::type_identity_t<glm::vec<Length, double>> expected,
                                 double tolerance = 2e-3) {
    if constexpr (Length == 3) return are_near({value, 0}, {expected, 0}, tolerance);
    if constexpr (Length == 4) return are_near(value, expected, tolerance);
}

}  // namespace gridlight::test
