"""The inputs of the study of electromagnetic waves. Waves run along x, and lengths here are in millimetres."""
import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

Case = dict[str, Any]
OVEN = 2.45e9
WATER = {"PERMITTIVITY": 77, "CONDUCTIVITY": 1.25}
GUIDE_WIDTH, GUIDE_HEIGHT = 86, 43
POWER = {"EM_POWER": {"NAME": "power"}}


def metres(*point: float) -> list[float]:
    return [1e-3 * coordinate for coordinate in (*point, 0, 0)[:3]]


def region(lower: Sequence[float], upper: Sequence[float]) -> Case:
    return {"LOWER": metres(*lower), "UPPER": metres(*upper)}


def field(domain: Case, spacing: float, source: Case, probes: Sequence[Case], medium: Case | None = None,
          shapes: Sequence[Case] = (), **keys: Any) -> Case:
    return {"MAXWELL DYNAMIC": {**domain, "SPACING": 1e-3 * spacing, "COURANT": 0.5, "RESULTSEVERY": 0, **keys},
            "MATERIALS": [{"MAT": 1, "MAT_Metal": {}} if medium is None else {"MAT": 1, "MAT_Dielectric": medium}],
            "MAXWELL GEOMETRY": list(shapes), "MAXWELL SOURCES": [source], "PROBES": list(probes)}


def plane_wave(amplitude: float = 1) -> Case:
    return {"PLANE_WAVE": {"SIDE": "x-", "POLARIZATION": [0, 0, 1], "AMPLITUDE": amplitude}}


def cavity() -> Case:
    return field(region([0], [100, 80, 60]), 5, {"POINT": {"AT": metres(31, 22, 17), "DIRECTION": [1, 2, 3]}},
                 [{"EM_RESONANCES": {"NAME": "modes", "AT": metres(67, 59, 41)}}],
                 METAL=["x", "y", "z"], BAND=[2e9, 3.5e9])


def slab(medium: Case, thickness: float, spacing: float, front: float = 10.5, amplitude: float = 1,
         probes: Sequence[Case] = (), **keys: Any) -> Case:
    """`front` is in cells."""
    return field(region([-front * spacing], [thickness + 10 * spacing]), spacing, plane_wave(amplitude),
                 [POWER, *probes], medium, [{"BOX": region([0], [thickness])}], **keys)


def sphere(medium: Case, radius: float, spacing: float, probe: Case = POWER, **keys: Any) -> Case:
    half = radius + 3 * spacing
    return field(region([-half] * 3, [half] * 3), spacing, plane_wave(), [probe], medium,
                 [{"SPHERE": {"CENTER": [0, 0, 0], "RADIUS": 1e-3 * radius}}], **keys)


def guide(shapes: Sequence[Case], spacing: float, start: float, power: float = 1, **keys: Any) -> Case:
    """Flat across its height, and 60 long."""
    return field(region([start], [start + 60, GUIDE_WIDTH]), spacing, {"TE10": {"SIDE": "x-", "POWER": power}}, [POWER],
                 WATER, shapes, METAL="y", **keys)


def heated_load(as_solid: bool) -> Case:
    """Water across a guide that carries 1 kW, for 20 steps of its particles."""
    thermal = {"INITDENSITY": 1000, "INITTEMPERATURE": 0, "THERMALCAPACITY": 4180, "THERMALCONDUCTIVITY": 0.6}
    case = guide([], 0.5, -20.25, power=1e3 / (1e-3 * GUIDE_HEIGHT), FREQUENCY=OVEN)
    case["MATERIALS"].append({"MAT": 2, "MAT_ParticleSPHFluid": {**thermal, "DYNAMIC_VISCOSITY": 1e-3,
                                                                 "BULK_MODULUS": 1e3}})
    shapes = [{"BOX": {**region([0], [20, GUIDE_WIDTH]), "MAT": 2}}]
    loads = [{"MAT": 2, "MEDIUM": 1}]
    if as_solid:  # a run of particles needs a fluid, which lies outside the guide
        case["MATERIALS"].append({"MAT": 3, "MAT_ParticleSPHBoundary": thermal})
        shapes = [{"BOX": {**region([0], [20, GUIDE_WIDTH]), "MAT": 3, "PHASE": "rigidphase"}},
                  {"BOX": {**region([0, -20], [10, -10]), "MAT": 2}}]
        loads.append({"MAT": 3, "MEDIUM": 1})
    case["PROBES"].append({"STATISTICS": {"NAME": "load", "FIELDS": "temperature", "MAT": 3 if as_solid else 2}})
    return {**case, "PARTICLE DYNAMIC": {"NUMSTEP": 20, "TIMESTEP": 2e-4, "RESTARTEVERY": 0},
            "PARTICLE DYNAMIC/SPH": {"INITIALPARTICLESPACING": 1e-3}, "PARTICLE GEOMETRY": shapes,
            "MAXWELL HEATING": {"LOADS": loads}}


def absorbing_layer(cells: int) -> Case:
    probes = [{"EM_FIELD": {"NAME": name, "AT": metres(*place), "EVERY": 1}}
              for name, place in (("side", (18, 0, 0.5)), ("corner", (18, 18, 17.5)))]
    case = field(region([-cells / 2] * 3, [cells / 2] * 3), 1,
                 {"POINT": {"AT": metres(0, 0, 0.5), "DIRECTION": [0, 0, 1]}},
                 probes, BAND=[3e9, 2e10], FUNCT=1, NUMSTEP=300)
    pulse = "(4 - t / 26.53e-12) * exp(-(t / 26.53e-12 - 4)^2)"
    return {**case, "FUNCT1": [{"SYMBOLIC_FUNCTION_OF_SPACE_TIME": pulse}]}


def rod(spacing: float) -> Case:
    return field(region([-20, -20], [20, 20]), spacing, {"POINT": {"AT": metres(7), "DIRECTION": [0, 1, 0]}},
                 [{"EM_RESONANCES": {"NAME": "modes", "AT": metres(-7)}}], {"PERMITTIVITY": 9},
                 [{"SPHERE": {"CENTER": [0, 0, 0], "RADIUS": 0.01}}], BAND=[1.25e10, 1.45e10],
                 ABSORBING_CELLS=round(12 / spacing), TOLERANCE=1e-5)


def bend() -> Case:
    """The guide turns from +x to +y, around a block of metal."""
    arm = 100
    return field(region([-arm], [GUIDE_WIDTH, GUIDE_WIDTH + arm]), 1,
                 {"TE10": {"SIDE": "x-", **region([-arm], [-arm, GUIDE_WIDTH])}},
                 [{"EM_POWER": {"NAME": "power", "FREQUENCIES": [2.2e9, OVEN, 2.7e9]}}], None,
                 [{"BOX": region([-arm, GUIDE_WIDTH], [0, GUIDE_WIDTH + arm])}], METAL=["x", "y-"], BAND=[2.2e9, 2.7e9])


CASES: dict[str, Callable[[], Case]] = {
    "cavity": cavity,
    "slab": partial(slab, {"PERMITTIVITY": 4}, 30.3, 0.5, front=10, BAND=[1e9, 6e9]),
    "lossy_slab": partial(slab, {"PERMITTIVITY": 50, "CONDUCTIVITY": 2}, 20, 0.5, amplitude=1e3, FREQUENCY=OVEN,
                          probes=[{"EM_SPECTRUM": {"NAME": "heat", **region([0.25], [19.75])}}]),
    "debye": partial(slab, {"PERMITTIVITY": 5.2, "DEBYE": {"STRENGTH": 73.16, "TIME": 8.27e-12}}, 10, 0.1,
                     BAND=[1e9, 1e10]),
    "drude": partial(slab, {"DRUDE": {"FREQUENCY": 1.37e16 / 6.283185307179586, "DAMPING": 1e14}}, 3e-5, 1e-6,
                     BAND=[2.99792458e14, 7.49481145e14]),
    "sphere": partial(sphere, {"PERMITTIVITY": 4, "CONDUCTIVITY": 0.1}, 20, 2, BAND=[1.5e9, 4e9],
                      probe={"EM_POWER": {"NAME": "power", "FREQUENCIES": [1.5e9, 2e9, OVEN, 3e9, 3.5e9, 4e9]}}),
    "water_sphere": partial(sphere, WATER, 15, 1, FREQUENCY=OVEN),
    "long_sphere": partial(sphere, WATER, 15, 1, BAND=[2e9, 3e9], NUMSTEP=100_000,
                           probe={"EM_FIELD": {"NAME": "inside", "AT": metres(5, 6, 7)}}),
    "load": partial(guide, [{"BOX": region([0], [20, GUIDE_WIDTH])}], 0.5, -20.25, FREQUENCY=OVEN),
    "heated_liquid": partial(heated_load, False),
    "heated_solid": partial(heated_load, True),
    "layer": partial(absorbing_layer, 40),
    "layer_far_off": partial(absorbing_layer, 160),
    **{f"rod_{cells}": partial(rod, 1 / cells) for cells in (2, 4, 8)},
    "bend": bend,
    "post": partial(guide, [{"SPHERE": {"CENTER": metres(0, GUIDE_WIDTH / 2), "RADIUS": 0.005}}], 0.5, -30,
                    FREQUENCY=OVEN),
}


def write(run: str, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{run}.4C.yaml"
    path.write_text(json.dumps(CASES[run.removeprefix("maxwell_")](), indent=1))
    return path
