// Reads the well-known text of OGC Simple Features, and PostGIS's extension of it.
#include "io/polygons/readers.h"
#include "io/polygons/text_file.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace {

bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

bool ends_word(char letter) {
    return is_blank(letter) || letter == ',' || letter == ')' || letter == '(' || letter == ';';
}

/// Whether a word is `type`, with or without a mark of further axes.
bool is_type(std::string_view word, std::string_view type) {
    if (!matches(word.substr(0, type.size()), type)) return false;
    const std::string_view axes = word.substr(type.size());
    return axes.empty() || matches(axes, "z") || matches(axes, "m") || matches(axes, "zm");
}

class WktReader {
public:
    explicit WktReader(std::string_view bytes) : file_(bytes), rest_(file_.text()) {}

    Polygon read() && {
        do {
            skip_reference_system();
            read_geometry(0);
            accept(';');
        } while (!peek().empty());
        return std::move(polygon_);
    }

private:
    void skip_blanks() {
        while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
    }

    /// The next word or punctuation mark, which is empty at the end.
    std::string_view peek() {
        skip_blanks();
        const auto end = std::ranges::find_if(rest_, [](char letter) { return ends_word(letter); });
        return rest_.substr(0, std::max<std::size_t>(1, end - rest_.begin()));
    }

    std::string_view take() {
        const std::string_view token = peek();
        rest_.remove_prefix(token.size());
        return token;
    }

    bool accept(char mark) {
        skip_blanks();
        if (!rest_.starts_with(mark)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    [[noreturn]] void fail_to_find(std::string_view expected) {
        const std::string_view token = peek();
        if (token.empty()) file_.fail_at(token, "the file ends where {} is due", expected);
        file_.fail_at(token, "{} stands where {} is due", quote(token), expected);
    }

    template <class ReadItem>
    void read_list(const ReadItem& read_item) {
        if (matches(peek(), "empty")) file_.fail_at(rest_, "an EMPTY geometry has no area");
        if (!accept('(')) fail_to_find("\"(\"");
        do read_item();
        while (accept(','));
        if (!accept(')')) fail_to_find("a comma or \")\"");
    }

    void skip_reference_system() {
        constexpr std::string_view prefix = "srid=";
        if (!matches(peek().substr(0, prefix.size()), prefix)) return;
        take();
        if (!accept(';')) fail_to_find("\";\"");
    }

    void read_geometry(int depth) {
        if (depth > max_collection_depth) file_.fail_at(rest_, "collections are nested too deeply");
        if (peek().empty()) fail_to_find("POLYGON");
        const std::string_view type = take();
        if (is_type(peek(), "")) take();
        axes_ = 0;
        if (is_type(type, "polygon")) return read_polygon();
        if (is_type(type, "multipolygon")) return read_list([&] { read_polygon(); });
        if (is_type(type, "geometrycollection")) return read_list([&] { read_geometry(depth + 1); });
        file_.fail_at(type, "{} is not POLYGON, MULTIPOLYGON or GEOMETRYCOLLECTION", quote(type));
    }

    void read_polygon() {
        Ring::Role role = Ring::Role::outline;
        read_list([&] {
            Ring& ring = polygon_.rings.emplace_back(Ring{.role = std::exchange(role, Ring::Role::hole)});
            read_list([&] { ring.points.push_back(read_point()); });
        });
    }

    /// All points of a geometry have the same axes, so a lost comma cannot pass for Z and M.
    DVec2 read_point() {
        constexpr int most_axes = 4;
        const DVec2 point{read_number(), read_number()};
        int axes = 2;
        for (; axes < most_axes && has_word(); ++axes) read_number();
        if (axes_ == 0) axes_ = axes;
        if (axes != axes_) file_.fail_at(rest_, "a point has {} numbers, and those before it have {}", axes, axes_);
        return point;
    }

    bool has_word() {
        skip_blanks();
        return !rest_.empty() && !ends_word(rest_.front());
    }

    double read_number() {
        const std::string_view word = peek();
        const std::optional<double> value = as_number(word);
        if (!value) fail_to_find("a number");
        rest_.remove_prefix(word.size());
        return *value;
    }

    TextFile file_;
    std::string_view rest_;
    Polygon polygon_;
    int axes_ = 0;  ///< Of the geometry under way, once it has a point.
};

}  // namespace

Polygon read_wkt(std::string_view bytes) {
    return WktReader(bytes).read();
}

}  // namespace gridlight::io
