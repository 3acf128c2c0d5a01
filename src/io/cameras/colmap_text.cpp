// Reads COLMAP's cameras.txt and images.txt.
#include <algorithm>
#include <utility>

#include "io/cameras/colmap.h"
#include "io/text_scanner.h"

namespace gridlight::io {
namespace {

/// The N of COLMAP's comment `# Number of images: N, mean observations per image: M`, or 0 for any other.
std::int64_t stated_image_count(std::string_view comment) {
    constexpr std::string_view lead = "Number of images: ";
    if (!comment.starts_with(lead)) return 0;
    comment.remove_prefix(lead.size());
    const std::string_view digits = comment.substr(0, comment.find_first_not_of("0123456789"));
    return digits.empty() ? 0 : parse_integer(digits);
}

/// The points are not needed, but a line that is not X Y POINT3D_ID over and over shows a cut, or a lost line.
void skip_points(TextScanner& scanner, std::string_view first_word) {
    std::size_t count = 1;
    std::string_view last = first_word;
    for (; scanner.has_word(); ++count) last = scanner.word();
    if (count % 3 != 0 || last.find_first_not_of("-0123456789.") != std::string_view::npos) {
        fail("{} words that end in {} are not points; each image needs a second line, empty or of X Y POINT3D_ID",
             count, quote(last));
    }
}

}  // namespace

void read_cameras_text(std::string_view text, ColmapModel& model) {
    TextScanner scanner(text);
    scanner.for_each_line([&](std::string_view first_word) {
        if (first_word.starts_with('#')) return;
        const std::int64_t id = parse_integer(first_word);
        const LensModel& lens = lens_model(scanner.word());
        const std::int64_t width = parse_integer(scanner.word()), height = parse_integer(scanner.word());
        model.add_camera(id, lens, width, height, [&] { return scanner.finite_number(); });
        if (scanner.has_word())
            fail("{} is past the parameters of {}: {}", quote(scanner.word()), lens.name, lens.parameters);
    });
}

void read_images_text(std::string_view text, ColmapModel& model) {
    TextScanner scanner(text);
    std::size_t stated = 0;
    bool points_follow = false;
    scanner.for_each_line([&](std::string_view first_word) {
        if (std::exchange(points_follow, false)) return skip_points(scanner, first_word);
        if (first_word.starts_with('#')) {
            stated = std::max<std::size_t>(stated, stated_image_count(scanner.rest_of_line()));
            return;
        }
        const std::int64_t id = parse_integer(first_word);
        const DMat4 pose = ColmapModel::read_pose([&] { return scanner.finite_number(); });
        const std::int64_t camera_id = parse_integer(scanner.word());
        const std::string_view name = scanner.rest_of_line();
        if (name.empty()) fail("image {} has no name", id);
        model.add_image(id, pose, camera_id, name);
        points_follow = TextScanner(scanner.after_line_break()).has_word();
    });
    if (model.image_count() < stated) {
        fail(
            "it ends after {} of {} images; if some were taken out on purpose, correct the line \"# Number of images\"",
            model.image_count(), stated);
    }
}

}  // namespace gridlight::io
