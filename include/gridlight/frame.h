// What a renderer writes: one image for each pass.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "gridlight/buffer.h"
#include "gridlight/math.h"

namespace gridlight {

/// Only the two colours are anti-aliased and blended. The others are those of the nearest surface at the pixel's
/// centre, and where there is none they are 0, or -1 for ids.
enum class Pass {
    color,         ///< Tone-mapped 8-bit sRGB with straight alpha.
    linear_color,  ///< The light before exposure and tone mapping, with straight alpha.
    depth,         ///< Along the view axis.
    distance,      ///< Along the ray.
    normal,        ///< The unit shading normal in world space, on the camera's side.
    position,      ///< In world space.
    albedo,        ///< The linear base colour.
    uv,            ///< The first UV set, before any texture transform.
    triangle,      ///< Counts through the primitives of the instance's mesh; -1 on a line or a point.
    instance,      ///< Index into Scene::instances.
    material,      ///< Index into Scene::materials, or their number for a primitive that has none.
};

/// The pass's name as it is written above.
std::string_view name_of(Pass pass);

/// Device memory to render into. Each span has one item for each pixel of each camera, or is left empty.
struct FrameView {
    std::span<Rgba8> color;
    std::span<Vec4> linear_color;
    std::span<float> depth, distance;
    std::span<Vec3> normal, position, albedo;
    std::span<Vec2> uv;
    std::span<std::int32_t> triangle, instance, material;

    /// Calls `visit(pass, name, span)` for each member.
    template <class Visit>
    void for_each_pass(const Visit& visit) {
        visit(Pass::color, "color", color);
        visit(Pass::linear_color, "linear_color", linear_color);
        visit(Pass::depth, "depth", depth);
        visit(Pass::distance, "distance", distance);
        visit(Pass::normal, "normal", normal);
        visit(Pass::position, "position", position);
        visit(Pass::albedo, "albedo", albedo);
        visit(Pass::uv, "uv", uv);
        visit(Pass::triangle, "triangle", triangle);
        visit(Pass::instance, "instance", instance);
        visit(Pass::material, "material", material);
    }
};

/// Passes in device memory of their own, with one layer for each camera. Asking for a pass that it lacks is an Error.
class Frame {
public:
    using AnyImage =
        std::variant<Image<Rgba8>, Image<float>, Image<Vec2>, Image<Vec3>, Image<Vec4>, Image<std::int32_t>>;

    Frame(const Device& device, Size size, int layers, const std::vector<Pass>& passes);

    /// The memory that one pixel of such a frame takes.
    static std::size_t bytes_per_pixel(const std::vector<Pass>& passes);

    const AnyImage& image(Pass pass) const;
    const Image<Rgba8>& color() const { return typed<Rgba8>(Pass::color); }
    const Image<Vec4>& linear_color() const { return typed<Vec4>(Pass::linear_color); }
    const Image<float>& depth() const { return typed<float>(Pass::depth); }
    const Image<float>& distance() const { return typed<float>(Pass::distance); }
    const Image<Vec3>& normal() const { return typed<Vec3>(Pass::normal); }
    const Image<Vec3>& position() const { return typed<Vec3>(Pass::position); }
    const Image<Vec3>& albedo() const { return typed<Vec3>(Pass::albedo); }
    const Image<Vec2>& uv() const { return typed<Vec2>(Pass::uv); }
    const Image<std::int32_t>& triangle() const { return typed<std::int32_t>(Pass::triangle); }
    const Image<std::int32_t>& instance() const { return typed<std::int32_t>(Pass::instance); }
    const Image<std::int32_t>& material() const { return typed<std::int32_t>(Pass::material); }

    FrameView view() { return view_; }

private:
    template <class T>
    const Image<T>& typed(Pass pass) const {
        return std::get<Image<T>>(image(pass));
    }

    std::map<Pass, AnyImage> images_;
    FrameView view_;
};

}  // namespace gridlight
