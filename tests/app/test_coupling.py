"""Particles against solids."""
from pathlib import Path

import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, errors_in, function, line, probe
from grain_cases import DEM, compatible
from solid_cases import PASI, SOLID, elastic, grains_on_block, water_on_slab

ITERATED = ["twowaycoup", "twowaycoup_disprelax", "twowaycoup_disprelaxaitken"]


def collide(sluice, method, numerics="Corrected", **options):
    case = grains_on_block(60, method)
    case["PROBLEM TYPE"]["NUMERICS"] = numerics
    case[PASI].update(RESULTSEVERY=60, **({"STARTOMEGA": 0.8} if "relax" in method else {}))
    if method != "explicit":
        case[PASI]["CONVTOLRELATIVEDISP"] = 1e-10
    return sluice(case, **options)


def momenta(result):
    """That which the particles have lost, and that of the block."""
    parts = [result.final(phase) for phase in ("phase1", "rigidphase")]
    lost = sum(part["mass"] @ ([0.3, 0.1, -1] - part["velocity"]) for part in parts)
    return lost, np.array([probe(result, "block")[f"momentum{axis}"][-1] for axis in "xyz"])


@pytest.mark.parametrize("method", [*ITERATED, "explicit"])
def test_momentum_is_conserved_across_the_interface(sluice, method):
    lost, gained = momenta(collide(sluice, method))
    assert gained[2] < -0.1 and gained[0] > 0.005
    np.testing.assert_allclose(gained, lost, atol=2e-9)


def test_4c_gives_the_solid_half_of_it_and_says_so(sluice):
    case = grains_on_block(60, "twowaycoup")
    case["PROBLEM TYPE"]["NUMERICS"] = "Compatible"
    case["PARTICLES"] = case["PARTICLES"][:2]
    case[PASI].update(RESULTSEVERY=60, CONVTOLRELATIVEFORCE=1e-2)
    case["PARTICLE DYNAMIC/DEM"] = {key: value for key, value in case["PARTICLE DYNAMIC/DEM"].items()
                                    if key in ("NORMALCONTACTLAW", "NORMAL_STIFF", "MIN_RADIUS", "MAX_RADIUS")}
    result = sluice(case)
    lost, gained = momenta(result)
    assert gained[2] == pytest.approx(lost[2] / 2, rel=1e-6) and "only a part of the particles' force" in result.stderr


def test_the_iterations_leave_no_trace_in_bodies_contacts_and_the_walls_velocity(sluice):
    """They differ in number and in their way, and end at the same point."""
    results = [collide(sluice, method) for method in ITERATED] + [collide(sluice, ITERATED[0], ranks=2)]
    assert len({result.report["iterations"]["coupling"] for result in results}) >= 3
    for result in results[1:]:
        for phase in ("phase1", "rigidphase"):
            for name in ("velocity", "angular velocity"):
                np.testing.assert_allclose(result.final(phase)[name], results[0].final(phase)[name], atol=1e-7)


@pytest.mark.parametrize("depth", [0.1, 0.5])
def test_plane_water_presses_a_slab_of_any_depth_as_its_weight_does(sluice, depth):
    result = sluice(water_on_slab(2500, "explicit", depth))
    carried = probe(result, "foot")["reacty"] / depth + probe(result, "sides")["force_y"]
    assert carried[-500:].mean() == pytest.approx(-800, rel=0.005)
    assert probe(result, "floor")["dispy"][-500:].mean() == pytest.approx(-2000 * 0.1 / 2e5, rel=0.05)


@pytest.mark.parametrize("case", [grains_on_block, water_on_slab])
def test_explicit_coupling_stays_on_the_device_and_keeps_its_bits_on_ranks_and_over_a_restart(sluice, case):
    def settings(steps):
        own = case(steps, "explicit")
        own[PASI]["RESTARTEVERY"] = 17
        return own

    straight = sluice(settings(60), "--check-memory")
    sluice(settings(20), ranks=3, prefix="a")
    continued = sluice(settings(60), "--restart=17", ranks=2, prefix="a")
    assert straight.report["loop_transfer_bytes"] == 0
    assert continued.report["state_hash"] == straight.report["state_hash"]


def test_a_coupling_that_does_not_converge_says_so(sluice):
    case = grains_on_block(60, "twowaycoup")
    case[PASI]["ITEMAX"] = 2
    assert "the coupling does not converge in 2 iterations" in sluice(case, status=3).stderr
    case[PASI]["IGNORE_CONV_CHECK"] = True
    assert sluice(case).report["steps"] == 60


def test_a_thin_plane_solid_that_lifts_water_is_not_taken_for_a_blow_up(sluice):
    case = water_on_slab(1000, "explicit", depth=0.01)
    case["DESIGN SURF DIRICH CONDITIONS"][0].update(VAL=[0, 1, 0], FUNCT=[0, 1, 0])
    case["FUNCT1"] = function("0.05 * (1 - cos(pi * t / 0.4))")
    case[PASI]["RESULTSEVERY"] = 1000
    assert sluice(case).final()["Points"][:, 1].mean() == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize("x", [0.5, 0.6])
def test_a_grain_rebounds_from_a_node_of_a_solid_as_from_a_face(sluice, x):
    case = grains_on_block(2000, "explicit")
    case.update(PARTICLES=[line([x, x, 0.61])], FUNCT1=function("0", "0", "-1"))
    case[DYNAMIC].update(RIGID_BODY_MOTION=False, PHASE_TO_DYNLOADBALFAC="phase1 1", PHASE_TO_MATERIAL_ID="phase1 1")
    case[CONDITIONS]["INITIAL_VELOCITY_FIELD"] = "phase1 1"
    case[DEM] = {"NORMAL_STIFF": 200, "COEFF_RESTITUTION": 0.5}
    case["MATERIALS"][-1] = {"MAT": 9, **elastic(1e5, 0.3, 100)}
    case["DESIGN SURF DIRICH CONDITIONS"] = [{"E": 5, "ONOFF": [1, 1, 1]}]
    case[PASI].update(TIMESTEP=1e-4, RESULTSEVERY=2000)
    assert sluice(case).final()["velocity"][0, 2] == pytest.approx(0.5, abs=0.02)


def test_a_run_that_gains_energy_through_the_wall_says_so(sluice):
    result = sluice(Path(__file__).parent / "faults/grains_on_sheet.yaml", "--set", f"{DYNAMIC}:TIMESTEP_FACTOR=50",
                    status=3)
    assert "its energy has grown beyond the work done on it" in errors_in(result)[0]


@pytest.mark.parametrize("method, setting, words", [
    ("explicit", f"{SOLID}:DYNAMICTYPE=GenAlpha", "needs DYNAMICTYPE: CentrDiff"),
    ("explicit", f"{PASI}:SUBSTEPS=3", "an even number"),
    ("explicit", f"{DYNAMIC}:PARTICLE_WALL_LOADED=false", "both ways needs true"),
    ("twowaycoup", f"{SOLID}:DYNAMICTYPE=CentrDiff", "needs COUPLING: explicit"),
])
def test_what_cannot_be_coupled_is_refused_by_name(sluice, method, setting, words):
    assert any(words in error for error in errors_in(sluice(grains_on_block(1, method), "--set", setting, status=2)))


def test_4c_has_no_default_for_the_tolerance_of_the_iterations(sluice):
    result = sluice(compatible(grains_on_block(1, "twowaycoup")), "--set", f"{PASI}:CONVTOLRELATIVEFORCE=-1", status=2)
    assert "needs a tolerance" in result.stderr
