// Reads OpenEXR images. Bands of rows are decoded side by side, each by a reader of its own, because OpenEXR's own
// threads are one pool for the whole process.
#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfVersion.h>

#include <algorithm>

#include "io/byte_reader.h"
#include "io/environment/readers.h"
#include "io/parallel.h"

namespace gridlight::io {
namespace {

/// The most rows that any compression puts in one block, so that no block is decoded twice.
constexpr int band_rows = 256;

class MemoryStream : public Imf::IStream {
public:
    explicit MemoryStream(std::string_view bytes) : Imf::IStream("in memory"), bytes_(bytes) {}

    bool read(char target[], int count) override {
        if (position_ > bytes_.size() || static_cast<std::size_t>(count) > bytes_.size() - position_) {
            throw Iex::InputExc(fmt::format("The file is cut off at byte {}.", bytes_.size()));
        }
        position_ += bytes_.copy(target, count, position_);
        return position_ < bytes_.size();
    }
    std::uint64_t tellg() override { return position_; }
    void seekg(std::uint64_t position) override { position_ = position; }

private:
    std::string_view bytes_;
    std::uint64_t position_ = 0;
};

/// The header alone, since opening the file allocates by the size that it states.
Imf::Header read_header(std::string_view bytes) {
    ByteReader reader(bytes);
    if (reader.next<std::int32_t>() != Imf::MAGIC) fail("it does not begin as an OpenEXR file does");
    int version = reader.next<std::int32_t>();
    if (Imf::isNonImage(version)) fail("a deep image is not a map");
    MemoryStream stream(reader.rest());
    Imf::Header header;
    header.readFrom(stream, version);
    if (Imf::hasEnvmap(header) && Imf::envmap(header) == Imf::ENVMAP_CUBE)
        fail("it is a cube map, not an equirectangular one");
    return header;
}

Size size_of(const Imath::Box2i& window) {
    return checked_map_size(std::int64_t{window.max.x} - window.min.x + 1,
                            std::int64_t{window.max.y} - window.min.y + 1);
}

std::vector<const char*> channels_to_read(const Imf::ChannelList& channels) {
    const auto has = [&](const char* name) { return channels.findChannel(name) != nullptr; };
    if (has("R") && has("G") && has("B")) return {"R", "G", "B"};
    if (has("Y") && !has("RY") && !has("BY")) return {"Y"};
    std::string names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        names += (names.empty() ? "" : ", ") + std::string(channel.name());
    }
    fail("its channels {} are neither R, G and B nor Y alone", quote(names));
}

Environment read_data_window(std::string_view bytes, const Imf::Header& header) {
    const Imath::Box2i& window = header.dataWindow();
    const Size size = size_of(window);
    const std::vector<const char*> channels = channels_to_read(header.channels());
    if (MemoryStream stream(bytes); !Imf::InputFile(stream, /*numThreads=*/0).isComplete()) fail("the file is cut off");

    Environment environment{.size = size, .map = std::vector<Vec3>(size.area())};
    Imf::FrameBuffer target;
    for (int index = 0; index < std::ssize(channels); ++index) {
        target.insert(channels[index], Imf::Slice::Make(Imf::FLOAT, &environment.map[0][index], window, sizeof(Vec3),
                                                        sizeof(Vec3) * size.width));
    }
    run_jobs((size.height + band_rows - 1) / band_rows, [&](std::size_t band) {
        const int first = static_cast<int>(band) * band_rows, last = std::min(first + band_rows, size.height) - 1;
        MemoryStream stream(bytes);
        Imf::InputFile file(stream, /*numThreads=*/0);
        file.setFrameBuffer(target);
        file.readPixels(window.min.y + first, window.min.y + last);
    });
    if (channels.size() == 1) {
        for (Vec3& texel : environment.map) texel = Vec3(texel.x);
    }
    return environment;
}

/// The display window of a picture whose data window is cropped, which leaves black, or has a margin.
Environment displayed(const Environment& stored, const Imf::Header& header, Size size) {
    const Imath::Box2i &data = header.dataWindow(), &display = header.displayWindow();
    Environment shown{.size = size, .map = std::vector<Vec3>(size.area())};
    const auto index_in = [](const Imath::Box2i& window, int x, int y) {
        return std::int64_t{y - window.min.y} * (window.size().x + 1) + (x - window.min.x);
    };
    for (int y = std::max(data.min.y, display.min.y); y <= std::min(data.max.y, display.max.y); ++y) {
        for (int x = std::max(data.min.x, display.min.x); x <= std::min(data.max.x, display.max.x); ++x) {
            shown.map[index_in(display, x, y)] = stored.map[index_in(data, x, y)];
        }
    }
    return shown;
}

}  // namespace

Environment read_exr(std::string_view bytes) try {
    const Imf::Header header = read_header(bytes);
    const Size size = size_of(header.displayWindow());
    Environment stored = read_data_window(bytes, header);
    if (stored.size == size) return stored;
    return displayed(stored, header, size);
} catch (const Iex::BaseExc& error) {
    fail("the OpenEXR image is damaged: {}", error.what());
}

}  // namespace gridlight::io
