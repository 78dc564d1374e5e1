"""Grains in a liquid, and a resolved sphere. docs/validation.md describes the cases."""
import functools
import math

import numpy as np

from sluice.tables import Numbers
from sluice_tools.validation.fluid_inputs import (CONDITIONS, DYNAMIC, GEOMETRY, SPH, WALLS, Case, box, late_mean,
                                                  liquid, solid, state, study_of, until)
from sluice_tools.validation.solid_inputs import Input, function
from sluice_tools.validation.study import GRAVITY, Figure, Folders, error_of

DOWN, GLASS, WATER = [0, 0, -GRAVITY], 2500, 1000


def drag(diameter: float, viscosity: float, porosity: float, slip: float) -> float:
    """Of Di Felice."""
    reynolds = porosity * WATER * slip * diameter / viscosity
    exponent = 3.7 - 0.65 * math.exp(-(1.5 - math.log10(reynolds))**2 / 2)
    coefficient = (0.63 + 4.8 / reynolds**0.5)**2 * porosity**(2 - exponent)
    return float(math.pi / 8 * diameter**2 * WATER * coefficient * slip**2)


def settling_speed(diameter: float, viscosity: float, porosity: float) -> float:
    slips = np.geomspace(1e-6, 10, 4000)
    weight = porosity * (GLASS - WATER) * math.pi / 6 * diameter**3 * GRAVITY
    return porosity * float(np.interp(weight, [drag(diameter, viscosity, porosity, slip) for slip in slips], slips))


def glass(diameter: float, number: int = 2, **keys: float) -> Input:
    return {"MAT": number, "MAT_ParticleDEM": {"INITRADIUS": diameter / 2, "INITDENSITY": GLASS, "YOUNG": 1e5,
                                               "COEFF_RESTITUTION": 0.5, **keys}}


def column(width: float, depth: float, spacing: float, viscosity: float, end: float, grains: Input,
           diameter: float) -> Input:
    """Periodic at its sides, and open at the top."""
    return {DYNAMIC: until(end, DOWN, 4), SPH: {"INITIALPARTICLESPACING": spacing},
            "BINNING STRATEGY": {"PERIODICONOFF": [1, 1, 0],
                                 "DOMAINBOUNDINGBOX": [0, 0, -depth, width, width, 2 * depth]},
            "MATERIALS": [liquid(DYNAMIC_VISCOSITY=viscosity), glass(diameter)],
            WALLS: [box([0, 0, 0], [width, width, 0], NAME="floor")],
            GEOMETRY: [box([0, 0, 0], [width, width, depth], MAT=1), grains],
            "PROBES": [{"STATISTICS": {"NAME": "grains", "MAT": 2, "FIELDS": ["velocity_z"]}}]}


def one_sphere() -> Input:
    grain = box([1.95e-3, 1.95e-3, 3.95e-3], [2.05e-3, 2.05e-3, 4.05e-3], MAT=2)
    return column(4e-3, 6e-3, 4e-4, 8.9e-4, 0.06, grain, 1e-4)


def judge_sphere(folders: Folders, run: str) -> list[Figure]:
    speed = -late_mean(folders, run, "grains", "velocity_z_mean", 0.5)
    return [error_of("speed", speed, settling_speed(1e-4, 8.9e-4, 1), 2)]


def suspension(porosity: float) -> Input:
    pitch = 1e-4 * (math.pi / 6 / (1 - porosity))**(1 / 3)
    width = 2.4e-3
    pitch = width / round(width / pitch)
    grains = box([0, 0, 1.6e-3], [width, width, 1.6e-3 + pitch * round(4e-3 / pitch)], MAT=2, SPACING=pitch)
    return column(width, 6.8e-3, 3e-4, 8.9e-4, 0.06, grains, 1e-4)


def judge_suspension(folders: Folders, run: str) -> list[Figure]:
    """By the way of its inner layers, since sound rings through the column after the start."""
    def levels(frame: int) -> Numbers:
        layers = np.sort(state(folders, run, "phase2", frame)["Points"][:, 2]).reshape(len(first), -1)
        return np.asarray(layers.mean(axis=1)[inner])

    start = state(folders, run, "phase2", 0)["Points"][:, 2]
    first = set(np.round(start, 9))
    inner = slice(len(first) // 3, -len(first) // 3)
    porosity = 1 - len(start) / len(first) * math.pi / 6 * 1e-12 / (2.4e-3**2 * np.diff(levels(2)).mean())
    speed = float(np.mean(levels(1) - levels(4))) / 0.045
    return [Figure("porosity", porosity),
            error_of("speed", speed, settling_speed(1e-4, 8.9e-4, porosity), 10)]


BEAD, WIDTH, SPACING = 1e-3, 0.012, 0.0015


def bed(speed: float, end: float, free_layers: int) -> Input:
    """Water rises through a lattice of fixed beads that all but touch, and through the free ones on top of it."""
    fixed, top = (6 if free_layers else 24) * BEAD, 0.048
    shapes = [box([0, 0, 0], [WIDTH, WIDTH, top], MAT=1),
              box([0, 0, 0.009], [WIDTH, WIDTH, 0.009 + fixed], MAT=2, PHASE="phase2"),
              box([0, 0, 0], [WIDTH, WIDTH, 0], "INLET", OUTWARD_NORMAL=[0, 0, -1], FUNCT=2),
              box([0, 0, top], [WIDTH, WIDTH, top], "OUTLET", OUTWARD_NORMAL=[0, 0, 1])]
    probes: list[Input] = [{"NAME": name, "PHASE": "phase1", "FIELDS": ["pressure"], "LOWER": [-1, -1, lower],
                            "UPPER": [1, 1, lower + 0.003]} for name, lower in (("low", 0.015), ("high", 0.024))]
    if free_layers:
        probes = [{"NAME": "beads", "PHASE": "phase3", "FIELDS": ["acceleration_by_liquid", "velocity"]}]
        lower = 0.009 + fixed
        shapes.append(box([0, 0, lower], [WIDTH, WIDTH, lower + free_layers * BEAD], MAT=3, PHASE="phase3"))
    return {DYNAMIC: until(end, DOWN if free_layers else None, 4), SPH: {"INITIALPARTICLESPACING": SPACING},
            "BINNING STRATEGY": {"PERIODICONOFF": [1, 1, 0], "DOMAINBOUNDINGBOX": [0, 0, -0.01, WIDTH, WIDTH, 0.06]},
            CONDITIONS: {"DIRICHLET_BOUNDARY_CONDITION": {"phase2": 1}}, "FUNCT1": function("0", "0", "0"),
            "FUNCT2": function(f"{speed} * (1 - exp(-(t / {end / 8})^2))"),
            "MATERIALS": [liquid(DYNAMIC_VISCOSITY=1e-3, BULK_MODULUS=2e5 if free_layers else 2e6 * speed),
                          glass(0.999 * BEAD),
                          *([glass(0.999 * BEAD, 3)] if free_layers else [])],
            GEOMETRY: shapes,
            "PROBES": [{"STATISTICS": probe} for probe in probes]}


def judge_packed_bed(speed: float, folders: Folders, run: str) -> list[Figure]:
    porosity = 1 - math.pi / 6 * 0.999**3
    drop = late_mean(folders, run, "low", "pressure_mean", 0.6) - late_mean(folders, run, "high", "pressure_mean", 0.6)
    law = drag(0.999 * BEAD, 1e-3, porosity, speed / porosity) / BEAD**3 / porosity
    return [error_of("gradient of the pressure", drop / 0.009, law, 5)]


def judge_fluidised_bed(folders: Folders, run: str) -> list[Figure]:
    """The liquid bears all of the free beads, so its force on them is their weight."""
    lift = late_mean(folders, run, "beads", "acceleration_by_liquid_z_mean", 0.5)
    buoyancy = GRAVITY * WATER / GLASS
    return [error_of("lift beyond the buoyancy", lift - buoyancy, GRAVITY - buoyancy, 3)]


OILS = {"E1": (970, 0.373, 0.0360), "E2": (965, 0.212, 0.0572), "E3": (962, 0.113, 0.0873), "E4": (960, 0.058, 0.1222)}


def ten_cate(oil: str, spacing: float = 1e-3) -> Input:
    density, viscosity, speed = OILS[oil]
    lower, upper = [0.0, 0, 0], [0.1, 0.1, 0.16]
    return {DYNAMIC: until(0.09 / speed + 0.25, DOWN, RESULT_FIELDS=["velocity"]),
            SPH: {"INITIALPARTICLESPACING": spacing, "SUBTRACT_HYDROSTATIC_PRESSURE": True},
            "MATERIALS": [liquid(INITDENSITY=density, DYNAMIC_VISCOSITY=viscosity,
                                 BULK_MODULUS=density * (15 * speed)**2),
                          solid(2, INITDENSITY=1120)],
            GEOMETRY: [box(lower, upper), box(lower, upper, "TANK"),
                       {"SPHERE": {"NAME": "ball", "MAT": 2, "PHASE": "rigidphase", "CENTER": [0.05, 0.05, 0.1275],
                                   "RADIUS": 0.0075}}],
            "PROBES": [{"BODY": {"NAME": "ball", "PART": "ball", "INTERVAL": 0.01}}]}


def judge_ten_cate(oil: str, folders: Folders, run: str) -> list[Figure]:
    return [error_of("largest speed", -folders.probe(run, "ball").numbers("velocity_z").min(), OILS[oil][2], 5)]


CASES = {"one_sphere": Case(one_sphere, judge_sphere),
         **{f"suspension_{porosity}": Case(functools.partial(suspension, porosity), judge_suspension)
            for porosity in (0.9, 0.8, 0.7, 0.6)},
         **{f"packed_bed_{speed}": Case(functools.partial(bed, speed / 1000, 4 / speed, 0),
                                        functools.partial(judge_packed_bed, speed / 1000)) for speed in (2, 5, 8)},
         "fluidised_bed": Case(functools.partial(bed, 0.03, 0.8, 10), judge_fluidised_bed),
         **{f"ten_cate_{oil}": Case(functools.partial(ten_cate, oil), functools.partial(judge_ten_cate, oil))
            for oil in OILS}}
STUDIES = [study_of("slurry", CASES, needs_data=False)]
