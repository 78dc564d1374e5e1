"""What physics demands of peridynamic bodies, over pairs of features, and the study of fracture."""
import numpy as np
import pytest

from brittle_cases import GEOMETRY, PD, brittle, impact
from cases import DYNAMIC, box, probe
from laws.sampling import pairwise, sampled
from sluice import vtk
from sluice_tools import runs
from sluice_tools.validation import fracture
from sluice_tools.validation.study import Folders

FEATURES = {"dimension": ["3D", "2DPlaneStress", "2DPlaneStrain"], "strength": ["tough", "brittle"],
            "contact": ["elastic", "damped"], "materials": ["one", "two"],
            "integrator": ["VelocityVerlet", "SemiImplicitEuler"]}


def cases(count, **features):
    return pytest.mark.parametrize("features", sampled(pairwise({**FEATURES, **features}), count))


def collision(features, speed=0.05, drift=(0, 0, 0), length=1.0, time=1.0, weight=1.0):
    """The last three arguments scale the units."""
    directions = 3 if features["dimension"] == "3D" else 2
    case = impact(4 if directions == 3 else 0, speed, 60 * time)
    density, strength = weight / length**3, {"CRITICAL_STRETCH": 0.01} if features["strength"] == "brittle" else {}
    case["MATERIALS"] = [brittle(k, INITDENSITY=k * density, YOUNG=k * k * density * (length / time)**2, **strength)
                         for k in (1, 2)]
    for number, shape in enumerate(entry["BOX"] for entry in case[GEOMETRY]):
        shape.update({key: [length * x for x in shape[key]] for key in ("LOWER", "UPPER")},
                     VELOCITY=list((np.array(shape.get("VELOCITY", 0)) + drift) * length / time),
                     MAT=1 + number * (features["materials"] == "two"))
    case[PD] = {"PERIDYNAMIC_GRID_SPACING": length, "PD_DIMENSION": "Peridynamic_" + features["dimension"],
                "NORMAL_DAMP": 0.1 * density * length**directions / time * (features["contact"] == "damped")}
    case[DYNAMIC].update(DYNAMICTYPE=features["integrator"], TIMESTEP=0.2 * time)
    return case


def states(result):
    return [vtk.read_step(runs.list_steps(result.prefix, "pdphase")[index][1]) for index in (0, -1)]


@cases(2)
def test_rest_stays_rest(sluice, features):
    first, last = states(sluice(collision(features, speed=0)))
    assert last["Points"] == pytest.approx(first["Points"], abs=1e-12) and not last["pd damage phi"].any()


@cases(4)
def test_a_collision_keeps_the_momenta_and_creates_no_energy(sluice, features):
    result = sluice(collision(features))
    first, last = states(result)
    linear = [state.get("mass", 1) * state["velocity"].T for state in (first, last)]
    assert linear[1].sum(1) == pytest.approx(linear[0].sum(1), abs=1e-10)
    assert np.cross(last["Points"], linear[1].T).sum(0) == pytest.approx(np.cross(first["Points"], linear[0].T).sum(0),
                                                                         abs=1e-8)
    energy = probe(result, "all")["total_energy"] / probe(result, "all")["total_energy"][0]
    assert energy.max() < 1.04 and last["pd damage phi"].any() == (features["strength"] == "brittle")
    assert (energy[-1] > 0.98) == (features["strength"] == "tough" and features["contact"] == "elastic")


@cases(3, strength=["tough"])
def test_neither_the_units_nor_a_uniform_motion_matter(sluice, features):
    def run(drift=(0, 0, 0), length=1.0, time=1.0, weight=1.0):
        return states(sluice(collision(features, 0.05, drift, length, time,
                                       weight)))[1]["velocity"] * time / length - drift

    plain = run()
    assert run(length=1e-5, time=1e-8, weight=1e-12) == pytest.approx(plain, abs=1e-7)
    assert run((0.3, -0.2, 0)) == pytest.approx(plain, abs=1e-7)


@cases(3)
def test_the_place_of_a_periodic_side_does_not_matter(sluice, features):
    def run(lower):
        case = collision(features, drift=(0, 0.1, 0))
        case["BINNING STRATEGY"] = {"DOMAINBOUNDINGBOX": [-30, lower, -9, 30, lower + 40, 9],
                                    "PERIODICONOFF": [0, 1, 0]}
        return states(sluice(case))[1]["velocity"]

    assert run(-27.9) == pytest.approx(run(-13), abs=1e-7)


@cases(3)
def test_no_fragment_passes_a_wall(sluice, features):
    case = collision(features, 0.02, drift=(0.03, 0, 0))
    case[DYNAMIC]["MAXTIME"] = 150
    case["PARTICLE WALLS"] = [box([7, -99, -99], [7, 99, 99])]
    last = states(sluice(case))[1]
    assert last["Points"][:, 0].max() < 7 and last["velocity"][:, 0].mean() < 0.01


@pytest.mark.parametrize("name", fracture.CASES)
def test_the_study_keeps_its_bounds(sluice, name):
    folder = sluice(fracture.CASES[name](), prefix=name).prefix.parent
    figures = fracture.JUDGES[name](Folders(folder, folder), name)
    assert figures and [figure for figure in figures if not figure.holds()] == []
