// Writes the table of names that goes beside the id passes.
#include <fmt/core.h>

#include "gridlight/save.h"
#include "io/save/json_text.h"
#include "scene/triangle_count.h"

namespace gridlight {

void write_name_table(OutputFile& file, const Scene& scene) {
    const std::string instances = io::json_array(scene.instances.size(), [&](std::size_t id) {
        const Instance& instance = scene.instances[id];
        const Mesh& mesh = scene.meshes.at(instance.mesh);
        return fmt::format(R"({{"id": {}, "name": {}, "mesh": {}, "triangles": {}}})", id,
                           io::json_string(instance.name), io::json_string(mesh.name), triangle_count(mesh));
    });
    const std::string materials = io::json_array(scene.materials.size() + 1, [&](std::size_t id) {
        const std::string name = id < scene.materials.size() ? scene.materials[id].name : "(no material)";
        return fmt::format(R"({{"id": {}, "name": {}}})", id, io::json_string(name));
    });
    file.write(fmt::format("{{\"instances\": {}, \"materials\": {}}}\n", instances, materials));
}

}  // namespace gridlight
