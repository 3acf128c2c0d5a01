// Writes the table of names that goes beside the id passes, one instance a line.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "gridlight/save.h"

namespace gridlight {
namespace {

std::string json_string(const std::string& text) {
    return nlohmann::json(text).dump(/*indent=*/-1, ' ', /*ensure_ascii=*/false,
                                     nlohmann::json::error_handler_t::replace);
}

std::size_t triangle_count(const Mesh& mesh) {
    std::size_t count = 0;
    for (const Primitive& primitive : mesh.primitives) count += primitive.triangles.size();
    return count;
}

}  // namespace

void write_name_table(OutputFile& file, const Scene& scene) {
    std::string table = R"({"instances": [)";
    for (std::size_t id = 0; id < scene.instances.size(); ++id) {
        const Instance& instance = scene.instances[id];
        const Mesh& mesh = scene.meshes.at(instance.mesh);
        table += id == 0 ? "\n  " : ",\n  ";
        table += fmt::format(R"({{"id": {}, "name": {}, "mesh": {}, "triangles": {}}})", id, json_string(instance.name),
                             json_string(mesh.name), triangle_count(mesh));
    }
    file.write(table + "\n]}\n");
}

}  // namespace gridlight
