"""Flows with a closed form."""
import numpy as np
import pytest

from cases import CONDITIONS, DAM_BREAK, DYNAMIC, SPH, box, coarse_dam_break, flow, fluid, function
from cases import sloshing, still_water
from sluice import vtk
from sluice_tools import runs

INTEGRATORS = ["VelocityVerlet", "SingleSweepVerlet"]


@pytest.mark.parametrize("integrator", INTEGRATORS)
@pytest.mark.parametrize("precision", ["Double", "Mixed"])
def test_still_water_has_the_hydrostatic_pressure(sluice, precision, integrator):
    shapes = [box([0, 0, 0], [0.2, 0.5, 0]), box([0, 0, 0], [0.2, 0.7, 0], "TANK", OPEN=["y+"])]
    case = flow(shapes, (-1, -1, -1, 1, 1, 1), 0.02, 4000, 2e-4, fluid(BULK_MODULUS=1e6, EXPONENT=7))
    case[DYNAMIC].update(GRAVITY_ACCELERATION="0 -10 0", VISCOUS_DAMPING=100, PRECISION=precision,
                         DYNAMICTYPE=integrator)
    water = sluice(case).final()
    depth = water["Points"][:, 1].max() + 0.01 - water["Points"][:, 1]
    assert np.abs(water["pressure"] - 1e4 * depth).max() < 0.04 * 5000


@pytest.mark.parametrize("integrator", INTEGRATORS)
@pytest.mark.parametrize("form", ["Adami", "Monaghan"])
def test_channel_flow_has_poiseuilles_profile(sluice, form, integrator):
    shapes = [box([0, 0, 0], [0.2, 1, 0]), box([0, 0, 0], [0.2, 1, 0], "TANK", OPEN=["x-", "x+"])]
    case = flow(shapes, (0, -1, -1, 0.2, 2, 1), 0.025, 16000, 6.25e-5, fluid(DYNAMIC_VISCOSITY=1000),
                KERNEL="QuinticSpline", MOMENTUMFORMULATION=form + "MomentumFormulation")
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case[DYNAMIC].update(GRAVITY_ACCELERATION="0.08 0 0", DYNAMICTYPE=integrator)
    water = sluice(case).final()
    y = water["Points"][:, 1]
    assert np.abs(water["velocity"][:, 0] - 0.04 * y * (1 - y)).max() < 0.03 * 0.01


@pytest.mark.parametrize("scheme, integrator", [("DensitySummation", "VelocityVerlet"),
                                                *(("DensityIntegration", name) for name in INTEGRATORS)])
def test_a_standing_sound_wave_has_its_period(sluice, scheme, integrator):
    case = flow([box([0, 0, 0], [1, 0, 0])], (0, -1, -1, 1, 1, 1), 0.005, 1000, 1.25e-4, fluid(), dimension=1,
                DENSITYEVALUATION=scheme, KERNEL="QuinticSpline")
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case[DYNAMIC].update(RESULTSEVERY=200, DYNAMICTYPE=integrator)
    case[CONDITIONS] = {"INITIAL_VELOCITY_FIELD": "phase1 1"}
    case["FUNCT1"] = function("1e-3*sin(2*pi*x)", "0", "0")
    for time, path in runs.list_steps(sluice(case).prefix):
        wave = vtk.read_step(path)
        expected = 1e-3 * np.sin(2 * np.pi * wave["Points"][:, 0]) * np.cos(2 * np.pi * 10 * time)
        assert np.abs(wave["velocity"][:, 0] - expected).max() < 0.02 * 1e-3


def test_a_single_sweep_lets_no_sound_grow_at_the_stable_step_without_any_viscosity(sluice):
    case = flow([box([0, 0, 0], [1, 0, 0])], (0, -1, -1, 1, 1, 1), 0.02, 50000, 0.25 * 0.03 / 10, fluid(), dimension=1)
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case[DYNAMIC].update(DYNAMICTYPE="SingleSweepVerlet", RESULTSEVERY=10000)
    case[CONDITIONS] = {"INITIAL_VELOCITY_FIELD": "phase1 1"}
    case["FUNCT1"] = function("1e-3*sin(1000*x*x)", "0", "0")
    energy = [(vtk.read_step(path)["velocity"]**2).sum() for _, path in runs.list_steps(sluice(case).prefix)]
    assert len(energy) == 6 and max(energy[1:]) < energy[0]


@pytest.mark.parametrize("integrator", INTEGRATORS)
def test_a_piston_raises_the_pressure_by_the_acoustic_impedance(sluice, integrator):
    shapes = [box([0, 0, 0], [2, 0, 0]), box([-0.03, 0, 0], [0, 0, 0], PHASE="boundaryphase")]
    case = flow(shapes, (-1, -1, -1, 3, 1, 1), 0.01, 1000, 1e-4, fluid(ARTIFICIAL_VISCOSITY=0.5), dimension=1,
                KERNEL="QuinticSpline", BOUNDARYPARTICLEINTERACTION="FreeSlipBoundaryParticle")
    case[DYNAMIC]["DYNAMICTYPE"] = integrator
    case[CONDITIONS] = {"DIRICHLET_BOUNDARY_CONDITION": "boundaryphase 1"}
    case["FUNCT1"] = function("0.01*t", "0", "0")
    water = sluice(case).final()
    np.testing.assert_allclose(water["pressure"][20:60], 1000 * 10 * 0.01, rtol=0.03)
    assert np.abs(water["pressure"][140:]).max() < 1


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


@pytest.mark.parametrize("integrator", INTEGRATORS)
def test_the_example_keeps_its_water_and_makes_no_energy(sluice, integrator):
    result = sluice(DAM_BREAK, *coarse_dam_break(5000, RESULTSEVERY=500, DYNAMICTYPE=integrator))
    states = [vtk.read_step(path) for _, path in runs.list_steps(result.prefix)]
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


@pytest.mark.parametrize("integrator", INTEGRATORS)
def test_a_spinning_drop_with_density_diffusion_does_not_spin_up(sluice, integrator):
    case = flow([box([-0.01, -0.01, -0.01], [0.01, 0.01, 0.01])], (-1, -1, -1, 1, 1, 1), 0.01, 12000, 8e-5,
                fluid(BULK_MODULUS=2e6, ARTIFICIAL_VISCOSITY=0.02), dimension=3, DENSITY_DIFFUSION=0.1)
    case.update({CONDITIONS: {"INITIAL_VELOCITY_FIELD": "phase1 1"}, "FUNCT1": function("-200*y", "200*x", "0")})
    case[DYNAMIC]["DYNAMICTYPE"] = integrator
    assert (sluice(case, "--threads=1").final()["velocity"]**2).sum(axis=1).mean() <= 200**2 * 2 * 0.005**2


@pytest.mark.parametrize("integrator", INTEGRATORS)
def test_water_that_slides_along_a_floor_without_suction_stays_on_it(sluice, integrator):
    shapes = [box([0, 0, 0], [0.4, 0.04, 0], HYDROSTATIC=True), box([0, -0.03, 0], [0.4, 0, 0], PHASE="boundaryphase")]
    case = flow(shapes, (0, -1, -1, 0.4, 1, 1), 0.01, 2000, 5e-5, fluid(BULK_MODULUS=2e6, ARTIFICIAL_VISCOSITY=0.02),
                DENSITY_DIFFUSION=0.1, BOUNDARYPARTICLESUCTION=False,
                BOUNDARYPARTICLEINTERACTION="FreeSlipBoundaryParticle")
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case.update({CONDITIONS: {"INITIAL_VELOCITY_FIELD": "phase1 1"}, "FUNCT1": function("3", "0", "0")})
    case[DYNAMIC].update(GRAVITY_ACCELERATION="0 -10 0", DYNAMICTYPE=integrator)
    assert sluice(case).final()["Points"][:, 1].mean() == pytest.approx(0.02, abs=0.002)


@pytest.mark.parametrize("integrator", INTEGRATORS)
def test_density_diffusion_smooths_the_pressure_and_leaves_still_water_alone(sluice, integrator):
    def roughness(delta):
        case = sloshing(600, DYNAMICTYPE=integrator, RESULTSEVERY=600)
        case[SPH].update(DENSITY_DIFFUSION=delta, INITIALPARTICLESPACING=0.05)
        case[DYNAMIC].update(TIMESTEP=2.5e-4, NUMSTEP=1800)
        water = sluice(case).final()
        distances = np.linalg.norm(water["Points"][:, None] - water["Points"], axis=2)
        return np.std(water["pressure"] - water["pressure"][np.argsort(distances)[:, 1:5]].mean(axis=1))

    assert roughness(0.1) < 0.3 * roughness(0)
    case = still_water(5000, DYNAMICTYPE=integrator)
    case[SPH]["DENSITY_DIFFUSION"] = 0.1
    water = sluice(case).final()
    assert np.abs(water["pressure"] - 1e4 * (0.3 - water["Points"][:, 1])).max() < 0.02 * 3000
