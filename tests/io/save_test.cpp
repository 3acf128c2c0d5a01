// Writing files whole or not at all, and the formats that are written.
#include "gridlight/save.h"

#include <isa-l/igzip_lib.h>
#include <sys/resource.h>
#include <tbb/task_arena.h>

#include <csignal>
#include <random>

#include "io/bytes.h"
#include "io/decode_image.h"
#include "support/errors.h"
#include "support/files.h"

namespace gridlight::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Save : public testing::Test {
protected:
    template <class Write>
    std::string bytes_from(const Write& write) {
        OutputFile file(folder.path() / "out");
        write(file);
        file.commit();
        return read_bytes(file.path());
    }

    std::string png(const std::vector<Rgba8>& pixels, Size size) {
        return bytes_from([&](OutputFile& file) { write_png(file, pixels, size); });
    }

    std::string jpeg(const std::vector<Rgba8>& pixels, Size size) {
        return bytes_from([&](OutputFile& file) { write_jpeg(file, pixels, size); });
    }

    std::ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

    ScratchFolder folder;
};

/// Makes writes fail past a size, as they do on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &previous_);
        const rlimit limit{bytes, previous_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &previous_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit previous_{};
};

/// Noise in the first half, which does not compress, and one colour in the second.
std::vector<Rgba8> test_image(Size size) {
    std::mt19937 random(1);
    std::vector<Rgba8> pixels(size.area(), Rgba8{1, 2, 3, 4});
    for (Rgba8& pixel : std::span(pixels).first(pixels.size() / 2)) {
        pixel = std::bit_cast<Rgba8>(static_cast<std::uint32_t>(random()));
    }
    return pixels;
}

std::string zlib_stream_of(std::string_view png) {
    std::string stream;
    for (png.remove_prefix(8); !png.empty();) {
        const auto length = io::load<std::uint32_t>(png, std::endian::big);
        if (png.substr(4, 4) == "IDAT") stream += png.substr(8, length);
        png.remove_prefix(length + 12);
    }
    return stream;
}

TEST_F(Save, ReplacesNoFileBeforeTheCommit) {
    const fs::path old = folder.write("a", "old");
    OutputFiles files;
    OutputFile& first = files.add(old);
    OutputFile& second = files.add(folder.path() / "b");
    EXPECT_EQ(file_count(), 1);
    first.write("new");
    second.write("other");
    EXPECT_EQ(read_bytes(old), "old");
    files.commit();
    EXPECT_EQ(read_bytes(old), "new");
    EXPECT_EQ(read_bytes(second.path()), "other");
    EXPECT_EQ(file_count(), 2);
}

TEST_F(Save, LeavesNothingBehindWhenOneOfSeveralFilesFails) {
    const fs::path old = folder.write("a", "old");
    {
        OutputFiles files;
        files.add(old).write("new");
        OutputFile& image = files.add(folder.path() / "b.png");
        const auto overflow = [&] {
            const FileSizeLimit limit(1000);
            write_png(image, test_image({500, 500}), {500, 500});
        };
        EXPECT_THAT(overflow, fails_with("b.png: cannot be written"));
        EXPECT_THROW(files.commit(), Error);
    }
    EXPECT_EQ(read_bytes(old), "old");
    EXPECT_EQ(file_count(), 1);
}

TEST_F(Save, FindsAnUnusableTargetOnOpening) {
    EXPECT_THAT([&] { OutputFile file(folder.path() / "gone/a.png"); }, fails_with("there is no folder"));
    EXPECT_THAT([&] { OutputFile file(folder.path()); }, fails_with("it is not a regular file"));
    EXPECT_THAT([&] { OutputFile file(folder.path() / "a.png", 1ULL << 62); }, fails_with("and the disk has"));
}

TEST_F(Save, WritesThroughALinkAndKeepsPermissions) {
    const fs::path target = folder.write("target", "old");
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(target, private_file);
    fs::create_symlink(target, folder.path() / "out");
    bytes_from([](OutputFile& file) { file.write("new"); });
    EXPECT_EQ(read_bytes(target), "new");
    EXPECT_EQ(fs::status(target).permissions(), private_file);
}

TEST_F(Save, PngDecodesToTheSamePixels) {
    for (const Size size : {Size{1, 1}, Size{3, 5}, Size{256, 512}, Size{701, 397}, Size{70000, 3}, Size{1, 70000}}) {
        const std::vector<Rgba8> pixels = test_image(size);
        const Texture decoded = io::decode_image(png(pixels, size));
        EXPECT_EQ(decoded.size, size);
        EXPECT_TRUE(decoded.texels == pixels) << size.width << "x" << size.height;
    }
}

TEST_F(Save, PngStripsJoinIntoOneStreamWithTheRightChecksum) {
    const Size size{701, 397};
    std::string stream = zlib_stream_of(png(test_image(size), size));
    std::vector<std::uint8_t> rows(size.area() * 4 + size.height);
    inflate_state state{};
    isal_inflate_init(&state);
    state.crc_flag = ISAL_ZLIB;
    state.next_in = reinterpret_cast<std::uint8_t*>(stream.data());
    state.avail_in = stream.size();
    state.next_out = rows.data();
    state.avail_out = rows.size();
    EXPECT_EQ(isal_inflate_stateless(&state), ISAL_DECOMP_OK);
    EXPECT_EQ(state.total_out, rows.size());
}

TEST_F(Save, PngDoesNotDependOnTheNumberOfThreads) {
    const auto encode = [&] { return png(test_image({701, 397}), {701, 397}); };
    EXPECT_TRUE(tbb::task_arena(1).execute(encode) == encode());
}

TEST_F(Save, JpegShowsWhiteThroughTransparency) {
    const Texture decoded = io::decode_image(jpeg(std::vector(64, Rgba8{255, 0, 100, 51}), {8, 8}));
    EXPECT_NEAR(decoded.texels.at(0).r, 255, 2);
    EXPECT_NEAR(decoded.texels.at(0).g, 0.8 * 255, 2);
    EXPECT_NEAR(decoded.texels.at(0).b, 0.8 * 255 + 0.2 * 100, 2);
}

TEST_F(Save, RefusesASizeThatDoesNotFitTheDataOrTheFormat) {
    EXPECT_THAT([&] { png(test_image({2, 2}), {2, 3}); }, fails_with("out: 4 pixels do not make an image of 2x3"));
    EXPECT_THAT([&] { jpeg(test_image({65501, 1}), {65501, 1}); }, fails_with("past a JPEG's limit of 65500"));
    const auto write_misshapen = [](OutputFile& file) { write_npy(file, std::vector<float>(5), {2, 3}); };
    EXPECT_THAT([&] { bytes_from(write_misshapen); }, fails_with("5 values do not have the shape (2,3,)"));
    EXPECT_EQ(file_count(), 0);
}

TEST_F(Save, DecodingRefusesAHugeOrCutOffJpeg) {
    std::string bytes = jpeg(test_image({64, 64}), {64, 64});
    EXPECT_THAT([&] { io::decode_image(bytes.substr(0, bytes.size() / 2)); }, fails_with("the JPEG is damaged"));
    const std::size_t size_in_frame_header = bytes.find("\xFF\xC0") + 5;
    bytes.replace(size_in_frame_header, 4, "\xEA\x60\xEA\x60");
    EXPECT_THAT([&] { io::decode_image(bytes); }, fails_with("(60000x60000) are past the limit"));
}

TEST_F(Save, NpyHasAnAlignedHeaderAndThenTheValues) {
    const std::vector<std::int32_t> ids{-1, 0, 1, 2, 3, 4};
    const std::string bytes = bytes_from([&](OutputFile& file) { write_npy(file, ids, {2, 3}); });
    const std::size_t data_start = 10 + io::load<std::uint16_t>(&bytes[8]);
    EXPECT_THAT(bytes, testing::StartsWith("\x93NUMPY\x01"));
    EXPECT_THAT(bytes, HasSubstr("{'descr': '<i4', 'fortran_order': False, 'shape': (2,3,), }"));
    EXPECT_EQ(data_start % 64, 0);
    EXPECT_EQ(bytes.substr(data_start - 1), '\n' + std::string(io::bytes_of(ids)));
    EXPECT_THAT(bytes_from([](OutputFile& file) { write_npy(file, std::vector{1.0F}, {1}); }), HasSubstr("'<f4'"));
}

TEST_F(Save, NameTableEscapesNamesAndMendsThoseThatAreNotUtf8) {
    Scene scene;
    scene.meshes.push_back({"caf\xE9", std::vector(2, Primitive{.triangles = std::vector<Triangle>(3)})});
    scene.materials = {{.name = "paint"}};
    scene.instances = {{.name = "a \"b\""}, {.name = "é"}};
    EXPECT_EQ(bytes_from([&](OutputFile& file) { write_name_table(file, scene); }), R"json({"instances": [
  {"id": 0, "name": "a \"b\"", "mesh": "caf�", "triangles": 6},
  {"id": 1, "name": "é", "mesh": "caf�", "triangles": 6}
], "materials": [
  {"id": 0, "name": "paint"},
  {"id": 1, "name": "(no material)"}
]}
)json");
}

}  // namespace
}  // namespace gridlight::test
