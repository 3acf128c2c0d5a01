"""Builds a Mitsuba 3 scene from what gridlight-trace-export writes. Choose a variant first."""

from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

Json = dict[str, Any]


class Exported:
    """A scene's description, and the folder of its arrays."""

    def __init__(self, described: Json, folder: Path) -> None:
        self.described = described
        self.folder = folder

    def array(self, name: str, dtype: str, *shape: int) -> NDArray[Any]:
        return np.fromfile(self.folder / name, dtype).reshape(-1, *shape)

    def texture(self, index: int, factor: Any, channels: slice, is_color: bool = False) -> Json:
        """Some channels of a texture times a factor, or the factor alone for index -1."""
        if index == -1:
            return {"type": "rgb" if is_color else "uniform", "value": factor}
        entry = self.described["textures"][index]
        values = self.array(entry["texels"], "uint8", entry["width"], 4)[..., channels] / 255
        if is_color:
            values = np.where(values > 0.04045, ((values + 0.055) / 1.055) ** 2.4, values / 12.92)
        return {"type": "bitmap", "bitmap": mi.Bitmap((values * factor).astype("float32")), "raw": True}

    def bsdf(self, material: Json) -> Json:
        """Exact for matte surfaces, mirrors and smooth solid glass; the nearest of Mitsuba's for the rest."""
        color = self.texture(material["base_color_texture"], material["base_color"], slice(3), is_color=True)
        if material["transmission"] > 0:
            kind = "dielectric" if material["thickness"] > 0 else "thindielectric"
            return {"type": kind, "int_ior": material["ior"], "ext_ior": 1.0, "specular_transmittance": color}
        bsdf: Json = {"type": "diffuse", "reflectance": color}
        if material["specular"] > 0 or material["metallic"] > 0:
            packed = material["metallic_roughness_texture"]
            bsdf = {
                "type": "principled",
                "base_color": color,
                "metallic": self.texture(packed, material["metallic"], slice(2, 3)),
                "roughness": self.texture(packed, material["roughness"], slice(1, 2)),
                "clearcoat": material["clearcoat"],
                "clearcoat_gloss": 1.0,
            }
        if material["normal_texture"] != -1:
            bsdf = {
                "type": "normalmap",
                "normalmap": self.texture(material["normal_texture"], 1, slice(3)),
                "bsdf": bsdf,
            }
        return {"type": "twosided", "bsdf": bsdf}

    def mesh(self, entry: Json) -> Any:
        material = entry["material"]
        positions = self.array(entry["positions"], "float32", 3)
        triangles = self.array(entry["triangles"], "uint32", 3)
        normals, uvs = self.array(entry["normals"], "float32", 3), self.array(entry["uvs"], "float32", 2)
        properties = mi.Properties()
        properties["bsdf"] = mi.load_dict(self.bsdf(material))
        if any(material["emissive"]):
            radiance = {"type": "rgb", "value": material["emissive"]}
            properties["emitter"] = mi.load_dict({"type": "area", "radiance": radiance})
            normals, uvs = normals[:0], uvs[:0]
            if material["double_sided"]:
                positions, triangles = with_back(positions, triangles)
        mesh = mi.Mesh(entry["positions"], len(positions), len(triangles), properties, len(normals) > 0, len(uvs) > 0)
        parameters = mi.traverse(mesh)
        parameters["vertex_positions"], parameters["faces"] = positions.ravel(), triangles.ravel()
        if len(uvs) > 0:
            parameters["vertex_texcoords"] = uvs.ravel()
        parameters.update()
        if len(normals) > 0:  # Moving the vertices has replaced them.
            parameters["vertex_normals"] = normals.ravel()
            parameters.update()
        return mesh

    def scene(self) -> Any:
        scene: Json = {"type": "scene", "integrator": {"type": "path", "max_depth": -1}}
        for index, entry in enumerate(self.described["meshes"]):
            if self.array(entry["triangles"], "uint32", 3).size > 0:
                scene[f"mesh_{index}"] = self.mesh(entry)
        if sky := self.described.get("sky"):
            scene["sky"] = {
                "type": "envmap",
                "bitmap": mi.Bitmap(from_pole_to_pole(self.array(sky["texels"], "float32", sky["width"], 3))),
                "to_world": mi.ScalarTransform4f().rotate([0, 1, 0], 90),
            }
        return mi.load_dict(scene)

    def sensor(self, side: int, sampler: str, samples: int) -> Any:
        camera = self.described["camera"]
        target = np.add(camera["eye"], np.multiply(camera["ahead"], 1 + np.linalg.norm(camera["eye"])))
        return mi.load_dict(
            {
                "type": "perspective",
                "fov": camera["fov"],
                "near_clip": 1e-4,
                "far_clip": 1e6,
                "to_world": mi.ScalarTransform4f().look_at(camera["eye"], target.tolist(), [0, 1, 0]),
                "film": {"type": "hdrfilm", "width": side, "height": side, "rfilter": {"type": "box"}},
                "sampler": {"type": sampler, "sample_count": samples},
            }
        )


def from_pole_to_pole(rows: NDArray[Any]) -> NDArray[Any]:
    """Mitsuba's first and last rows lie on the poles, and ours half a row from them. This is the same sky for it."""
    doubled = np.pad(rows.repeat(2, axis=0), [(1, 1), (0, 0), (0, 0)], "edge")
    return np.asarray((doubled[:-1] + doubled[1:]) / 2)


def with_back(positions: NDArray[Any], triangles: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Mitsuba's emitters have one side, so a flat one gets a reversed copy just behind it."""
    a, b, c = positions[triangles[0]]
    normal = np.cross(b - a, c - a)
    behind = positions - 2e-5 * normal / np.linalg.norm(normal)
    return np.vstack([positions, behind]).astype("float32"), np.vstack([triangles, triangles[:, ::-1] + len(positions)])
