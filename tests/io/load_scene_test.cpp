// What holds for every format: the file itself, the files that it may read, and the public scenes.
#include <sys/stat.h>

#include <locale>
#include <sstream>

#include "io/gltf_builder.h"

namespace gridlight::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(LoadScene, SaysWhyAFileIsNoScene) {
    const ScratchFolder folder;
    fs::create_directory(folder.path() / "folder.obj");
    EXPECT_THAT([&] { load_scene(folder.path() / "gone.glb"); }, fails_with("gone.glb: cannot be read"));
    EXPECT_THAT([&] { load_scene(folder.path() / "folder.obj"); }, fails_with("folder.obj: is not a regular file"));
    EXPECT_THAT([&] { load_scene(folder.write("empty.ply", "")); }, fails_with("empty.ply: the file is empty"));
    EXPECT_THAT([&] { load_scene(folder.write("a.fbx", "x")); }, fails_with("a.fbx: the extension \".fbx\" is not"));
    EXPECT_THAT([&] { load_scene(folder.write("a.obj", "<html>")); }, fails_with("a.obj: the scene has no triangles"));
}

TEST(LoadScene, ListsTheFilesThatASceneNamesWhetherOrNotItReadsThem) {
    const ScratchFolder folder;
    const auto names = [](const Scene& scene) {
        std::vector<std::string> found;
        found.reserve(scene.files.size());
        for (const fs::path& file : scene.files) found.push_back(file.filename());
        return found;
    };
    folder.write("a.mtl", "newmtl a\nmap_Kd ../outside.png\ndisp -bm 2 height.png\nnewmtl b\nmap_Kd unused.png\n");
    EXPECT_THAT(names(load_scene(folder.write("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\np 1\n"))),
                testing::UnorderedElementsAre("a.obj", "a.mtl", "outside.png", "height.png", "unused.png"));
    folder.write("a.bin", std::string(12, '\0'));
    const fs::path gltf = folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "images": [{"uri": "not%20used.png"}],
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 12}], "buffers": [{"uri": "a.bin", "byteLength": 12}]})");
    EXPECT_THAT(names(load_scene(gltf)), testing::UnorderedElementsAre("a.gltf", "a.bin", "not used.png"));
}

TEST(LoadScene, IgnoresADecimalCommaLocale) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const ScratchFolder folder;
    folder.write("a.mtl", "newmtl a\nKd 0.5 0.5 0.5\n");
    const fs::path path = folder.write("a.obj", "mtllib a.mtl\nusemtl a\nv 0.5 0 0\nf 1 1 1\n");
    const std::locale previous = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    const Scene scene = load_scene(path);
    std::locale::global(previous);
    EXPECT_EQ(world_corners(scene).at(0).x, 0.5);
    EXPECT_EQ(scene.materials.at(0).base_color.r, 0.5);
}

/// The scene is in `model/`, and its buffer in a folder beside it whose name begins alike.
class Root : public Loading {
protected:
    Root() : Loading("model/scene.gltf") { fs::create_directory(folder.path() / "model"); }

    static std::string reading(const std::string& uri) {
        return GltfBuilder().set("/buffers/0/uri", '"' + uri + '"').json();
    }

    const fs::path outside = folder.write("model-data/a.bin", GltfBuilder().buffer());
};

TEST_F(Root, KeepsASceneInItsFolderUntilAWiderOneIsNamed) {
    fs::create_symlink(outside, folder.path() / "model/link.bin");
    fs::create_directory_symlink(outside.parent_path(), folder.path() / "model/linked");
    for (const std::string uri :
         {"../model-data/a.bin", "%2E%2E%5Cmodel-data%5Ca.bin", outside.c_str(), "link.bin", "linked/a.bin"}) {
        options.root.clear();
        EXPECT_THAT(error_of(reading(uri)), testing::AllOf(HasSubstr("lies outside"), HasSubstr("--root")));
        options.root = folder.path() / "";
        EXPECT_EQ(world_corners(load(reading(uri))), unit_triangle());
    }
}

TEST_F(Root, RefusesAPipe) {
    ASSERT_EQ(mkfifo((folder.path() / "model/pipe").c_str(), S_IRWXU), 0);
    EXPECT_THAT(error_of(reading("pipe")), HasSubstr("\"pipe\": is not a regular file"));
}

TEST_F(Root, LeavesOutATextureThatLiesOutside) {
    folder.write("a.png", png_of({}));
    folder.write("model/a.bin", GltfBuilder().buffer());
    GltfBuilder file;
    file.set("/buffers/0/uri", R"("a.bin")").set("/images/0/uri", R"("../a.png")").set("/textures/0/source", "0");
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", "0").set_in_primitive("/material", "0");
    EXPECT_THAT(load(file.json()).textures, testing::IsEmpty());
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("--root")));
}

/// SOURCES.md has a heading "## Title (`folder/`)" for each folder, and a row "| `file` | 1,234 | ..." for each scene.
std::vector<std::pair<fs::path, std::size_t>> published_triangle_counts(const fs::path& scenes) {
    std::vector<std::pair<fs::path, std::size_t>> counts;
    std::istringstream lines(read_bytes(scenes / "SOURCES.md"));
    fs::path section;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t begin = line.find('`') + 1;
        const std::size_t end = line.find('`', begin);
        const std::string name = line.substr(begin, end - begin);
        if (line.starts_with("## ")) section = scenes / name;
        if (!line.starts_with("| `")) continue;
        std::istringstream cell(replace_all(line.substr(line.find('|', end) + 1), ",", ""));
        if (std::size_t count = 0; cell >> count) counts.emplace_back(section / name, count);
    }
    return counts;
}

TEST(LoadScene, GivesEveryPublicSceneItsPublishedTriangleCountAndLeavesNothingOut) {
    GRIDLIGHT_SKIP_WITHOUT_DATA();
    const auto counts = published_triangle_counts(data_folder() / "scenes");
    EXPECT_THAT(counts, testing::Not(testing::IsEmpty()));
    // One file has more numbers on its lines than its header declares.
    const auto check = [](const std::string& warning) { EXPECT_THAT(warning, HasSubstr("fuze_ascii.ply: values")); };
    for (const auto& [path, count] : counts) {
        EXPECT_EQ(world_corners(load_scene(path, {.on_warning = check})).size(), 3 * count) << path;
    }
}

}  // namespace
}  // namespace gridlight::test
