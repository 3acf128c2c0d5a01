// Preparing polygons on the CPU's threads, and packing them into one buffer.
#include "polygon/polygon_set.h"

#include <algorithm>
#include <exception>
#include <glm/common.hpp>

#include "grid/shapes.h"
#include "gridlight/detail/dispatch.h"
#include "polygon/build.h"

namespace gridlight {
namespace polygon {
namespace {

/// The fields of a set share so many cells, within these limits for each. With fewer, it has no fields.
constexpr double cells_of_set = 1 << 24, fewest_cells = 1 << 8, usual_cells = 1 << 16, most_cells = 1 << 20;
/// A polygon with much detail gets more than the usual number.
constexpr double cells_an_edge = 16;

struct Parts {
    Boundary boundary;
    std::vector<DVec2> anchors;
    Built<BoxTree, ChildBoxes> edge_tree, anchor_tree;
    Built<Field, std::int8_t> field;
    Built<ProbeTree, ChildProbes> probes;
    DVec2 center;
    double radius;
    bool is_whole;
};

/// Enough levels for the finest probes to be about as small as the cells.
int probe_height_for(double cell_count) {
    constexpr double cells_for_two = 1 << 9, cells_for_three = 1 << 13;
    return cell_count >= cells_for_three ? 3 : cell_count >= cells_for_two ? 2 : 1;
}

Parts parts_of(const Rings& rings, double share_of_cells) {
    Parts parts{boundary_of(rings)};
    const Boundary& boundary = parts.boundary;
    parts.edge_tree = build_box_tree(boundary.edges);
    std::vector<Edge> points;
    for (int ring = 0; ring < boundary.ring_count(); ++ring) {
        parts.anchors.push_back(boundary.edges[boundary.ring_starts[ring]].from);
        points.push_back({parts.anchors.back(), parts.anchors.back()});
    }
    parts.anchor_tree = build_box_tree(points);

    const DVec2 half = (boundary.bounds.max - boundary.bounds.min) / 2.0;
    parts.center = boundary.bounds.min + half;
    parts.radius = std::hypot(half.x, half.y);
    parts.is_whole = boundary.magnitude() <= max_whole_coordinate &&
                     std::ranges::all_of(rings.points(), [](DVec2 point) { return point == glm::floor(point); });
    const double wanted =
        std::clamp(cells_an_edge * static_cast<double>(boundary.edges.size()), usual_cells, most_cells);
    const double cell_count = std::min(wanted, share_of_cells);
    if (cell_count < fewest_cells) return parts;
    parts.field = build_field(boundary, cell_count);
    if (parts.field.items.empty()) return parts;
    parts.probes = build_probes(boundary, parts.center, parts.radius, probe_height_for(cell_count));
    return parts;
}

/// If several are invalid, it throws for the first.
std::vector<Parts> parts_of(const Device& device, std::span<const Polygon> polygons, const PolygonOptions& options) {
    std::vector<Parts> parts(polygons.size());
    std::vector<std::exception_ptr> faults(polygons.size());
    detail::split_among_threads(device, std::ssize(polygons), [&](std::int64_t begin, std::int64_t end) {
        for (std::int64_t index = begin; index < end; ++index) {
            try {
                parts[index] = parts_of(Rings(polygons[index], options.resolution),
                                        cells_of_set / static_cast<double>(polygons.size()));
            } catch (const Error& error) {
                const bool needs_number = polygons.size() > 1 && polygons[index].name.empty();
                faults[index] = std::make_exception_ptr(
                    Error((needs_number ? "polygon " + std::to_string(index) + ": " : "") + error.what()));
            }
        }
    });
    for (const std::exception_ptr& fault : faults) {
        if (fault) std::rethrow_exception(fault);
    }
    return parts;
}

/// Lays arrays end to end. Without a place to copy them to, it only measures.
class Packer {
public:
    Packer() = default;
    Packer(std::byte* staging, const std::byte* target) : staging_(staging), target_(target) {}

    /// Returns where they will be on the device.
    template <class Item>
    const Item* add(const std::vector<Item>& items) {
        const std::size_t start = divide_up(size_, alignof(Item)) * alignof(Item);
        size_ = start + items.size() * sizeof(Item);
        if (staging_ == nullptr || items.empty()) return nullptr;
        std::memcpy(staging_ + start, items.data(), size_ - start);
        return reinterpret_cast<const Item*>(target_ + start);
    }

    const Prepared* add(std::span<const Parts> all) {
        std::vector<Prepared> polygons;
        polygons.reserve(all.size());
        for (const Parts& parts : all) {
            Prepared& polygon = polygons.emplace_back(
                Prepared{add(parts.boundary.edges), add(parts.boundary.links), add(parts.anchors), parts.edge_tree.view,
                         parts.anchor_tree.view, parts.center, parts.radius, parts.boundary.magnitude(), parts.is_whole,
                         parts.field.view, parts.probes.view});
            polygon.edge_tree.nodes = add(parts.edge_tree.items);
            polygon.anchor_tree.nodes = add(parts.anchor_tree.items);
            polygon.field.cells = add(parts.field.items);
            polygon.probes.nodes = add(parts.probes.items);
        }
        return add(polygons);
    }

    std::size_t size() const { return size_; }

private:
    std::byte* staging_ = nullptr;
    const std::byte* target_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace
}  // namespace polygon

PolygonSet::PolygonSet(const Device& device, const Polygon& polygon, const PolygonOptions& options)
    : PolygonSet(device, std::span(&polygon, 1), options) {}

PolygonSet::PolygonSet(const Device& device, std::span<const Polygon> polygons, const PolygonOptions& options) {
    using namespace polygon;
    if (options.resolution) check_length("resolution", *options.resolution);
    const std::vector<Parts> parts = parts_of(device, polygons, options);
    Packer measure;
    measure.add(std::span(parts));
    Buffer<std::byte> memory(device, measure.size());
    std::vector<std::byte> staging(device.is_cuda() ? memory.size() : 0);
    const Prepared* first =
        Packer(device.is_cuda() ? staging.data() : memory.data(), memory.data()).add(std::span(parts));
    memory.upload(staging);
    device.synchronize();  // Queries may come on any stream.
    state_ = std::make_shared<State>(State{options, std::move(memory), {first, polygons.size()}});
}

const Device& PolygonSet::device() const {
    return state_->memory.device();
}

const PolygonOptions& PolygonSet::options() const {
    return state_->options;
}

std::size_t PolygonSet::size() const {
    return state_->polygons.size();
}

std::size_t PolygonSet::bytes() const {
    return state_->memory.size();
}

}  // namespace gridlight
