// Finds the camera files that a path stands for, and puts their paths on everything that the readers report.
#include <algorithm>

#include "gridlight/camera_files.h"
#include "io/cameras/colmap.h"
#include "io/cameras/transforms.h"
#include "io/failure.h"
#include "io/text.h"

namespace gridlight {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view colmap_stems[] = {"cameras", "images", "points3D", "rigs", "frames"};
/// Where a COLMAP project keeps its photographs, from a model at its top, in sparse, or in sparse/0.
constexpr std::string_view colmap_photograph_folders[] = {"images", "../images", "../../images"};

void report_input(const fs::path& path, const CameraFileOptions& options) {
    if (options.on_input) options.on_input(path);
}

std::vector<Camera> load_transforms(const fs::path& path, const CameraFileOptions& options) {
    return io::within(path.native(), [&] {
        io::SceneSource source(path, {});
        std::vector<Camera> cameras = io::read_transforms(source, options.size);
        for (const std::string& warning : source.warnings()) {
            if (options.on_warning) options.on_warning(path.native() + ": " + warning);
        }
        for (const fs::path& file : source.files()) report_input(file, options);
        return cameras;
    });
}

std::vector<Camera> read_colmap(const fs::path& cameras, const fs::path& images) {
    const bool is_binary = cameras.extension() == ".bin";
    io::ColmapModel model;
    io::within(cameras.native(), [&] {
        (is_binary ? io::read_cameras_binary : io::read_cameras_text)(io::SceneSource(cameras, {}).bytes(), model);
    });
    return io::within(images.native(), [&] {
        (is_binary ? io::read_images_binary : io::read_images_text)(io::SceneSource(images, {}).bytes(), model);
        return model.cameras();
    });
}

std::vector<Camera> load_colmap(const fs::path& folder, const std::string& extension,
                                const CameraFileOptions& options) {
    const fs::path cameras = folder / ("cameras" + extension), images = folder / ("images" + extension);
    std::vector<Camera> views = read_colmap(cameras, images);
    report_input(cameras, options);
    report_input(images, options);
    for (const std::string_view photographs : colmap_photograph_folders) {
        for (const Camera& view : views) report_input(folder / photographs / view.name, options);
    }
    return views;
}

std::vector<Camera> load_folder(const fs::path& path, const CameraFileOptions& options) {
    std::error_code error;
    for (const fs::path& folder : {path, path / "sparse/0", path / "sparse", path / "0"}) {
        for (const std::string extension : {".bin", ".txt"}) {
            if (fs::exists(folder / ("cameras" + extension), error)) return load_colmap(folder, extension, options);
        }
    }
    if (fs::exists(path / "transforms.json", error)) return load_transforms(path / "transforms.json", options);
    io::fail("{}: has no transforms.json, and no cameras.bin or cameras.txt in itself or in sparse/0", path.native());
}

}  // namespace

std::vector<Camera> load_cameras(const fs::path& path, const CameraFileOptions& options) {
    std::error_code error;
    if (fs::is_directory(path, error)) return load_folder(path, options);
    if (error) io::fail("{}: cannot be read: {}", path.native(), error.message());
    const std::string extension = path.extension();
    if (io::matches(extension, ".json")) return load_transforms(path, options);
    if ((extension == ".bin" || extension == ".txt") && std::ranges::count(colmap_stems, path.stem().native()) > 0) {
        return load_colmap(path.parent_path(), extension, options);
    }
    io::fail("{}: is not a .json file, nor a COLMAP model's folder or its cameras or images file", path.native());
}

}  // namespace gridlight
