#include "render/stage.h"

#include "render/surface_filter.h"

namespace gridlight::render {

Stage::Stage(const Device& device, const Scene& scene, bool prepares_meshes)
    : scene_(device, scene, shade::Use::rasterising),
      prepares_meshes_(prepares_meshes),
      pipelines_(device),
      hits_(device),
      transforms_(device) {
    list_instances(true);
}

void Stage::update(const Scene& scene, const SceneChanges& changes) {
    scene_.update(scene, changes, [&](const SceneChanges& applied) { list_instances(applied.meshes); });
}

void Stage::list_instances(bool has_new_meshes) {
    lists_ = {};
    instances_.clear();
    first_masked_ = 0;
    see_through_triangles_ = masked_triangles_ = 0;
    has_holes_ = needs_backdrop_ = false;

    const std::vector<shade::Piece>& pieces = scene_.meshes().pieces();
    if (has_new_meshes) {
        meshes_.clear();
        prepared_.clear();
    }
    for (const shade::Piece& piece : std::span(pieces).subspan(meshes_.size())) {
        const bool is_prepared = prepares_meshes_ && piece.topology == Topology::triangles;
        meshes_.push_back(is_prepared ? prepared_.emplace_back(device(), piece.positions, piece.indices).view()
                                      : MeshView(piece.positions, piece.indices));
        meshes_.back().topology = piece.topology;
    }

    transforms_.reserve(scene_.placements().size());
    for (const shade::Placement& placement : scene_.placements()) {
        const MeshView& mesh = meshes_[placement.piece];
        instances_.push_back({mesh, placement.transform, placement.is_culled ? Cull::back : Cull::none});
        if (placement.opacity == shade::Opacity::see_through) {
            first_masked_ = instances_.size();
            see_through_triangles_ += mesh.triangle_count;
        }
        if (placement.opacity == shade::Opacity::masked) masked_triangles_ += mesh.triangle_count;
        has_holes_ |= placement.has_holes;
        needs_backdrop_ |= placement.scatters;
    }
}

void Stage::set_transforms(std::span<const DMat4> transforms) {
    scene_.set_transforms(transforms, [&] { move_instances(); });
}

void Stage::move_instances() {
    std::vector<DMat4> of_parts(instances_.size());
    for (std::size_t index = 0; index < instances_.size(); ++index) {
        of_parts[index] = instances_[index].transform = scene_.placements()[index].transform;
    }
    transforms_.upload(of_parts);
    for (std::optional<DrawList>& list : lists_) {
        if (list) list->set_transforms(std::span<const DMat4>(transforms_.data(), of_parts.size()));
    }
}

const raster::DrawTables& Stage::draw(Purpose purpose, Size size, std::vector<View> views, const LayerLists& layers) {
    scene_.require_whole();
    std::optional<DrawList>& list = lists_[static_cast<int>(purpose)];
    if (list && list->size() == size && list->view_count() == std::ssize(views)) {
        list->set_views(views);
    } else {
        for (View& view : views) view.first_instance = purpose == Purpose::backdrop ? first_masked_ : 0;
        list.emplace(device(), size, instances_, views);
    }
    hits_.reserve(list->sample_count());

    // The list has checked that ids fit.
    const auto see_through = static_cast<std::uint32_t>(purpose == Purpose::backdrop ? 0 : see_through_triangles_);
    const ListLayers listing{layers, size, purpose == Purpose::color ? see_through : 0};
    const raster::DrawTables& tables = list->tables();
    if (purpose == Purpose::geometry ? has_holes_ : masked_triangles_ != 0) {
        const auto first_solid = static_cast<std::uint32_t>(see_through + masked_triangles_);
        pipelines_.draw(tables, hits_.data(), CutHoles{listing, tables, scene_.view().parts, first_solid});
    } else if (listing.first_unlisted != 0) {
        pipelines_.draw(tables, hits_.data(), listing);
    } else {
        pipelines_.draw(tables, hits_.data(), raster::KeepAll{});
    }
    return tables;
}

}  // namespace gridlight::render
