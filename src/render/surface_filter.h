// The rasteriser's filter (see raster/target.h) for surfaces that are not solid. Parts are in the order of
// shade::Opacity, so an id tells what its triangle needs.
#pragma once

#include "render/shading.h"

namespace gridlight::render {

/// Lists see-through surfaces in place of drawing them.
struct ListLayers {
    static constexpr bool is_slow = true;

    LayerLists layers;
    Size size;
    std::uint32_t first_unlisted;

    GRIDLIGHT_INLINE bool is_solid(int /*view*/, std::uint32_t id) const { return id >= first_unlisted; }

    GRIDLIGHT_INLINE bool keeps(raster::Sample sample, raster::Key key) const {
        if (is_solid(sample.view, Hit{key}.id())) return true;
        layers.add(sample, size, key);
        return false;
    }
};

/// Kept out of line, so that the loops that draw solid triangles stay short.
GRIDLIGHT_LANES_CALLED bool is_in_hole(const raster::DrawTables& tables, const shade::Part* parts,
                                       raster::Sample sample, std::uint32_t id) {
    const raster::Location location = raster::locate_triangle(tables, sample.view, id);
    const raster::Draw& draw = tables.draws[location.draw];
    const shade::Part& part = parts[draw.instance];
    if (part.material->alpha_cutoff == 0) return false;
    const scalar::Face face = scalar::face_of(part.geometry, static_cast<int>(location.offset));
    const scalar::Point point = point_seen(draw, sight_of(face, raster::sample_position(draw, sample.x, sample.y)));
    return unfiltered_alpha(part, face.corners, point.weights) < part.material->alpha_cutoff;
}

/// The same, and cuts holes where alpha is below the cutoff.
struct CutHoles {
    static constexpr bool is_slow = true;

    ListLayers listing;
    raster::DrawTables tables;
    const shade::Part* parts;
    std::uint32_t first_solid;

    GRIDLIGHT_INLINE bool is_solid(int /*view*/, std::uint32_t id) const { return id >= first_solid; }

    GRIDLIGHT_INLINE bool keeps(raster::Sample sample, raster::Key key) const {
        const std::uint32_t id = Hit{key}.id();
        return is_solid(sample.view, id) || (listing.keeps(sample, key) && !is_in_hole(tables, parts, sample, id));
    }
};

}  // namespace gridlight::render
