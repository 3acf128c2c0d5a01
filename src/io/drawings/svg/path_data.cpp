// The commands of an SVG path.
#include <utility>

#include "io/drawings/arcs.h"
#include "io/drawings/svg/shapes.h"

namespace gridlight::io::svg {
namespace {

class PathParser {
public:
    explicit PathParser(std::string_view text) : scanner_(text) {}

    std::vector<Path> parse() {
        if (!scanner_.is_done() && scanner_.rest().find_first_of("Mm") != 0) {
            fail("{} does not begin with M", quote(scanner_.rest()));
        }
        while (!scanner_.is_done()) {
            const std::string_view place = scanner_.rest();
            const char letter = scanner_.letter();
            is_relative_ = letter >= 'a';
            char command = is_relative_ ? letter - 'a' + 'A' : letter;
            do {
                if (!follow(command)) fail("a command is missing at {}", quote(place));
                if (command == 'M') command = 'L';
            } while (command != 'Z' && scanner_.has_number());
        }
        end_subpath();
        return std::move(paths_);
    }

private:
    /// Returns false if there is no such command.
    bool follow(char command) {
        const std::size_t last_degree = std::exchange(degree_, 0);
        switch (command) {
            case 'M':
                end_subpath();
                pen_ = start_ = point();
                break;
            case 'Z':
                path_.is_closed = true;
                end_subpath();
                pen_ = start_;
                break;
            case 'L':
                add({pen_, point()});
                break;
            case 'H':
                add({pen_, {coordinate(0), pen_.y}});
                break;
            case 'V':
                add({pen_, {pen_.x, coordinate(1)}});
                break;
            case 'C':
                add_bezier({{pen_}, {point()}, {point()}, {point()}});
                break;
            case 'S':
                add_bezier({{pen_}, {last_degree == 3 ? mirrored_control_ : pen_}, {point()}, {point()}});
                break;
            case 'Q':
                add_bezier({{pen_}, {point()}, {point()}});
                break;
            case 'T':
                add_bezier({{pen_}, {last_degree == 2 ? mirrored_control_ : pen_}, {point()}});
                break;
            case 'A':
                add_arc();
                break;
            default:
                return false;
        }
        return true;
    }

    double coordinate(int axis) { return is_relative_ ? pen_[axis] + scanner_.number() : scanner_.number(); }
    DVec2 point() { return {coordinate(0), coordinate(1)}; }

    void add(Curve curve) {
        check_limit(++curve_count_, max_polygon_vertices, "curves");
        pen_ = curve.end;
        path_.curves.push_back(std::move(curve));
    }

    void add_bezier(std::vector<ControlPoint> controls) {
        degree_ = controls.size() - 1;
        mirrored_control_ = 2.0 * controls[degree_].position - controls[degree_ - 1].position;
        add(bezier_curve(std::move(controls)));
    }

    void add_arc() {
        const ArcChoice choice{scanner_.point(), scanner_.number(), scanner_.flag(), scanner_.flag()};
        add(arc_between_points(pen_, point(), choice));
    }

    void end_subpath() {
        if (!path_.curves.empty()) paths_.push_back(std::move(path_));
        path_ = {};
    }

    ValueScanner scanner_;
    bool is_relative_ = false;
    DVec2 pen_{0, 0}, start_{0, 0};
    std::size_t degree_ = 0;  ///< Of the last command, if it drew a Bezier curve.
    DVec2 mirrored_control_{0, 0};
    std::size_t curve_count_ = 0;
    Path path_;
    std::vector<Path> paths_;
};

}  // namespace

std::vector<Path> parse_path_data(std::string_view text) {
    return PathParser(text).parse();
}

}  // namespace gridlight::io::svg
