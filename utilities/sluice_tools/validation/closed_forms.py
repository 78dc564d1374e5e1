"""The cases of heat, interfaces and open boundaries, which have closed forms. docs/validation.md describes them."""
import math
from collections.abc import Callable, Mapping

import numpy as np

from sluice import vtk
from sluice_tools import runs
from sluice.curves import Curve, Panel
from sluice.tables import Numbers
from sluice_tools.validation.study import SPACING, Figure, Folders, Study, Verdict

CONDUCTION_RESOLUTIONS, DROP_RESOLUTIONS, CHANNEL_RESOLUTIONS = (100, 200), (80, 160), (20, 40)  # in a unit of length
CONTACT_ANGLES = (60, 120)
TENSION = 1


def states(folders: Folders, run: str, phase: str = "phase1") -> list[tuple[float, vtk.Arrays]]:
    return [(time, vtk.read_step(path)) for time, path in runs.list_steps(folders.results / run, phase)]


def contact_temperatures(x: Numbers, time: float) -> Numbers:
    """Of two half spaces that touch from t = 0 (Carslaw & Jaeger 1959)."""
    conductivity, capacity = np.array([1, 10]), np.array([2, 5])  # the latter per volume
    effusivity, side = np.sqrt(conductivity * capacity), (x > 0).astype(int)
    at_contact = effusivity[1] / effusivity.sum()
    reached = np.vectorize(math.erf)(np.abs(x) / (2 * np.sqrt(time * (conductivity / capacity)[side])))
    return np.asarray(at_contact + (side - at_contact) * reached)


def judge_conduction(folders: Folders) -> Verdict:
    figures, curves = [], []
    for n in CONDUCTION_RESOLUTIONS:
        errors = []
        for (time, liquid), (_, solid) in zip(*(states(folders, f"conduction_{n}", phase)[1:]
                                                for phase in ("phase1", "rigidphase"))):
            x, temperature = (np.concatenate([liquid[name], solid[name]]) for name in ("Points", "temperature"))
            errors.append(np.abs(temperature - contact_temperatures(x[:, 0], time)).max())
        figures.append(Figure(f"spacing 1/{n}: largest error, % of the jump", 100 * max(errors), (0, 1)))
        order = np.argsort(x[:, 0])
        curves.append(Curve(f"spacing 1/{n}", x[order, 0], temperature[order]))
    places = np.linspace(-0.6, 1, 33)
    exact = Curve("closed form", places, contact_temperatures(places, time))
    return figures, {"conduction": [Panel("x", "temperature at the end", curves, [exact], x_range=(-0.6, 1))]}


def radius_of(drop: vtk.Arrays, spacing: float) -> float:
    """Of the circle with the area of its particles, whose rest density is 1."""
    density = drop["density"] if "density" in drop else np.ones(len(drop["Points"]))
    return float(spacing * np.sqrt(np.sum(1 / density) / np.pi))


def judge_resting_drop(folders: Folders) -> Verdict:
    figures, curves = [], []
    for n in DROP_RESOLUTIONS:
        times, ratios = [], []
        for (time, drop), (_, around) in zip(*(states(folders, f"resting_drop_{n}", phase)
                                               for phase in ("phase1", "phase2"))):
            inside = drop["pressure"][np.linalg.norm(drop["Points"], axis=1) < 0.14]
            outside = around["pressure"][np.linalg.norm(around["Points"], axis=1) > 0.26]
            times.append(time)
            ratios.append((inside.mean() - outside.mean()) * radius_of(drop, 1 / n) / TENSION)
        figures.append(Figure(f"radius {n // 5} spacings: error of the pressure jump, %",
                              100 * float(np.mean(ratios[len(ratios) // 2:]) - 1), (-3, 3)))
        curves.append(Curve(f"radius {n // 5} spacings", np.array(times), np.array(ratios)))
    return figures, {"resting-drop": [Panel("t", "pressure jump over that of Laplace", curves)]}


def zeros_of(curve: Curve) -> Numbers:
    k = np.flatnonzero(curve.y[1:-1] * curve.y[2:] < 0) + 1
    return np.asarray(curve.x[k] - curve.y[k] * (curve.x[k + 1] - curve.x[k]) / (curve.y[k + 1] - curve.y[k]))


def judge_oscillating_drop(folders: Folders) -> Verdict:
    """Rayleigh's frequency of the second mode of a cylinder, with the fluid around it (Lamb 1932)."""
    sum_of_densities = 1.1
    figures, curves = [], []
    for n in DROP_RESOLUTIONS:
        drops = states(folders, f"oscillating_drop_{n}")
        radius = radius_of(drops[0][1], 1 / n)
        period = 2 * np.pi * np.sqrt(sum_of_densities * radius**3 / (6 * TENSION))
        stretch = [(drop["Points"][:, 0].std() - drop["Points"][:, 1].std()) / radius for _, drop in drops]
        curves.append(Curve(f"radius {n // 5} spacings", np.array([t for t, _ in drops]) / period, np.array(stretch)))
        zeros = zeros_of(curves[-1])
        error = 100 * (np.mean(zeros[2:] - zeros[:-2]) - 1) if len(zeros) > 2 else np.inf
        figures.append(Figure(f"radius {n // 5} spacings: error of the period, %", float(error), (-5, 5)))
    return figures, {"oscillating-drop": [Panel("t over the period of the closed form", "elongation", curves)]}


def angle_of_cap(points: Numbers, area: float) -> float:
    """Of the circular segment on y = 0 that has this area and the same height of the centroid."""
    angles = np.radians(np.linspace(179, 1, 1781))
    shape = angles - np.sin(angles) * np.cos(angles)
    heights = (2 / 3 * np.sin(angles)**3 / shape - np.cos(angles)) / np.sqrt(shape)
    return float(np.degrees(np.interp(-points[:, 1].mean() / np.sqrt(area), -heights, angles)))


def judge_sessile_drop(folders: Folders) -> Verdict:
    figures, curves = [], []
    for angle in CONTACT_ANGLES:
        for n in DROP_RESOLUTIONS:
            drops = states(folders, f"sessile_drop_{angle}_{n}")
            found = [angle_of_cap(drop["Points"], np.pi * radius_of(drop, 1 / n)**2) for _, drop in drops]
            name = f"{angle} degrees, radius {n // 5} spacings"
            settled = float(np.mean(found[2 * len(found) // 3:]))
            figures.append(Figure(f"{name}: error of the angle, degrees", settled - angle, (-5, 5)))
            curves.append(Curve(name, np.array([t for t, _ in drops]), np.array(found)))
    return figures, {"sessile-drop": [Panel("t", "contact angle (degrees)", curves)]}


def judge_channel(folders: Folders) -> Verdict:
    steady_from, viscosity, top_speed = 6, 0.1, 1.5

    def mean_over_time(run: str, probe: str, along: str, column: str, label: str) -> Curve:
        times, places, values = folders.samples(run, probe, "time", along, column)
        return Curve(label, places[0], values[times[:, 0] >= steady_from].mean(axis=0))

    figures, profiles, pressures = [], [], []
    for n in CHANNEL_RESOLUTIONS:
        run, name = f"channel_{n}", f"{n} particles across"
        profile = mean_over_time(run, "across", "y", "velocity_x", name)
        pressure = mean_over_time(run, "along", "x", "pressure", name)
        flow = mean_over_time(run, "flow", "time", "volume_flow", name).y[0]
        parabola = Curve("Poiseuille", profile.x, 4 * top_speed * profile.x * (1 - profile.x))
        gradient = np.polyfit(pressure.x, pressure.y, 1)[0]
        figures += [Figure(f"{name}: largest error of the profile, % of the top speed",
                           100 * np.abs(profile.y - parabola.y).max() / top_speed, (0, 2)),
                    Figure(f"{name}: error of the pressure gradient, %",
                           100 * (gradient / (-8 * viscosity * top_speed) - 1), (-2, 2)),
                    Figure(f"{name}: error of the flow, %", 100 * (flow - 1), (-2, 2))]
        profiles.append(profile)
        pressures.append(pressure)
    line = Curve("Poiseuille", pressure.x, 8 * viscosity * top_speed * (3 - pressure.x))
    return figures, {"channel": [Panel("y", "velocity at x = 2", profiles, [parabola]),
                                 Panel("x", "pressure on the axis", pressures, [line])]}


def study(name: str, resolutions: tuple[int, ...], judge: Callable[[Folders], Verdict],
          variants: Mapping[str, Mapping[str, object]] | None = None) -> Study:
    return Study(name, {f"{name}{suffix}_{n}": {SPACING: 1 / n, **settings}
                        for suffix, settings in (variants or {"": {}}).items() for n in resolutions},
                 judge, needs_data=False)


STUDIES = [
    study("conduction", CONDUCTION_RESOLUTIONS, judge_conduction),
    study("resting_drop", DROP_RESOLUTIONS, judge_resting_drop),
    study("oscillating_drop", DROP_RESOLUTIONS, judge_oscillating_drop),
    study("sessile_drop", DROP_RESOLUTIONS, judge_sessile_drop,
          {f"_{angle}": {"PARTICLE DYNAMIC/SPH:STATICCONTACTANGLE": angle} for angle in CONTACT_ANGLES}),
    study("channel", CHANNEL_RESOLUTIONS, judge_channel),
]
