// Which of the triangles on a ray count (see bvh/batch.h): culling, alpha, faces in contact, and panes.
#pragma once

#include "bvh/batch.h"
#include "render/trace/paths.h"

namespace gridlight::trace {

/// A face that the rasteriser would cull. The copy of a mirrored part is wound the other way.
GRIDLIGHT_INLINE bool is_culled(const shade::Part& part, const bvh::Candidate& candidate) {
    const bool is_reversed = candidate.hit.instance == 0 && part.handedness < 0;
    return candidate.is_front == is_reversed && !part.material->double_sided;
}

GRIDLIGHT_LANES_CALLED float coverage_of(const shade::Part& part, std::int32_t face, Vec2 weights) {
    return coverage_at(part, scalar::load(part.geometry.indices, face), {weights.x, weights.y});
}

/// A random number for one face on one ray, which is the same however often it is asked for.
GRIDLIGHT_INLINE float random_for(const Wave& wave, std::int32_t slot, Draw draw, Owner owner) {
    using scalar::hashed;
    const std::uint32_t face_key = hashed(hashed(owner.part + 1) + owner.face);
    return scalar::random_numbers_of(wave, slot).one(face_key + dimension_of(draw, wave.segment));
}

/// For the passes other than colour.
struct KeepVisible {
    Owners owners;
    const shade::Part* parts;

    GRIDLIGHT_INLINE bool operator()(const bvh::Candidate& candidate) const {
        const Owner owner = owners.of(candidate.hit);
        const shade::Part& part = parts[owner.part];
        if (is_culled(part, candidate)) return false;
        return part.material->alpha_cutoff == 0 || coverage_of(part, owner.face, candidate.hit.barycentrics) > 0;
    }
};

/// How far along a ray of unit direction another face may lie and still be in contact with the one that is hit.
GRIDLIGHT_LANES_CALLED float contact_range_of(const shade::Part& part, std::int32_t face, const DVec3& center,
                                              Vec3 direction, float distance) {
    using namespace scalar;
    constexpr float rounding = 0x1p-20F, least_cosine = 0x1p-10F;
    const PlacedFace placed = place_face(part, face_of(part.geometry, face), center);
    return mul_add(distance, rounding, placed.lift) /
           greater(magnitude(dot(placed.normal, in_lanes(direction))), least_cosine);
}

/// A path meets a surface with the chance of its alpha. Until it is scattered, it passes the backs of single-sided
/// faces.
///
/// Among faces in contact, such a back comes after a front, which may be its twin. What transmits comes last, since the
/// next ray would start beyond the others.
struct MeetByChance {
    Wave wave;

    GRIDLIGHT_INLINE bool operator()(bvh::Candidate& candidate) const {
        const Features& features = wave.scene.features;
        if (candidate.is_front && !(features.has_holes || features.transmits || features.mirrors)) return true;
        const Owner owner = wave.scene.owners.of(candidate.hit);
        const shade::Part& part = wave.scene.shading.parts[owner.part];
        const Path& path = wave.queues.current.paths[candidate.ray];
        const bool is_back = is_culled(part, candidate), transmits = part.material->transmission > 0;
        if (is_back && path.bounces == 0) return false;
        if (part.material->alpha_mode != AlphaMode::opaque) {
            const float coverage = coverage_of(part, owner.face, candidate.hit.barycentrics);
            if (coverage == 0) return false;
            if (coverage < 1 && random_for(wave, path.slot, Draw::coverage, owner) >= coverage) return false;
        }
        if (is_back || transmits) {
            candidate.hit.t += (transmits ? 2 : 0.25F) *
                               contact_range_of(part, owner.face, wave.scene.lights.center,
                                                wave.queues.current.rays[candidate.ray].direction, candidate.hit.t);
        }
        return true;
    }
};

/// What a part that transmits passes straight on along a ray.
GRIDLIGHT_LANES_CALLED scalar::Float3 passing_of(const shade::SceneView& scene, Owner owner, Vec2 weights,
                                                 Vec3 direction) {
    using namespace scalar;
    const Part& part = scene.parts[owner.part];
    const Face face = face_of(part.geometry, owner.face);
    const Float3 to_viewer = unit_or(in_lanes(-direction), {0, 0, 1}),
                 normal = part.normal_to_world * flat_normal(face);
    const bool is_front = dot(normal, to_viewer) > 0;
    const Surface surface =
        surface_met(part, face, {weights.x, weights.y}, normal * (is_front ? 1.0F : -1.0F), to_viewer);
    return Scattering(Bsdf(*part.material, surface, to_viewer, scene.albedo_table), scene.albedo_table, is_front)
        .straight();
}

/// A surface blocks each colour of a shadow ray with the chance that it does not pass. Where it blocks only some, it
/// takes those from the connection, which it can do any number of times and in any order.
template <bool CrossesPanes>
struct BlockByChance {
    Wave wave;

    GRIDLIGHT_INLINE bool operator()(const bvh::Candidate& candidate) const {
        const Owner owner = wave.scene.owners.of(candidate.hit);
        const shade::Part& part = wave.scene.shading.parts[owner.part];
        const shade::DeviceMaterial& material = *part.material;
        const bool is_film = CrossesPanes && material.transmission > 0 && !material.bounds_volume();
        if (material.alpha_mode == AlphaMode::opaque && !is_film) return true;
        const Vec2 weights = candidate.hit.barycentrics;
        const float coverage = coverage_of(part, owner.face, weights);
        if (coverage == 0) return false;

        Connection& connection = wave.queues.connections[candidate.ray];
        const float random = random_for(wave, connection.slot, Draw::shadow, owner);
        if (!is_film) return random < coverage;
        const scalar::Float3 passing =
            passing_of(wave.scene.shading, owner, weights, wave.queues.shadow_rays[candidate.ray].direction);
        const auto blocks = [&](float share) { return random < coverage * (1 - share); };
        if (blocks(passing.x)) connection.light.x = 0;
        if (blocks(passing.y)) connection.light.y = 0;
        if (blocks(passing.z)) connection.light.z = 0;
        return blocks(greatest_of(passing));
    }
};

}  // namespace gridlight::trace
