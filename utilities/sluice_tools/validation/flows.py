"""The cases of one fluid. docs/validation.md describes them."""
import numpy as np

from sluice import vtk
from sluice_tools import runs
from sluice.curves import Curve, Panel, differences, root_mean_square
from sluice.tables import Numbers
from sluice_tools.validation.study import GRAVITY, SPACING, Figure, Folders, Study, Verdict

DENSITY = 1000
COLUMN_RESOLUTIONS = (25, 50, 100, 200)
VISCOSITY = "MATERIALS:0:MAT_ParticleSPHFluid:DYNAMIC_VISCOSITY"
CAVITY_RUNS = {100: {VISCOSITY: 0.01, SPACING: 0.01, "PARTICLE DYNAMIC:MAXTIME": 20}, 1000: {VISCOSITY: 0.001}}


def judge_column(folders: Folders, prefix: str = "column") -> Verdict:
    data = folders.reference("dam_break_front")
    measured = []
    for width in ("1.125", "2.25"):
        series = data.where("series", f"martin_moyce_a{width}in")
        early = series.numbers("T") <= 3
        time, front_position = series.numbers("T")[early], series.numbers("Z")[early]
        measured.append(Curve(f"Martin & Moyce, a = {width} in", time, front_position))
    figures, fronts = [], []
    for resolution in COLUMN_RESOLUTIONS:
        front = folders.curve(f"{prefix}_{resolution}", "front", "front", f"sluice, spacing a/{resolution}")
        front.x *= np.sqrt(2 * GRAVITY)
        fronts.append(front)
        lead = 100 * np.concatenate([differences(front, series) / series.y for series in measured])
        figures += [Figure(f"a/{resolution}: {name} lead over the experiment, %", value, (-5, 20))
                    for name, value in (("least", lead.min()), ("largest", lead.max()))]
    changes = [root_mean_square(differences(coarse, fine)) for coarse, fine in zip(fronts, fronts[1:])]
    for resolution, change, before in zip(COLUMN_RESOLUTIONS[1:], changes, [np.inf, *changes]):
        figures.append(Figure(f"a/{resolution}: RMS change from twice the spacing, in a", change, (0, before)))
    panel = Panel("T = t sqrt(2g/a)", "Z = front / a", fronts, measured, x_range=(0, 3.05))
    return figures, {prefix.replace("_", "-"): [panel]}


def gauge(folders: Folders, run: str, name: str, column: str, label: str) -> Curve:
    """A dry sensor reads zero."""
    curve = folders.curve(run, name, column, label)
    return Curve(label, curve.x, np.nan_to_num(curve.y))


def first_peak(pressure: Curve) -> tuple[float, float]:
    peak = int(np.argmax(np.where(pressure.x < 0.8, pressure.y, 0)))
    return float(pressure.y[peak]), float(pressure.x[peak])


def mean_between(curve: Curve, start: float, end: float) -> float:
    return float(np.interp(np.linspace(start, end, 2001), curve.x, curve.y).mean())


def judge_kleefsman(folders: Folders, run: str = "kleefsman") -> Verdict:
    report = folders.report(run)
    water = folders.probe(run, "water").numbers("particles")
    figures = [Figure("fluid particles", water[0], (1e6, np.inf)), Figure("steps", report["steps"]),
               Figure("seconds of the step loop", report["loop_seconds"]),
               Figure("particles that splashed out", water[0] - water[-1])]
    for name in ("under_floor", "in_box"):
        leaked = folders.probe(run, name).numbers("particles").max()
        figures.append(Figure(f"most particles {name}", leaked, (0, 0)))

    heights, pressures = [], []
    data = folders.reference("kleefsman_height")
    for name in ("h1", "h2", "h3", "h4"):
        measured = Curve("MARIN", data.numbers("t_s"), data.numbers(f"{name}_m"))
        depth = gauge(folders, run, name, "depth", "sluice")
        surface = gauge(folders, run, name, "height", "highest surface")
        of_depth, of_surface = (root_mean_square(differences(curve, measured)) for curve in (depth, surface))
        figures += [Figure(f"{name}: RMS error of the wetted length, m", of_depth, (0, 0.05)),
                    Figure(f"{name}: the same of the highest surface, m", of_surface)]
        heights.append(Panel("t (s)", "water height (m)", [depth], [measured], name))
    all_errors = np.concatenate([differences(panel.curves[0], panel.references[0]) for panel in heights])
    figures.append(Figure("RMS error of the four heights together, m", root_mean_square(all_errors), (0, 0.04)))
    data = folders.reference("kleefsman_pressure")
    for name in ("p1", "p3", "p5", "p7"):
        measured = Curve("MARIN", data.numbers("t_s"), data.numbers(f"{name}_Pa"))
        pressures.append(Panel("t (s)", "pressure (Pa)", [gauge(folders, run, name, "pressure", "sluice")],
                               [measured], name))

    computed, measured = pressures[0].curves[0], pressures[0].references[0]
    (peak, time), (true_peak, true_time) = first_peak(computed), first_peak(measured)
    mean_error = mean_between(computed, 1.5, 2.5) / mean_between(measured, 1.5, 2.5) - 1
    figures += [Figure("p1: error of the first peak, %", 100 * (peak / true_peak - 1), (-25, 25)),
                Figure("p1: delay of the first peak, s", time - true_time, (-0.03, 0.03)),
                Figure("p1: error of the mean over 1.5 to 2.5 s, %", 100 * mean_error, (-15, 15))]
    of_particles, _ = first_peak(gauge(folders, run, "at_p1", "pressure", ""))
    figures.append(Figure("p1: error of the first peak by a POINT probe, %", 100 * (of_particles / true_peak - 1)))
    stem = run.replace("_", "-")
    return figures, {f"{stem}-heights": heights, f"{stem}-pressures": pressures}


def judge_cavity(folders: Folders) -> Verdict:
    figures, panels = [], []
    for reynolds in CAVITY_RUNS:
        for name, along, column in (("u", "y", "velocity_x"), ("v", "x", "velocity_y")):
            data = folders.reference(f"cavity_{name}")
            profile = folders.last_profile(f"cavity_{reynolds}", name, along, column)
            ghia = Curve("Ghia, Ghia & Shin", data.numbers(along), data.numbers(f"{name}_re{reynolds}"))
            errors = differences(profile, ghia)
            largest = 100 * np.abs(errors).max() if len(errors) == len(ghia.x) else np.inf
            figures.append(Figure(f"Re {reynolds}: largest error of {name}, % of the lid's speed", largest, (0, 3)))
            panels.append(Panel(along, name, [profile], [ghia], f"Re = {reynolds}"))
    return figures, {"cavity": panels}


def depth_in_walls(points: Numbers) -> Numbers:
    """In the ellipsoid of bowl.stl, to first order, or in the turned block."""
    half_axes = np.array([0.5, 0.4, 0.4])
    scaled = np.linalg.norm(points / half_axes, axis=1)
    in_bowl = (scaled - 1) * scaled / np.linalg.norm(points / half_axes**2, axis=1)
    x, y, z = (points - [0.22, 0, -0.28]).T
    in_block = np.minimum(0.075 - (np.abs(x) + np.abs(z)) / np.sqrt(2), 0.1 - np.abs(y))
    return np.asarray(np.maximum(in_bowl, in_block))


def judge_still_water(folders: Folders, prefix: str = "still_water") -> Verdict:
    at_bottom, spacing = DENSITY * GRAVITY * 0.4, 0.0125
    times, z, pressure = folders.samples(prefix, "axis", "time", "z", "pressure")
    errors = 100 * np.abs(pressure + DENSITY * GRAVITY * z).max(axis=1) / at_bottom
    states = [vtk.read_step(path) for _, path in runs.list_steps(folders.results / prefix)]
    of_particles = 100 * (states[-1]["pressure"] + DENSITY * GRAVITY * states[-1]["Points"][:, 2]) / at_bottom
    deepest = max(depth_in_walls(state["Points"]).max() for state in states)
    figures = [Figure("seconds simulated", times.max(), (20, np.inf)),
               Figure("largest error on the axis at any time, % of the bottom's pressure", errors.max(), (0, 2)),
               Figure("RMS error over all particles at the end, %", root_mean_square(of_particles), (0, 2)),
               Figure("largest error of any particle at the end, %", np.abs(of_particles).max()),
               Figure("particles lost", len(states[0]["Points"]) - len(states[-1]["Points"]), (0, 0)),
               Figure("deepest particle in a wall, in spacings", deepest / spacing, (-np.inf, 1))]
    exact = Curve("hydrostatic", z[-1, ::2], -DENSITY * GRAVITY * z[-1, ::2])
    return figures, {prefix.replace("_", "-"): [
        Panel("z (m)", "pressure (Pa)", [Curve("sluice at 20 s", z[-1], pressure[-1])], [exact]),
        Panel("t (s)", "% of the bottom's pressure", [Curve("largest error on the axis", times[:, 0], errors)])]}


STUDIES = [
    Study("collapsing_column", {f"column_{n}": {SPACING: 1 / n} for n in COLUMN_RESOLUTIONS}, judge_column),
    Study("kleefsman", {"kleefsman": {}}, judge_kleefsman),
    Study("cavity", {f"cavity_{reynolds}": settings for reynolds, settings in CAVITY_RUNS.items()}, judge_cavity),
    Study("still_water", {"still_water": {}}, judge_still_water, needs_data=False),
]
