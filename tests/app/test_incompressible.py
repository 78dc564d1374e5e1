"""PCISPH."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, errors_in, function, line, probe, sloshing, spilling, still_water


def incompressible(case, time_step, bulk_modulus, **sph):
    case[SPH].update({"PRESSURE_SOLVER": "PCISPH", "DENSITY_DIFFUSION": 0.1, "BOUNDARYPARTICLESUCTION": False, **sph})
    case[DYNAMIC].update(TIMESTEP=time_step, DYNAMICTYPE="VelocityVerlet")
    case["MATERIALS"][0]["MAT_ParticleSPHFluid"].update(BULK_MODULUS=bulk_modulus, ARTIFICIAL_VISCOSITY=0.2)
    return case


def density_error(result):
    return np.abs(result.final()["density"] / 1000 - 1).mean()


@pytest.mark.parametrize("integrator", ["VelocityVerlet", "SemiImplicitEuler"])
def test_still_water_keeps_its_pressure_from_the_first_step(sluice, integrator):
    case = incompressible(still_water(500), 1.5e-3, 1e5)
    case[DYNAMIC]["DYNAMICTYPE"] = integrator
    case["PROBES"] = [{"POINT": {"NAME": "deep", "AT": [0.2, 0.1, 0], "FIELDS": "pressure", "EVERY": 1}}]
    result = sluice(case)
    pressure = probe(result, "deep")["pressure"]
    np.testing.assert_allclose(pressure, 2000, rtol=0.1)
    np.testing.assert_allclose(pressure[20:], 2000, atol=0.02 * 3000)
    assert density_error(result) < 1e-3 and result.stderr == ""


def test_still_water_does_not_drift_at_the_floor(sluice):
    case = incompressible(still_water(4000), 1.5e-3, 1e5)
    case["PROBES"] = [{"POINT": {"NAME": "floor", "AT": [0.2, 0, 0], "FIELDS": "pressure", "EVERY": 500}}]
    np.testing.assert_allclose(probe(sluice(case), "floor")["pressure"], 3000, rtol=0.01)


def test_a_tighter_tolerance_costs_iterations_and_is_met(sluice):
    loose, tight = (sluice(incompressible(sloshing(400, RESULTSEVERY=400), 1.5e-3, 5e5, DENSITY_TOLERANCE=tolerance))
                    for tolerance in (2e-3, 2e-4))
    # The prediction is linear in the step, so the true error can be a little larger.
    assert density_error(tight) < 1.05 * 2e-4 < density_error(loose) < 2e-3
    assert tight.report["iterations"]["pressure"] > 2 * loose.report["iterations"]["pressure"] > 2 * 3 * 400
    fronts = [result.final()["Points"][:, 0].max() for result in (tight, sluice(sloshing(1500, RESULTSEVERY=1500)))]
    assert fronts[0] == pytest.approx(fronts[1], rel=0.05)


def test_particles_that_are_packed_closer_than_the_spacing_do_not_make_the_iteration_diverge(sluice):
    """Two such blocks meet. They keep their momentum, and can only lose energy."""
    places = [(0.012 * x, 0.012 * y, 0) for x in np.arange(-9.5, 10) for y in np.arange(-4.5, 5)]
    case = {"PROBLEM TYPE": {"PROBLEMTYPE": "Particle"},
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [-1, -1, -1, 1, 1, 1]},
            DYNAMIC: {"NUMSTEP": 10, "PHASE_TO_MATERIAL_ID": {"phase1": 1}},
            SPH: {"INITIALPARTICLESPACING": 0.02, "PRESSURE_SOLVER": "PCISPH"},
            CONDITIONS: {"INITIAL_VELOCITY_FIELD": {"phase1": 1}}, "FUNCT1": function("-tanh(50 * x)", "0", "0"),
            "MATERIALS": [{"MAT": 1, "MAT_ParticleSPHFluid": {"INITDENSITY": 1000, "DYNAMIC_VISCOSITY": 1e-3}}],
            "PARTICLES": [line(place) for place in places]}
    velocity = sluice(case).final()["velocity"]
    np.testing.assert_allclose(velocity.mean(axis=0), 0, atol=1e-5)
    assert np.sum(velocity**2) < np.sum(np.tanh(50 * np.array(places)[:, 0]) ** 2)


def test_a_step_that_misses_the_tolerance_ends_the_run(sluice):
    case = incompressible(sloshing(30), 3e-3, 5e5, DENSITY_TOLERANCE=1e-6, MAX_PRESSURE_ITERATIONS=4)
    assert "PCISPH stops at a mean density error of" in errors_in(sluice(case, status=3))[0]


@pytest.mark.parametrize("precision", ["Double", "Mixed"])
def test_ranks_restarts_and_two_memories_change_no_bit_in_3d(sluice, precision):
    def case(steps):
        return incompressible(spilling(steps, PRECISION=precision, RESTARTEVERY=40), 4e-3, 1e5)

    straight = sluice(case(100), "--check-memory")
    assert straight.report["loop_transfer_bytes"] == 0 and "left the domain" in straight.stderr
    sluice(case(40), ranks=3, prefix="a")
    assert sluice(case(100), "--restart=40", ranks=2, prefix="a").report["state_hash"] == straight.report["state_hash"]


@pytest.mark.parametrize("section, key, value", [(DYNAMIC, "DYNAMICTYPE", "SingleSweepVerlet"),
                                                 (SPH, "BOUNDARYPARTICLEFORMULATION", "NoBoundaryFormulation"),
                                                 (SPH, "TRANSPORTVELOCITYFORMULATION", "StandardTransportVelocity")])
def test_what_it_cannot_be_combined_with_is_refused(sluice, section, key, value):
    case = incompressible(sloshing(1), 3e-3, 5e5)
    case[section][key] = value
    [error] = errors_in(sluice(case, status=2))
    assert "PRESSURE_SOLVER: PCISPH" in error
