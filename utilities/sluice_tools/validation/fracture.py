"""Peridynamic bars that are pulled, and the plate of Kalthoff and Winkler. docs/validation.md describes the cases."""
import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sluice import vtk
from sluice_tools import runs
from sluice_tools.validation.solid_inputs import Input, writer
from sluice_tools.validation.study import Figure, Folders, Study, Verdict, error_of

YOUNG, DENSITY, FRACTURE_ENERGY = 190e9, 8000, 22170
SPACING, LENGTH, WIDTH, STRAIN = 1e-3, 0.04, 0.008, 1e-4
# The stiffness of a bar over Young's modulus. In plane strain Poisson's ratio is 1/4.
BARS = {"3D": 1, "2DPlaneStress": 1, "2DPlaneStrain": 16 / 15}


def part(lower: list[float], upper: list[float], **keys: Any) -> Input:
    return {"BOX": {"LOWER": lower, "UPPER": upper, "PDBODYID": 0, **keys}}


def steel(**keys: float) -> list[Input]:
    return [{"MAT": 1, "MAT_ParticlePD": {"INITDENSITY": DENSITY, "YOUNG": YOUNG, **keys}}]


def bar(dimension: str) -> Input:
    """Grips pull it slowly, and a drag brings it to rest."""
    depth, grip, transit = WIDTH if dimension == "3D" else 0, 3 * SPACING, LENGTH / (YOUNG / DENSITY)**0.5
    pull = f"{STRAIN * LENGTH} * (1 - exp(-(t / {transit})^2))"
    return {"PARTICLE DYNAMIC": {"MAXTIME": 8 * transit, "VISCOUS_DAMPING": 4 / transit},
            "PARTICLE DYNAMIC/PD": {"PERIDYNAMIC_GRID_SPACING": SPACING, "PD_DIMENSION": f"Peridynamic_{dimension}"},
            "MATERIALS": steel(),
            "PARTICLE GEOMETRY": [part([0, 0, 0], [LENGTH, WIDTH, depth]),
                                  part([-grip, 0, 0], [0, WIDTH, depth], NAME="held", MOTION={"SHIFT": [0, 0, 0]}),
                                  part([LENGTH, 0, 0], [LENGTH + grip, WIDTH, depth], MOTION={"SHIFT": [pull, 0, 0]})],
            "PROBES": [{"FORCE": {"NAME": "held", "PART": "held"}}]}


def first_and_last(folders: Folders, run: str) -> tuple[dict[str, NDArray[Any]], dict[str, NDArray[Any]]]:
    steps = runs.list_steps(folders.results / run, "pdphase")
    return vtk.read_step(steps[0][1]), vtk.read_step(steps[-1][1])


def judge_bar(dimension: str, folders: Folders, run: str) -> list[Figure]:
    first, last = first_and_last(folders, run)
    x = first["Points"][:, 0]
    gauge = abs(x - LENGTH / 2) < LENGTH / 4
    strain = np.polyfit(x[gauge], (last["Points"][:, 0] - x)[gauge], 1)[0]
    stress = folders.probe(run, "held").numbers("force_x")[-1] / WIDTH**(2 if dimension == "3D" else 1)
    return [error_of("modulus", stress / strain, BARS[dimension] * YOUNG, 3)]


def plate(spacing: float) -> Input:
    notches = [{"START": [0, y, 0], "END": [0.05, y, 0]} for y in (-0.025, 0.025)]
    return {"PARTICLE DYNAMIC": {"MAXTIME": 90e-6},
            "PARTICLE DYNAMIC/PD": {"PERIDYNAMIC_GRID_SPACING": spacing, "PD_DIMENSION": "Peridynamic_2DPlaneStrain",
                                    "NORMAL_STIFF": 0, "PRE_CRACK_LINES": notches},
            "MATERIALS": steel(FRACTURE_ENERGY=FRACTURE_ENERGY),
            "PARTICLE GEOMETRY": [part([0, -0.1, 0], [0.1, 0.1, 0]),
                                  part([0, -0.025, 0], [3 * spacing, 0.025, 0], MOTION={"SHIFT": ["16.5 * t", 0, 0]})]}


def judge_plate(folders: Folders, run: str) -> list[Figure]:
    first, last = first_and_last(folders, run)
    x, y = first["Points"][:, :2].T
    is_cracked = (1 - last["pd damage phi"] < 0.7 * (1 - first["pd damage phi"])).ravel()
    angles = []
    for side in (-1, 1):
        crack = is_cracked & (side * y > 0.036) & (side * y < 0.085)
        angles.append(90 - np.degrees(np.arctan(np.polyfit(side * y[crack], x[crack], 1)[0])))
    return [Figure("angle of the lower crack, degrees", angles[0], (62, 72)),
            Figure("angle of the upper crack, degrees", angles[1], (62, 72)),
            Figure("their difference, degrees", angles[0] - angles[1], (-1, 1))]


PLATES = {"kalthoff_winkler_coarse": 1.25e-3, "kalthoff_winkler": 1e-3}
CASES: dict[str, Callable[[], Input]] = {
    **{f"bar_{dimension}": functools.partial(bar, dimension) for dimension in BARS},
    **{name: functools.partial(plate, spacing) for name, spacing in PLATES.items()}}
JUDGES: dict[str, Callable[[Folders, str], list[Figure]]] = {
    **{f"bar_{dimension}": functools.partial(judge_bar, dimension) for dimension in BARS},
    **dict.fromkeys(PLATES, judge_plate)}


def judge(folders: Folders) -> Verdict:
    return [figure.of(run) for run, own in JUDGES.items() for figure in own(folders, run)], {}


STUDIES = [Study("fracture", dict.fromkeys(CASES, {}), judge, needs_data=False, write_input=writer(CASES))]
