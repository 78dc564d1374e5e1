"""What physics demands of viscosities that vary, melting, slurries and moored bodies, over pairs of features."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, function
from laws.sampling import pairwise, sampled
from mixture_cases import CARREAU, GEOMETRY, WALLS, beads, heat, liquid, short, solid
from sluice import vtk
from sluice_tools import runs

VISCOSITIES = {"water": {"DYNAMIC_VISCOSITY": 0.01}, "syrup": {"DYNAMIC_VISCOSITY": 200, "BULK_MODULUS": 1e5},
               "carreau": CARREAU, "paste": {"BINGHAM": {"YIELD_STRESS": 1, "PLASTIC_VISCOSITY": 0.1}},
               "warm": {"VISCOSITY_EXPRESSION": "2 * exp(-temperature / 40)"}}
FEATURES = {"viscosity": list(VISCOSITIES), "grains": ["clear", "slurry"], "ice": ["none", "melting"]}
SIDE = 0.024


def cases(count, **features):
    return pytest.mark.parametrize("features", sampled(pairwise({**FEATURES, **features}), count))


def stirred(features, steps=60):
    """A periodic cube in which a liquid swirls around hot grains and a free piece of ice."""
    case = short(1, 0.002, [liquid(**VISCOSITIES[features["viscosity"]], **heat(4000, 2000, 30))],
                 [box([0, 0, 0], [SIDE] * 3, MAT=1)], periodic=[1, 1, 1])
    wave = f"0.1 * sin({2 * np.pi / SIDE} * "
    case.update({CONDITIONS: {"INITIAL_VELOCITY_FIELD": {"phase1": 1}}, "PROBES": [],
                 "FUNCT1": function(f"{wave}y)", f"{wave}z)", f"{wave}x)")})
    case[DYNAMIC].update(NUMSTEP=steps, RESULTSEVERY=steps, PRECISION="Double")
    if features["grains"] == "slurry":
        case["MATERIALS"].append(beads(**heat(800, 1, 90)))
        case[GEOMETRY].append(box([0, 0, 0], [SIDE, SIDE, 0.005], MAT=2, SPACING=0.002, VELOCITY=[0.1, 0, 0]))
    if features["ice"] == "melting":
        case["MATERIALS"].append(solid(3, INITDENSITY=1000, **heat(2000, 4000, -1)))
        case[GEOMETRY].append(box([0.008, 0.008, 0.01], [0.016, 0.016, 0.018], MAT=3, PHASE="rigidphase"))
        case[SPH].update(PHASECHANGEDEFINITION="rigidphase phase1 temperature 0", LATENT_HEAT=2e4)
        case[DYNAMIC]["RIGID_BODY_MOTION"] = True
    return case


def totals(result, frame):
    """Momentum and heat."""
    momentum, energy = np.zeros(3), 0
    for phase, capacity in (("phase1", 4000), ("phase2", 800), ("rigidphase", 2000)):
        if f" {phase}" not in next(line for line in result.stdout.splitlines() if line.startswith("particles:")):
            continue
        data = vtk.read_step(runs.list_steps(result.prefix, phase)[frame][1])
        mass = data["mass"].ravel() if "mass" in data else np.full(len(data["Points"]), 8e-6)
        momentum += mass @ data["velocity"]
        energy += mass @ data.get("specific enthalpy", capacity * data["temperature"]).ravel()
    return momentum, energy


@cases(4)
def test_momentum_and_heat_stay(sluice, features):
    result = sluice(stirred(features))
    (first, heat_before), (last, heat_after) = totals(result, 0), totals(result, -1)
    assert last == pytest.approx(first, abs=1e-9 * 0.1 * 1000 * SIDE**3)
    assert heat_after == pytest.approx(heat_before, rel=1e-9)
    assert features["grains"] == "clear" or result.final("phase2")["temperature"].max() < 89.9


def same_everywhere(sluice, case, step):
    case[DYNAMIC]["RESTARTEVERY"] = step
    expected = sluice(case, prefix="a").report["state_hash"]
    assert sluice(case, f"--restart={step}", "--check-memory", prefix="a").report["state_hash"] == expected
    assert sluice(case, ranks=3).report["state_hash"] == expected


@cases(4)
def test_ranks_and_a_restart_change_no_bit(sluice, features):
    same_everywhere(sluice, stirred(features, steps=40), 25)


@pytest.mark.parametrize("walls", ["mesh", "particles"])
def test_nor_do_they_in_a_heated_flume_with_a_moored_flap(sluice, walls):
    warm = {**CARREAU, **heat(100, 50, 20), "THERMAL_EXPANSION": 1e-3, "THERMALABSORPTIVITY": 1}
    waves = {"WAVES": {"HEIGHT": 0.03, "PERIOD": 0.5, "DEPTH": 0.2, "DIRECTION": [1, 0, 0], "ABSORB": True,
                       "RAMP": 0.1}}
    case = short(1, 0.02, [liquid(**warm), solid(2, INITDENSITY=600, **heat(100, 50, 0))],
                 [box([0, 0, 0], [0.8, 0.2, 0], MAT=1),
                  box([0.4, 0.04, 0], [0.46, 0.26, 0], NAME="flap", MAT=2, PHASE="rigidphase")], (0, -10, 0),
                 HEATSOURCE_FUNCT=1, HEATSOURCE_DIRECTION=[1, -2, 0], SURFACE_HEAT_TRANSFER=100, AMBIENT_TEMPERATURE=0,
                 RIGIDPARTICLECONTACTFRICTION=0.3)
    if walls == "mesh":
        case["MATERIALS"].append({"MAT": 3, "MAT_ParticleWallDEM": {"TEMPERATURE": 60}})
        case[WALLS] = [box([-0.2, 0, -0.1], [0.8, 0.4, 0.1], OPEN=["y+", "z-", "z+"], MAT=3),
                       box([0, 0, -0.1], [0, 0.4, 0.1], MOTION=waves)]
    else:
        case[GEOMETRY] += [box([-0.2, 0, 0], [0.8, 0.4, 0], "TANK", OPEN=["y+"]),
                           box([-0.06, 0, 0], [0, 0.4, 0], PHASE="boundaryphase", MOTION=waves)]
    case[DYNAMIC].update(NUMSTEP=300, RIGID_BODY_MOTION=True)
    case.update({"FUNCT1": function("1e5"), "ABSORBING ZONES": [{"FROM": [0.5, 0, 0], "TO": [0.8, 0, 0]}],
                 "BODY JOINTS": [{"HINGE": {"BODY": "flap", "AT": [0.43, 0.04, 0], "AXIS": [0, 0, 1], "DAMPING": 1}}],
                 "MOORING LINES": [{"BODY": "flap", "FAIRLEAD": [0.4, 0.2, 0], "ANCHOR": [0.1, 0, 0], "LENGTH": 0.38,
                                    "STIFFNESS": 1e4, "MASS_PER_LENGTH": 2, "DIAMETER": 0.01, "SEABED": True}]})
    same_everywhere(sluice, case, 170)
