// A scene's copy on a device.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "gridlight/scene.h"
#include "shade/device_environment.h"
#include "shade/device_meshes.h"
#include "shade/device_textures.h"

namespace gridlight::shade {

/// What a part does to the light from behind it. Parts are in this order.
enum class Opacity {
    see_through,  ///< It is blended or transmissive.
    masked,       ///< It is solid, but for holes.
    solid,
};

/// What the host keeps of a part.
struct Placement {
    std::size_t piece;  ///< Among the meshes' pieces.
    DMat4 transform;
    Opacity opacity;
    bool has_holes;  ///< Its alpha may fall below the cutoff.
    bool is_culled;  ///< From behind.
    bool scatters;   ///< It bends or blurs what shows through it.
    bool transmits;
    bool has_panes;  ///< It may pass light straight on, as a smooth film does.
    bool emits;
    Bounds box;  ///< In the world.
};

/// Tracing takes some more tables.
enum class Use { rasterising, tracing };

class DeviceScene {
public:
    DeviceScene(const Device& device, const Scene& scene, Use use);

    /// Takes another scene, and has `follow` bring up to date what a renderer has made of the one before. Nothing
    /// changes if the scene does not pass validate(), or has changed in what `changes` says it has not.
    void update(const Scene& scene, const SceneChanges& changes,
                const std::function<void(const SceneChanges& applied)>& follow);
    /// Likewise, with one transform for each instance.
    void set_transforms(std::span<const DMat4> transforms, const std::function<void()>& follow);
    /// Throws if one of those has failed half-way, and no update has succeeded since.
    void require_whole() const;

    const DeviceMeshes& meshes() const { return meshes_; }
    /// In the order of the view's parts.
    const std::vector<Placement>& placements() const { return placements_; }
    /// A box around all parts, and perhaps somewhat more.
    const Bounds& extent() const { return extent_; }
    /// That, and as far as transforming their vertices in floats may move them.
    Bounds rounded_extent() const { return {extent_.low - rounding_, extent_.high + rounding_}; }
    /// Of the environment's map, if the view has one.
    Size map_size() const { return environment_.map_size(); }
    SceneView view() const;

private:
    void copy(const Scene& scene, const SceneChanges& changes);
    void update_environment(const Scene& scene, bool has_new_map);
    LevelsView glass_table_for(const DeviceMaterial& material);
    void list_parts(const Scene& scene);
    /// Works out what follows from the placements' transforms, and uploads the parts.
    void place_parts();

    Use use_;
    Levels albedo_table_;
    std::map<int, Levels> glass_tables_;
    DeviceMeshes meshes_;
    DeviceTextures textures_;
    DeviceEnvironment environment_;
    bool is_whole_ = true, has_studio_ = false, has_map_ = false;
    Buffer<DeviceMaterial> materials_;
    Buffer<DeviceLight> lights_;
    Buffer<Part> device_parts_;
    std::vector<Part> parts_;
    std::vector<Placement> placements_;
    std::size_t instance_count_ = 0, light_count_ = 0;
    Bounds extent_;
    double rounding_ = 0;
};

}  // namespace gridlight::shade
