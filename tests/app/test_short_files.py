"""What follows from a file that states only its physics."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, errors_in, function, line, probe
from grain_cases import write_stl
from short_cases import GRAVITY, collapse, liquid, pool, pulled_bar, steel_block, tank, water
from sluice import read


def first_frame(result, phase="phase1"):
    return read(result.prefix).frames(phase)[0]


def sand(*shapes, time=0.3, **sections):
    return {DYNAMIC: {"MAXTIME": time, "GRAVITY_ACCELERATION": [3, 0, -GRAVITY]},
            f"{DYNAMIC}/DEM": {"COEFF_RESTITUTION": 0.2, "FRICT_COEFF_TANG": 0.5},
            "MATERIALS": [{"MAT": 1, "MAT_ParticleDEM": {"INITRADIUS": 0.01, "INITDENSITY": 2500}}],
            "PARTICLE GEOMETRY": list(shapes), **sections}


def test_a_splash_far_above_the_tank_comes_back(sluice):
    case = water(box([0.15, 0.1, 0], [0.25, 0.2, 0]), tank(), time=1.1, PROBES=[{"FRONT": {"NAME": "top",
                                                                                           "DIRECTION": [0, 1, 0]}}])
    case.update({CONDITIONS: {"INITIAL_VELOCITY_FIELD": "phase1 1"}, "FUNCT1": function("0", "6", "0")})
    result = sluice(case)
    assert probe(result, "top")["front"].max() == pytest.approx(0.2 + 36 / (2 * GRAVITY), rel=0.01)
    assert result.report["particles"]["phase1"] == 25 and result.stderr == ""


def test_without_walls_nothing_is_lost_and_past_walls_a_spill_is_counted(sluice):
    drop = box([0.5, 0.2, 0], [0.6, 0.3, 0])
    assert sluice(water(drop, time=1)).final()["Points"][:, 1].mean() == pytest.approx(0.25 - GRAVITY / 2, rel=1e-6)
    assert "25 through y-; they had fallen past all walls" in sluice(water(drop, tank(), time=0.6)).stderr


def test_the_domain_follows_a_wall_that_sinks(sluice):
    case = water(box([0, 0, 0], [0.2, 0.1, 0]), tank(0.2, 0.2, MOTION={"SHIFT": [0, "-t^2", 0]}), time=1)
    assert sluice(case).final()["Points"][:, 1].mean() == pytest.approx(0.05 - 1, abs=0.01)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("wall", ["particles", "mesh"])
def test_layers_start_with_the_weight_of_all_that_is_above(sluice, order, wall):
    layers = [box([0, 0, 0], [0.4, 0.2, 0], MAT=1), box([0, 0.2, 0], [0.4, 0.3, 0], MAT=2)][::order]
    case = water(*layers, *[tank()] * (wall == "particles"), materials=[liquid(), liquid(2, 600)],
                 PROBES=[{"TOTALS": {"NAME": "all"}}])
    if wall == "mesh":
        case["PARTICLE WALLS"] = [box([0, 0, -1], [0.4, 0.4, 1], OPEN=["y+"])]
    result = sluice(case)
    lower = first_frame(result, "phase1" if order == 1 else "phase2")
    np.testing.assert_allclose(lower["pressure"], GRAVITY * (600 * 0.1 + 1000 * (0.2 - lower["position"][:, 1])),
                               rtol=1e-5)
    totals = probe(result, "all")
    assert totals["kinetic_energy"].max() < 1e-4 * totals["potential_energy"][0]


def test_a_drop_above_a_pool_starts_without_pressure(sluice):
    start = first_frame(sluice(pool(box([0.1, 0.26, 0], [0.2, 0.36, 0]), time=0.001)))
    is_drop = start["position"][:, 1] > 0.25
    assert np.abs(start["pressure"][is_drop]).max() < 1e-3 and start["pressure"][~is_drop].min() > 90


def test_a_chosen_wall_lets_no_heat_through(sluice):
    def warm(number, temperature):
        return liquid(number, INITTEMPERATURE=temperature, THERMALCAPACITY=10, THERMALCONDUCTIVITY=500)

    case = water(box([0, 0, 0], [0.2, 0.2, 0], MAT=1), box([0.2, 0, 0], [0.4, 0.2, 0], MAT=2), tank(), time=0.3,
                 materials=[warm(1, 300), warm(2, 400)],
                 PROBES=[{"STATISTICS": {"NAME": "heat", "FIELDS": "temperature"}}])
    heat = probe(sluice(case), "heat")
    assert heat["temperature_variance"][-1] < 0.4 * heat["temperature_variance"][0]
    np.testing.assert_allclose(heat["temperature_mean"], 350, atol=0.3)


def test_a_grain_rolls_on_a_wall_that_names_no_material(sluice):
    case = sand(box([0, 0, 0], [0.02, 0.02, 0.02]), **{"PARTICLE WALLS": [box([-1, -1, 0], [1, 1, 0])]})
    assert sluice(case).final()["velocity"][0, 0] == pytest.approx(5 / 7 * 3 * 0.3, rel=0.01)


def test_a_bar_needs_only_its_sides_and_its_load(sluice):
    case = {**pulled_bar(), "PROBES": [{"STRUCTURE": {"NAME": "end", "NODE_SET_NAME": "x+", "OP": "mean",
                                                      "QUANTITIES": "dispx"}}]}
    assert probe(sluice(case), "end")["dispx"][-1] == pytest.approx(4 * 1e6 / 2e11, rel=1e-3)


def test_water_presses_on_a_solid_whose_faces_are_not_named(sluice):
    case = {**steel_block((0.04, 0.3, 0.02), (1, 6, 1), "HEX8"),
            **water(box([-0.2, 0, 0.01], [0, 0.2, 0.01]), box([-0.2, 0, 0.01], [0.2, 0.3, 0.01], "TANK", OPEN=["y+"]),
                    time=0.2, spacing=0.01, PROBES=[{"STRUCTURE": {"NAME": "gate", "NODE_SET_NAME": "x+",
                                                                   "QUANTITIES": "reactx"}}]),
            "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "x+"}]}
    case["MATERIALS"].append({"MAT": 2, "MAT_Struct_StVenantKirchhoff": {"YOUNG": 1e7, "NUE": 0, "DENS": 8000}})
    case["STRUCTURE DOMAIN"]["elements"]["SOLID"]["HEX8"]["MAT"] = 2
    force = probe(sluice(case), "gate")["reactx"]
    assert force[len(force) // 2:].mean() == pytest.approx(1000 * GRAVITY * 0.2**2 / 2 * 0.02, rel=0.06)


def test_a_short_case_has_the_same_bits_on_ranks_and_over_a_restart(sluice):
    case = collapse()
    case[DYNAMIC]["RESTARTEVERY"] = 500
    whole = sluice(case)
    others = [sluice(case, "--check-memory", ranks=3), sluice(case, "--restart=500", f"--restartfrom={whole.prefix}")]
    assert {result.report["state_hash"] for result in others} == {whole.report["state_hash"]}


@pytest.mark.parametrize("case, message", [
    ({**pool(), "BINNING STRATEGY": {"PERIODICONOFF": [0, 1, 0]}}, "DOMAINBOUNDINGBOX: is needed, since the shapes"),
    (pool(materials=[liquid(), liquid(2)]), "needs a MAT"),
    ({**steel_block(), **pool()}, "PROBLEMTYPE: is needed"),
    ({"MATERIALS": [liquid()]}, "there is nothing to simulate"),
    (pool(TURBULENCE=[{"MODEL": 1}]), "'TURBULENCE' is not supported: this version of sluice has no turbulence model"),
    (pool(box([0, 0, 0], [0.1, 0.1, 0], POROSITY=1)), "has no porous media"),
    (pool(MOORING=[{"LINE": 1}]), "did you mean 'MOORING LINES'?"),
    (pool(materials=[{"MAT": 1, "MAT_ParticleSPHFluid": {"INITDENSITY": 1, "VISCOSITY": 3}}]), "'DYNAMIC_VISCOSITY'?"),
    (pool(gravity=(0, 0, -10)), "has a component in z, in which the case is flat"),
    (pool(box([0, 0, 0], [0.1, 0.1, 0.1], "TANK")), "all boxes of a case must be flat alike"),
    ({**pulled_bar(), DYNAMIC: {"GRAVITY_ACCELERATION": [0, 0, -10]}}, "the weight of a solid is a load"),
    (pool(PROBES=[{"HIEGHT": {"NAME": "a"}}]), "did you mean 'HEIGHT'"),
])
def test_an_open_choice_or_a_missing_feature_is_named(sluice, case, message):
    [error] = errors_in(sluice(case, status=2))
    assert message in error


def test_a_word_that_is_far_from_all_keys_gets_no_suggestion(sluice):
    [error] = errors_in(sluice(pool(box([0, 0, 0], [0.1, 0.1, 0], COLOURING=1)), status=2))
    assert "unknown key 'COLOURING'" in error and "did you mean" not in error


def test_a_file_in_millimetres_is_caught_without_a_domain(sluice, tmp_path):
    floor = write_stl(tmp_path / "floor.stl", [[[-500, 0, -500], [500, 0, -500], [0, 0, 500]]])
    case = water(box([0, 0, 0], [0.2, 0.2, 0]), **{"PARTICLE WALLS": [{"STL": {"FILE": floor}}]})
    assert "set SCALE: 0.001" in sluice(case, status=2).stderr


@pytest.mark.parametrize("motion, words", [
    ({"SHIFT": ["0.05 * heaviside(t - 0.1) + sin(9 * t)", 0, 0]}, "jumps by 0.05 at t = 0.1,"),
    ({"DEGREES": "30 * heaviside(t - 0.25)", "AXIS": [0, 0, 1], "ABOUT": [0, 0, 0]}, "at t = 0.25,"),
    ({"SHIFT": ["0.05 * tanh(1e4 * (t - 0.1))", 0, 0]}, None),
    ({"DEGREES": "1e5 * t + 360 * heaviside(t - 0.1)", "AXIS": [0, 0, 1], "ABOUT": [0, 0, 0]}, None)])
def test_a_wall_that_would_jump_through_the_fluid_is_refused_and_a_quick_one_is_not(sluice, motion, words):
    result = sluice(water(box([0, 0, 0], [0.4, 0.2, 0]), tank(MOTION=motion), time=0.3), "--check", status=None)
    assert (result.status == 0) if words is None else (words in errors_in(result)[0])


@pytest.mark.parametrize("wall, shift, is_refused", [
    (([0, 0, -1], [0.4, 0.5, 1]), (0.1, 0), True), (([0.4, 0, -1], [0.4, 0.5, 1]), (-0.1, 0), True),
    (([0.4, 0, -1], [0.45, 0.5, 1]), (0, 0.1), False), (([0.2, 0, -1], [0.2, 0.5, 1]), (0, 0.6), False)],
    ids=["tank", "piston", "gate", "partition"])
def test_a_mesh_wall_may_jump_out_of_the_way_but_not_over_the_fluid(sluice, wall, shift, is_refused):
    case = water(box([0, 0, 0], [0.4, 0.2, 0]), time=0.3)
    case["PARTICLE WALLS"] = [box(*wall, MOTION={"SHIFT": [*(f"{way} * heaviside(t - 0.1)" for way in shift), 0]})]
    assert ("jumps by" in sluice(case, "--check", status=2 if is_refused else 0).stderr) == is_refused


def jerked_wall():
    jerk = {"SHIFT": ["0.008 * heaviside(t - 0.02) + 60 * (t - 0.02) * heaviside(t - 0.02)", 0, 0]}
    return water(box([0, 0, 0], [0.4, 0.2, 0]), tank(NAME="tub", MOTION=jerk), materials=[liquid(BULK_MODULUS=1e6)])


def crowded_particle():
    case = pool(materials=[liquid(BULK_MODULUS=1e6, EXPONENT=7)], time=0.05)
    case["PARTICLES"] = [line([0.11 + 1e-3 * k, 0.11 + 7e-4 * (k % 3), 0]) for k in range(1, 9)]
    case[SPH].update(DENSITYEVALUATION="DensitySummation")
    return case


@pytest.mark.parametrize("case, cause", [
    (jerked_wall(), "the motion of 'tub'"), (crowded_particle(), "particles that start too close"),
    (collapse(1, materials=[liquid(BULK_MODULUS=200, ARTIFICIAL_VISCOSITY=0)]), "raise BULK_MODULUS")],
    ids=["motion", "overlap", "modulus"])
def test_the_cause_of_a_blow_up_is_found_from_the_state(sluice, case, cause):
    case[DYNAMIC].update(ADAPTIVE_TIMESTEP=False, TIMESTEP=5e-3)
    first_cause = next(error for error in errors_in(sluice(case, status=3, ranks=2)) if "likely cause" in error)
    assert cause in first_cause
