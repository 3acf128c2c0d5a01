#include "io/polygons/table_rings.h"

#include <set>

namespace gridlight::io {
namespace {

constexpr std::size_t fewest_corners = 3;

/// The runs of equal values among the rows of a ring. An empty cell continues a run, as merged cells do.
class Runs {
public:
    void add(std::string_view value) {
        if (!value.empty() && value != value_) {
            if (length_ > 0) {
                are_long_ &= length_ >= fewest_corners && !value_.empty();
                change_ = value;
            }
            value_ = value;
            length_ = 0;
        }
        ++length_;
    }

    /// Whether there are several, and each could be a ring.
    bool are_like_rings() const { return !change_.empty() && are_long_ && length_ >= fewest_corners; }
    std::string_view last_change() const { return change_; }

private:
    std::string_view value_, change_;
    std::size_t length_ = 0;
    bool are_long_ = true;
};

class RingReader {
public:
    RingReader(const TextFile& file, const TableLayout& layout)
        : file_(file), headings_(layout.headings), scanner_(layout.scanner()), runs_(headings_.size()) {
        for (std::size_t place = 0; place < headings_.size(); ++place) {
            const Column column = headings_[place].column;
            if (column == Column::ring) labels_.push_back({place});
            if (column == Column::name || column == Column::unknown) other_places_.push_back(place);
        }
    }

    /// Whether the rows need a second look. Most long tables are x and y alone.
    bool may_find_several(const Table& table) const {
        if (!labels_.empty() || !other_places_.empty()) return true;
        RowScanner first = table.layout.scanner();
        first.next_row();
        const std::size_t lines = file_.line_of(table.last_row) - file_.line_of(first.row()) + 1;
        return lines > table.points.size();
    }

    std::vector<Ring> read(std::span<const DVec2> points) && {
        for (const DVec2 point : points) {
            const std::string_view rest = scanner_.rest();
            scanner_.next_row();
            const std::string_view gap = rest.substr(0, scanner_.row().data() - rest.data());
            const bool is_below_empty_row = !is_among(gap, {"\n", "\r\n", "\r"});
            if (take_new_labels() || rings_.empty()) {
                start_ring();
                check_labels_are_new();
            } else if (is_closed() && is_below_empty_row) {
                start_ring();
            }
            stretches_.add(is_below_empty_row || rings_.back().points.empty() ? scanner_.row() : "");
            rings_.back().points.push_back(point);
            for (const std::size_t place : other_places_) runs_[place].add(scanner_.field(place));
        }
        end_runs();
        return std::move(rings_);
    }

private:
    struct Label {
        std::size_t place;
        std::string_view value;
    };

    /// Returns whether any differs from that of the row before.
    bool take_new_labels() {
        bool has_changed = false;
        for (Label& label : labels_) {
            const std::string_view value = required_field(file_, scanner_, label.place, headings_[label.place].text);
            has_changed |= std::exchange(label.value, value) != value;
        }
        return has_changed;
    }

    bool is_closed() const {
        const std::vector<DVec2>& points = rings_.back().points;
        return points.size() > fewest_corners && points.back() == points.front();
    }

    /// Its name is such as `part "2", ring "hole"`.
    void start_ring() {
        end_runs();
        std::string& name = rings_.emplace_back().name;
        for (const Label& label : labels_)
            name +=
                fmt::format("{}{} {}", name.empty() ? "" : ", ", headings_[label.place].ring_word, quote(label.value));
    }

    void check_labels_are_new() {
        std::vector<std::string_view> values(labels_.size());
        std::ranges::transform(labels_, values.begin(), &Label::value);
        if (seen_.insert(std::move(values)).second) return;
        file_.fail_at(scanner_.row(), "{} comes a second time: the rows of a ring have to follow each other",
                      rings_.back().name);
    }

    void end_runs() {
        if (const Runs runs = std::exchange(stretches_, {}); runs.are_like_rings() && labels_.empty() && !is_closed()) {
            file_.fail_at(runs.last_change(),
                          "the empty row above may part two shapes: end each on its first point if so, or else remove "
                          "the empty row");
        }
        for (const std::size_t place : other_places_) {
            const Runs runs = std::exchange(runs_[place], {});
            if (!runs.are_like_rings()) continue;
            file_.fail_at(
                runs.last_change(),
                "the column {} changes to {} as if a new shape began: name it \"ring\" if so, or else remove it",
                quote(headings_[place].text), quote(runs.last_change()));
        }
    }

    const TextFile& file_;
    std::span<const Heading> headings_;
    RowScanner scanner_;
    std::vector<Label> labels_;
    std::vector<std::size_t> other_places_;
    std::vector<Runs> runs_;  ///< For each column.
    Runs stretches_;          ///< Between empty rows. The value of each is its first row.
    std::set<std::vector<std::string_view>> seen_;
    std::vector<Ring> rings_;
};

}  // namespace

std::vector<Ring> rings_of(const TextFile& file, Table table) {
    RingReader reader(file, table.layout);
    if (reader.may_find_several(table)) return std::move(reader).read(table.points);
    std::vector<Ring> rings(1);
    rings.front().points = std::move(table.points);
    return rings;
}

}  // namespace gridlight::io
