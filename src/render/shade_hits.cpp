#include "render/shade_hits.h"

#include "gridlight/for_each.h"
#include "shade/device_scene.h"
#include "shade/studio_light.h"

namespace gridlight {
namespace {

struct ShadePixel {
    raster::DrawTables tables;
    const Hit* hits;
    const shade::Part* parts;
    const shade::SrgbTables* srgb;
    const Mat3* camera_axes;
    FrameView out;

    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int64_t offset = raster::offset_of(at, tables.size);
        const Hit hit = hits[offset];
        if (hit.key == 0) {
            write_geometry(offset, 0, -1, -1);
            write_color(offset, Vec4(0), {});
            return;
        }
        const raster::Fragment fragment = raster::fragment_of(tables, raster::sample_of(at), hit);
        const shade::Part& part = parts[fragment.instance];
        write_geometry(offset, fragment.depth, part.first_triangle + static_cast<std::int32_t>(fragment.triangle),
                       part.instance);
        if (out.color.empty() && out.linear_color.empty()) return;

        const Mat3& axes = camera_axes[at.z];
        const Vec4 color(shade::studio_light(shade::surface_at(part, fragment, axes[2], *srgb), axes), 1);
        write_color(offset, color, srgb->encode(color));
    }

    GRIDLIGHT_INLINE void write_geometry(std::int64_t offset, float depth, std::int32_t triangle,
                                         std::int32_t instance) const {
        if (!out.depth.empty()) out.depth[offset] = depth;
        if (!out.triangle.empty()) out.triangle[offset] = triangle;
        if (!out.instance.empty()) out.instance[offset] = instance;
    }

    GRIDLIGHT_INLINE void write_color(std::int64_t offset, const Vec4& linear, Rgba8 encoded) const {
        if (!out.color.empty()) out.color[offset] = encoded;
        if (!out.linear_color.empty()) out.linear_color[offset] = linear;
    }
};

}  // namespace

void shade_hits(const DrawList& list, const Hit* hits, const shade::DeviceScene& scene, const Mat3* camera_axes,
                const FrameView& target, std::optional<Shape> block) {
    for_each(list.device(), raster::extent_of(list.tables()),
             ShadePixel{list.tables(), hits, scene.parts(), scene.srgb(), camera_axes, target},
             {.name = "render/shade", .block = block, .repeatable = true});
}

}  // namespace gridlight
