// Vectors and matrices. They are GLM's: matrices are column-major and multiply column vectors.
#pragma once

#include <glm/mat3x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace gridlight {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;
using DVec3 = glm::dvec3;
using DMat4 = glm::dmat4;

/// Three vertex indices, counter-clockwise as seen from the front.
using Triangle = glm::uvec3;

}  // namespace gridlight
