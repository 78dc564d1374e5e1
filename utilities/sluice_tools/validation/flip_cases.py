"""The inputs of the FLIP study. Up is y, and a case that is flat becomes 3D by a width in z."""
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from sluice.tables import Numbers
from sluice_tools.validation.study import GRAVITY

DENSITY = 1000
SPACING = 1 / 128
WIDTH = 8  # of a 3D case that is flat by nature, in spacings
Entry = Mapping[str, Any]
CENTRE_OF_MASS: Entry = {"STATISTICS": {"NAME": "centre", "FIELDS": "velocity", "EVERY": 1}}  # how it moves


@dataclass(frozen=True)
class Case:
    end: float
    shapes: Sequence[Entry]
    probes: Sequence[Entry] = (CENTRE_OF_MASS,)
    spacing: float = SPACING
    points: Numbers | None = None  # of the liquid
    gravity: Sequence[float] = (0, -GRAVITY, 0)
    viscosity: float = 0  # kinematic
    dynamic: Entry = field(default_factory=lambda: {"TIMESTEP": 0.01})
    body_density: float | None = None

    def write(self, name: str, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        shapes = list(self.shapes)
        if self.points is not None:
            np.savetxt(folder / f"{name}-start.csv", self.points, delimiter=",", header="x,y,z", comments="")
            shapes.append({"POINTS": {"FILE": f"{name}-start.csv"}})
        materials = [{"MAT": 1, "MAT_ParticleSPHFluid": {"INITDENSITY": DENSITY,
                                                         "DYNAMIC_VISCOSITY": DENSITY * self.viscosity}}]
        if self.body_density:
            materials.append({"MAT": 2, "MAT_ParticleSPHBoundary": {"INITDENSITY": self.body_density}})
        sections = {
            "PARTICLE DYNAMIC": {"MAXTIME": self.end, "GRAVITY_ACCELERATION": list(self.gravity), "RESTARTEVERY": 0,
                                 "RESULTS_INTERVAL": self.end, **self.dynamic},
            "PARTICLE DYNAMIC/SPH": {"INITIALPARTICLESPACING": self.spacing, "PRESSURE_SOLVER": "FLIP",
                                     "BOUNDARYPARTICLEINTERACTION": "FreeSlipBoundaryParticle"},
            "MATERIALS": materials, "PARTICLE GEOMETRY": shapes, "PROBES": list(self.probes)}
        path = folder / f"{name}.4C.yaml"
        path.write_text(json.dumps(sections, indent=1))
        return path


def box(upper: Sequence[float], kind: str = "BOX", **keys: Any) -> Entry:
    return {kind: {"LOWER": [0, 0, 0], "UPPER": list(upper), **keys}}


def tank(*upper: float, **keys: Any) -> Entry:
    return box(upper, "TANK", **{"OPEN": ["y+"], **keys})


def lattice(columns: int, rows: int) -> tuple[Numbers, Numbers]:
    x, y = np.meshgrid(np.arange(columns) + 0.5, np.arange(rows) + 0.5)
    return SPACING * x.ravel(), SPACING * y.ravel()


def in_layers(x: Numbers, y: Numbers, width: int) -> Numbers:
    depths = SPACING * (np.arange(width) + 0.5) if width else [0.0]
    return np.concatenate([np.column_stack([x, y, np.full(len(x), z)]) for z in depths])


def still_water(width: int) -> Case:
    """65 rows make the depth of 0.505 m, which ends in the middle of a cell."""
    s = 0.505 / 65
    length, height, depth = 128 * s, 0.7, width * s
    side = {"BOX": {"NAME": "side", "PHASE": "boundaryphase", "LOWER": [length, 0, 0],
                    "UPPER": [length + 4 * s, height, depth]}}
    return Case(2, [box([length, 0.505, depth]), side, tank(length, height, depth)], spacing=s, probes=[
        {"FORCE": {"NAME": "side", "PART": "side", "EVERY": 1}},
        {"SENSOR": {"NAME": "floor", "AT": [length / 2, 0, depth / 2], "NORMAL": [0, 1, 0], "EVERY": 1}},
        {"STATISTICS": {"NAME": "speeds", "FIELDS": "speed", "EVERY": 1}}])


def tilted_water(width: int) -> Case:
    x, y = lattice(128, 128)
    is_wet = y < 0.5 + 0.3 * (x - 0.5)
    return Case(2, [tank(1, 1, width * SPACING)], [{"STATISTICS": {"NAME": "speeds", "FIELDS": "speed", "EVERY": 1}}],
                points=in_layers(x[is_wet], y[is_wet], width),
                gravity=[GRAVITY * part / np.hypot(0.3, 1) for part in (0.3, -1, 0)])


def submerged_sphere() -> Case:
    sphere = {"SPHERE": {"NAME": "sphere", "PHASE": "boundaryphase", "CENTER": [0.19, 0.18, 0.185], "RADIUS": 0.1}}
    return Case(0.2, [box([0.375] * 3), tank(0.375, 0.5, 0.375), sphere],
                [{"FORCE": {"NAME": "sphere", "PART": "sphere", "EVERY": 1}}])


def standing_wave(width: int, viscosity: float = 0, periods: int = 5) -> Case:
    x, y = lattice(128, 64)
    k, part = np.pi, 0.01 / 20 / np.sinh(np.pi / 2)
    for _ in range(20):
        x, y = x - part * np.cosh(k * y) * np.sin(k * x), y + part * np.sinh(k * y) * np.cos(k * x)
    return Case(round(periods * 1.182, 2), [tank(1, 0.7, width * SPACING)], points=in_layers(x, y, width),
                viscosity=viscosity)


def sloshing_in_a_vee(width: int, is_upright: bool) -> Case:
    """Either the walls are turned against the grid, or gravity is."""
    x, y = lattice(91, 91)
    is_wet = x + y < 0.5 * np.sqrt(2)
    x, y, half = 1.03 * x[is_wet], y[is_wet] / 1.03, np.sqrt(0.5)
    walls = partial(tank, 1, 1, width * SPACING, OPEN=["x+", "y+"])
    if is_upright:
        return Case(7.1, [walls(ROTATE={"AXIS": [0, 0, 1], "DEGREES": 45, "ABOUT": [0, 0, 0]})],
                    points=in_layers(half * (x - y), half * (x + y), width))
    return Case(7.1, [walls()], points=in_layers(x, y, width), gravity=[-half * GRAVITY, -half * GRAVITY, 0])


def sloshing_in_a_cylinder() -> Case:
    air = {"BOX": {"LOWER": [-1, 0.25, -1], "UPPER": [1, 1, 1],
                   "ROTATE": {"AXIS": [0, 0, 1], "DEGREES": 2, "ABOUT": [0, 0.25, 0]}}}
    return Case(3.8, [
        {"BOX": {"LOWER": [-0.25, 0, -0.25], "UPPER": [0.25, 0.3, 0.25], "WITHIN": "vessel", "CUT": air}},
        {"CYLINDER": {"NAME": "vessel", "FROM": [0, 0, 0], "TO": [0, 0.35, 0], "RADIUS": 0.25, "LINING": "Outside"}}])


def ritter(width: int) -> Case:
    s = 0.1 / 32
    steps = round(np.sqrt(GRAVITY * 0.1) / s)
    return Case(1, [box([1.5, 0.1, width * s]), tank(3.8, 0.15, width * s)], spacing=s, dynamic={"TIMESTEP": 1 / steps})


def broken_dam(width: int) -> Case:
    s = 0.00625
    return Case(5, [box([0.4, 0.3, width * s]), tank(1.6, 0.8, width * s, OPEN=[])], spacing=s,
                probes=[{"TOTALS": {"NAME": "water", "EVERY": 1}}],
                dynamic={"TIMESTEP": 0.005, "ADAPTIVE_TIMESTEP": True, "RESULTS_INTERVAL": 0.5})


def floating_box(width: int) -> Case:
    """It starts 16 mm too high. In 3D it is half as wide as the tank."""
    s = 0.01
    depth = 5 * width * s
    body = {"BOX": {"NAME": "box", "PHASE": "rigidphase", "MAT": 2, "LOWER": [0.25, 0.27, depth / 4],
                    "UPPER": [0.55, 0.37, 3 * depth / 4]}}
    return Case(8, [box([0.8, 0.3, depth]), tank(0.8, 0.5, depth), body], spacing=s, dynamic={}, body_density=460,
                probes=[{"BODY": {"NAME": "box", "PART": "box", "INTERVAL": 0.02}},
                        {"HEIGHT": {"NAME": "gauge", "AT": [0.12, 0, depth / 2], "INTERVAL": 0.02}}])


FLAT: dict[str, Callable[[int], Case]] = {
    "still": still_water, "tilted": tilted_water, "wave": standing_wave,
    "viscous_wave": partial(standing_wave, viscosity=0.005, periods=4),
    "turned_vee": partial(sloshing_in_a_vee, is_upright=False), "vee": partial(sloshing_in_a_vee, is_upright=True),
    "ritter": ritter, "volume": broken_dam, "floating": floating_box}
CASES: dict[str, Callable[[], Case]] = {
    **{f"flip_{name}_{dimension}d": partial(make, width) for name, make in FLAT.items()
       for dimension, width in ((2, 0), (3, WIDTH))},
    "flip_sphere_3d": submerged_sphere, "flip_cylinder_3d": sloshing_in_a_cylinder}
