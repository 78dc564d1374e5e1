"""What physics demands of clumps, of wide distributions of size and of heat in grains, over pairs of features."""
import numpy as np
import pytest

from cases import DYNAMIC, box, probe
from grain_cases import DEM, WALLS
from laws.sampling import pairwise, sampled
from sluice import vtk
from sluice_tools import runs

RADIUS, DENSITY, SIDE = 0.01, 1000, 0.3
FORMS = {"sphere": None, "rod": [[0, 0, 0, 1], [1, 0, 0, 1], [2, 0, 0, 1]],
         "lump": [[0, 0, 0, 1], [1.3, 0, 0, 0.7], [0.2, 1.1, 0.3, 0.5]]}
FEATURES = {"form": list(FORMS), "sizes": ["alike", "boulder"], "law": ["linear", "mindlin"],
            "heat": ["cold", "conducting"], "sides": ["open", "periodic"]}


def cases(count, **features):
    return pytest.mark.parametrize("features", sampled(pairwise({**FEATURES, **features}), count))


def clash(features, steps=500, drift=(0, 0, 0), shift=0.0, length=1.0, time=1.0):
    """Two layers of grains, a hot one and a cold one, fly at each other, or at a boulder between them."""
    def material(number, radius, temperature):
        keys = {"INITRADIUS": length * radius, "INITDENSITY": DENSITY / length**3}
        if features["heat"] == "conducting":
            keys.update(THERMALCAPACITY=10 * (length / time)**2, THERMALCONDUCTIVITY=2e3 * length / time**3,
                        INITTEMPERATURE=temperature)
        return {"MAT": number, "MAT_ParticleDEM": keys}

    def layer(number, height, velocity, offset):
        lower = np.array([0.1 + offset + shift, 0.1, height - 0.02])
        upper = lower + [0.08, 0.08, 0.04]
        form = {"CLUMP": "it"} if FORMS[features["form"]] else {}
        return box((length * lower).tolist(), (length * upper).tolist(), MAT=number, SPACING=length * 0.04,
                   VELOCITY=(length / time * np.add(velocity, drift)).tolist(), **form)

    gap = 0.082 if features["sizes"] == "boulder" else 0.02
    law = ({"NORMAL_STIFF": 2e4 / time**2} if features["law"] == "linear"
           else {"YOUNG_MODULUS": 2e7 / (length * time**2), "MAX_VELOCITY": 8 * length / time})
    periodic = int(features["sides"] == "periodic")
    case = {DYNAMIC: {"TIMESTEP": time * 4e-5, "NUMSTEP": steps, "RESULTSEVERY": steps},
            DEM: {**law, "COEFF_RESTITUTION": 0.7, "FRICT_COEFF_TANG": 0.4},
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [length * x for x in ((0, 0, -1, SIDE, SIDE, 1) if periodic else
                                                                            (-1, -1, -1, 1, 1, 1))],
                                 "PERIODICONOFF": [periodic, periodic, 0]},
            "MATERIALS": [material(1, RADIUS, 100), material(2, RADIUS, 0)],
            "PARTICLE GEOMETRY": [layer(1, gap, (0.2, 0, -2), 0), layer(2, -gap, (0, -0.3, 2), 0.004)],
            "PROBES": [{"TOTALS": {"NAME": "all", "EVERY": 10}}]}
    if FORMS[features["form"]]:
        case["CLUMPS"] = [{"NAME": "it", "SPHERES": FORMS[features["form"]], "ORIENTATION": "AsGiven"}]
    if features["sizes"] == "boulder":
        centre = np.array([0.14 + shift, 0.14, 0])
        case["MATERIALS"].append(material(3, 6 * RADIUS, 50))
        case["PARTICLE GEOMETRY"].append(box((length * (centre - 0.06)).tolist(), (length * (centre + 0.06)).tolist(),
                                             MAT=3, VELOCITY=[length / time * u for u in drift]))
    return case


def last_state(result, name):
    return np.concatenate([vtk.read_step(runs.list_steps(result.prefix, phase)[-1][1])[name]
                           for phase in ("phase1", "phase2")])


def gain_in_momentum(result):
    def momentum(phase, step):
        data = vtk.read_step(runs.list_steps(result.prefix, phase)[step][1])
        return np.ravel(data["mass"]) @ data["velocity"]

    phases = [phase for phase in ("phase1", "phase2", "phase3") if f" {phase}" in result.stdout]
    return sum(momentum(phase, -1) - momentum(phase, 0) for phase in phases)


@cases(4)
def test_collisions_keep_momentum_and_heat_and_lose_energy(sluice, features):
    result = sluice(clash(features))
    totals = probe(result, "all")
    # The integrated centre of the lump is not quite in the plane of its spheres, whose shares of mass the output has.
    assert gain_in_momentum(result) == pytest.approx(np.zeros(3), abs=2e-8 if features["form"] == "lump" else 1e-13)
    energy = totals["kinetic_energy"]
    assert 0.2 * energy[0] < energy[-1] < 0.95 * energy[0] and energy.max() < (1 + 1e-9) * energy[0]
    if features["heat"] == "conducting":
        temperatures = last_state(result, "temperature")
        assert totals["thermal_energy"] == pytest.approx(totals["thermal_energy"][0], rel=1e-12)
        assert 0 < temperatures.min() < temperatures.max() < 100


@cases(3)
def test_neither_the_units_nor_a_uniform_motion_nor_the_place_of_a_side_matter(sluice, features):
    plain, drift = sluice(clash(features)), np.array([6, -4, 1])
    other = sluice(clash(features, drift=drift, shift=0.09, length=1e-3, time=1e-2))
    assert 10 * last_state(other, "velocity") - drift == pytest.approx(last_state(plain, "velocity"), abs=1e-5)
    if features["heat"] == "conducting":
        assert last_state(other, "temperature") == pytest.approx(last_state(plain, "temperature"), abs=1e-4)


@cases(3, heat=["conducting"], sizes=["alike"])
def test_what_a_floor_gives_in_momentum_and_heat_the_grains_gain(sluice, features):
    case = clash(features, 2500, drift=(0, 0, -4))
    case[DYNAMIC]["TIMESTEP"] = 1.6e-5  # without sub-steps, so that the probes see every force
    case[WALLS] = [box([-1, -1, -0.13], [1, 1, -0.13], NAME="floor", MAT=4)]
    case["MATERIALS"].append({"MAT": 4, "MAT_ParticleWallDEM": {"TEMPERATURE": 200}})
    case["PROBES"] = [{"TOTALS": {"NAME": "all", "EVERY": 1}},
                      {"FORCE": {"NAME": "floor", "PART": "floor", "EVERY": 1}}]
    result = sluice(case)
    totals, force = probe(result, "all"), probe(result, "floor")["force_z"]
    step, gained = case[DYNAMIC]["TIMESTEP"], totals["thermal_energy"][-1] - totals["thermal_energy"][0]
    assert force.min() < -1 and gained > 0
    assert gain_in_momentum(result)[2] == pytest.approx(-step * (force.sum() - force[-1] / 2))
    assert gained == pytest.approx(step * totals["heat_flow_from_walls"].sum(), rel=1e-6)
