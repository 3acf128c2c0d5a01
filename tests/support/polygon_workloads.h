// The polygon workloads of the public test data, with their known answers.
#pragma once

#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "gridlight/polygon_files.h"
#include "gridlight/relate.h"
#include "support/files.h"

namespace gridlight::test {

inline std::filesystem::path polygon_file(const std::string& name) {
    return data_folder() / "polygons" / name;
}

/// The cells of each line.
inline std::vector<std::vector<std::string>> read_tsv(const std::filesystem::path& path) {
    std::vector<std::vector<std::string>> rows;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::istringstream cells(line);
        rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, '\t');) rows.back().push_back(cell);
    }
    return rows;
}

/// Spread evenly over those at which the bounding boxes meet, with so many bits after the point, by SplitMix64.
inline std::vector<DVec2> spread_offsets(const Polygon& a, const Polygon& b, std::size_t count, int fraction_bits) {
    std::uint64_t state = 1;
    const auto next = [&] {
        std::uint64_t bits = state += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    };
    const DVec2 low = bounds_of(a).min - bounds_of(b).max, high = bounds_of(a).max - bounds_of(b).min;
    std::vector<DVec2> offsets(count);
    for (DVec2& offset : offsets) {
        for (const int axis : {0, 1}) {
            const auto choices = static_cast<std::uint64_t>(std::ldexp(high[axis] - low[axis], fraction_bits)) + 1;
            offset[axis] = low[axis] + std::ldexp(static_cast<double>(next() % choices), -fraction_bits);
        }
    }
    return offsets;
}

/// FNV-1a of their bytes.
inline std::uint64_t hash_of(const std::vector<Relation>& relations) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const Relation relation : relations) hash = (hash ^ static_cast<std::uint8_t>(relation)) * 0x100000001B3;
    return hash;
}

struct PolygonWorkload {
    Polygon a, b;
    std::vector<DVec2> offsets;
    std::uint64_t hash = 0;
};

constexpr const char* polygon_workloads[] = {"seed113", "seed100k", "swim1M", "shapes1M", "shapesgrid1M", "coast10k"};

inline PolygonWorkload polygon_workload(const std::string& name) {
    for (const auto& row : read_tsv(polygon_file("bench/workloads.tsv"))) {
        if (row[0] != name) continue;
        const Polygon a = load_polygon(polygon_file("bench/" + row[1])),
                      b = load_polygon(polygon_file("bench/" + row[2]));
        return {a, b, spread_offsets(a, b, std::stoul(row[3]), std::stoi(row[4])),
                std::stoull(row.back(), nullptr, 16)};
    }
    throw Error("there is no workload " + name);
}

}  // namespace gridlight::test
