"""Latent heat, buoyancy, and heat between particles and a mesh. docs/validation.md describes the cases."""
import functools
import math

import numpy as np

from sluice_tools.validation.fluid_inputs import (DYNAMIC, GEOMETRY, SPH, Case, box, late_mean, liquid, solid, state,
                                                  study_of, until)
from sluice_tools.validation.solid_inputs import Input
from sluice_tools.validation.study import GRAVITY, Figure, Folders, error_of

IDEAL = 1e6  # times the conductivity, for a wall that holds its temperature at its surface


def heat(capacity: float, conductivity: float, temperature: float) -> Input:
    return {"THERMALCAPACITY": capacity, "THERMALCONDUCTIVITY": conductivity, "INITTEMPERATURE": temperature}


def warm_walls(*walls: tuple[list[float], list[float], float | None]) -> Input:
    """Sides with their temperatures, or without one if they are adiabatic. Their materials count from 10."""
    return {"PARTICLE WALLS": [box(lower, upper, "BOX", **({} if temperature is None else {"MAT": 10 + k}))
                               for k, (lower, upper, temperature) in enumerate(walls)],
            "MATERIALS": [{"MAT": 10 + k, "MAT_ParticleWallDEM": {"TEMPERATURE": wall[2]}}
                          for k, wall in enumerate(walls) if wall[2] is not None]}


def freezing() -> Input:
    """Water at 5 degrees meets a wall at -10."""
    return {DYNAMIC: until(3600, PHASE_TO_MATERIAL_ID={"rigidphase": 2}),
            SPH: {"INITIALPARTICLESPACING": 5e-4, "PHASECHANGEDEFINITION": "rigidphase phase1 temperature 0",
                  "LATENT_HEAT": 334e3},
            "MATERIALS": [liquid(DYNAMIC_VISCOSITY=0, **heat(4200, 0.6, 5)),
                          solid(2, INITDENSITY=1000, **heat(2100, 2.2, 0)),
                          solid(3, INITDENSITY=1000, **heat(2100, 2.2 * IDEAL, -10))],
            GEOMETRY: [box([0, 0, 0], [0.15, 0, 0], MAT=1),
                       box([-0.002, 0, 0], [0, 0, 0], MAT=3, PHASE="boundaryphase")],
            "PROBES": [{"TOTALS": {"NAME": phase, "PHASE": phase, "INTERVAL": 360}}
                       for phase in ("phase1", "rigidphase")]}


def judge_freezing(folders: Folders, run: str) -> list[Figure]:
    ice, water = state(folders, run, "rigidphase"), state(folders, run)
    x, temperature, fraction = (np.concatenate([ice[name], water[name]])
                                for name in ("Points", "temperature", "melt fraction"))
    order = np.argsort(x[:, 0])
    gaps = np.interp([0.005, 0.02, 0.04], x[order, 0], temperature[order]) - [-7.523, -0.175, 2.980]
    lost = sum(np.diff(folders.probe(run, phase).numbers("thermal_energy")[[0, -1]])[0]
               for phase in ("phase1", "rigidphase"))
    return [error_of("front", 5e-4 * (1 - fraction).sum(), 0.020363, 1),
            Figure("largest error of the temperature, % of 15 K", 100 * abs(gaps).max() / 15, (0, 2)),
            error_of("heat through the wall", lost, -7.8501e6, 2)]


def enclosure(width: float, height: float, hot: float, cold: float) -> Input:
    depth = 0.1 * width
    return warm_walls(([0, 0, -depth], [0, height, depth], hot), ([width, 0, -depth], [width, height, depth], cold),
                      ([0, 0, -depth], [width, 0, depth], None), ([0, height, -depth], [width, height, depth], None))


CAVITIES = {3: (1.118, 3.649, 3.697), 4: (2.243, 16.178, 19.617), 5: (4.519, 34.73, 68.59)}
PRANDTL = 0.71


def cavity(decade: int, across: int = 100) -> Input:
    """In units of its side and of the time of conduction across it."""
    walls = enclosure(1, 1, 0.5, -0.5)
    lines = (("u", [0.5, 0, 0], [0.5, 1, 0]), ("v", [0, 0.5, 0], [1, 0.5, 0]))
    end = {3: 0.4, 4: 0.3, 5: 0.2}[decade]
    return {**walls, DYNAMIC: until(end, [0, -1, 0]), SPH: {"INITIALPARTICLESPACING": 1 / across},
            "MATERIALS": [liquid(INITDENSITY=1, DYNAMIC_VISCOSITY=PRANDTL, THERMAL_EXPANSION=PRANDTL * 10**decade,
                                 **heat(1, 1, 0)), *walls["MATERIALS"]],
            GEOMETRY: [box([0, 0, 0], [1, 1, 0])],
            "PROBES": [{"LINE": {"NAME": name, "FROM": start, "TO": stop, "POINTS": 201, "FIELDS": ["velocity"],
                                 "INTERVAL": end / 4}} for name, start, stop in lines]}


def judge_cavity(decade: int, folders: Folders, run: str) -> list[Figure]:
    """Conduction carries 1 across, and the flow the mean of its velocity times the temperature."""
    last, (nusselt, u, v) = state(folders, run), CAVITIES[decade]
    return [error_of("Nusselt number", 1 + float(np.mean(last["velocity"][:, 0] * last["temperature"])), nusselt, 3),
            error_of("largest u", np.nanmax(folders.last_profile(run, "u", "y", "velocity_x").y), u, 5),
            error_of("largest v", np.nanmax(folders.last_profile(run, "v", "x", "velocity_y").y), v, 5)]


WIDTH, HEIGHT = 0.0889, 0.0635


def gallium(spacing: float = HEIGHT / 35) -> Input:
    walls, own = enclosure(WIDTH, HEIGHT, 311.15, 301.15), {"INITDENSITY": 6093, **heat(381.5, 32, 301.15)}
    return {**walls, DYNAMIC: until(19 * 60, [0, -GRAVITY, 0], 19, PHASE_TO_MATERIAL_ID={"phase1": 1}),
            SPH: {"INITIALPARTICLESPACING": spacing, "PHASECHANGEDEFINITION": "rigidphase phase1 temperature 302.93",
                  "LATENT_HEAT": 80160},
            "MATERIALS": [liquid(DYNAMIC_VISCOSITY=1.81e-3, THERMAL_EXPANSION=1.2e-4, **own), solid(2, **own),
                          *walls["MATERIALS"]],
            GEOMETRY: [box([0, 0, 0], [WIDTH, HEIGHT, 0], MAT=2, PHASE="rigidphase")]}


def judge_gallium(folders: Folders, run: str) -> list[Figure]:
    def melted(minute: int) -> float:
        fractions = [state(folders, run, phase, minute)["melt fraction"] for phase in ("phase1", "rigidphase")]
        return float(np.concatenate(fractions).mean())

    x, y = state(folders, run, "rigidphase", 15)["Points"][:, :2].T
    return [*(error_of(f"melted fraction after {minute} min", melted(minute), fraction, 15)
              for minute, fraction in ((6, 0.227), (10, 0.340), (15, 0.5035), (19, 0.617))),
            Figure("top front over bottom front after 15 min", x[y > 0.9 * HEIGHT].min() / x[y < 0.1 * HEIGHT].min(),
                   (2, math.inf))]


def steel_and_water(is_steady: bool, spacing: float) -> Input:
    """Steel of finite elements at 80 degrees, and beside it still water at 20."""
    steel, water, side = (0.01, 0.01, spacing) if is_steady else (0.03, 0.006, spacing)
    far = warm_walls(([water, -side, -side], [water, 2 * side, side], 20 if is_steady else None))
    end = 1500 if is_steady else 10
    return {**far, DYNAMIC: until(end), "THERMAL DYNAMIC": {"INITIAL_TEMPERATURE": 80},
            SPH: {"INITIALPARTICLESPACING": spacing, "REDUCED_DIMENSION_SCALE_FACTOR": side * side},
            "MATERIALS": [liquid(DYNAMIC_VISCOSITY=0, **heat(4180, 0.6, 20)),
                          {"MAT": 2, "MAT_Fourier": {"CONDUCT": 15, "CAPA": 7900 * 480}}, *far["MATERIALS"]],
            "THERMO DOMAIN": {"bottom_corner_point": [-steel, -side / 2, -side / 2],
                              "top_corner_point": [0, side / 2, side / 2], "subdivisions": [round(steel / 5e-4), 1, 1],
                              "elements": {"THERMO": {"MAT": 2}}},
            "DESIGN SURFACE PARTICLE WALL": [{"NODE_SET_NAME": "x+"}],
            **({"DESIGN SURF THERMO DIRICH CONDITIONS": [{"NODE_SET_NAME": "x-", "VAL": 80}]} if is_steady else {}),
            GEOMETRY: [box([0, 0, 0], [water, 0, 0])],
            "PROBES": [{"TOTALS": {"NAME": "water", "INTERVAL": end}},
                       {"THERMAL": {"NAME": "face", "NODE_SET_NAME": "x+", "OP": "mean", "QUANTITIES": "temp",
                                    "INTERVAL": end}}]}


def judge_contact(folders: Folders, run: str) -> list[Figure]:
    last = state(folders, run)
    order = np.argsort(last["Points"][:, 0])
    inside = np.interp(1e-3, last["Points"][order, 0], last["temperature"][order])
    return [Figure("error at the interface, % of 60 K", (folders.last(run, "face", "temp") - 69.587) / 0.6, (-1, 1)),
            Figure("error 1 mm into the water, % of 60 K", (inside - 47.52) / 0.6, (-1, 1)),
            error_of("heat passed", np.ptp(folders.probe(run, "water").numbers("thermal_energy")), 280.2e3, 2)]


def judge_steady(folders: Folders, run: str) -> list[Figure]:
    face = late_mean(folders, run, "face", "temp", 0)
    return [Figure("error at the interface, % of 60 K", (face - 77.692) / 0.6, (-1, 1)),
            error_of("flux", 15 * (80 - face) / 0.01, 3461.5, 2)]


CASES = {"stefan": Case(freezing, judge_freezing),
         **{f"cavity_1e{decade}": Case(functools.partial(cavity, decade), functools.partial(judge_cavity, decade))
            for decade in CAVITIES},
         "gallium": Case(gallium, judge_gallium),
         "steel_meets_water": Case(functools.partial(steel_and_water, False, 1e-4), judge_contact),
         "steel_and_water_steady": Case(functools.partial(steel_and_water, True, 2.5e-4), judge_steady)}
STUDIES = [study_of("melting", CASES, needs_data=False)]
