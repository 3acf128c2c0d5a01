#include "render/trace/film.h"

#include "gridlight/for_each.h"
#include "render/pixels.h"
#include "render/trace/stages.h"

namespace gridlight::trace {
namespace {

struct AddSamples {
    Queues queues;
    int sample_bits;
    bool is_first;
    glm::dvec4* gathered;
    DVec3* backgrounds;

    GRIDLIGHT_HD void operator()(Index at) const {
        const std::int64_t begin = at.x << sample_bits, end = (at.x + 1) << sample_bits;
        glm::dvec4 sum = is_first ? glm::dvec4(0) : gathered[at.x];
        for (std::int64_t slot = begin; slot < end; ++slot) {
            const Gathered sample = queues.gathered[slot];
            sum += glm::dvec4(sample.light, sample.missed);
        }
        gathered[at.x] = sum;
        if (backgrounds == nullptr) return;
        DVec3 shown = is_first ? DVec3(0) : backgrounds[at.x];
        for (std::int64_t slot = begin; slot < end; ++slot) shown += DVec3(queues.backgrounds[slot]);
        backgrounds[at.x] = shown;
    }
};

struct DevelopPixel {
    const glm::dvec4* gathered;
    const DVec3* backgrounds;
    double samples;
    render::Display display, unexposed;
    FrameView out;

    GRIDLIGHT_HD void operator()(Index at) const {
        const Vec4 mean(gathered[at.x] / samples);
        const Vec3 background = backgrounds != nullptr ? Vec3(backgrounds[at.x] / samples) : Vec3(0);
        if (!out.color.empty())
            out.color[at.x] = render::develop_one(display, over_background(display, mean, background), 1, true).color();
        if (!out.linear_color.empty()) {
            out.linear_color[at.x] =
                render::develop_one(unexposed, over_background(unexposed, mean, background), 1, false).linear;
        }
    }

    /// The light, and the share that is covered. As in the rasteriser, glass covers what it does not pass in every
    /// colour, and with straight alpha at least as much as it is bright.
    GRIDLIGHT_INLINE static scalar::Float4 over_background(const render::Display& display, Vec4 mean, Vec3 background) {
        using namespace scalar;
        const Float3 passing = in_lanes(background);
        const Float3 light = in_lanes(Vec3(mean)) + tinted_background(display, passing);
        const float met = 1 - mean.w;
        float covered = greater(met - least_of(passing), 0.0F);
        if (display.background.kind == Background::Kind::transparent) {
            covered = greater(covered, lesser(greatest_of(in_lanes(Vec3(mean))) * display.gain, met));
        }
        return {light.x, light.y, light.z, covered};
    }
};

}  // namespace

void Film::reset(Pixels pixels, bool has_backgrounds) {
    gathered_.reserve(pixels.count);
    if (has_backgrounds) backgrounds_.reserve(pixels.count);
    pixels_ = pixels;
    has_backgrounds_ = has_backgrounds;
}

void Film::add(const Wave& wave) {
    const Device& device = gathered_.device();
    const std::int32_t offset = wave.first_pixel - pixels_.first;
    for_each(device, {wave.pixel_count},
             AddSamples{wave.queues, wave.sample_bits, wave.first_sample == 0, gathered_.data() + offset,
                        has_backgrounds_ ? backgrounds_.data() + offset : nullptr},
             within_wave(device, wave.pixel_count));
}

void Film::develop(const render::Display& display, int samples, const FrameView& target) const {
    for_each(gathered_.device(), {pixels_.count},
             DevelopPixel{gathered_.data(),
                          has_backgrounds_ ? backgrounds_.data() : nullptr,
                          static_cast<double>(samples),
                          display,
                          {display.background, display.tone_map, 1, 1},
                          target});
}

}  // namespace gridlight::trace
