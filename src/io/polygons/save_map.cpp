// Writes a map over offsets, a strip of rows at a time.
#include <algorithm>

#include "gridlight/save_relations.h"
#include "io/bytes.h"
#include "io/failure.h"
#include "io/polygons/legend.h"
#include "io/polygons/offset_map.h"
#include "io/save/npy.h"

namespace gridlight {
namespace {

/// Calls `use` with each strip's first row and the row after its last.
template <class Use>
void for_each_strip(Size size, const MapOptions& options, const Use& use) {
    const int rows = static_cast<int>(std::clamp<std::size_t>(options.strip_pixels / size.width, 1, size.height));
    for (int first = 0; first < size.height; first += rows) {
        if (options.on_progress) options.on_progress(static_cast<double>(first) / size.height);
        use(first, std::min(first + rows, size.height));
    }
}

OffsetLattice write_codes(OutputFile& file, io::OffsetMap& map, const MapOptions& options) {
    const OffsetLattice lattice = map.lattice(options.size);
    for_each_strip(lattice.size, options, [&](int first, int end) {
        const std::vector<std::uint8_t> codes = map.codes(lattice, first, end);
        if (first == 0) file.write(io::npy_header("|u1", {lattice.size.height, lattice.size.width}));
        file.write(io::bytes_of(codes));
    });
    return lattice;
}

/// Few pixels hit an offset that touches, but one lies between each that is apart and a neighbour that is not.
std::uint8_t with_border_as_touch(std::span<const std::uint8_t> codes, std::size_t width, std::size_t row,
                                  std::size_t column) {
    const auto is_apart = [&](std::size_t index) { return Relation{codes[index]} == Relation::apart; };
    const std::size_t at = row * width + column;
    const bool is_border =
        !is_apart(at) && ((column > 0 && is_apart(at - 1)) || (column + 1 < width && is_apart(at + 1)) ||
                          (row > 0 && is_apart(at - width)) || (at + width < codes.size() && is_apart(at + width)));
    return is_border ? static_cast<std::uint8_t>(Relation::touch) : codes[at];
}

void paint_map(io::PngWriter& png, io::OffsetMap& map, const OffsetLattice& lattice,
               std::span<const io::Swatch> swatches, const MapOptions& options) {
    const std::size_t width = lattice.size.width;
    std::vector<Rgba8> pixels;
    for_each_strip(lattice.size, options, [&](int first, int end) {
        // The border needs the rows next to the strip too.
        const int top = std::max(first - 1, 0);
        const std::vector<std::uint8_t> codes = map.codes(lattice, top, std::min(end + 1, lattice.size.height));
        pixels.clear();
        for (int row = first - top; row < end - top; ++row) {
            for (std::size_t column = 0; column < width; ++column) {
                const std::uint8_t code =
                    options.clearance ? codes[row * width + column] : with_border_as_touch(codes, width, row, column);
                pixels.push_back(swatches[code].color);
            }
        }
        png.write(pixels);
    });
}

OffsetLattice write_picture(OutputFile& file, io::OffsetMap& map, const MapOptions& options) {
    const auto [width, height] = options.size;
    const std::vector<io::Swatch> swatches = options.clearance ? io::clearance_swatches() : io::relation_swatches();
    io::Legend legend(options.size, swatches);
    OffsetLattice lattice = map.lattice({width, std::max(height - legend.height(), 1)});
    legend.set_ranges(lattice, options.frame);
    if (!legend.fits()) {
        lattice = map.lattice(options.size);
        if (options.on_warning) options.on_warning(fmt::format("{}x{} is too small for a legend", width, height));
    }
    io::PngWriter png(file, options.size);
    paint_map(png, map, lattice, swatches, options);
    if (legend.fits()) legend.write(png);
    return lattice;
}

}  // namespace

OffsetLattice save_map(const RelationOutput& output, const Device& device, const Polygon& a, const Polygon& b,
                       const MapOptions& options) {
    output.validate();
    const bool is_picture = output.format() == RelationOutput::Format::png;
    if (!is_picture && output.format() != RelationOutput::Format::npy)
        io::fail("{}: a map is written as .png or .npy", output.path.native());
    const auto [width, height] = options.size;
    if (std::min(width, height) < 1 || std::max(width, height) > max_map_side)
        io::fail("a map of {}x{} has a side that is not from 1 to {}", width, height, max_map_side);

    OutputFile file(output.path, is_picture ? 0 : options.size.area());
    io::OffsetMap map(device, a, b, options);
    const OffsetLattice lattice = is_picture ? write_picture(file, map, options) : write_codes(file, map, options);
    file.commit();
    return lattice;
}

}  // namespace gridlight
