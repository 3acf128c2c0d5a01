// The public face of the fractals: it settles the limit, precision and colours, and works through rows in strips.
#include "gridlight/fractal.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "fractal/kernels.h"
#include "fractal/palettes.h"
#include "fractal/survey.h"

namespace gridlight {
namespace {

using namespace fractal;

/// A lattice and the precision that iterates it.
struct Sampling {
    Lattice lattice;
    Precision precision;
};

/// Samples in a strip: enough to keep a device busy, and as many as a picture's scratch memory holds.
struct StripSizes {
    std::int64_t least, most;

    static StripSizes for_device(const Device& device) {
        const std::int64_t processors = device.processors();
        return device.is_cuda() ? StripSizes{1 << 20, 1 << 25} : StripSizes{processors << 13, processors << 18};
    }
};

FractalView validated(FractalView view, const FractalOptions& options) {
    view.validate();
    options.validate();
    return view;
}

}  // namespace

struct Fractal::State {
    FractalView view;
    FractalOptions options;
    Iterator iterator;
    Buffer<Escape> escapes;
    Buffer<Vec4> palette;
    std::int64_t strip_samples = 0;

    /// What depends on the zoom.
    struct Found {
        std::optional<Sampling> counts, picture;
        std::optional<int> limit;
        std::optional<ColorRange> colors;
    } found;

    State(const Device& device, const FractalView& shown, const FractalOptions& wanted)
        : view(validated(shown, wanted)),
          options(wanted),
          iterator(device, view, options),
          escapes(device),
          palette(device) {}

    const Sampling& sampling(Tolerance tolerance) {
        std::optional<Sampling>& kept = tolerance == Tolerance::counts ? found.counts : found.picture;
        if (kept) return *kept;
        const int side = tolerance == Tolerance::counts ? 1 : options.samples_a_side();
        const Lattice lattice(view, {options.size.width * side, options.size.height * side});
        const Precision precision = lattice.choose(options.precision, tolerance);
        // Where the caller picks the precision, only rounding that can be seen is news.
        const Tolerance promised = options.precision == Precision::automatic ? tolerance : Tolerance::pictures;
        if (!lattice.is_resolved_by(precision, promised) && options.on_warning) {
            options.on_warning(
                fmt::format("at this zoom and size, rounding in {} changes some counts", name_of(precision)));
        }
        return kept.emplace(lattice, precision);
    }

    int limit() {
        if (options.iterations) return static_cast<int>(*options.iterations);
        if (!found.limit) found.limit = Survey(iterator, view, options).choose_limit(options.on_warning);
        return *found.limit;
    }

    int rows_in(std::size_t pixels, int first_row) const {
        const auto [width, height] = options.size;
        if (pixels % width != 0 || first_row < 0 || first_row > height ||
            pixels / width > std::size_t(height - first_row)) {
            throw Error(
                fmt::format("{} pixels from row {} on are not whole rows of {}x{}", pixels, first_row, width, height));
        }
        return static_cast<int>(pixels / width);
    }

    /// Calls `work(rows done, rows to do)` for strips of up to `most` samples. With a listener they are timed, so
    /// that it hears a few times a second.
    template <class Work>
    void in_strips(int first_row, int rows, std::int64_t row_samples, std::int64_t most, const Work& work) {
        using namespace std::chrono_literals;
        const StripSizes sizes = StripSizes::for_device(iterator.device());
        for (int done = 0; done < rows;) {
            strip_samples = options.on_progress ? std::clamp(strip_samples, sizes.least, sizes.most) : most;
            const std::int64_t fitting = std::max<std::int64_t>(strip_samples / row_samples, 1);
            const int count = static_cast<int>(std::min<std::int64_t>(fitting, rows - done));
            iterator.report(FractalProgress::Stage::drawing,
                            static_cast<double>(first_row + done) / options.size.height);
            const auto start = std::chrono::steady_clock::now();
            work(done, count);
            done += count;
            if (!options.on_progress) continue;
            iterator.device().synchronize();
            const auto taken = std::chrono::steady_clock::now() - start;
            if (taken < 50ms && count == fitting) strip_samples *= 4;
            if (taken > 400ms) strip_samples /= 4;
        }
    }

    template <class Sample>
    void fill(std::span<Sample> samples, int first_row) {
        const int rows = rows_in(samples.size(), first_row);
        const Sampling& chosen = sampling(Tolerance::counts);
        const int most = limit();
        const std::int64_t width = options.size.width;
        iterator.prepare(chosen.precision, most);
        in_strips(first_row, rows, width, std::ssize(samples), [&](int done, int count) {
            iterator.fill(chosen.lattice, chosen.precision,
                          Rows<Sample>{samples.data() + done * width, first_row + done, count, most, most});
        });
    }

    void draw(std::span<Rgba8> pixels, int first_row) {
        constexpr float turns_an_octave = 0.2F;
        const int rows = rows_in(pixels.size(), first_row);
        const Sampling& chosen = sampling(Tolerance::pictures);
        const Device& device = iterator.device();
        const int most = limit(), side = options.samples_a_side();
        const ColorRange range =
            found.colors ? *found.colors : found.colors.emplace(Survey(iterator, view, options).color_range(most));
        if (palette.size() == 0) palette = Buffer<Vec4>(device, colors_of(options.palette));
        iterator.prepare(chosen.precision, most);

        const std::int64_t width = options.size.width, row_samples = width * options.samples;
        const std::int64_t capacity = std::max(StripSizes::for_device(device).most, row_samples);
        escapes.reserve(std::min(capacity, rows * row_samples));
        in_strips(first_row, rows, row_samples, capacity, [&](int done, int count) {
            iterator.fill(chosen.lattice, chosen.precision,
                          Rows<Escape>{escapes.data(), (first_row + done) * side, count * side, most, most});
            const ColorJob job{escapes.data(),
                               pixels.data() + done * width,
                               options.size.width,
                               count,
                               side,
                               most,
                               range.base_count,
                               range.base_rest,
                               range.gain,
                               turns_an_octave,
                               palette.data(),
                               options.shading};
            if (!device.is_cuda()) cpu::color(device, job);
#if GRIDLIGHT_WITH_CUDA
            if (device.is_cuda()) cuda::color(device, job);
#endif
        });
    }
};

Fractal::Fractal(const Device& device, const FractalView& view, const FractalOptions& options)
    : state_(std::make_unique<State>(device, view, options)) {}
Fractal::Fractal(Fractal&&) noexcept = default;
Fractal& Fractal::operator=(Fractal&&) noexcept = default;
Fractal::~Fractal() = default;

const Device& Fractal::device() const {
    return state_->iterator.device();
}

const FractalView& Fractal::view() const {
    return state_->view;
}

const FractalOptions& Fractal::options() const {
    return state_->options;
}

std::uint32_t Fractal::iterations() {
    return state_->limit();
}

Precision Fractal::count_precision() const {
    return state_->sampling(Tolerance::counts).precision;
}

Precision Fractal::picture_precision() const {
    return state_->sampling(Tolerance::pictures).precision;
}

void Fractal::set_zoom(const std::string& zoom) {
    FractalView view = state_->view;
    view.zoom = zoom;
    view.validate();
    state_->iterator.allow_for(view);
    state_->view = std::move(view);
    state_->found = {};
}

void Fractal::count(std::span<std::uint32_t> rows, int first_row) {
    state_->fill(rows, first_row);
}

void Fractal::measure(std::span<Escape> rows, int first_row) {
    state_->fill(rows, first_row);
}

void Fractal::draw(std::span<Rgba8> rows, int first_row) {
    state_->draw(rows, first_row);
}

Image<std::uint32_t> Fractal::counts() {
    Image<std::uint32_t> image(device(), options().size);
    count(image);
    return image;
}

Image<Rgba8> Fractal::picture() {
    Image<Rgba8> image(device(), options().size);
    draw(image);
    return image;
}

}  // namespace gridlight
