"""Viscosities that vary, and their stages. utilities/validate holds the channel profiles of all laws."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, errors_in, function, probe
from mixture_cases import CARREAU, GEOMETRY, WALLS, disc, flat, heat, liquid, short, vessel
from sluice_tools.validation import rheology


def moving(case, *velocity):
    return {**case, CONDITIONS: {"INITIAL_VELOCITY_FIELD": {"phase1": 1}}, "FUNCT1": function(*velocity)}


def shear_wave(end, **material):
    case = short(end, 1 / 32, [liquid(**material)], [box([0, 0, 0], [0.25, 1, 0])], periodic=[1, 1, 0])
    return moving(case, "0.01 * sin(2 * pi * y)", "0", "0")


def decay(result):
    """The rate, of the velocity."""
    totals = probe(result, "all")
    return np.log(totals["kinetic_energy"][0] / totals["kinetic_energy"][-1]) / (2 * totals["time"][-1])


def test_a_thick_fluid_takes_stages_by_itself_and_keeps_its_rate_of_decay(sluice):
    result = sluice(shear_wave(0.05, DYNAMIC_VISCOSITY=1000, BULK_MODULUS=1e5))
    assert "VISCOUS_STAGES: true" in result.stdout and result.report["steps"] < 0.05 / (0.125 * (1.5 / 32)**2) / 3.9
    assert decay(result) == pytest.approx(4 * np.pi**2, rel=0.04)


def test_an_expression_sees_the_temperature_and_the_species(sluice):
    case = shear_wave(1, VISCOSITY_EXPRESSION="sugar * exp(-temperature / 50)", **heat(1, 1e-3, 50))
    case["SPECIES"] = [{"NAME": "sugar", "phase1": {"INITIAL": 30}}]
    assert decay(sluice(case)) == pytest.approx(4 * np.pi**2 * 0.03 / np.e, rel=0.02)


@pytest.mark.parametrize("name", ["power_1.5", "carreau"])
def test_a_channel_between_mesh_walls_has_its_profile_and_loads_them_with_its_weight(sluice, name):
    law, stress, _ = rheology.LAWS[name]
    case = rheology.channel(law, 20, 12)
    case[GEOMETRY].pop()
    case[WALLS] = [box([0, y, -0.1], [0.04, y, 0.1], NAME=own) for own, y in (("floor", -0.05), ("lid", 0.05))]
    case["PROBES"] = [{"FORCE": {"NAME": "floor", "PART": "floor"}}]
    result = sluice(case)
    last = result.final()
    expected = rheology.profile(stress, last["Points"][:, 1])
    assert last["velocity"][:, 0] == pytest.approx(expected, abs=0.05 * expected.max())
    assert probe(result, "floor")["force_x"][-100:].mean() == pytest.approx(100 * 0.04 * 0.05, rel=0.01)


def test_a_paste_that_only_spins_has_no_shear_and_keeps_its_energy(sluice):
    paste = liquid(BINGHAM={"YIELD_STRESS": 1000, "PLASTIC_VISCOSITY": 10}, REGULARISATION_TIME=1)
    result = sluice(moving(flat(short(0.5, 0.01, [paste], [disc([0, 0, 0], 0.1)])), "-y", "x", "0"))
    assert result.final()["shear rate"].max() < 0.02 and abs(decay(result)) < 0.01


@pytest.mark.parametrize("slope, flows", [(0.5, False), (2, True)])
def test_a_layer_on_a_slope_flows_only_above_its_yield_stress(sluice, slope, flows):
    case = short(1, 0.004, [liquid(BINGHAM={"YIELD_STRESS": 40, "PLASTIC_VISCOSITY": 10})],
                 [box([0, 0, 0], [0.032, 0.04, 0]), vessel(0.032, 0.04, OPEN=["x-", "x+", "y+"])], (slope, -2, 0),
                 [1, 0, 0])
    speed = sluice(case).final()["velocity"][:, 0].max()
    assert speed == (pytest.approx(2000 * 0.02**2 / 20, rel=0.15) if flows else pytest.approx(0, abs=1e-3))


@pytest.mark.parametrize("keys, sph, words", [
    ({}, {}, "'DYNAMIC_VISCOSITY' is missing, or in its place one of POWER_LAW"),
    ({**CARREAU, "DYNAMIC_VISCOSITY": 1}, {}, "give either this or DYNAMIC_VISCOSITY"),
    ({"DYNAMIC_VISCOSITY": 1, "REGULARISATION_TIME": 1}, {}, "has no effect"),
    ({"VISCOSITY_EXPRESSION": "temperature"}, {}, "needs a temperature"),
    ({"VISCOSITY_EXPRESSION": "shear_rat"}, {}, "shear_rate"),
    ({"VISCOSITY_EXPRESSION": "y - 0.5"}, {}, "is negative or not finite"),
    ({**CARREAU, "BULK_VISCOSITY": 1}, {}, "BULK_VISCOSITY: has no effect with VISCOUS_STAGES"),
    (CARREAU, {"VISCOUS_STAGES": False}, "must be true for a fluid with CARREAU"),
    (CARREAU, {"PRESSURE_SOLVER": "FLIP"}, "has one viscosity on its grid")])
def test_bad_input_is_named(sluice, keys, sph, words):
    case = shear_wave(0.01, **keys)
    case[SPH].update(sph)
    case[DYNAMIC]["NUMSTEP"] = 2
    assert words in errors_in(sluice(case, status=2))[0]
