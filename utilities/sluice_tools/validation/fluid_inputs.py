"""Parts of the inputs of fluids, and a study of cases that are written from them."""
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sluice import vtk
from sluice_tools import runs
from sluice_tools.validation.solid_inputs import Input, writer
from sluice_tools.validation.study import Figure, Folders, Study, Verdict

DYNAMIC, SPH, GEOMETRY, WALLS = "PARTICLE DYNAMIC", "PARTICLE DYNAMIC/SPH", "PARTICLE GEOMETRY", "PARTICLE WALLS"
CONDITIONS = "PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS"
Point = list[float]


def box(lower: Point, upper: Point, kind: str = "BOX", **keys: Any) -> Input:
    return {kind: {"LOWER": lower, "UPPER": upper, **keys}}


def liquid(number: int = 1, **keys: Any) -> Input:
    return {"MAT": number, "MAT_ParticleSPHFluid": {"INITDENSITY": 1000, **keys}}


def solid(number: int, **keys: Any) -> Input:
    return {"MAT": number, "MAT_ParticleSPHBoundary": keys}


def until(end: float, gravity: Point | None = None, frames: int = 1, **keys: Any) -> Input:
    return {"MAXTIME": end, "GRAVITY_ACCELERATION": gravity or [0, 0, 0], "RESULTS_INTERVAL": end / frames,
            "RESTARTEVERY": 0, **keys}


def state(folders: Folders, run: str, phase: str = "phase1", frame: int = -1) -> dict[str, NDArray[Any]]:
    fields = vtk.read_step(runs.list_steps(folders.results / run, phase)[frame][1])
    return {name: values[:, 0] if values.shape[1:] == (1,) else values for name, values in fields.items()}


def late_mean(folders: Folders, run: str, probe: str, column: str, share: float = 0.25) -> float:
    """Over that share of the run, at its end."""
    curve = folders.curve(run, probe, column)
    return float(np.nanmean(curve.y[curve.x >= (1 - share) * curve.x[-1]]))


@dataclass(frozen=True)
class Case:
    write: Callable[[], Input]
    judge: Callable[[Folders, str], list[Figure]]


def study_of(name: str, cases: Mapping[str, Case], needs_data: bool = True) -> Study:
    def judge(folders: Folders) -> Verdict:
        return [figure.of(run) for run, case in cases.items() for figure in case.judge(folders, run)], {}

    return Study(name, dict.fromkeys(cases, {}), judge, needs_data,
                 write_input=writer({run: case.write for run, case in cases.items()}))
