// The relate/ rows: from placements to answers in device memory. A CPU row has one core, and so has GEOS beside it.
#include <fmt/core.h>

#include <algorithm>

#include "gridlight/save_relations.h"
#include "harness.h"
#include "relate/edge_pairs.h"
#include "relate/geos.h"
#include "relate/workloads.h"

namespace gridlight::bench {
namespace {

void require_data() {
    if (!std::filesystem::exists(test::polygon_file("bench"))) throw Unavailable("no polygons; set GRIDLIGHT_DATA");
}

/// GEOS gets as many of the placements as it answers in about a second, and its time is scaled to all.
double geos_milliseconds(const Device& cpu, const RelateWork& work, const std::vector<Relation>& relations) {
    constexpr double enough_milliseconds = 300;
    constexpr std::size_t first_count = 1000, growth = 4;
    for (std::size_t wanted = first_count;; wanted *= growth) {
        const std::size_t count = std::min(wanted, relations.size());
        const Placements some{std::span(work.offsets).first(count),
                              std::span(work.degrees).first(std::min(count, work.degrees.size()))};
        const GeosRun run = relate_with_geos(cpu, work.a[0], work.b[0], some);
        if (!std::ranges::equal(run.relations, std::span(relations).first(count)))
            throw Error("GEOS answers otherwise");
        if (count == relations.size() || run.milliseconds > enough_milliseconds) {
            return run.milliseconds * static_cast<double>(relations.size()) / static_cast<double>(count);
        }
    }
}

/// Returns the answers, and sets the times.
template <class Answer, class Ask>
std::vector<Answer> time_queries(const Device& device, const RelateWork& work, const Ask& ask, Result& result) {
    const Buffer<DVec2> offsets(device, work.offsets);
    const Buffer<double> degrees(device, work.degrees);
    const Buffer<PolygonPair> pairs(device, work.pairs);
    Buffer<Answer> answers(device, offsets.size());
    std::optional<PolygonSet> a, b;
    result.counters["prepare"] = wall_milliseconds([&] {
        a.emplace(device, work.a);
        b.emplace(device, work.b);
    });
    result.milliseconds = median_milliseconds(device, [&] { ask(*a, *b, {offsets, degrees, pairs}, answers); });
    const std::vector<Answer> found = answers.download();
    if (device.is_cuda()) {
        std::vector<Answer> on_cpu(found.size());
        ask({Device::cpu(), work.a}, {Device::cpu(), work.b}, work.placements(), on_cpu);
        if (found != on_cpu) throw Error("the CPU answers otherwise");
    }
    return found;
}

Result measure(const Device& device, const RelateWork& work) {
    Result result;
    if (work.clearance) {
        const auto ask = [&](const PolygonSet& a, const PolygonSet& b, const Placements& placements,
                             std::span<Clearance> answers) {
            check_clearance(a, b, placements, *work.clearance, answers);
        };
        time_queries<Clearance>(device, work, ask, result);
        return result;
    }
    const auto ask = [](const PolygonSet& a, const PolygonSet& b, const Placements& placements,
                        std::span<Relation> answers) { relate(a, b, placements, answers); };
    const std::vector<Relation> relations = time_queries<Relation>(device, work, ask, result);
    if (work.hash && test::hash_of(relations) != *work.hash) throw Error("the answers are not the known ones");
    if (work.hash && device.is_cuda()) {
        const Buffer<DVec2> offsets(device, work.offsets);
        result.counters["edge_pairs"] = edge_pairs_milliseconds(device, work.a[0], work.b[0], offsets, relations);
    }
    if (work.has_geos) {
        const Device cpu = device.is_cuda() ? Device::cpu() : device;
        result.counters["geos"] = geos_milliseconds(cpu, work, relations);
        result.counters["speedup"] = result.counters["geos"] / result.milliseconds;
        result.note = fmt::format("GEOS {} on {} threads", geos_version(), cpu.processors());
    }
    return result;
}

/// On all cores. The offsets have every digit of a double.
Result measure_tables() {
    const test::PolygonWorkload work = test::polygon_workload("swim1M");
    const std::vector<Relation> relations = relate({Device::cpu(), work.a}, {Device::cpu(), work.b}, {work.offsets});
    const test::ScratchFolder folder;
    const RelationOutput output{folder.path() / "table.csv"};
    const double write = wall_milliseconds([&] { save_answers(output, {work.offsets}, relations); });
    if (load_offsets(output.path).offsets != work.offsets) throw Error("the offsets do not read back");
    const double read = wall_milliseconds([&] { load_offsets(output.path); });
    return {read + write, {{"read", read}, {"write", write}}};
}

}  // namespace

void add_relate_rows(const Device& device) {
    for (const RelateRow& row : relate_rows()) {
        add_row(device, "relate/" + row.name, [=] {
            require_data();
            return measure(timed_device(device), row.make());
        });
    }
    if (device.is_cuda()) return;
    add_row(device, "relate/csv1M", [] {
        require_data();
        return measure_tables();
    });
}

}  // namespace gridlight::bench
