// Reads COLMAP's cameras.bin and images.bin: a count, and that many little-endian records.
#include <cmath>

#include "io/byte_reader.h"
#include "io/cameras/colmap.h"

namespace gridlight::io {
namespace {

/// X and Y as doubles, and the id of a 3D point.
constexpr std::size_t point_bytes = 24;

double finite_number(ByteReader& reader) {
    const auto value = reader.next<double>();
    if (!std::isfinite(value)) fail("{} is not a finite number", value);
    return value;
}

template <class Read>
void for_each_record(ByteReader& reader, const Read& read) {
    const auto count = reader.next<std::uint64_t>();
    for (std::uint64_t index = 0; index < count; ++index)
        within(fmt::format("record {} of {}", index + 1, count), read);
    if (!reader.rest().empty()) fail("{} bytes follow the last of its {} records", reader.rest().size(), count);
}

}  // namespace

void read_cameras_binary(std::string_view bytes, ColmapModel& model) {
    ByteReader reader(bytes);
    for_each_record(reader, [&] {
        const auto id = reader.next<std::uint32_t>();
        const LensModel& lens = lens_model(reader.next<std::int32_t>());
        const auto width = reader.next<std::int64_t>(), height = reader.next<std::int64_t>();
        model.add_camera(id, lens, width, height, [&] { return finite_number(reader); });
    });
}

void read_images_binary(std::string_view bytes, ColmapModel& model) {
    ByteReader reader(bytes);
    for_each_record(reader, [&] {
        const auto id = reader.next<std::uint32_t>();
        const DMat4 pose = ColmapModel::read_pose([&] { return finite_number(reader); });
        const auto camera_id = reader.next<std::uint32_t>();
        model.add_image(id, pose, camera_id, reader.take_until('\0'));
        reader.take(reader.next<std::uint64_t>(), point_bytes);
    });
}

}  // namespace gridlight::io
