#include "render/layers.h"

#include <algorithm>
#include <string>

#include "grid/memory.h"
#include "grid/shapes.h"
#include "gridlight/for_each.h"

namespace gridlight::render {
namespace {

/// Links have 32 bits.
constexpr std::int64_t most_rows = UINT32_MAX / LayerLists::columns;
constexpr std::int64_t heads_per_store = sizeof(FourWords) / sizeof(std::uint32_t);

struct EmptyLists {
    LayerLists lists;
    bool starts_frame;

    GRIDLIGHT_HD void operator()(Index at) const {
        reinterpret_cast<FourWords*>(lists.heads)[at.x] = {};
        if (at.x < LayerLists::columns) lists.counts[at.x] = 0;
        if (at.x == 0 && starts_frame) *lists.wanted_rows = 0;
    }
};

}  // namespace

void LayerPool::make_room(std::int64_t rows) {
    const std::int64_t layers = rows * LayerLists::columns;
    if (layers <= static_cast<std::int64_t>(nodes_.size())) return;
    const std::string purpose = "a picture with " + std::to_string(layers) + " see-through samples";
    if (rows > most_rows) throw Error(purpose + " cannot be drawn: the limit is 2^32");
    nodes_ = Buffer<LayerNode>(nodes_.device());
    require_memory(nodes_.device(), static_cast<double>(layers) * sizeof(LayerNode), purpose);
    nodes_.reserve(layers);
}

LayerLists LayerPool::empty_lists(std::int64_t samples, bool starts_frame) {
    const std::int64_t stores = std::max<std::int64_t>(divide_up(samples, heads_per_store), LayerLists::columns);
    heads_.reserve(stores * heads_per_store);
    counts_.reserve(LayerLists::columns);
    wanted_rows_.reserve(1);
    // One layer all over. Only the memory that is written costs time.
    constexpr std::int64_t spare_rows = 16;
    make_room(samples / LayerLists::columns + spare_rows);
    const LayerLists lists{heads_.data(), nodes_.data(), counts_.data(), wanted_rows_.data(),
                           static_cast<std::uint32_t>(nodes_.size() / LayerLists::columns)};
    for_each(heads_.device(), {stores}, EmptyLists{lists, starts_frame});
    return lists;
}

bool LayerPool::grow_if_overflowed() {
    const std::int64_t wanted = wanted_rows_.download().front();
    if (wanted != 0) make_room(std::max(wanted, std::min(wanted + wanted / 2, most_rows)));
    return wanted != 0;
}

}  // namespace gridlight::render
