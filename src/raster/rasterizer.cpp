// Hands a draw to the device's back end, with the filter that its options ask for.
#include "gridlight/rasterizer.h"

#include "raster/checks.h"
#include "raster/pipelines.h"

namespace gridlight {

struct Rasterizer::State : raster::Pipelines {
    using Pipelines::Pipelines;
};

Rasterizer::Rasterizer(const Device& device) : state_(std::make_unique<State>(device)) {}
Rasterizer::Rasterizer(Rasterizer&&) noexcept = default;
Rasterizer& Rasterizer::operator=(Rasterizer&&) noexcept = default;
Rasterizer::~Rasterizer() = default;

void Rasterizer::draw(const DrawList& list, std::span<Hit> hits, const DrawOptions& options) {
    if (list.device().ordinal() != state_->device.ordinal()) {
        throw Error("the draw list is on " + list.device().id() + " and the rasteriser on " + state_->device.id());
    }
    if (list.device().is_cuda() && list.device().stream() != state_->device.stream()) {
        throw Error("the draw list and the rasteriser are on different streams, which would not wait for each other");
    }
    raster::check_count("hits", hits.size(), list.sample_count());
    raster::check_optional_count("behind", options.behind.size(), hits.size());
    if (hits.empty()) return;
    if (options.behind.data() == hits.data()) throw Error("a layer cannot be drawn over the one that it lies behind");

    if (options.behind.empty()) {
        state_->draw(list.tables(), hits.data(), raster::KeepAll{});
    } else {
        state_->draw(list.tables(), hits.data(), raster::KeepBehind{options.behind.data(), list.size()});
    }
}

}  // namespace gridlight
