"""The liquid on a grid against closed forms, in 2D and 3D, and on Kleefsman's dam break."""
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sluice import vtk
from sluice.tables import Numbers
from sluice_tools import runs
from sluice_tools.validation import flows
from sluice_tools.validation.flip_cases import CASES, DENSITY, WIDTH
from sluice_tools.validation.study import GRAVITY, Figure, Folders, Study, Verdict

WAVE_PERIOD = 2 * np.pi / np.sqrt(GRAVITY * np.pi * np.tanh(np.pi / 2))
VEE_PERIOD = 2 * np.pi * np.sqrt(0.5 / GRAVITY)
CYLINDER_PERIOD = 2 * np.pi / np.sqrt(GRAVITY * 1.84118 / 0.25 * np.tanh(1.84118))


def error(name: str, value: float, exact: float, bound: float) -> Figure:
    return Figure(f"error of {name}, %", 100 * (value / exact - 1), (-bound, bound))


def worst(values: Numbers, exact: float) -> float:
    return float(values[np.argmax(np.abs(values - exact))])


def width_of(run: str) -> float:
    """A flat run gives its figures per metre."""
    return WIDTH * CASES[run]().spacing if run.endswith("3d") else 1


def fit_damped_cosine(times: Numbers, values: Numbers, period: float) -> tuple[float, float]:
    """The period and the rate of decay, by Gauss and Newton from a guess of the first."""
    exponent = 2j * np.pi / period
    for _ in range(30):
        wave = np.exp(exponent * times)
        linear = [wave.real, -wave.imag, np.ones(len(times))]
        a, b, _ = np.linalg.lstsq(np.column_stack(linear), values, rcond=None)[0]
        slope = complex(a, b) * times * wave
        change = np.linalg.lstsq(np.column_stack([*linear, slope.real, -slope.imag]), values, rcond=None)[0]
        exponent += complex(*change[3:])
    return 2 * np.pi / exponent.imag, -exponent.real


def viscous_wave_exponent(viscosity: float, k: float = np.pi, depth: float = 0.5) -> complex:
    """The root of the dispersion relation over a floor without friction, by fixed-point iteration."""
    s = 2j * np.pi / WAVE_PERIOD
    for _ in range(50):
        m = np.sqrt(k * k + s / viscosity)
        right = np.tanh(k * depth) * (GRAVITY * k - 4 * viscosity**2 * k**3 * m / np.tanh(m * depth))
        s = 1j * np.sqrt(right) - 2 * viscosity * k * k
    return complex(s)


def oscillation(folders: Folders, run: str, period: float) -> tuple[float, float]:
    centre = folders.probe(run, "centre")
    sideways = centre.numbers("velocity_x_mean") - ("turned" in run) * centre.numbers("velocity_y_mean")
    return fit_damped_cosine(centre.numbers("time"), sideways, period)


def judge_sloshing(folders: Folders, run: str, exact: float, bound: float, loss: float | None) -> list[Figure]:
    period, rate = oscillation(folders, run, exact)
    lost = 100 * (1 - np.exp(-rate * period))
    return [error("the period", period, exact, bound),
            Figure("amplitude lost in a period, %", lost, (-loss, loss) if loss else None)]


def judge_viscous_wave(folders: Folders, run: str) -> list[Figure]:
    period, rate = oscillation(folders, run, WAVE_PERIOD)
    exact = viscous_wave_exponent(0.005)
    return [error("the rate of decay", rate, -exact.real, 6), error("the period", period, 2 * np.pi / exact.imag, 1.2)]


def judge_still(folders: Folders, run: str) -> list[Figure]:
    pressure = DENSITY * GRAVITY * 0.505
    force = pressure * 0.505 / 2 * width_of(run)
    on_floor = folders.probe(run, "floor").numbers("pressure")
    return [error("the force on a side", worst(folders.probe(run, "side").numbers("force_x"), force), force, 0.3),
            error("the floor's pressure", worst(on_floor, pressure), pressure, 0.3),
            Figure("highest speed, m/s", folders.probe(run, "speeds").numbers("speed_max").max(), (0, 1e-4))]


def judge_tilted(folders: Folders, run: str) -> list[Figure]:
    speeds = folders.probe(run, "speeds")
    at_end = np.sqrt(speeds.numbers("speed_variance")[-1] + speeds.numbers("speed_mean")[-1]**2)
    return [Figure("RMS speed at the end, mm/s", 1e3 * at_end, (0, 5)),
            Figure("highest speed, mm/s", 1e3 * speeds.numbers("speed_max").max(), (0, 50))]


def judge_sphere(folders: Folders, run: str) -> list[Figure]:
    lift = DENSITY * GRAVITY * 4 / 3 * np.pi * 0.1**3
    return [error("the lift", worst(folders.probe(run, "sphere").numbers("force_y"), lift), lift, 1)]


def positions(folders: Folders, run: str) -> dict[float, Numbers]:
    return {round(time, 6): vtk.read_step(path)["Points"] for time, path in runs.list_steps(folders.results / run)}


def judge_ritter(folders: Folders, run: str) -> list[Figure]:
    beyond = positions(folders, run)[1][:, 0] - 1.5
    area = CASES[run]().spacing**2 / (WIDTH if run.endswith("3d") else 1)
    celerity = np.sqrt(GRAVITY * 0.1)
    return [error("what has passed the dam", area * np.sum(beyond > 0), 8 * 0.1 * celerity / 27, 4),
            error("the depth at the dam", area * np.sum(np.abs(beyond) < 0.05) / 0.1, 0.4 / 9, 3),
            error("the reach of the foremost 1 %", float(np.quantile(beyond[beyond > 0], 0.99)), 1.569 * celerity, 12)]


def volume_below_surface(points: Numbers, spacing: float, tank: list[float]) -> float:
    """Of the cells of two spacings, each as far as the surface leaves it wet. The walls mirror the particles."""
    dimension, cell = len(tank), 2 * spacing
    cells = np.round(np.array(tank) / cell).astype(int)
    places = points[:, :dimension] / cell - 0.5
    below = np.floor(places).astype(int)
    fraction = np.zeros(cells)
    for corner in np.ndindex(*[2] * dimension):
        weights = np.prod(1 - np.abs(below + corner - places), axis=1) / 2**dimension
        np.add.at(fraction, tuple(np.clip(below + corner, 0, cells - 1).T), weights)
    fraction = fraction.clip(0, 1)
    level = np.where(fraction > 0.5, np.sqrt(2 * (1 - fraction)) - 1, 1 - np.sqrt(2 * fraction))
    return float(cell**dimension * (0.5 - level).clip(0, 1).sum())


def judge_volume(folders: Folders, run: str) -> list[Figure]:
    tank = [1.6, 0.8, *([width_of(run)] if run.endswith("3d") else [])]
    states = positions(folders, run)
    energy = folders.probe(run, "water").numbers("total_energy")
    return [*(error(f"the volume at {time} s", volume_below_surface(states[time], CASES[run]().spacing, tank),
                    0.12 * width_of(run), 1) for time in (0.5, 2, 5)),
            Figure("highest energy above the first, %", 100 * (energy.max() / energy[0] - 1), (0, 0.5))]


def judge_floating(folders: Folders, run: str) -> list[Figure]:
    body, gauge = folders.probe(run, "box"), folders.probe(run, "gauge")
    draughts = gauge.numbers("height") - (body.numbers("position_y") - 0.05)
    return [error("the draught", draughts[body.numbers("time") > 4].mean(), 0.046, 3)]


JUDGES: dict[str, Callable[[Folders, str], list[Figure]]] = {
    "still": judge_still, "tilted": judge_tilted, "sphere": judge_sphere, "viscous_wave": judge_viscous_wave,
    "wave": partial(judge_sloshing, exact=WAVE_PERIOD, bound=0.6, loss=1),
    "turned_vee": partial(judge_sloshing, exact=VEE_PERIOD, bound=0.5, loss=1),
    "vee": partial(judge_sloshing, exact=VEE_PERIOD, bound=1, loss=2),
    "cylinder": partial(judge_sloshing, exact=CYLINDER_PERIOD, bound=1.5, loss=None),
    "ritter": judge_ritter, "volume": judge_volume, "floating": judge_floating}


def judge_run(folders: Folders, run: str) -> list[Figure]:
    name = run.removeprefix("flip_")
    return [replace(figure, name=f"{name}: {figure.name}") for figure in JUDGES[name[:-3]](folders, run)]


def judge_kleefsman(folders: Folders) -> Verdict:
    """An impact's peak follows the step, and a single height the chance of the splash, so those are only reported."""
    figures, plots = flows.judge_kleefsman(folders, "kleefsman_flip")
    return [replace(figure, bounds=None) if ":" in figure.name else figure for figure in figures], plots


STUDIES = [
    Study("flip", {run: {} for run in CASES},
          lambda folders: ([f for run in CASES for f in judge_run(folders, run)], {}),
          needs_data=False, write_input=lambda run, folder: CASES[run]().write(run, folder)),
    Study("kleefsman_flip", {"kleefsman_flip": {"PARTICLE DYNAMIC/SPH:PRESSURE_SOLVER": "FLIP"}}, judge_kleefsman,
          source="kleefsman"),
]
