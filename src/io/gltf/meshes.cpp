// Checks the size of a scene's meshes, and reads all their primitives at the same time.
#include "io/gltf/parts.h"
#include "io/gltf/topology.h"
#include "io/limits.h"
#include "io/parallel.h"

namespace gridlight::io::gltf {
namespace {

std::size_t stated_element_count(const Document& document, const Json& primitive) {
    const Json corners = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
    return element_count(mode_of(primitive), document.follow(corners, "accessors")["count"].whole());
}

}  // namespace

std::vector<Mesh> read_meshes(Document& document, std::span<const MeshVariant> variants,
                              std::span<const Material> materials) {
    struct Job {
        Json primitive;
        std::string mesh_label;
        std::size_t mesh;
        std::size_t slot;
    };
    std::vector<Mesh> meshes(variants.size());
    std::vector<Job> jobs;
    std::size_t stated_elements = 0;
    for (std::size_t n = 0; n < variants.size(); ++n) {
        const Json json = document["meshes"].at(variants[n].mesh);
        Mesh& mesh = meshes[n];
        mesh.name = json["name"].text_or("");
        const std::string mesh_label = label("mesh", mesh.name, variants[n].mesh);
        for (const Json& primitive : json["primitives"].elements()) {
            if (!primitive["attributes"]["POSITION"]) {
                document.source().warn("primitives without positions are not drawn", mesh_label);
                continue;
            }
            stated_elements += stated_element_count(document, primitive);
            within(mesh_label, [&] { check_limit(stated_elements, max_elements, "triangles, lines and points"); });
            jobs.push_back({primitive, mesh_label, n, mesh.primitives.size()});
            mesh.primitives.emplace_back();
        }
    }
    run_jobs(jobs.size(), [&](std::size_t index) {
        const Job& job = jobs[index];
        meshes[job.mesh].primitives[job.slot] = within(
            job.mesh_label, [&] { return read_primitive(document, job.primitive, variants[job.mesh], materials); });
    });
    return meshes;
}

}  // namespace gridlight::io::gltf
