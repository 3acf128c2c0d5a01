"""Compares the path tracer with Mitsuba 3: whether their pictures agree, and their times to equal error.

python bench/trace/mitsuba_peer.py agree|time [--device cuda] [--build build/release] [SCENE...]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
from mitsuba_scene import Exported
from numpy.typing import NDArray

REGIONS = 4  # Along each side.
MOST_DEVIATIONS = 5
DARK = 0.01  # Keeps the relative error of dark pixels finite.
VARIANTS = {"cpu": ["llvm_ad_rgb", "scalar_rgb"], "cuda": ["cuda_ad_rgb"]}
SAMPLERS = ["independent", "multijitter", "ldsampler"]


@dataclass
class Pictures:
    """Of one scene with different seeds."""

    pixels: NDArray[Any]
    seconds: list[float]

    def time(self) -> float:
        """The first picture warms up, and compiles Mitsuba's kernels."""
        return float(np.median(self.seconds[1:]))

    def error(self) -> float:
        """The mean squared error of one picture, relative to each pixel's light."""
        return float(np.mean(self.pixels.var(axis=0, ddof=1) / (self.pixels.mean(axis=0) ** 2 + DARK)))

    def regions(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The mean colour of each region, and its standard error."""
        count, side = self.pixels.shape[:2]
        means = self.pixels.reshape(count, REGIONS, side // REGIONS, REGIONS, -1, 3).mean(axis=(2, 4))
        return means.mean(axis=0), means.std(axis=0, ddof=1) / np.sqrt(count)


def run_gridlight(options: argparse.Namespace, name: str, folder: Path) -> tuple[Exported, Pictures]:
    form = "loaded" if options.task == "agree" and name in ("cornell", "spheres") else "matched"
    words = [name, form, options.device, options.side, options.samples, options.pictures, folder]
    command = [str(word) for word in [options.build / "gridlight-trace-export", *words]]
    exported = Exported(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout), folder)
    entries = exported.described["pictures"]
    pixels = [exported.array(entry["pixels"], "float32", options.side, 4)[..., :3] for entry in entries]
    return exported, Pictures(np.array(pixels, "float64"), [entry["seconds"] for entry in entries])


def run_mitsuba(options: argparse.Namespace, scene: Any, sensor: Any) -> Pictures:
    pixels, seconds = [], []
    for seed in range(options.pictures):
        start = time.perf_counter()
        pixels.append(np.array(mi.render(scene, sensor=sensor, seed=seed)))
        seconds.append(time.perf_counter() - start)
    return Pictures(np.array(pixels, "float64"), seconds)


def agree(options: argparse.Namespace, name: str, exported: Exported, ours: Pictures) -> bool:
    mi.set_variant(options.variants[0])
    theirs = run_mitsuba(options, exported.scene(), exported.sensor(options.side, "independent", options.samples))
    (our_means, our_errors), (their_means, their_errors) = ours.regions(), theirs.regions()
    deviations = np.abs(our_means - their_means) / np.hypot(our_errors, their_errors)
    print(
        f"{name}: the whole differs by {ours.pixels.mean() / theirs.pixels.mean() - 1:+.3%}, and a region by at most"
        f" {np.abs(our_means / their_means - 1).max():.2%} or {deviations.max():.1f} standard errors"
    )
    print("    Mitsuba's regions:")
    for row in their_means:
        print("   ", " ".join("{{{:.5f}, {:.5f}, {:.5f}}},".format(*color) for color in row))
    if options.save:
        both = np.hstack([ours.pixels.mean(axis=0), theirs.pixels.mean(axis=0)])
        mi.util.write_bitmap(str(options.save / f"{name}.png"), both.astype("float32"), write_async=False)
    return bool(deviations.max() < MOST_DEVIATIONS)


def time_both(options: argparse.Namespace, name: str, exported: Exported, ours: Pictures) -> None:
    def report(label: str, pictures: Pictures) -> None:
        rate = options.side**2 * options.samples / pictures.time() / 1e6
        ratio = pictures.time() * pictures.error() / (ours.time() * ours.error())
        print(f"{name:8} {label:26} {rate:9.2f} M samples/s, error {pictures.error():.3e}, time to equal {ratio:6.2f}")

    report("gridlight", ours)
    for variant in options.variants:
        mi.set_variant(variant)
        scene = exported.scene()
        for sampler in options.samplers:
            report(
                f"{variant} {sampler}",
                run_mitsuba(options, scene, exported.sensor(options.side, sampler, options.samples)),
            )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["agree", "time"])
    parser.add_argument("scenes", nargs="*", help="of cornell, spheres, room and car")
    parser.add_argument("--device", choices=VARIANTS, default="cpu")
    parser.add_argument("--build", type=Path, default=Path("build/release"), help="where gridlight-trace-export is")
    parser.add_argument("--side", type=int, default=128, help=f"of a picture in pixels; a multiple of {REGIONS}")
    parser.add_argument("--samples", type=int, default=64, help="a power of 4 suits all of Mitsuba's samplers")
    parser.add_argument("--pictures", type=int, help="each with another seed; 32 to agree and 4 to time")
    parser.add_argument("--variants", nargs="+", help="of Mitsuba; by default all that suit the device")
    parser.add_argument("--samplers", nargs="+", default=SAMPLERS, help="of Mitsuba, to time")
    parser.add_argument("--save", type=Path, help="a folder for the agreeing pictures, side by side")
    options = parser.parse_intermixed_args()
    is_timing = options.task == "time"
    options.variants = options.variants or VARIANTS[options.device]
    options.pictures = options.pictures or (4 if is_timing else 32)

    all_agree = True
    for name in options.scenes or (["cornell", "room", "car"] if is_timing else ["cornell", "spheres"]):
        with tempfile.TemporaryDirectory() as folder:
            exported, ours = run_gridlight(options, name, Path(folder))
            if is_timing:
                time_both(options, name, exported, ours)
            else:
                all_agree &= agree(options, name, exported, ours)
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
