// Lays out a draw list on its device, and composes each draw's matrix there.
#include "gridlight/draw_list.h"

#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>
#include <limits>
#include <string>

#include "grid/shapes.h"
#include "gridlight/for_each.h"
#include "gridlight/rasterizer.h"
#include "raster/checks.h"
#include "raster/draw.h"

namespace gridlight {
namespace {

using raster::Counts;
using raster::InstanceRecord;
using raster::ViewRecord;

constexpr std::int64_t most_draws = std::numeric_limits<std::int32_t>::max();
/// Such a frame takes minutes; more is a mistake.
constexpr std::int64_t most_triangles = std::int64_t{1} << 40;

std::int64_t pieces_of(const MeshView& mesh) {
    if (mesh.clusters != nullptr) return mesh.cluster_count;
    return mesh.vertex_count == 0 ? 0 : divide_up(mesh.triangle_count, raster::run_length);
}

/// One record for each instance, and a last one with the totals.
std::vector<InstanceRecord> record_instances(const std::vector<MeshInstance>& instances) {
    std::vector<InstanceRecord> records;
    Counts sum;
    for (const MeshInstance& instance : instances) {
        const MeshView& mesh = instance.mesh;
        records.push_back({sum, mesh, instance.cull});
        sum.draws += 1;
        sum.pieces += pieces_of(mesh);
        sum.triangles += mesh.triangle_count;
    }
    records.push_back({sum, {}, Cull::none});
    return records;
}

/// What may change about a view from frame to frame.
struct Aim {
    Projection projection;
    raster::SubPixel sample;
};

std::vector<Aim> aims_of(std::span<const View> views) {
    std::vector<Aim> aims;
    aims.reserve(views.size());
    for (const View& view : views) {
        if (!(view.sample.x >= 0 && view.sample.x < 1 && view.sample.y >= 0 && view.sample.y < 1)) {
            throw Error("view " + std::to_string(aims.size()) + ": its sample lies outside the pixel");
        }
        aims.push_back({view.projection, raster::SubPixel(glm::round(view.sample * float{raster::subpixels}))});
    }
    return aims;
}

/// Adds the view's work to `total`.
ViewRecord record_view(const View& view, std::size_t index, const std::vector<InstanceRecord>& instances,
                       Counts& total) {
    const auto refuse = [&](const std::string& why) { throw Error("view " + std::to_string(index) + ": " + why); };
    const std::size_t available = instances.size() - 1, first = view.first_instance;
    const std::size_t count = view.instance_count.value_or(available - first);
    if (first > available || count > available - first) {
        refuse("its range of instances goes past the list's " + std::to_string(available));
    }
    const Counts &from = instances[first].before, &to = instances[first + count].before;
    if (to.triangles - from.triangles >= Hit::no_id) {
        refuse("it has " + std::to_string(to.triangles - from.triangles) + " triangles, and the limit is 2^32 - 2");
    }
    const ViewRecord record{total, static_cast<int>(first), static_cast<int>(count)};
    for (const raster::Counter counter : {&Counts::draws, &Counts::pieces, &Counts::triangles}) {
        total.*counter += to.*counter - from.*counter;
    }
    if (total.draws > most_draws || total.triangles > most_triangles) {
        refuse("the views up to this one have more than 2^31 instances or 2^40 triangles together");
    }
    return record;
}

/// The point whose x, y and w in clip space are all 0, with the sign that makes its nearness positive.
GRIDLIGHT_HD Vec4 eye_of(const DMat4& rows) {
    return Vec4(glm::normalize(glm::row(glm::inverse(rows), 2)));
}

/// Matrices are multiplied in double precision, so a camera and an instance far from the origin lose nothing.
struct ComposeDraw {
    raster::DrawTables tables;
    const Aim* aims;
    const DMat4* transforms;
    raster::Draw* draws;

    GRIDLIGHT_HD void operator()(Index at) const {
        const int view_index = raster::find_record(tables.views, tables.view_count, &Counts::draws, at.x);
        const ViewRecord& view = tables.views[view_index];
        const int instance_index = view.first_instance + static_cast<int>(at.x - view.before.draws);
        const InstanceRecord& instance = tables.instances[instance_index];
        const Projection& projection = aims[view_index].projection;

        const DMat4& transform = transforms[instance_index];
        const DMat4 rows = glm::transpose(projection.matrix * transform);
        const double scale = raster::subpixels;
        // With y pointing down, a counter-clockwise triangle has a negative area.
        const float back_sign = glm::determinant(glm::dmat3(transform)) < 0 ? -1 : 1;
        const std::int64_t first_id =
            instance.before.triangles - tables.instances[view.first_instance].before.triangles;
        draws[at.x] = {.to_clip = {Vec4(rows[0] * scale), Vec4(rows[1] * scale), Vec4(rows[2]), Vec4(rows[3])},
                       .mesh = instance.mesh,
                       .sample = aims[view_index].sample,
                       .first_id = static_cast<std::uint32_t>(first_id),
                       .culled_sign = instance.cull == Cull::none || instance.mesh.topology != Topology::triangles ? 0
                                      : instance.cull == Cull::back ? back_sign
                                                                    : -back_sign,
                       .view = view_index,
                       .instance = instance_index,
                       .divides_depth = projection.divides_depth,
                       .depth_row = Vec4(projection.depth * transform),
                       .eye = eye_of(rows)};
    }
};

template <class Matrix>
struct CopyTransform {
    const Matrix* source;
    DMat4* target;

    GRIDLIGHT_HD void operator()(Index at) const { target[at.x] = DMat4(source[at.x]); }
};

}  // namespace

struct DrawList::State {
    Buffer<InstanceRecord> instances;
    Buffer<DMat4> transforms;
    Buffer<ViewRecord> views;
    Buffer<Aim> aims;
    Buffer<raster::Draw> draws;
    raster::DrawTables tables;

    void compose() {
        for_each(draws.device(), {tables.total.draws},
                 ComposeDraw{tables, aims.data(), transforms.data(), draws.data()});
    }

    template <class Matrix>
    void set_transforms(std::span<const Matrix> given) {
        raster::check_count("transforms", given.size(), transforms.size());
        for_each(draws.device(), {std::ssize(given)}, CopyTransform<Matrix>{given.data(), transforms.data()});
        compose();
    }
};

DrawList::DrawList(const Device& device, Size size, const std::vector<MeshInstance>& instances,
                   const std::vector<View>& views) {
    raster::check_size(size);
    const std::vector<InstanceRecord> instance_records = record_instances(instances);
    std::vector<DMat4> transforms;
    transforms.reserve(instances.size());
    for (const MeshInstance& instance : instances) transforms.push_back(instance.transform);

    std::vector<ViewRecord> view_records;
    view_records.reserve(views.size());
    Counts total;
    for (const View& view : views) {
        view_records.push_back(record_view(view, view_records.size(), instance_records, total));
    }

    state_ = std::make_unique<State>(State{{device, instance_records},
                                           {device, transforms},
                                           {device, view_records},
                                           {device, aims_of(views)},
                                           Buffer<raster::Draw>(device, total.draws),
                                           {}});
    state_->tables = {state_->draws.data(),
                      state_->instances.data(),
                      state_->views.data(),
                      static_cast<int>(views.size()),
                      size,
                      total};
    state_->compose();
}

DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;
DrawList::~DrawList() = default;

void DrawList::set_views(std::span<const View> views) {
    raster::check_count("views", views.size(), state_->aims.size());
    state_->aims.upload(aims_of(views));
    state_->compose();
}

void DrawList::set_transforms(std::span<const Mat4> transforms) {
    state_->set_transforms(transforms);
}

void DrawList::set_transforms(std::span<const DMat4> transforms) {
    state_->set_transforms(transforms);
}

const Device& DrawList::device() const {
    return state_->draws.device();
}

Size DrawList::size() const {
    return state_->tables.size;
}

int DrawList::view_count() const {
    return state_->tables.view_count;
}

const raster::DrawTables& DrawList::tables() const {
    return state_->tables;
}

}  // namespace gridlight
