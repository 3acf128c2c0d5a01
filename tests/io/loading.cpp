// The fixture that loads scenes from bytes.
#include "io/loading.h"

#include <random>

#include "gridlight/save.h"

namespace gridlight::test {

Scene Loading::load(std::string_view bytes) {
    warnings.clear();
    // Some file systems flush a file that is overwritten, which is slow.
    std::filesystem::remove(folder.path() / name_);
    options.on_warning = [&](const std::string& warning) { warnings.push_back(warning); };
    return load_scene(folder.write(name_, bytes), options);
}

std::string Loading::error_of(std::string_view bytes) {
    try {
        load(bytes);
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::StartsWith((folder.path() / name_).string() + ": "));
        return error.what();
    }
    ADD_FAILURE() << "a file of " << bytes.size() << " bytes loads without an error";
    return {};
}

void Loading::expect_every_truncation_to_fail(std::string_view bytes) {
    load(bytes);
    for (std::size_t length = 0; length < bytes.size(); ++length) error_of(bytes.substr(0, length));
}

void Loading::expect_damage_to_be_survived(const std::string& bytes) {
    constexpr int trials = 300;
    constexpr std::string_view telling_bytes = "0123456789-./ \n\x7F\x80\xFF";
    std::mt19937 random(1);
    for (int trial = 0; trial < trials; ++trial) {
        std::string damaged = bytes;
        for (int change = 0; change <= trial % 3; ++change) {
            damaged[random() % bytes.size()] = telling_bytes[random() % telling_bytes.size()];
        }
        try {
            load(damaged);
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), testing::HasSubstr(name_));
        }
    }
}

std::string Loading::png_of_row(const std::vector<Rgba8>& pixels) const {
    OutputFile file(folder.path() / "pixel.png");
    write_png(file, pixels, {static_cast<int>(pixels.size()), 1});
    file.commit();
    return read_bytes(file.path());
}

Primitive only_primitive(const Scene& scene) {
    EXPECT_EQ(scene.meshes.size(), 1);
    EXPECT_EQ(scene.meshes.at(0).primitives.size(), 1);
    return scene.meshes.at(0).primitives.at(0);
}

std::vector<DVec3> world_corners(const Scene& scene) {
    std::vector<DVec3> corners;
    for (const Instance& instance : scene.instances) {
        for (const Primitive& primitive : scene.meshes[instance.mesh].primitives) {
            for (const Vec3& corner : at_corners(primitive, &Primitive::positions)) {
                corners.emplace_back(DMat4(instance.transform) * glm::dvec4(corner, 1));
            }
        }
    }
    return corners;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace gridlight::test
