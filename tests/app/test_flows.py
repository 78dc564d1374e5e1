"""Flows with a closed form."""
import numpy as np
import pytest

from cases import CONDITIONS, DAM_BREAK, DYNAMIC, box, coarse_dam_break, flow, fluid, function
from sluice_tools import runs


@pytest.mark.parametrize("precision", ["Double", "Mixed"])
def test_still_water_has_the_hydrostatic_pressure(sluice, precision):
    shapes = [box([0, 0, 0], [0.2, 0.5, 0]), box([0, 0, 0], [0.2, 0.7, 0], "TANK", OPEN=["y+"])]
    case = flow(shapes, (-1, -1, -1, 1, 1, 1), 0.02, 4000, 2e-4, fluid(BULK_MODULUS=1e6, EXPONENT=7))
    case[DYNAMIC].update(GRAVITY_ACCELERATION="0 -10 0", VISCOUS_DAMPING=100, PRECISION=precision)
    water = sluice(case).final()
    depth = water["Points"][:, 1].max() + 0.01 - water["Points"][:, 1]
    assert np.abs(water["pressure"] - 1e4 * depth).max() < 0.04 * 5000


@pytest.mark.parametrize("form", ["Adami", "Monaghan"])
def test_channel_flow_has_poiseuilles_profile(sluice, form):
    shapes = [box([0, 0, 0], [0.4, 1, 0]), box([0, 0, 0], [0.4, 1, 0], "TANK", OPEN=["x-", "x+"])]
    case = flow(shapes, (0, -1, -1, 0.4, 2, 1), 0.05, 4000, 2.5e-4, fluid(DYNAMIC_VISCOSITY=1000),
                KERNEL="QuinticSpline", MOMENTUMFORMULATION=form + "MomentumFormulation")
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = "0.08 0 0"
    water = sluice(case).final()
    y = water["Points"][:, 1]
    assert np.abs(water["velocity"][:, 0] - 0.04 * y * (1 - y)).max() < 0.03 * 0.01


@pytest.mark.parametrize("scheme", ["DensitySummation", "DensityIntegration"])
def test_a_standing_sound_wave_has_its_period(sluice, scheme):
    case = flow([box([0, 0, 0], [1, 0, 0])], (0, -1, -1, 1, 1, 1), 0.005, 1000, 1.25e-4, fluid(), dimension=1,
                DENSITYEVALUATION=scheme, KERNEL="QuinticSpline")
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case[DYNAMIC]["RESULTSEVERY"] = 200
    case[CONDITIONS] = {"INITIAL_VELOCITY_FIELD": "phase1 1"}
    case["FUNCT1"] = function("1e-3*sin(2*pi*x)", "0", "0")
    for time, path in runs.list_steps(sluice(case).prefix):
        wave = runs.read_step(path)
        expected = 1e-3 * np.sin(2 * np.pi * wave["Points"][:, 0]) * np.cos(2 * np.pi * 10 * time)
        assert np.abs(wave["velocity"][:, 0] - expected).max() < 0.02 * 1e-3


def test_water_hangs_from_a_ceiling_only_with_suction(sluice):
    shapes = [box([0, 0.8, 0], [0.4, 1, 0]), box([0, 1, 0], [0.4, 1.06, 0], PHASE="boundaryphase")]

    def fall(suction):
        case = flow(shapes, (0, -1, -1, 0.4, 2, 1), 0.02, 400, 2.5e-4, fluid(BULK_MODULUS=4e5),
                    BOUNDARYPARTICLESUCTION=suction, BOUNDARYPARTICLEINTERACTION="FreeSlipBoundaryParticle")
        case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
        case[DYNAMIC]["GRAVITY_ACCELERATION"] = "0 -10 0"
        return 0.9 - sluice(case).final()["Points"][:, 1].mean()

    assert fall(False) == pytest.approx(10 * 0.1**2 / 2, rel=1e-6)
    assert fall(True) < 0.005


def test_the_example_keeps_its_water_and_makes_no_energy(sluice):
    result = sluice(DAM_BREAK, *coarse_dam_break(5000, RESULTSEVERY=500))
    states = [runs.read_step(path) for _, path in runs.list_steps(result.prefix)]
    energy = [(9.81 * s["Points"][:, 1] + (s["velocity"]**2).sum(axis=1) / 2).sum() for s in states]
    assert len(states) == 11 and max(energy[1:]) < energy[0]
    for state in states:
        x = state["Points"]
        assert len(x) == 13 * 25 and x[:, :2].min() > -0.04 and x[:, 0].max() < 4.04
    assert states[5]["Points"][:, 0].max() > 3.9


def test_mixed_follows_double_also_far_from_the_origin(sluice):
    def centre(precision, shift):
        corner = [shift, shift, 0]
        shapes = [box(corner, [shift + 1, shift + 2, 0]), box(corner, [shift + 4, shift + 3, 0], "TANK")]
        case = flow(shapes, (shift - 1, shift - 1, -1, shift + 5, shift + 4, 1), 0.1, 500, 5e-4,
                    fluid(BULK_MODULUS=4e6, ARTIFICIAL_VISCOSITY=0.1))
        case[DYNAMIC].update(GRAVITY_ACCELERATION="0 -10 0", PRECISION=precision)
        return sluice(case).final()["Points"].mean(axis=0)[:2] - shift

    expected = centre("Double", 0)
    assert expected[0] > 0.55
    for shift in (0, 1e4):
        np.testing.assert_allclose(centre("Mixed", shift), expected, rtol=1e-4)
