#include "polygon/exact.h"

#include <gmpxx.h>

#include <algorithm>
#include <map>
#include <set>

namespace gridlight::test {
namespace {

using Rational = mpq_class;

struct Point {
    Rational x, y;

    Point operator-(const Point& other) const { return {x - other.x, y - other.y}; }
};

Rational cross(const Point& a, const Point& b) {
    return a.x * b.y - a.y * b.x;
}

Rational dot(const Point& a, const Point& b) {
    return a.x * b.x + a.y * b.y;
}

struct Segment {
    Point from, step;

    Point at(const Rational& share) const { return {from.x + share * step.x, from.y + share * step.y}; }
};

std::vector<Segment> segments_of(const Polygon& polygon, DVec2 offset = {0, 0}) {
    const auto moved = [&](DVec2 point) { return Point{Rational(point.x) + offset.x, Rational(point.y) + offset.y}; };
    std::vector<Segment> segments;
    for (const Ring& ring : polygon.rings) {
        DVec2 last = ring.points.back();
        for (const DVec2 point : ring.points) {
            if (point != last) segments.push_back({moved(last), moved(point) - moved(last)});
            last = point;
        }
    }
    return segments;
}

/// The first and the last share of `a` that `b` has too.
struct Meeting {
    Rational first, last;

    bool exists() const { return first <= last; }
    bool has_length() const { return first < last; }
};

Meeting meeting_of(const Segment& a, const Segment& b) {
    const Point between = b.from - a.from;
    if (const Rational turn = cross(a.step, b.step); turn != 0) {
        const Rational on_a = cross(between, b.step) / turn, on_b = cross(between, a.step) / turn;
        return on_a >= 0 && on_a <= 1 && on_b >= 0 && on_b <= 1 ? Meeting{on_a, on_a} : Meeting{1, 0};
    }
    if (cross(between, a.step) != 0) return {1, 0};
    const Rational start = dot(between, a.step) / dot(a.step, a.step);
    const Rational end = start + dot(b.step, a.step) / dot(a.step, a.step);
    return {std::max<Rational>(std::min(start, end), 0), std::min<Rational>(std::max(start, end), 1)};
}

Rational squared_distance(const Point& point, const Segment& segment) {
    const Rational share = dot(point - segment.from, segment.step) / dot(segment.step, segment.step);
    const Point gap = point - segment.at(std::clamp<Rational>(share, 0, 1));
    return dot(gap, gap);
}

bool is_simple(const Ring& ring) {
    const std::vector<Segment> segments = segments_of({{ring}});
    for (std::size_t second = 0; second < segments.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            const Meeting meeting = meeting_of(segments[first], segments[second]);
            const bool are_neighbours = second - first == 1 || second - first == segments.size() - 1;
            if (are_neighbours ? meeting.has_length() : meeting.exists()) return false;
        }
    }
    return segments.size() >= 3;
}

bool can_be_together(const Ring& a, const Ring& b) {
    const std::vector<Segment> others = segments_of({{b}});
    for (const Segment& own : segments_of({{a}})) {
        if (std::ranges::any_of(others, [&](const Segment& other) { return meeting_of(own, other).has_length(); }))
            return false;
    }
    return exact_relation({{a}}, {{b}}, {0, 0}) != Relation::overlap;
}

}  // namespace

Relation exact_relation(const Polygon& a, const Polygon& b, DVec2 offset) {
    constexpr int in_a = 1, in_b = 2;
    const std::map<int, std::vector<Segment>> segments{{in_a, segments_of(a)}, {in_b, segments_of(b, offset)}};
    std::set<Rational> cuts;
    for (const Segment& own : segments.at(in_a)) {
        for (const Segment& other : segments.at(in_b)) {
            if (const Meeting meeting = meeting_of(own, other); meeting.exists()) cuts.insert(own.at(meeting.first).x);
        }
    }
    const bool do_meet = !cuts.empty();
    for (const auto& [owner, all] : segments) {
        for (const Segment& segment : all) cuts.insert(segment.from.x);
    }

    std::set<int> regions;
    for (auto right = std::next(cuts.begin()); right != cuts.end(); ++right) {
        const Rational middle = (*std::prev(right) + *right) / 2;
        std::map<Rational, int> crossings;
        for (const auto& [owner, all] : segments) {
            for (const Segment& segment : all) {
                if ((segment.from.x < middle) == (segment.from.x + segment.step.x < middle)) continue;
                crossings[segment.at((middle - segment.from.x) / segment.step.x).y] ^= owner;
            }
        }
        for (int region = 0; const auto& [y, owners] : crossings) regions.insert(region ^= owners);
    }
    if (!regions.contains(in_a | in_b)) return do_meet ? Relation::touch : Relation::apart;
    if (regions.contains(in_a) && regions.contains(in_b)) return Relation::overlap;
    if (regions.contains(in_a)) return Relation::b_in_a;
    return regions.contains(in_b) ? Relation::a_in_b : Relation::equal;
}

Clearance exact_clearance(const Polygon& a, const Polygon& b, DVec2 offset, double distance) {
    const Rational square = Rational(distance) * distance;
    const std::vector<Segment> others = segments_of(b, offset);
    for (const Segment& own : segments_of(a)) {
        for (const Segment& other : others) {
            if (squared_distance(own.from, other) < square || squared_distance(other.from, own) < square)
                return Clearance::close;
        }
    }
    return exact_relation(a, b, offset) == Relation::apart ? Clearance::clear : Clearance::close;
}

bool is_valid(const Polygon& polygon) {
    if (!std::ranges::all_of(polygon.rings, is_simple)) return false;
    for (std::size_t second = 0; second < polygon.rings.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            if (!can_be_together(polygon.rings[first], polygon.rings[second])) return false;
        }
    }
    return true;
}

}  // namespace gridlight::test
