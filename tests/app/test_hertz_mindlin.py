"""Grains with a modulus, against closed forms: materials and their pairs, rolling, twisting and cohesion."""
import numpy as np
import pytest

from cases import DYNAMIC, box, errors_in, probe
from grain_cases import DEM, DENSITY, WALLS, floor, grain, grains, mass, start

YOUNG, RADIUS = 1e8, 0.1
SPIN = "INITIAL_ANGULAR_VELOCITY_FIELD"


def material(number, **keys):
    return {"MAT": number, "MAT_ParticleDEM": {"INITRADIUS": RADIUS, "INITDENSITY": DENSITY, "YOUNG": YOUNG, "NUE": 0,
                                               **keys}}


def elastic(lines, steps, time_step, own=(), wall=None, **keys):
    case = grains(lines, steps, time_step, **keys)
    case[DEM] = {}
    case["MATERIALS"] = [material(1, **dict(own)), {"MAT": 2, "MAT_ParticleWallDEM": wall or {}}]
    return case


def on_floor(steps, **own):
    """A ball at rest under a gravity of 10."""
    overlap = (mass(RADIUS) * 10 / (2 / 3 * YOUNG * np.sqrt(RADIUS)))**(2 / 3)
    return elastic([grain([0, 0, RADIUS - overlap])], steps, 1e-4, {"COEFF_RESTITUTION": 0.5, **own}, walls=[floor()],
                   gravity=(0, 0, -10))


def two_materials(gap, steps, first, second, **keys):
    case = elastic([grain([0, 0, 0]), grain([0.3 + gap, 0, 0], 0.2, "phase2")], steps, 2e-5, first, **keys)
    case["MATERIALS"].append(material(3, **second))
    case[DYNAMIC]["PHASE_TO_MATERIAL_ID"] = "phase1 1 phase2 3"
    return case


def test_the_force_is_that_of_hertz_for_two_moduli_and_radii(sluice):
    state = sluice(two_materials(-1e-3, 0, {"NUE": 0.3}, {"YOUNG": 3e8, "NUE": 0.5})).final()
    modulus = 1 / (0.91 / 1e8 + 0.75 / 3e8)
    assert state["force"][0, 0] == pytest.approx(-4 / 3 * modulus * np.sqrt(0.2 / 3) * 1e-3**1.5)


@pytest.mark.parametrize("pairs, expected", [([], 0.6), ([{"MATS": [3, 1], "COEFF_RESTITUTION": 0.2}], 0.2)])
def test_coefficients_mix_by_their_geometric_mean_unless_the_pair_is_listed(sluice, pairs, expected):
    case = two_materials(1e-4, 1000, {"COEFF_RESTITUTION": 0.9}, {"COEFF_RESTITUTION": 0.4}, velocities=[(1, 0, 0)])
    case[DEM]["PAIRS"] = pairs
    speed = sluice(case).final()["velocity"][0, 0]
    assert speed == pytest.approx(1 - (1 + expected) * 8 / 9, abs=2e-3)


@pytest.mark.parametrize("restitution", [0.1, 0.5, 0.9, 1])
@pytest.mark.parametrize("young", [1e7, 1e11])
def test_the_rebound_from_a_wall_is_its_restitution_at_the_default_step(sluice, restitution, young):
    lines = [grain([0.3 * k - 1.2, 0, RADIUS + 1e-4 * k * (1e7 / young)**0.4]) for k in range(9)]
    case = elastic(lines, 300, 1, {"YOUNG": young, "COEFF_RESTITUTION": 0.7}, {"COEFF_RESTITUTION": restitution},
                   velocities=[(0, 0, -0.5)], walls=[floor()])
    del case[DYNAMIC]["TIMESTEP"]
    assert sluice(case).final()["velocity"][:, 2] == pytest.approx(0.5 * restitution, abs=0.01)


def test_shapes_of_one_phase_keep_their_own_materials_over_a_restart_on_ranks(sluice):
    case = elastic([], 1000, 2e-5, velocities=[(0, 0, -1)], walls=[floor()])
    case["MATERIALS"] += [material(3, COEFF_RESTITUTION=0.3), material(4, COEFF_RESTITUTION=0.8)]
    case["PARTICLE GEOMETRY"] = [box([x, 0, 1e-3], [x + 0.201, 0.201, 0.202], MAT=number, PHASE="phase1")
                                 for x, number in ((-1, 3), (1, 4))]
    case[DYNAMIC]["RESTARTEVERY"] = 100
    whole = sluice(case, prefix="a").final()["velocity"][:, 2]
    assert whole == pytest.approx([0.3, 0.8], abs=2e-3)
    continued = sluice(case, "--restart=100", "--check-memory", prefix="a", ranks=2)
    assert continued.final()["velocity"][:, 2] == pytest.approx(whole, rel=1e-12)
    del case["PARTICLE GEOMETRY"]
    assert "PARTICLE GEOMETRY must stay" in sluice(case, "--restart=100", prefix="a", status=2).stderr


def test_a_stuck_contact_has_the_stiffness_of_mindlin(sluice):
    case = on_floor(10, FRICT_COEFF_TANG=1, COEFF_RESTITUTION=1)
    state = sluice(start(case, "INITIAL_VELOCITY_FIELD", "phase1", (1e-3, 0, 0))).final()
    stiffness = 8 * YOUNG / 8 * np.sqrt(RADIUS * (RADIUS - state["Points"][0, 2]))
    rate = np.sqrt(3.5 * stiffness / mass(RADIUS))
    assert state["force"][0, 0] == pytest.approx(-stiffness * 1e-3 / rate * np.sin(rate * 1e-3), rel=5e-3)


def test_rolling_friction_stops_a_ball_at_its_rate(sluice):
    case = start(on_floor(5000, FRICT_COEFF_TANG=0.5, FRICT_COEFF_ROLL=0.05), SPIN, "phase1", (0, 10, 0))
    state = sluice(start(case, "INITIAL_VELOCITY_FIELD", "phase1", (1, 0, 0))).final()
    assert 1 - state["velocity"][0, 0] == pytest.approx(0.5 * 0.05 * 10 / 1.4, rel=0.01)


def test_twisting_friction_stops_a_spin_at_its_rate_and_for_good(sluice):
    def spin_after(steps):
        return sluice(start(on_floor(steps, FRICT_COEFF_TWIST=0.04), SPIN, "phase1", (0, 0, 5))).final()[
            "angular velocity"][0, 2]

    assert spin_after(3000) == pytest.approx(5 - 0.3 * 2.5 * 0.04 * 10 / RADIUS, rel=0.01)
    assert abs(spin_after(9000)) < 1e-6


def test_a_cohesive_contact_tears_at_the_force_and_the_gap_of_johnson_kendall_and_roberts(sluice):
    """A plate is drawn slowly from a ball whose motion is prescribed by its great weight."""
    energy, modulus = 50, YOUNG / 2
    case = elastic([grain([0, 0, RADIUS - 1e-5])], 1000, 1e-4, {"INITDENSITY": 1e14, "ADHESION_SURFACE_ENERGY": energy})
    case[WALLS] = [floor(MOTION={"SHIFT": [0, 0, "-3e-3 * t"]})]
    case["PROBES"] = [{"FORCE": {"NAME": "floor", "PART": "floor", "EVERY": 1}}]
    found = probe(sluice(case), "floor")
    assert found["force_z"].max() == pytest.approx(3 * np.pi * energy * RADIUS, rel=1e-4)
    gap = 3e-3 * found["time"][np.flatnonzero(found["force_z"])[-1]] - 1e-5
    assert gap == pytest.approx(0.75 * (4 * np.pi**2 * energy**2 * RADIUS / modulus**2)**(1 / 3), rel=5e-3)


def test_cohesive_grains_do_not_attract_before_they_touch_and_then_rest_at_their_overlap(sluice):
    own = {"ADHESION_SURFACE_ENERGY": 50, "COEFF_RESTITUTION": 0.3}
    assert not sluice(two_materials(1e-5, 0, own, own)).final()["force"].any()
    result = sluice(two_materials(-1e-6, 20000, own, own))
    distance = result.final("phase2")["Points"][0, 0] - result.final()["Points"][0, 0]
    radius, modulus = 0.2 / 3, YOUNG / 2
    circle = (9 * np.pi * 50 * radius**2 / modulus)**(1 / 3)
    assert 0.3 - distance == pytest.approx(circle**2 / (3 * radius), rel=1e-4)


def test_the_step_is_a_fifth_of_rayleighs_time_for_stiff_grains(sluice):
    case = elastic([grain([0, 0, 1])], 1, 1, {"YOUNG": 1e11}, velocities=[(0, 0, -0.1)])
    del case[DYNAMIC]["TIMESTEP"]
    height = sluice(case).final()["Points"][0, 2]
    assert (1 - height) / 0.1 == pytest.approx(0.2 * np.pi * RADIUS * np.sqrt(DENSITY / 5e10) / 0.8766, rel=0.11)


@pytest.mark.parametrize("section, words", [
    ({"NORMAL_STIFF": 1e5}, "NORMAL_STIFF: is not for HertzMindlin"),
    ({"NORMALCONTACTLAW": "NormalHertz", "NORMAL_STIFF": 1}, "YOUNG: is only for NORMALCONTACTLAW: HertzMindlin"),
    ({"PAIRS": [{"MATS": [1]}]}, "expected the numbers of two materials"),
    ({"PAIRS": [{"MATS": [2, 2]}]}, "expected a MAT_ParticleDEM"),
    ({"PAIRS": [{"MATS": [1, 2]}, {"MATS": [2, 1]}]}, "an earlier entry has the same two materials"),
    ({"PAIRS": [{"MATS": [1, 7]}]}, "7")])
def test_bad_input_is_named(sluice, section, words):
    assert words in errors_in(sluice({**on_floor(1), DEM: section}, status=2))[0]


def test_a_modulus_that_is_too_low_ends_the_run(sluice):
    case = elastic([grain([0, 0, 0.11])], 500, 1e-4, {"YOUNG": 1e3}, velocities=[(0, 0, -10)], walls=[floor()])
    assert "it needs a Young's modulus about" in sluice(case, status=3).stderr
