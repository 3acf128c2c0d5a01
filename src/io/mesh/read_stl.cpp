// Reads binary and ASCII STL. Facet normals are ignored: they are often wrong, and flat shading needs none.
#include <meshoptimizer.h>

#include "io/bytes.h"
#include "io/limits.h"
#include "io/mesh/mesh_builder.h"
#include "io/readers.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace {

constexpr std::size_t comment_bytes = 80;
constexpr std::size_t header_bytes = comment_bytes + sizeof(std::uint32_t);
/// A normal, three corners and two spare bytes.
constexpr std::size_t facet_bytes = 4 * sizeof(Vec3) + 2;

/// Makes a triangle of every three corners, and one vertex of all that are equal.
Primitive weld(std::vector<Vec3> corners) {
    check_limit(corners.size() / 3, max_elements, "facets");
    for (Vec3& corner : corners) corner += 0.0F;  // Turns -0 into 0, since the welding compares bits.
    const std::size_t count = corners.size();
    std::vector<unsigned> vertex_of_corner(count);
    const std::size_t vertex_count =
        meshopt_generateVertexRemap(vertex_of_corner.data(), nullptr, count, corners.data(), count, sizeof(Vec3));
    Primitive primitive{.positions = std::vector<Vec3>(vertex_count), .triangles = std::vector<Triangle>(count / 3)};
    for (std::size_t corner = 0; corner < count; ++corner) {
        primitive.positions[vertex_of_corner[corner]] = corners[corner];
        primitive.triangles[corner / 3][static_cast<int>(corner % 3)] = vertex_of_corner[corner];
    }
    return primitive;
}

/// A binary file may begin with "solid" too. Its facet count then gives it away: the top byte is a zero, which text
/// never has, or the count fits the file's size.
bool is_ascii(std::string_view bytes) {
    TextScanner scanner(bytes);
    if (!scanner.seek_word() || !matches(scanner.word(), "solid")) return false;
    if (bytes.size() < header_bytes) return true;
    const std::string_view count = bytes.substr(comment_bytes, sizeof(std::uint32_t));
    return count.back() != '\0' && bytes.size() != header_bytes + load<std::uint32_t>(count) * facet_bytes;
}

Scene read_binary(const SceneSource& source) {
    const std::string_view bytes = source.bytes();
    if (bytes.size() < header_bytes)
        fail("header: the file is cut off after {} of {} bytes", bytes.size(), header_bytes);
    const std::size_t facet_count = load<std::uint32_t>(bytes.data() + comment_bytes);
    const std::size_t facets_present = (bytes.size() - header_bytes) / facet_bytes;
    if (facet_count != facets_present) {
        fail("header: it states {} facets, but the file holds {}", facet_count, facets_present);
    }
    std::vector<Vec3> corners(3 * facet_count);
    for (std::size_t facet = 0; facet < facet_count; ++facet) {
        const char* after_normal = bytes.data() + header_bytes + facet * facet_bytes + sizeof(Vec3);
        std::memcpy(&corners[3 * facet], after_normal, 3 * sizeof(Vec3));
    }
    Scene scene;
    if (facet_count != 0)
        add_placed_mesh(scene, source.name(), DVec3(0)).primitives.push_back(weld(std::move(corners)));
    return scene;
}

/// The grammar is one of words, which may be spread over lines in any way; only a solid's name ends with its line.
class AsciiReader {
public:
    explicit AsciiReader(const SceneSource& source) : scanner_(source.bytes()), default_name_(source.name()) {}

    Scene read() {
        scanner_.with_line_number([&] {
            while (scanner_.seek_word()) read_solid();
        });
        const DVec3 origin = local_origin(corners_);
        Scene scene;
        for (const Solid& solid : solids_) {
            std::vector<Vec3> corners(solid.end - solid.begin);
            for (std::size_t n = 0; n < corners.size(); ++n) corners[n] = corners_[solid.begin + n] - origin;
            add_placed_mesh(scene, solid.name, origin).primitives.push_back(weld(std::move(corners)));
        }
        return scene;
    }

private:
    struct Solid {
        std::string name;
        std::size_t begin, end;  ///< Its range of corners.
    };

    void read_solid() {
        expect("solid");
        const std::string name(scanner_.rest_of_line());
        const std::size_t begin = corners_.size();
        for (std::string_view word = next_word(); !matches(word, "endsolid"); word = next_word()) {
            if (!matches(word, "facet")) fail("{} stands where \"facet\" or \"endsolid\" is due", quote(word));
            read_facet();
        }
        scanner_.rest_of_line();
        if (corners_.size() > begin) solids_.push_back({name.empty() ? default_name_ : name, begin, corners_.size()});
    }

    void read_facet() {
        expect("normal");
        for (int axis = 0; axis < 3; ++axis) next_word();
        expect("outer");
        expect("loop");
        for (int corner = 0; corner < 3; ++corner) {
            expect("vertex");
            corners_.push_back(scanner_.point());
        }
        expect("endloop");
        expect("endfacet");
    }

    std::string_view next_word() {
        if (!scanner_.seek_word()) fail("the file is cut off before \"endsolid\"");
        return scanner_.word();
    }

    void expect(std::string_view keyword) {
        const std::string_view word = next_word();
        if (!matches(word, keyword)) fail("{} stands where \"{}\" is due", quote(word), keyword);
    }

    TextScanner scanner_;
    std::string default_name_;
    std::vector<DVec3> corners_;
    std::vector<Solid> solids_;
};

}  // namespace

Scene read_stl(SceneSource& source) {
    return is_ascii(source.bytes()) ? AsciiReader(source).read() : read_binary(source);
}

}  // namespace gridlight::io
