// Reads the polygons of GeoJSON (RFC 7946). Coordinates are taken as they are, on a plane.
#include "io/json.h"
#include "io/polygons/readers.h"
#include "io/polygons/text_file.h"

namespace gridlight::io {
namespace {

/// The arrays that begin with a number. Counting them takes a small share of the time and memory of parsing them.
std::size_t count_positions(std::string_view text) {
    std::size_t count = 0;
    char previous = ' ';
    for (const char letter : text) {
        if (previous == '[' && (letter == '-' || (letter >= '0' && letter <= '9'))) ++count;
        if (letter > ' ') previous = letter;
    }
    return count;
}

Ring read_ring(const Json& positions, Ring::Role role) {
    Ring ring{.role = role, .name = positions.place()};
    ring.points.reserve(positions.size());
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const Json position = positions.at(index);
        const std::vector<double> numbers = position.numbers();
        if (numbers.size() < 2) position.fail("a position needs 2 numbers, and has {}", numbers.size());
        ring.points.emplace_back(numbers[0], numbers[1]);
    }
    return ring;
}

std::vector<Json> some_elements(const Json& array) {
    if (array.size() == 0) array.fail("is {}", array ? "empty" : "missing");
    return array.elements();
}

void add_rings(const Json& coordinates, Polygon& polygon) {
    Ring::Role role = Ring::Role::outline;
    for (const Json& ring : some_elements(coordinates))
        polygon.rings.push_back(read_ring(ring, std::exchange(role, Ring::Role::hole)));
}

void add_object(const Json& object, int depth, Polygon& polygon) {
    if (depth > max_collection_depth) fail("collections are nested too deeply");
    const Json type = object["type"];
    const auto is = [&](std::string_view name) { return matches(type.text(), name); };
    if (is("Polygon")) {
        add_rings(object["coordinates"], polygon);
    } else if (is("MultiPolygon")) {
        for (const Json& part : some_elements(object["coordinates"])) add_rings(part, polygon);
    } else if (is("Feature")) {
        if (const Json geometry = object["geometry"]) add_object(geometry, depth + 1, polygon);
    } else if (is("FeatureCollection") || is("GeometryCollection")) {
        for (const Json& member : some_elements(object[is("FeatureCollection") ? "features" : "geometries"]))
            add_object(member, depth + 1, polygon);
    } else {
        type.fail("{} is not Polygon, MultiPolygon, or a feature or collection of them", quote(type.text()));
    }
}

}  // namespace

Polygon read_geojson(std::string_view bytes) {
    const std::string_view text = TextFile(bytes).text();
    // A shorter text cannot be past the limit.
    if (text.size() > max_polygon_vertices * std::string_view("[0,0]").size())
        check_limit(count_positions(text), max_polygon_vertices, "vertices");
    Polygon polygon;
    add_object(Json::parse(text), 0, polygon);
    if (polygon.rings.empty()) fail("no feature has a geometry");
    return polygon;
}

}  // namespace gridlight::io
