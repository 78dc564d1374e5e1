"""Grains in a liquid. utilities/validate holds suspensions and beds."""
import numpy as np
import pytest

from cases import DYNAMIC, SPH, box, errors_in, probe
from mixture_cases import WALLS, beads, heat, liquid, short
from sluice_tools.validation import slurry


def cube(end, water, grains, lower=(0, 0, 0), upper=(0.016,) * 3, spacing=0.002, gravity=(0, 0, 0), **fill):
    case = short(end, spacing, [liquid(**water), grains],
                 [box([0, 0, 0], [0.016] * 3, MAT=1), box(list(lower), list(upper), MAT=2, **fill)], gravity, [1, 1, 1])
    return {**case, "PROBES": []}


def test_a_grain_settles_at_the_speed_of_its_drag(sluice):
    case = slurry.one_sphere()
    case[DYNAMIC]["MAXTIME"] = 0.02
    speeds = probe(sluice(case), "grains")["velocity_z_mean"]
    assert speeds[len(speeds) // 2:].mean() == pytest.approx(-7.609e-3, rel=0.03)


def test_liquid_driven_through_fixed_grains_has_the_slip_of_their_drag(sluice):
    case = cube(0.4, {"DYNAMIC_VISCOSITY": 0.01}, beads(radius=8e-4), gravity=(1, 0, 0), SPACING=0.002)
    case.update({"PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS": {"DIRICHLET_BOUNDARY_CONDITION": {"phase2": 1}},
                 "FUNCT1": slurry.function("0", "0", "0")})
    last, porosity = sluice(case).final(), 1 - np.pi / 6 * 0.8**3
    assert last["solid fraction"] == pytest.approx(1 - porosity, rel=0.01)
    assert slurry.drag(1.6e-3, 0.01, porosity, last["velocity"][:, 0].mean()) == pytest.approx(porosity * 1000 * 8e-9,
                                                                                               rel=0.01)


def test_a_tight_bed_lets_no_liquid_past_its_drag(sluice):
    """A force drives the liquid through a layer of fixed grains, which takes all of it."""
    case = cube(0.3, {"DYNAMIC_VISCOSITY": 0.4, "BULK_MODULUS": 2e4}, beads(radius=9.6e-4),
                upper=(0.016, 0.016, 0.024), gravity=(0, 0, 1), SPACING=0.002)
    case["PARTICLE GEOMETRY"][0]["BOX"]["UPPER"] = [0.016, 0.016, 0.048]
    case.update({"PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS": {"DIRICHLET_BOUNDARY_CONDITION": {"phase2": 1}},
                 "FUNCT1": slurry.function("0", "0", "0")})
    last, porosity = sluice(case).final(), 1 - np.pi / 6 * 0.96**3
    height, speed = last["Points"][:, 2], last["velocity"][:, 2]
    in_pores, outside = speed[abs(height - 0.012) < 0.004].mean(), speed[abs(height - 0.036) < 0.004].mean()
    assert outside == pytest.approx(porosity * in_pores, rel=0.1)


def test_the_chosen_sound_bears_the_pressure_of_a_bed(sluice):
    case = slurry.bed(0.03, 0.03, 0)
    del case["MATERIALS"][0]["MAT_ParticleSPHFluid"]["BULK_MODULUS"]
    result = sluice(case)
    assert result.final()["pressure"].max() > 200
    assert result.final()["density"].max() < 1020 and "than was estimated" not in result.stdout


def test_a_hot_grain_at_rest_cools_with_a_nusselt_number_of_two(sluice):
    case = cube(0.2, {"DYNAMIC_VISCOSITY": 1e-5, **heat(4e4, 1, 0)}, beads(**heat(1000, 1, 80)), [0.008] * 3,
                [0.009] * 3)
    rate = 2 * np.pi * 1e-3 / (2500 * np.pi / 6 * 1e-9 * 1000)
    assert sluice(case).final("phase2")["temperature"] == pytest.approx(80 * np.exp(-0.2 * rate), rel=0.02)


def pool(density, lower, upper, end, **fill):
    case = short(end, 0.002, [liquid(DYNAMIC_VISCOSITY=0.004), beads(INITDENSITY=density)],
                 [box([0, 0, 0], [0.012, 0.012, 0.016], MAT=1),
                  box([0, 0, lower], [0.012, 0.012, upper], MAT=2, **fill)],
                 (0, 0, -10), [1, 1, 0])
    return {**case, WALLS: [box([0, 0, 0], [0.012, 0.012, 0], NAME="floor")],
            "PROBES": [{"FORCE": {"NAME": "floor", "PART": "floor"}}]}


def test_grains_that_fall_in_raise_the_level_by_their_volume_and_the_floor_bears_all(sluice):
    result = sluice(pool(2500, 0.017, 0.041, 0.8, COUNT=800))
    volume = 800 * np.pi / 6 * 1e-9
    assert result.final("phase2")["Points"][:, 2].max() < 0.009
    assert np.sort(result.final()["Points"][:, 2])[-36:].mean() - 0.015 == pytest.approx(volume / 0.012**2, rel=0.25)
    weight = 10 * (2500 * volume + 1000 * 0.012**2 * 0.016)
    assert probe(result, "floor")["force_z"][-100:].mean() == pytest.approx(-weight, rel=0.02)


def test_light_grains_float_at_the_surface(sluice):
    heights = sluice(pool(500, 0.01, 0.013, 0.5, COUNT=5)).final("phase2")["Points"][:, 2]
    assert heights == pytest.approx(0.016, abs=0.002)


@pytest.mark.parametrize("section, keys, words", [
    (DYNAMIC, {"TIMESTEP": 0.01}, "in which it must meet the grains"),
    (SPH, {"MOMENTUMFORMULATION": "AdamiMomentumFormulation"}, "needs MonaghanMomentumFormulation"),
    (SPH, {"SURFACETENSIONCOEFFICIENT": 0.07}, "would count as free surface")])
def test_bad_input_is_named(sluice, section, keys, words):
    case = pool(2500, 0.01, 0.013, 0.1, COUNT=5)
    case[section].update(keys)
    assert words in errors_in(sluice(case, status=2))[0]
