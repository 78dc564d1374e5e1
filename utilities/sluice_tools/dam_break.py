"""Runs the 3D dam break in both precisions and far from the origin, and checks that the flows agree."""
import argparse
import shlex
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sluice import vtk
from sluice_tools import runs

INPUT = runs.REPOSITORY / "input_files/benchmarks/dam_break_3d.4C.yaml"
STATE_BYTES = 161  # of one particle
TANK = np.array([1.6, 0.67, 0.6])
WATER = np.array([0.4, 0.67, 0.3])
SOUND_SPEED = 20 * (9.81 * 0.3) ** 0.5
END_TIME = 0.5
LARGEST_DEVIATION = 0.005


class Snapshot(NamedTuple):
    time: float
    particles: int
    centre_x: float
    centre_z: float
    front: float
    depth_in_wall: float  # in spacings


def time_step(spacing: float) -> float:
    return float(0.2 * 1.5 * spacing / SOUND_SPEED)


def resolution(spacing: float) -> dict[str, object]:
    return {"PARTICLE DYNAMIC/SPH:INITIALPARTICLESPACING": spacing, "PARTICLE DYNAMIC:TIMESTEP": time_step(spacing)}


def moved_by(shift: float) -> dict[str, object]:
    corner = [shift] * 3
    box = np.concatenate([np.full(3, -0.2), TANK + [0.2, 0.2, 0.4]]) + shift
    return {"BINNING STRATEGY:DOMAINBOUNDINGBOX": box.tolist(),
            "PARTICLE GEOMETRY:0:BOX:LOWER": corner, "PARTICLE GEOMETRY:0:BOX:UPPER": (WATER + shift).tolist(),
            "PARTICLE GEOMETRY:1:TANK:LOWER": corner, "PARTICLE GEOMETRY:1:TANK:UPPER": (TANK + shift).tolist()}


def measure(time: float, path: Path, spacing: float, shift: float) -> Snapshot:
    x = vtk.read_step(path)["Points"] - shift
    inside = np.floor(TANK / spacing + 0.5 + 1e-6) * spacing
    depth = max(-x.min(), (x[:, :2] - inside[:2]).max())
    return Snapshot(time, len(x), x[:, 0].mean(), x[:, 2].mean(), np.percentile(x[:, 0], 99.9), depth / spacing)


def simulate(args: argparse.Namespace, precision: str, shift: float) -> list[Snapshot]:
    settings = {**resolution(args.spacing), **moved_by(shift), "PARTICLE DYNAMIC:PRECISION": precision,
                "PARTICLE DYNAMIC:RESULTSEVERY": int(END_TIME / 5 / time_step(args.spacing))}
    with tempfile.TemporaryDirectory() as folder:
        result = runs.run([args.sluice], INPUT, Path(folder) / "run",
                          runs.assignments(settings) + shlex.split(args.options))
        snapshots = [measure(time, path, args.spacing, shift) for time, path in runs.list_steps(result.prefix)]
    print(f"\n{precision}, tank at {shift:g} m, {result.fluid_particle_steps_per_second() / 1e6:.4g} M/s with output")
    print("     t  particles  centre x  centre z    front  depth in wall")
    for s in snapshots:
        print(f"{s.time:6.3f} {s.particles:10} {s.centre_x:9.5f} {s.centre_z:9.5f} {s.front:8.5f} "
              f"{s.depth_in_wall:8.2f} spacings", flush=True)
    return snapshots


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sluice", type=Path, help="the binary")
    parser.add_argument("--spacing", type=float, default=0.004)
    parser.add_argument("--options", default="", help="passed on to sluice")
    args = parser.parse_args()

    flows = [simulate(args, *variant) for variant in (("Double", 0.0), ("Mixed", 0.0), ("Mixed", 10000.0))]
    shapes = np.array([[(s.centre_x, s.centre_z, s.front) for s in flow] for flow in flows])
    near, far = np.abs(shapes[1:] / shapes[0] - 1).max(axis=(1, 2))
    print(f"\nMixed deviates from Double by at most {100 * near:.3f} %, and 10 km away by {100 * far:.3f} %")
    tight = all(s.particles == flow[0].particles and s.depth_in_wall <= 1 for flow in flows for s in flow)
    print("No particle is lost or deeper than one spacing in a wall" if tight else "The tank leaks")
    return 0 if tight and max(near, far) <= LARGEST_DEVIATION else 1
