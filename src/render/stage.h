// A scene as the rasteriser draws it: each part is an instance of a draw list.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "raster/pipelines.h"
#include "render/layers.h"
#include "shade/device_scene.h"

namespace gridlight::render {

/// Each has a draw list of its own, which is kept from frame to frame.
enum class Purpose {
    color,     ///< See-through parts go into lists.
    backdrop,  ///< They are left out.
    geometry,  ///< They are drawn as solid ones are, but for their holes.
};

class Stage {
public:
    Stage(const Device& device, const Scene& scene, bool prepares_meshes);

    void update(const Scene& scene, const SceneChanges& changes);
    void set_transforms(std::span<const DMat4> transforms);

    const Device& device() const { return pipelines_.device; }
    const shade::DeviceScene& scene() const { return scene_; }
    bool has_see_through_parts() const { return first_masked_ != 0; }
    bool needs_backdrop() const { return needs_backdrop_; }

    /// Fills hits(), and returns the tables that explain them. The views' ranges are the stage's to set.
    const raster::DrawTables& draw(Purpose purpose, Size size, std::vector<View> views, const LayerLists& layers = {});
    const Buffer<Hit>& hits() const { return hits_; }

private:
    void list_instances(bool has_new_meshes);
    void move_instances();

    shade::DeviceScene scene_;
    bool prepares_meshes_;
    std::vector<PreparedMesh> prepared_;
    std::vector<MeshView> meshes_;
    std::vector<MeshInstance> instances_;
    std::size_t first_masked_ = 0;
    std::int64_t see_through_triangles_ = 0, masked_triangles_ = 0;
    bool has_holes_ = false, needs_backdrop_ = false;

    std::array<std::optional<DrawList>, 3> lists_;
    raster::Pipelines pipelines_;
    Buffer<Hit> hits_;
    Buffer<DMat4> transforms_;
};

}  // namespace gridlight::render
