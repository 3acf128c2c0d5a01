// Unrolls lists, loops, strips and fans in the order and with the winding that the specification gives them.
#include "io/gltf/topology.h"

namespace gridlight::io::gltf {
namespace {

Triangle triangle_at(Mode mode, const std::vector<std::uint32_t>& indices, std::size_t n) {
    if (mode == Mode::triangles) return {indices[3 * n], indices[3 * n + 1], indices[3 * n + 2]};
    if (mode == Mode::triangle_strip) return {indices[n], indices[n + 1 + n % 2], indices[n + 2 - n % 2]};
    return {indices[n + 1], indices[n + 2], indices[0]};
}

Line line_at(Mode mode, const std::vector<std::uint32_t>& indices, std::size_t n) {
    if (mode == Mode::lines) return {indices[2 * n], indices[2 * n + 1]};
    return {indices[n], indices[(n + 1) % indices.size()]};
}

}  // namespace

Mode mode_of(const Json& primitive) {
    const Json mode = primitive["mode"];
    if (!mode) return Mode::triangles;
    if (mode.whole() > static_cast<std::size_t>(Mode::triangle_fan)) mode.fail("{} is not a mode", mode.whole());
    return static_cast<Mode>(mode.whole());
}

std::size_t element_count(Mode mode, std::size_t index_count) {
    if (mode == Mode::points) return index_count;
    if (index_count < 2) return 0;
    if (mode == Mode::lines) return index_count / 2;
    if (mode == Mode::line_loop) return index_count;
    if (mode == Mode::line_strip) return index_count - 1;
    return mode == Mode::triangles ? index_count / 3 : index_count - 2;
}

void assemble(Mode mode, std::vector<std::uint32_t> indices, Primitive& primitive) {
    const std::size_t corners = indices.size();
    if (mode == Mode::triangles && corners % 3 != 0) fail("{} corners do not make whole triangles", corners);
    if (mode == Mode::lines && corners % 2 != 0) fail("{} ends do not make whole lines", corners);
    const std::size_t count = element_count(mode, corners);
    if (mode == Mode::points) {
        primitive.points = std::move(indices);
    } else if (mode < Mode::triangles) {
        primitive.lines.resize(count);
        for (std::size_t n = 0; n < count; ++n) primitive.lines[n] = line_at(mode, indices, n);
    } else {
        primitive.triangles.resize(count);
        for (std::size_t n = 0; n < count; ++n) primitive.triangles[n] = triangle_at(mode, indices, n);
    }
}

}  // namespace gridlight::io::gltf
