"""Glass beads that hit a plate of glass or are poured, against closed forms. docs/validation.md describes the cases."""
import functools
from collections.abc import Callable

import numpy as np

from sluice import vtk
from sluice.tables import read_table
from sluice_tools import runs
from sluice_tools.validation.solid_inputs import Input, function, writer
from sluice_tools.validation.study import Figure, Folders, Study, Verdict, error_of

RADIUS, DENSITY, YOUNG, POISSON, SPEED = 1e-3, 2500, 7e10, 0.22, 0.2
FRICTION, RESTITUTION, SIDEWAYS = 0.2, 0.7, 1.0
MASS = 4 / 3 * np.pi * DENSITY * RADIUS**3
STIFFNESS = 4 / 3 * YOUNG / (2 * (1 - POISSON**2)) * np.sqrt(RADIUS)
OVERLAP = (5 * MASS * SPEED**2 / (4 * STIFFNESS))**0.4
DURATION = 2.94328 * OVERLAP / SPEED
ANGLES = (30, 45, 60, 90)
MASS_RATE = 0.1


def impact(lines: list[str], sideways: float = 0, **coefficients: float) -> Input:
    phase = lines[0].split()[1]
    glass = {"INITRADIUS": RADIUS, "INITDENSITY": DENSITY, "YOUNG": YOUNG, "NUE": POISSON, **coefficients}
    return {"PARTICLE DYNAMIC": {"TIMESTEP": DURATION / 200, "NUMSTEP": 400, "RESULTSEVERY": 400,
                                 "PHASE_TO_MATERIAL_ID": {phase: 1}},
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [-0.01] * 3 + [0.01] * 3},
            "MATERIALS": [{"MAT": 1, "MAT_ParticleDEM": glass}], "PARTICLES": lines,
            "PARTICLE WALLS": [{"BOX": {"NAME": "plate", "LOWER": [-0.009, -0.009, 0], "UPPER": [0.009, 0.009, 0]}}],
            "PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS": {"INITIAL_VELOCITY_FIELD": {phase: 1}},
            "FUNCT1": function(str(sideways), "0", str(-SPEED)),
            "PROBES": [{"FORCE": {"NAME": "plate", "PART": "plate", "EVERY": 1}}]}


def sphere(x: float = 0, z: float = 0, phase: str = "phase1") -> str:
    return f"TYPE {phase} POS {x:.17g} 0 {RADIUS + OVERLAP / 10 + z:.17g}"


def dumbbell(degrees: int) -> Input:
    angle = np.radians(degrees)
    return impact([sphere(k * RADIUS * np.cos(angle), k * RADIUS * np.sin(angle), "rigidphase") for k in (0, 2)])


def clump(degrees: int) -> Input:
    """The same two spheres as a clump, whose radius is that of the sphere of their volume."""
    x, z = RADIUS * np.cos(np.radians(degrees)), RADIUS * np.sin(np.radians(degrees))
    case, height = impact([sphere()]), RADIUS + OVERLAP / 10 + z
    del case["PARTICLES"]
    case["MATERIALS"][0]["MAT_ParticleDEM"]["INITRADIUS"] = np.cbrt(2) * RADIUS
    cell = {"LOWER": [-0.003, -0.003, height - 0.003], "UPPER": [0.003, 0.003, height + 0.003], "SPACING": 0.006}
    return {**case, "PARTICLE GEOMETRY": [{"BOX": {**cell, "CLUMP": "pair"}}],
            "CLUMPS": [{"NAME": "pair", "SPHERES": [[-x, 0, -z, RADIUS], [x, 0, z, RADIUS]], "ORIENTATION": "AsGiven"}]}


def stream() -> Input:
    source = {"MASS_RATE": MASS_RATE, "VELOCITY": [0, 0, -2]}
    return {"PARTICLE DYNAMIC": {"MAXTIME": 0.05, "GRAVITY_ACCELERATION": [0, 0, -9.81]},
            "PARTICLE DYNAMIC/DEM": {"INITIAL_RADIUS": "UniformRadiusDistribution", "MIN_RADIUS": RADIUS / 2,
                                     "MAX_RADIUS": RADIUS, "YOUNG_MODULUS": 1e7},
            "MATERIALS": [{"MAT": 1, "MAT_ParticleDEM": {"INITRADIUS": RADIUS, "INITDENSITY": DENSITY}}],
            "PARTICLE GEOMETRY": [{"BOX": {"LOWER": [0, 0, 0], "UPPER": [0.02, 0.02, 0.02], "SOURCE": source}}],
            "PROBES": [{"TOTALS": {"NAME": "all", "INTERVAL": 1e-3}}]}


def judge_stream(folders: Folders, run: str) -> list[Figure]:
    mass = folders.curve(run, "all", "mass")
    return [error_of("mass rate", np.polyfit(mass.x, mass.y, 1)[0], MASS_RATE, 1)]


def judge_hertz(folders: Folders, run: str) -> list[Figure]:
    force = -folders.probe(run, "plate").numbers("force_z")
    return [error_of("largest force", force.max(), STIFFNESS * OVERLAP**1.5, 1),
            error_of("time of contact", np.count_nonzero(force) * DURATION / 200, DURATION, 1)]


def judge_oblique(folders: Folders, run: str) -> list[Figure]:
    """It slides throughout, so the impulse of friction is the coefficient times the normal one."""
    state = vtk.read_step(runs.list_steps(folders.results / run, "phase1")[-1][1])
    loss = FRICTION * (1 + RESTITUTION) * SPEED
    return [error_of("rebound", state["velocity"][0, 2], RESTITUTION * SPEED, 1),
            error_of("loss of sideways speed", SIDEWAYS - state["velocity"][0, 0], loss, 1),
            error_of("spin", state["angular velocity"][0, 1], 2.5 * loss / RADIUS, 1)]


def judge_dumbbell(degrees: int, folders: Folders, run: str) -> list[Figure]:
    body = read_table(folders.results / f"{run}-rigid-bodies.csv")
    return judge_eccentric(degrees, body.numbers("velocity_z")[-1], body.numbers("angular_velocity_y")[-1])


def judge_clump(degrees: int, folders: Folders, run: str) -> list[Figure]:
    state = vtk.read_step(runs.list_steps(folders.results / run, "phase1")[-1][1])
    return judge_eccentric(degrees, state["velocity"][:, 2].mean(), state["angular velocity"][0, 1])


def judge_eccentric(degrees: int, rebound: float, angular_velocity: float) -> list[Figure]:
    speed, spin = rebound / SPEED, angular_velocity * RADIUS / SPEED
    lever = np.cos(np.radians(degrees))
    impulse = 2 / (1 + lever**2 / 1.4)
    figures = [error_of("rebound", speed, impulse - 1, 0.5), error_of("energy", speed**2 + 1.4 * spin**2, 1, 0.1)]
    return figures + ([error_of("spin", spin, impulse * lever / 1.4, 0.5)] if degrees < 90 else [])


CASES: dict[str, Callable[[], Input]] = {
    "stream": stream,
    "hertz": lambda: impact([sphere()]),
    "oblique": lambda: impact([sphere()], SIDEWAYS, FRICT_COEFF_TANG=FRICTION, COEFF_RESTITUTION=RESTITUTION),
    **{f"dumbbell_{degrees}": functools.partial(dumbbell, degrees) for degrees in ANGLES},
    **{f"clump_{degrees}": functools.partial(clump, degrees) for degrees in ANGLES}}
JUDGES: dict[str, Callable[[Folders, str], list[Figure]]] = {
    "stream": judge_stream, "hertz": judge_hertz, "oblique": judge_oblique,
    **{f"dumbbell_{degrees}": functools.partial(judge_dumbbell, degrees) for degrees in ANGLES},
    **{f"clump_{degrees}": functools.partial(judge_clump, degrees) for degrees in ANGLES}}


def judge(folders: Folders) -> Verdict:
    return [figure.of(run) for run, own in JUDGES.items() for figure in own(folders, run)], {}


STUDIES = [Study("grains", dict.fromkeys(CASES, {}), judge, needs_data=False, write_input=writer(CASES))]
