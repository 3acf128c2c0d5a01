// Checking a batch of queries, and handing it to a back end.
#include "gridlight/relate.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "polygon/job.h"
#include "polygon/polygon_set.h"
#include "polygon/rings.h"

namespace gridlight {
namespace {

using namespace polygon;

void check_batch(const PolygonSet& a, const PolygonSet& b, const Placements& placements, std::size_t count) {
    if (a.device().ordinal() != b.device().ordinal()) {
        throw Error(fmt::format("A is on {}, but B is on {}", a.device().id(), b.device().id()));
    }
    if (a.options().resolution != b.options().resolution)
        throw Error("A and B were prepared with different resolutions");
    const auto check_size = [&](std::size_t size, std::string_view things) {
        if (size != 0 && size != count) throw Error(fmt::format("there are {} {} for {} answers", size, things, count));
    };
    check_size(placements.offsets.size(), "offsets");
    check_size(placements.degrees.size(), "angles");
    check_size(placements.pairs.size(), "pairs");
    if (count > 0 && placements.pairs.empty() && (a.size() != 1 || b.size() != 1)) {
        throw Error(fmt::format("sets of {} and {} polygons need a list of pairs", a.size(), b.size()));
    }
}

template <class Question>
void ask(Question question, const PolygonSet& a, const PolygonSet& b, const Placements& placements,
         std::span<typename Question::Answer> answers) {
    check_batch(a, b, placements, answers.size());
    if (answers.empty()) return;
    const Job<Question> job{
        question, a.state().polygons, b.state().polygons, placements, a.options().resolution.value_or(0), answers};
#if GRIDLIGHT_WITH_CUDA
    if (a.device().is_cuda()) return cuda::run(a.device(), job);
#endif
    cpu::run(a.device(), job);
}

/// A distance may lie between the lines of a grid. One that is on a line but for rounding is on it.
Clearing clearing_for(double distance, const PolygonOptions& options) {
    check_length("clearance", distance);
    if (!options.resolution) return {distance};
    const double steps = std::max(distance / *options.resolution, std::numeric_limits<double>::min());
    if (steps > max_polygon_steps) {
        throw Error(fmt::format("a clearance of {} is past the limit of {:g} steps", distance, max_polygon_steps));
    }
    return {fabs(steps - rint(steps)) <= steps * quotient_error ? rint(steps) : steps};
}

[[noreturn]] void refuse_placement(const PolygonSet& a, const PolygonSet& b, const Placements& placements,
                                   std::size_t index) {
    if (!placements.pairs.empty()) {
        if (const PolygonPair pair = placements.pairs[index]; pair.a >= a.size() || pair.b >= b.size()) {
            throw Error(fmt::format("pair {}, ({}, {}), is past sets of {} and {} polygons", index, pair.a, pair.b,
                                    a.size(), b.size()));
        }
    }
    if (!placements.degrees.empty() && !std::isfinite(placements.degrees[index])) {
        throw Error(fmt::format("angle {}, {}, is not finite", index, placements.degrees[index]));
    }
    throw Error(fmt::format("offset {}, ({}, {}), is not finite", index, placements.offsets[index].x,
                            placements.offsets[index].y));
}

template <class Question, class Answer = typename Question::Answer>
std::vector<Answer> ask_from_host(Question question, const PolygonSet& a, const PolygonSet& b,
                                  const Placements& placements) {
    const Device& device = a.device();
    const std::size_t count = std::max({placements.offsets.size(), placements.degrees.size(), placements.pairs.size()});
    std::vector<Answer> answers;
    if (device.is_cuda()) {
        const Buffer offsets(device, placements.offsets);
        const Buffer degrees(device, placements.degrees);
        const Buffer pairs(device, placements.pairs);
        Buffer<Answer> on_device(device, count);
        ask(question, a, b, {offsets, degrees, pairs}, on_device);
        answers = on_device.download();
    } else {
        answers.resize(count);
        ask(question, a, b, placements, answers);
    }
    const auto undefined = std::ranges::find(answers, Answer::undefined);
    if (undefined != answers.end()) refuse_placement(a, b, placements, undefined - answers.begin());
    return answers;
}

}  // namespace

std::string_view name_of(Relation relation) {
    constexpr std::string_view names[] = {"apart", "touch", "overlap", "a_in_b", "b_in_a", "equal"};
    return relation <= Relation::equal ? names[static_cast<int>(relation)] : "undefined";
}

std::string_view name_of(Clearance clearance) {
    return clearance == Clearance::clear ? "clear" : clearance == Clearance::close ? "close" : "undefined";
}

void relate(const PolygonSet& a, const PolygonSet& b, const Placements& placements, std::span<Relation> relations) {
    ask(Relating{}, a, b, placements, relations);
}

void check_clearance(const PolygonSet& a, const PolygonSet& b, const Placements& placements, double distance,
                     std::span<Clearance> clearances) {
    ask(clearing_for(distance, a.options()), a, b, placements, clearances);
}

std::vector<Relation> relate(const PolygonSet& a, const PolygonSet& b, const Placements& placements) {
    return ask_from_host(Relating{}, a, b, placements);
}

std::vector<Clearance> check_clearance(const PolygonSet& a, const PolygonSet& b, const Placements& placements,
                                       double distance) {
    return ask_from_host(clearing_for(distance, a.options()), a, b, placements);
}

bool repays_starting_gpu(std::size_t placements) {
    // The time of a usual placement on one core hardly depends on the number of vertices.
    constexpr double seconds_to_start = 0.3, seconds_a_placement = 1e-7;
    return static_cast<double>(placements) * seconds_a_placement > seconds_to_start * Device::cpu().processors();
}

}  // namespace gridlight
