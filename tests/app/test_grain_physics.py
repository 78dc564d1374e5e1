"""Grains under the default numerics, against closed forms: rebound, walls that turn or repeat, and what is left out."""
import re
from pathlib import Path

import numpy as np
import pytest

from cases import DYNAMIC, box, errors_in, function, line, probe
from grain_cases import (DAMPED, DEM, FRICTION, ROLLING, WALLS, compatible, floor, grain, grains, mass, plate, start,
                         water_in_mesh, write_stl)
from sluice import vtk
from sluice_tools import runs
from solid_cases import PASI, grains_on_block

FAULTS = Path(__file__).parent / "faults"


def at_default_step(case, end):
    for key in ("TIMESTEP", "NUMSTEP", "RESULTSEVERY"):
        del case[DYNAMIC][key]
    case[DYNAMIC].update(ADAPTIVE_TIMESTEP=True, MAXTIME=end, RESULTS_INTERVAL=end)
    return case


@pytest.mark.parametrize("name", ["periodic_floor", "turning_wall", "rolling_clump"])
def test_a_file_meets_its_closed_form_and_would_not_in_4c(sluice, name):
    sluice(FAULTS / f"{name}.yaml")
    sluice(FAULTS / f"{name}.yaml", "--set", "PROBLEM TYPE:NUMERICS=Compatible", status=1)


def test_the_torque_on_a_wall_has_the_rolling_moment(sluice):
    """The ball is at rest, so the floor takes the moment of its weight about the point of contact."""
    torque = probe(sluice(FAULTS / "wall_torque.yaml"), "floor")["torque_y"][-1]
    assert torque == pytest.approx(2500 * 4 / 3 * np.pi * 0.01**3 * 0.3 * 0.01, rel=5e-3)


def test_two_glass_beads_rebound_as_asked(sluice):
    kinetic = probe(sluice(FAULTS / "restitution.yaml"), "t")["kinetic_energy"]
    assert np.sqrt(kinetic[-1] / kinetic[0]) == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize("restitution", [0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1])
@pytest.mark.parametrize("law", [{}, {"FRICT_COEFF_TANG": 0.5}, {"TENSION_CUTOFF": False},
                                 {"NORMALCONTACTLAW": "NormalTsuji", "NORMAL_STIFF": 2e7}], ids=str)
def test_the_rebound_is_the_restitution_at_the_default_step_wherever_in_it_they_touch(sluice, law, restitution):
    """Grains fall on grains of two sizes, on a sphere of a wall, and on a mesh."""
    gaps = np.linspace(0.001, 0.002, 9)
    lines = [grain([0.6 * k - 2.5, y, 0.1 + gap]) for y in (-1, 0, 1, 2) for k, gap in enumerate(gaps)]
    for y, radius, phase in ((-1, 0.1, "phase2"), (0, 0.2, "phase2"), (1, 0.1, "boundaryphase")):
        lines += [grain([0.6 * k - 2.5, y, -radius], radius, phase) for k in range(9)]
    case = grains(lines, 0, 1, [(0, 0, -1)], [box([-3, 1.5, 0], [3, 2.5, 0], MAT=2)], {"FRICT_COEFF_TANG": 0}, size=3,
                  **{"NORMAL_STIFF": 1e6, "COEFF_RESTITUTION": restitution, "MAX_RADIUS": 0.2, **law})
    result = sluice(at_default_step(case, 0.04))
    rebound = result.final()["velocity"][:, 2]
    rebound[:18] -= result.final("phase2")["velocity"][:, 2]
    assert rebound == pytest.approx(restitution, abs=0.02)


@pytest.mark.parametrize("law", [{"COEFF_RESTITUTION": 0.1}, {"COEFF_RESTITUTION": 0.1, "FRICT_COEFF_TANG": 9},
                                 {"COEFF_RESTITUTION": 0.7, "FRICT_COEFF_TANG": 9, "FRICT_COEFF_ROLL": 9},
                                 {"FRICT_COEFF_TANG": 9}], ids=str)
def test_a_close_packing_calms_down_at_the_default_step(sluice, law):
    edge = 0.198 * np.sqrt(2)
    sites = [edge / 2 * (np.array(site) + 0.5) for site in np.ndindex(6, 6, 6) if sum(site) % 2 == 0]
    noise = "0.01 * sin(999 * x * y + 99 * z)", "0.01 * cos(999 * x * z)", 0
    case = grains([grain(site) for site in sites], 0, 1, [noise], MAX_RADIUS=0.1, **law)
    case["BINNING STRATEGY"] = {"DOMAINBOUNDINGBOX": [0] * 3 + [3 * edge] * 3, "PERIODICONOFF": [1, 1, 1]}
    case["PROBES"] = [{"TOTALS": {"NAME": "all", "EVERY": 10}}]
    kinetic = probe(sluice(at_default_step(case, 0.5)), "all")["kinetic_energy"]
    assert kinetic[-1] < 0.2 * kinetic[0]


def stiffness_named_by(result):
    return float(re.search(r"NORMAL_STIFF of about ([\d.e+]*\d)", result.stderr)[1])


@pytest.mark.parametrize("speed", [10, 25, 300])
def test_grains_too_fast_for_a_floor_end_the_run_and_name_a_stiffness_that_holds_them(sluice, speed):
    faster = runs.assignments({"FUNCT1:2:SYMBOLIC_FUNCTION_OF_SPACE_TIME": -speed})
    stiffness = stiffness_named_by(sluice(FAULTS / "fast_grains.yaml", *faster, status=3))
    stiffer = runs.assignments({f"{DEM}:NORMAL_STIFF": stiffness, f"{DYNAMIC}:NUMSTEP": 3000})
    result = sluice(FAULTS / "fast_grains.yaml", *faster, *stiffer)
    kinetic = probe(result, "t")["kinetic_energy"]
    assert result.report["particles"]["phase1"] == 100 and not probe(result, "below")["mass"].any()
    assert kinetic[-1] < 0.3 * kinetic[0]


@pytest.mark.parametrize("case, words", [
    (grains([grain([-0.3, 0.01, 0]), grain([0, 0, 0], phase="phase2")], 300, 1e-4, [(60, 0, 0)]), "through another"),
    (grains([grain([0, 0, 0.2])] + [grain([x, y, 0], phase="boundaryphase") for x in (-0.1, 0.1) for y in (-0.1, 0.1)],
            300, 1e-4, [(0, 0, -22)]), "through a wall"),
    (start(grains([grain([x, 0, 0], phase="rigidphase", extra=f"RIGIDCOLOR {int(x > 0)}") for x in (-0.4, -0.2, 0.2)],
                  300, 1e-4), "INITIAL_VELOCITY_FIELD", "rigidphase", ("60 * (x < 0)", 0, 0)), "through another"),
    (grains([grain([0, 0, 0.45])], 3, 1e-3, walls=[floor(MOTION={"SHIFT": [0, 0, "300 * t"]})]), "through a wall"),
    (grains([grain([0, 0, 0.1])], 3000, 1e-4, walls=[floor()], gravity=(0, 0, -3000)), "through a wall"),
    (grains([grain([0, 0, 0.045], 0.01), grain([1, 1, 1], 0.3)], 9, 3e-5, [(0, 0, -1000)], [floor()]),
     "through a wall")])
def test_nothing_passes_through_anything_unnoticed(sluice, case, words):
    result = sluice(case, status=3)
    assert words in result.stderr and stiffness_named_by(result) > 1e6


def periodic(case):
    case["BINNING STRATEGY"] = {"DOMAINBOUNDINGBOX": [0, 0, -1, 1, 1, 1], "PERIODICONOFF": [1, 1, 0]}
    return case


@pytest.mark.parametrize("wall", [
    box([0, 0, 0], [1, 1, 0]), box([-0.03, 0, 0], [1.03, 1.5, 0]), box([-9, -9, 0], [9, 9, 0]),
    box([0, 0, 0], [1, 1, 0], MOTION={"SHIFT": ["-7 * t", "3 * t", 0]}), box([0, 0, 0], [1, 1, 0], MOTION={"FUNCT": 3}),
    box([-1, -1, 0], [2, 2, 0], MOTION={"SHIFT": ["-7 * t", "3 * t", 0]})])
def test_a_ball_rolls_on_a_periodic_floor_of_any_width_that_may_move(sluice, wall):
    resting = 0.1 - mass(0.1) * 10 / 1e5
    belt = np.array([-7, 3, 0]) * ("MOTION" in wall["BOX"])
    case = grains([grain([0.5, 0.5, resting])], 6000, 2e-4, [belt + [2, 2, 0]], [{"BOX": {**wall["BOX"], "MAT": 2}}],
                  gravity=(0, 0, -10), **FRICTION, MAX_RADIUS=0.1)
    start(case, "INITIAL_ANGULAR_VELOCITY_FIELD", "phase1", (-2 / resting, 2 / resting, 0))
    result = sluice(periodic({**case, "FUNCT3": function("-7 * t", "3 * t", "0")}), "--check-memory")
    assert result.final()["velocity"][0] - belt == pytest.approx([2, 2, 0], abs=1e-8)
    assert result.report["loop_transfer_bytes"] == 0


def test_a_baffle_at_a_periodic_side_acts_on_both_sides_of_it(sluice):
    case = grains([grain([0.5, 0.5, 0])], 6000, 1e-4, [(1, 0, 0)], [box([0.02, 0, -1], [0.02, 1, 1], NAME="baffle")])
    case["PROBES"] = [{"FORCE": {"NAME": "baffle", "PART": "baffle", "ABOUT": [0, 0, 0], "EVERY": 1}}]
    result = sluice(periodic(case))
    assert result.final()["velocity"][0] == pytest.approx([-1, 0, 0], abs=1e-3)
    assert 1e-4 * probe(result, "baffle")["force_x"].sum() == pytest.approx(2 * mass(0.1), rel=1e-3)


def test_both_rims_of_the_slit_between_a_floor_and_its_image_carry_a_ball(sluice):
    case = grains([grain([0, 0.5, 0.07])], 0, 1e-4, walls=[box([0.05, 0, 0], [0.95, 1, 0])])
    distance = np.hypot(0.05, 0.07)
    force = sluice(periodic(case)).final()["force"][0]
    assert force == pytest.approx([0, 0, 2e5 * (0.1 / distance - 1) * 0.07], abs=1e-8)


def test_water_does_not_notice_that_its_floor_ends_at_a_periodic_side(sluice):
    def run(lower, upper):
        case = water_in_mesh(300)
        case["BINNING STRATEGY"] = {"DOMAINBOUNDINGBOX": [0, -1, -1, 0.4, 1, 1], "PERIODICONOFF": [1, 0, 0]}
        case[WALLS] = [box([lower, 0, -0.5], [upper, 0, 0.5])]
        return sluice(start(case, "INITIAL_VELOCITY_FIELD", "phase1", (2, 0, 0))).final()["velocity"]

    assert run(0, 0.4) == pytest.approx(run(-5, 5), abs=1e-4)


@pytest.mark.parametrize("wall", ["mesh", "spheres"])
def test_a_wall_that_a_function_turns_has_its_spin(sluice, tmp_path, wall):
    """A ball at the distance 1 from the axis is pressed outwards, and at rest in the frame of the wall."""
    overlap = mass(0.1) * 25 / 1e5
    lines = [grain([0, 0, -1])] + ([grain([0, 0, -1.2 + overlap], phase="boundaryphase")] if wall == "spheres" else [])
    case = grains(lines, 300, 1e-4, [("5 * z", 0, "-5 * x")], wall={"FRICT_COEFF_TANG": 0.5, "FRICT_COEFF_ROLL": 0.1},
                  **{**FRICTION, **ROLLING})
    turn = "x * (cos(5 * t) - 1) + z * sin(5 * t)", "0", "z * (cos(5 * t) - 1) - x * sin(5 * t)"
    start(case, "DIRICHLET_BOUNDARY_CONDITION", "boundaryphase", turn)
    if wall == "mesh":
        del case["PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS"]["DIRICHLET_BOUNDARY_CONDITION"]
        path = write_stl(tmp_path / "wall.stl", plate(3, 0.5))
        case[WALLS] = [{"STL": {"FILE": path, "MAT": 2, "TRANSLATE": [0, 0, -1.1 + overlap], "MOTION": {"FUNCT": 2}}}]
    result = sluice(start(case, "INITIAL_ANGULAR_VELOCITY_FIELD", "phase1", (0, 5, 0)))
    assert result.final()["angular velocity"][0] == pytest.approx([0, 5, 0], abs=0.01)


def test_a_solid_takes_the_angular_momentum_that_rolling_resistance_takes_from_a_grain(sluice):
    case = grains_on_block(200, "explicit")
    case["PARTICLES"] = [line([0.5, 0.5, 0.601])]
    case[DYNAMIC].update(PHASE_TO_DYNLOADBALFAC="phase1 1", PHASE_TO_MATERIAL_ID="phase1 1", RIGID_BODY_MOTION=False)
    case[DEM].update(TANGENTIALCONTACTLAW="NoTangentialContact", FRICT_COEFF_ROLL=0.3)
    case["MATERIALS"][1]["MAT_ParticleWallDEM"] = {"FRICT_COEFF_ROLL": 0.3}
    case["PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS"] = {"INITIAL_VELOCITY_FIELD": "phase1 1",
                                                                "INITIAL_ANGULAR_VELOCITY_FIELD": "phase1 2"}
    case.update(FUNCT1=function("0", "0", "-1"), FUNCT2=function("0", "300", "0"))
    case[PASI].update(TIMESTEP=1e-3, NUMSTEP=15, RESULTSEVERY=15)
    result = sluice(case)
    state = result.final()
    nodes = vtk.read_piece(max(result.prefix.parent.glob("*-vtk-files/particlewalls-*-0.vtu")))
    torque = np.cross(nodes["Points"] - state["Points"][0], nodes["force"]).sum(0)
    assert abs(torque[1]) > 0.01 and torque == pytest.approx(-state["moment"][0], abs=1e-9)


def test_the_step_of_grains_on_a_light_sheet_counts_the_masses_of_its_nodes(sluice):
    result = sluice(FAULTS / "grains_on_sheet.yaml")
    energy = probe(result, "t")["total_energy"] + probe(result, "s")["total_energy"]
    assert probe(result, "s")["total_energy"].max() > 0.05 * energy[0]
    assert energy == pytest.approx(energy[0], rel=0.05)


def bare(lines, end, **keys):
    """No key of the section of grains but those given."""
    case = at_default_step(grains(lines, 0, 1, **{key: keys.pop(key) for key in list(keys) if key.islower()}), end)
    return {**case, DEM: keys} if keys else {key: value for key, value in case.items() if key != DEM}


def test_a_ball_bounces_and_comes_to_roll_with_nothing_but_its_coefficients(sluice):
    """The friction is that of the wall alone."""
    result = sluice(bare([grain([-1.4, 0, 0.3], 0.2)], 1.5, velocities=[(1, 0, 0)], walls=[floor()],
                         gravity=(0, 0, -10), COEFF_RESTITUTION=0.3))
    assert result.final()["velocity"][0] == pytest.approx([5 / 7, 0, 0], abs=5e-3) and result.stderr == ""
    assert result.final()["radius"][0] == 0.2 and result.final()["Points"][0, 2] == pytest.approx(0.2, rel=2e-3)


def test_the_stiffness_follows_from_the_fall_without_the_section_of_grains(sluice):
    case = bare([line([0, 0, 1.9])], 1.2, walls=[floor()], wall={"FRICT_COEFF_TANG": 0}, gravity=(0, 0, -10))
    assert sluice(case).final()["Points"][0, 2] == pytest.approx(1.9, abs=0.05)
    assert "needs the section" in sluice(compatible(case), status=2).stderr


def test_a_rolling_coefficient_and_a_surface_energy_switch_their_laws_on(sluice):
    pair = [line([0, 0, 0]), line([0.199, 0, 0], "phase2")]
    case = start(grains(pair, 1, 1e-9), "INITIAL_ANGULAR_VELOCITY_FIELD", "phase1", (0, 0, 50))
    case[DEM] = {"NORMAL_STIFF": 1e5, "FRICT_COEFF_ROLL": 0.1, "ADHESION_SURFACE_ENERGY": 20}
    state = sluice(case).final()
    assert state["force"][0, 0] == pytest.approx(4 * np.pi * 0.05 * 20 - 100)
    assert state["moment"][0, 2] == pytest.approx(-0.1 * 100 * 0.199 / 4)
    case[DEM].update(ADHESIONLAW="NoAdhesion")
    assert sluice(case).final()["force"][0, 0] == pytest.approx(-100)


@pytest.mark.parametrize("case, message", [
    (bare([line([0, 0, 1])], 1, walls=[floor(MOTION={"SHIFT": [0, 0, "t"]})], gravity=(0, 0, -10)), "MAX_VELOCITY"),
    (bare([line([0, 0, 1])], 1), "how fast the grains will get"),
    (bare([line([0, 0, 1])], 1, gravity=(0, 0, -10), YOUNG_MODULUS=1e7, NORMALCONTACTLAW="NormalHertz"),
     "exactly one of NORMAL_STIFF"),
    (bare([line([0, 0, 1])], 1, NORMAL_STIFF=1, INITIAL_RADIUS="UniformRadiusDistribution"), "MAX_RADIUS: is missing"),
    (grains([], 1, 1e-4, **{**DAMPED, "COEFF_RESTITUTION": 1.5}), "up to 1")])
def test_what_does_not_follow_from_the_file_is_asked_for(sluice, case, message):
    [error] = errors_in(sluice(case, status=2))
    assert message in error


@pytest.mark.parametrize("restitution", [0.3, 0.8])
def test_a_ball_slides_with_the_friction_of_grains_if_the_wall_names_none(sluice, restitution):
    case = bare([grain([-1, 0, 0.1])], 0.1, COEFF_RESTITUTION=restitution, FRICT_COEFF_TANG=0.2,
                velocities=[(2, 0, 0)], walls=[floor()], gravity=(0, 0, -10))
    case["MATERIALS"][-1]["MAT_ParticleWallDEM"] = {}
    case["PROBES"] = [{"FORCE": {"NAME": "floor", "PART": "floor", "EVERY": 1}}]
    force = probe(sluice(case), "floor")
    assert force["force_z"].min() < 0 and force["force_x"] == pytest.approx(-0.2 * force["force_z"], rel=1e-6)
