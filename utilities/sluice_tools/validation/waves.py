"""Waves from a piston, a floating sphere, sloshing, and a mooring line. docs/validation.md describes the cases."""
import functools
from dataclasses import replace
import math

import numpy as np

from sluice_tools.validation.fluid_inputs import DYNAMIC, GEOMETRY, SPH, Case, box, liquid, solid, study_of, until
from sluice_tools.validation.solid_inputs import Input
from sluice_tools.validation.study import GRAVITY, Figure, Folders, error_of

DEPTH, PERIOD, HEIGHT, WAVELENGTH, SECOND_HARMONIC = 0.66, 2, 0.15, 4.5237, 0.01272
GAUGES = WAVELENGTH * (1 + np.array([-0.3, -0.2, -0.1, 0, 0.1, 0.2]))


def piston(x: float, direction: int, height: float, spacing: float) -> Input:
    waves = {"HEIGHT": height, "PERIOD": PERIOD, "DEPTH": DEPTH, "DIRECTION": [direction, 0, 0], "ABSORB": True}
    lower = x - (4 * spacing if direction > 0 else 0)
    return box([lower, 0, 0], [lower + 4 * spacing, 1.05, 0], PHASE="boundaryphase", MOTION={"WAVES": waves})


def flume(end: str, spacing: float = 0.015) -> Input:
    """Its far end is a zone, an absorbing piston or a wall."""
    length = 10.5 if end == "zone" else 6.3
    case = {DYNAMIC: until(16, [0, -GRAVITY, 0]), SPH: {"INITIALPARTICLESPACING": spacing},
            "MATERIALS": [liquid(DYNAMIC_VISCOSITY=1e-3)],
            GEOMETRY: [box([0, 0, 0], [length, DEPTH, 0]),
                       box([-0.45, 0, 0], [length + (0.45 if end == "piston" else 0), 1.05, 0], "TANK", OPEN=["y+"]),
                       piston(0, 1, HEIGHT, spacing),
                       *([piston(length, -1, 0, spacing)] if end == "piston" else [])],
            "PROBES": [{"HEIGHT": {"NAME": f"gauge{k}", "AT": [x, 0, 0], "INTERVAL": 0.02}} for k,
                       x in enumerate(GAUGES)]}
    return {**case, "ABSORBING ZONES": [{"FROM": [6, 0, 0], "TO": [length, 0, 0]}]} if end == "zone" else case


def harmonic(folders: Folders, run: str, order: int) -> np.ndarray:
    """At each gauge, over the last two periods."""
    def at(gauge: int) -> complex:
        curve = folders.curve(run, f"gauge{gauge}", "height")
        times = curve.x[-1] - np.linspace(0, 2 * PERIOD, 400, endpoint=False)
        return complex(2 * np.mean(np.interp(times, curve.x, curve.y) * np.exp(2j * math.pi * order * times / PERIOD)))

    return np.array([at(gauge) for gauge in range(len(GAUGES))])


def judge_flume(end: str, folders: Folders, run: str) -> list[Figure]:
    first = harmonic(folders, run, 1)

    def fit(length: float) -> tuple[float, float, float]:
        onward = np.exp(2j * math.pi * GAUGES / length)
        amplitudes, residual = np.linalg.lstsq(np.column_stack([onward, 1 / onward]), first, rcond=None)[:2]
        return float(residual[0]), float(abs(amplitudes[0])), float(abs(amplitudes[1]))

    _, onward, back = fit(WAVELENGTH)
    figures = [Figure("reflection", back / onward, (0.85, 1.05) if end == "wall" else (0, 0.1)),
               error_of("height of the onward wave", 2 * onward, HEIGHT, 5)]
    if end != "zone":
        return figures
    length = min(WAVELENGTH * np.linspace(0.9, 1.1, 401), key=fit)
    return [*figures, error_of("wavelength", length, WAVELENGTH, 2),
            error_of("second harmonic", float(abs(harmonic(folders, run, 2)).mean()), SECOND_HARMONIC, 25)]


BASIN = 2.7


def heaving_sphere(spacing: float = 0.01) -> Input:
    """It is homogeneous, which matters only for a roll. Zones along the four sides take its waves."""
    half, calm, depth = BASIN / 2, 0.45, 0.5
    return {DYNAMIC: until(2.6, [0, 0, -9.82], RESULT_FIELDS=["velocity"]), SPH: {"INITIALPARTICLESPACING": spacing},
            "MATERIALS": [liquid(INITDENSITY=998.2, DYNAMIC_VISCOSITY=1e-3, BULK_MODULUS=4e5),
                          solid(2, INITDENSITY=998.2 / 2)],
            GEOMETRY: [box([-half, -half, -depth], [half, half, 0]),
                       box([-half, -half, -depth], [half, half, 0.1], "TANK", OPEN=["z+"]),
                       {"SPHERE": {"NAME": "ball", "MAT": 2, "PHASE": "rigidphase", "CENTER": [0, 0, 0.15],
                                   "RADIUS": 0.15}}],
            "ABSORBING ZONES": [{"FROM": [calm * x, calm * y, 0], "TO": [half * x, half * y, 0]}
                                for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))],
            "PROBES": [{"BODY": {"NAME": "ball", "PART": "ball", "INTERVAL": 0.002}}]}


def judge_heave(folders: Folders, run: str) -> list[Figure]:
    curve = folders.curve(run, "ball", "position_z")
    t, z = curve.x, curve.y - 2 / 3 * math.pi * 0.15**3 / BASIN**2  # it raises the level
    rows = np.flatnonzero(z[:-1] * z[1:] < 0)
    crossings = t[rows] - z[rows] * (t[rows + 1] - t[rows]) / (z[rows + 1] - z[rows])
    peaks = [start + int(np.argmax(abs(z[start:stop]))) for start, stop in zip(rows, [*rows[1:], len(z)])][:6]
    return [error_of("first period", 2 * (crossings[1] - crossings[0]), 0.8671, 3),
            error_of("rate of decay", -np.polyfit(t[peaks], np.log(abs(z[peaks])), 1)[0], 0.755, 15)]


PATCH = 0.006
ROLL = "sloshing_roll.csv"


def sloshing(spacing: float = 0.0015) -> Input:
    """The sensor is a patch of the wall, which rolls with the rest."""
    roll = {"TABLE": ROLL, "AXIS": [0, 0, 1]}
    return {DYNAMIC: until(7.8, [0, -GRAVITY, 0]), SPH: {"INITIALPARTICLESPACING": spacing},
            "MATERIALS": [liquid(INITDENSITY=998, DYNAMIC_VISCOSITY=8.94e-4)],
            GEOMETRY: [box([-0.45, 0, 0], [0.45, 0.093, 0]),
                       box([-0.45 - 3 * spacing, 0.093 - PATCH / 2, 0], [-0.45, 0.093 + PATCH / 2, 0], NAME="sensor",
                           PHASE="boundaryphase", MOTION=roll),
                       box([-0.45, 0, 0], [0.45, 0.508, 0], "TANK", NAME="tank", MOTION=roll)],
            "PROBES": [{"FORCE": {"NAME": "sensor", "PART": "sensor", "INTERVAL": 5e-4}}]}


def judge_sloshing(folders: Folders, run: str) -> list[Figure]:
    curve, figures = folders.curve(run, "sensor", "force_x"), []
    t, p = curve.x, -curve.y / PATCH
    for impact, (measured, peak) in enumerate(((2.375, 3710), (4.050, 4820), (5.672, 4690), (7.303, 4640)), 1):
        near = abs(t - measured) < 0.5
        arrival = t[near][np.argmax(p[near] > 1000)]
        figures += [Figure(f"delay of impact {impact}, s", arrival - measured, (-0.05, 0.05)),
                    Figure("its peak over the mean of the measured ones", p[near].max() / peak)]
        window = (t > arrival - 0.05) & (t < arrival + 0.45)
        if impact == 1:
            figures.append(error_of("first impulse", 0.5 * p[window].mean(), 357, 20))
    return figures


CATENARIES = {0: (3.335481, 5), 3: (3.749524, 6.895489)}


def catenary(rise: float, segments: int = 40) -> Input:
    """A fixed block holds its end."""
    return {DYNAMIC: until(2, [0, -1, 0]), SPH: {"INITIALPARTICLESPACING": 0.1},
            "MATERIALS": [solid(1, INITDENSITY=1000)],
            GEOMETRY: [box([8, rise - 0.2, 0], [8.4, rise + 0.2, 0], NAME="block", MAT=1, PHASE="rigidphase")],
            "BODY JOINTS": [{"FIXED": {"BODY": "block"}}],
            "MOORING LINES": [{"NAME": "chain", "BODY": "block", "FAIRLEAD": [8, rise, 0], "ANCHOR": [0, 0, 0],
                               "LENGTH": 10, "STIFFNESS": 1000, "MASS_PER_LENGTH": 1, "SEGMENTS": segments}],
            "PROBES": [{"TOTALS": {"NAME": "all"}}]}


def judge_catenary(rise: int, folders: Folders, run: str) -> list[Figure]:
    horizontal, vertical = (-folders.last(run, "all", f"chain_force_{axis}") for axis in "xy")
    coarse = -folders.last(f"{run}_coarse", "all", "chain_force_x")
    return [error_of("level force", horizontal, CATENARIES[rise][0], 0.5),
            error_of("upward force", vertical, CATENARIES[rise][1], 0.5),
            Figure("order", math.log2(abs((coarse - CATENARIES[rise][0]) / (horizontal - CATENARIES[rise][0]))),
                   (1.8, 2.2))]


CASES = {**{f"flume_{end}": Case(functools.partial(flume, end), functools.partial(judge_flume, end))
            for end in ("zone", "piston", "wall")},
         "heaving_sphere": Case(heaving_sphere, judge_heave), "sloshing": Case(sloshing, judge_sloshing),
         **{f"catenary_{rise}_coarse": Case(functools.partial(catenary, rise, 20), lambda folders, run: [])
            for rise in CATENARIES},
         **{f"catenary_{rise}": Case(functools.partial(catenary, rise), functools.partial(judge_catenary, rise))
            for rise in CATENARIES}}
STUDIES = [replace(study_of("waves", CASES), tables=(ROLL,))]
