"""Solids that touch, against closed forms and the Taylor bar. docs/validation.md describes the cases."""
import functools
from collections.abc import Callable

import numpy as np

from sluice import vtk
from sluice.curves import Curve, Panel
from sluice_tools.validation.contact_cases import CASES, CELLS_IN_HALF_WIDTH, HALF_WIDTHS, LOADS, SCHEMES
from sluice_tools.validation.solid_inputs import writer
from sluice_tools.validation.study import Figure, Folders, Study, Verdict, error_of


def pressures(folders: Folders, body: str) -> Curve:
    """Along a radius, over the half-width and the peak of Hertz."""
    arrays = vtk.read_step(vtk.list_steps(folders.results / f"{body}-structure.pvd")[-1][1])
    x, y, z = arrays["Points"].T
    width = HALF_WIDTHS[body]
    chosen = (y == 0) & (z < x**2 / 19 + 1e-9) & (x < 1.3 * width)
    places, first = np.unique(x[chosen], return_index=True)
    peak = LOADS[body] / np.pi * (1.5 / width**2 if body == "sphere" else 2 / width)
    return Curve(body, places / width, arrays["contact_pressure"][chosen][first] / peak)


def judge_hertz(folders: Folders, body: str) -> list[Figure]:
    curve = pressures(folders, body)
    return [error_of("peak pressure", curve.y[0], 1, 3),
            Figure("last node that touches less the half-width, cells",
                   (curve.x[curve.y > 0].max() - 1) * CELLS_IN_HALF_WIDTH, (-1, 1))]


def judge_patch(folders: Folders, run: str) -> list[Figure]:
    mean, variance = (folders.last(run, name, "stress_zz") for name in ("mean", "variance"))
    return [Figure("scatter of the stress over its mean", variance**0.5 / abs(mean), (0, 1e-8)),
            error_of("stress, by the penalty", mean, -1e4, 1)]


def judge_sliding(folders: Folders, run: str) -> list[Figure]:
    path = folders.curve(run, "block", "dispx")
    return [error_of("acceleration", 2 * np.polyfit(path.x, path.y, 2)[0], 9.81 * (0.5 - 0.3 * 0.75**0.5), 1)]


def judge_sticking(folders: Folders, run: str) -> list[Figure]:
    path = folders.curve(run, "block", "dispx")
    late = path.x > 0.25
    return [Figure("creep, m/s", np.polyfit(path.x[late], path.y[late], 1)[0], (-1e-6, 1e-6))]


def judge_bars(folders: Folders, run: str) -> list[Figure]:
    force, energy = folders.curve(run, "right", "contactx"), folders.curve(run, "both", "total_energy").y
    times = force.x[force.y > 20]
    during = (force.x >= times[0]) & (force.x <= times[-1])
    return [error_of("duration", times[-1] - times[0], 4e-5, 3), error_of("mean force", force.y[during].mean(), 40, 3),
            error_of("energy", energy[-1], energy[0], 2),
            Figure("momentum over that of a bar", np.abs(folders.curve(run, "both", "momentumx").y).max() / 8e-4,
                   (0, 1e-9))]


def judge_taylor_bar(folders: Folders, run: str) -> list[Figure]:
    length = 32.4 + 1000 * (folders.last(run, "top", "dispz") - folders.last(run, "centre", "dispz"))
    return [Figure("length, mm", length, (21.2, 21.7)),
            Figure("radius of the foot, mm", 3.2 + 1000 * folders.last(run, "foot", "dispx"), (6.8, 7.3))]


JUDGES: dict[str, Callable[[Folders, str], list[Figure]]] = {
    **dict.fromkeys(LOADS, judge_hertz), **{name: judge_patch for name in CASES if name.startswith("patch")},
    **{f"{name}_{kind}": own for kind in SCHEMES
       for name, own in (("sliding", judge_sliding), ("sticking", judge_sticking), ("bars", judge_bars))},
    "taylor_bar": judge_taylor_bar}


def judge(folders: Folders) -> Verdict:
    figures = [figure.of(run) for run, own in JUDGES.items() for figure in own(folders, run)]
    x = np.linspace(0, 1, 101)
    panel = Panel("distance over the half-width", "pressure over the peak of Hertz",
                  list(map(functools.partial(pressures, folders), LOADS)), [Curve("Hertz", x, np.sqrt(1 - x**2))])
    return figures, {"hertz": [panel]}


STUDIES = [Study("contact", dict.fromkeys(CASES, {}), judge, needs_data=False, write_input=writer(CASES))]
