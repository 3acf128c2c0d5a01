// The steps after drawing: hits to fragments, and fragments to attributes.
#include "gridlight/for_each.h"
#include "gridlight/rasterizer.h"
#include "raster/checks.h"
#include "raster/fragment.h"

namespace gridlight {
namespace {

using raster::load_position;

struct ResolveSample {
    raster::DrawTables tables;
    const Hit* hits;
    Fragments out;

    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int64_t offset = raster::offset_of(at, tables.size);
        const Hit hit = hits[offset];
        if (hit.key == 0) return write(offset, -1, Hit::no_id, {});
        const raster::Location location = raster::locate_triangle(tables, static_cast<int>(at.z), hit.id());
        const raster::Draw& draw = tables.draws[location.draw];
        const Triangle corners = draw.mesh.indices[location.offset];
        const scalar::Sight<float> sight{load_position(draw.mesh, corners.x), load_position(draw.mesh, corners.y),
                                         load_position(draw.mesh, corners.z),
                                         sample_position(draw, static_cast<int>(at.x), static_cast<int>(at.y))};
        write(offset, draw.instance, location.offset, scalar::point_seen(draw, sight));
    }

    GRIDLIGHT_INLINE void write(std::int64_t offset, int instance, std::uint32_t triangle,
                                const scalar::Point& point) const {
        if (!out.instance.empty()) out.instance[offset] = instance;
        if (!out.triangle.empty()) out.triangle[offset] = static_cast<std::int32_t>(triangle);
        if (!out.depth.empty()) out.depth[offset] = point.depth;
        if (!out.barycentrics.empty()) out.barycentrics[offset] = {point.weights.x, point.weights.y};
    }
};

struct InterpolateSample {
    Attribute attribute;
    std::size_t vertex_count;
    Fragments fragments;
    float* image;

    GRIDLIGHT_HD void operator()(Index at) const {
        if (attribute.instance != -1 && fragments.instance[at.x] != attribute.instance) return;
        const std::size_t channels = attribute.channels;
        float* pixel = image + at.x * channels;
        const auto triangle = static_cast<std::uint32_t>(fragments.triangle[at.x]);
        const Triangle indices =
            triangle < attribute.triangles.size() ? attribute.triangles[triangle] : Triangle(Hit::no_id);
        if (raster::greater(raster::greater(indices.x, indices.y), indices.z) >= vertex_count) {
            for (std::size_t channel = 0; channel < channels; ++channel) pixel[channel] = 0;
            return;
        }
        const scalar::Float2 weights{fragments.barycentrics[at.x].x, fragments.barycentrics[at.x].y};
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const float* values = attribute.values.data() + channel;
            pixel[channel] = scalar::blend(values[indices.x * channels], values[indices.y * channels],
                                           values[indices.z * channels], weights);
        }
    }
};

}  // namespace

void resolve(const DrawList& list, std::span<const Hit> hits, const Fragments& fragments) {
    const std::size_t count = list.sample_count();
    raster::check_count("hits", hits.size(), count);
    raster::check_optional_count("instance", fragments.instance.size(), count);
    raster::check_optional_count("triangle", fragments.triangle.size(), count);
    raster::check_optional_count("depth", fragments.depth.size(), count);
    raster::check_optional_count("barycentrics", fragments.barycentrics.size(), count);
    for_each(list.device(), raster::extent_of(list.tables()), ResolveSample{list.tables(), hits.data(), fragments},
             {.name = "raster/resolve", .repeatable = true});
}

void interpolate(const Device& device, const Attribute& attribute, const Fragments& fragments, std::span<float> image) {
    if (attribute.channels < 1 || attribute.values.size() % attribute.channels != 0) {
        throw Error("an attribute's " + std::to_string(attribute.values.size()) + " values do not make vertices of " +
                    std::to_string(attribute.channels) + " channels");
    }
    const std::size_t count = fragments.triangle.size();
    raster::check_count("barycentrics", fragments.barycentrics.size(), count);
    raster::check_count("image", image.size(), count * attribute.channels);
    if (attribute.instance != -1) raster::check_count("instance", fragments.instance.size(), count);
    for_each(device, {static_cast<std::int64_t>(count)},
             InterpolateSample{attribute, attribute.values.size() / attribute.channels, fragments, image.data()},
             {.name = "raster/interpolate", .repeatable = true});
}

}  // namespace gridlight
