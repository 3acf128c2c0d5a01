// The anti-aliased colour. It is drawn a few cameras or a strip of rows at a time, and in rounds of a few samples, so
// its memory does not grow with the picture or the samples.
#pragma once

#include <span>

#include "gridlight/renderer.h"
#include "render/jobs.h"
#include "render/stage.h"

namespace gridlight::render {

/// Their hits take 512 MB, which holds a 4K picture twice.
constexpr std::int64_t most_samples_at_once = 1 << 26;

class ColorPass {
public:
    explicit ColorPass(const Device& device, std::int64_t most_samples = most_samples_at_once);

    void render(Stage& stage, const Shot& shot, const RenderOptions& options, const FrameView& target);

private:
    /// Some of the shot's cameras, with as many views as `slots` cameras have.
    struct Group {
        std::span<const Projection> projections;
        int slots;
    };
    using Rounds = std::vector<std::vector<Vec2>>;

    void render_until_layers_fit(Stage& stage, const Shot& shot, const RenderOptions& options, const FrameView& target);
    void render_once(Stage& stage, const Shot& shot, const RenderOptions& options, const FrameView& target);
    /// Draws and shades each round, in views of `size`. The job has all that does not depend on the round.
    void shade_rounds(Stage& stage, Purpose purpose, const Group& group, Size size, const Rounds& rounds, ColorJob job);
    Backdrop draw_backdrop(Stage& stage, const Group& group, ColorJob job);

    std::int64_t most_samples_;
    std::optional<Shape> block_;
    bool starts_frame_ = true;
    LayerPool layers_;
    Buffer<Vec4> sums_;
    shade::Levels backdrop_;
};

}  // namespace gridlight::render
