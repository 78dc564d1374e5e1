"""What physics demands of SPH and FLIP with their defaults, over all pairs of their features."""
import numpy as np
import pytest

from cases import DYNAMIC, box, probe
from laws.fluid_cases import (DENSITY, DEPTH, FEATURES, GRAVITY, SPACING, VISCOSITIES, WIDTH, Flow, channel, ends,
                              is_supported, pool, speeds, start_wave)
from laws.sampling import pairwise, sampled

WAVE_SPEED = (GRAVITY * DEPTH)**0.5
LOAD = {"heat": ("temperature", "thermal_energy"), "species": ("salt", "amount_of_salt")}


def cases_over(count, *names, condition=lambda features: True, with_flip=True, **fixed):
    """FLIP is quick, and so runs all its pairs."""
    features = {**{name: FEATURES[name] for name in names}, **{name: [value] for name, value in fixed.items()}}
    cases = pairwise(features, lambda case: is_supported(case) and condition(case))
    of_flip = pairwise({**features, "integrator": ["FLIP"]}, is_supported) if with_flip else []
    return pytest.mark.parametrize("features", sampled(cases, count) + sampled(of_flip, len(of_flip)))


def check_load_is_conserved(features, result):
    if features["carries"] != "nothing":
        total = probe(result, "fluid")[LOAD[features["carries"]][1]]
        assert np.ptp(total) < 1e-3 * total[0]


@cases_over(8, *FEATURES)
def test_rest_stays_rest_and_the_walls_bear_the_weight(sluice, features):
    result = sluice(pool(features, 0.4).case)
    first, last = ends(result)
    assert speeds(last).max() < 0.05 * WAVE_SPEED
    assert np.abs(last["Points"] - first["Points"]).max() < SPACING
    check_load_is_conserved(features, result)
    if features["inside"] == "float":
        assert np.ptp(probe(result, "box")["position_y"]) < SPACING / 2
    if features["inside"] != "plate":
        force = probe(result, "vessel")["force_y"]
        assert -force[len(force) // 2:].mean() == pytest.approx(DENSITY * GRAVITY * WIDTH * DEPTH, rel=0.02)


@cases_over(3, "integrator", "fluid", "wall", "sides", "carries", inside="plate")
def test_nothing_reaches_through_a_wall(sluice, features):
    flow = pool(features, 0.3)
    flow.set_velocity("0.5 * heaviside(0.06 - fabs(X - 0.12))", "0")
    first, last = ends(sluice(flow.case))
    between = np.abs(first["Points"][:, 0] - 0.12) < 0.06
    assert np.array_equal(np.abs(last["Points"][:, 0] - 0.12) < 0.06, between)
    assert speeds(last)[~between].max() < 0.05 * WAVE_SPEED
    if features["carries"] != "nothing":
        assert np.abs(last[LOAD[features["carries"]][0]] - between).max() < 1e-6


@cases_over(5, *FEATURES)
def test_sloshing_keeps_its_mass_and_gains_no_energy(sluice, features):
    flow = pool(features, 0.4)
    flow.set_velocity(f"0.5 * sin(2 * pi * X / {WIDTH})", "0")
    result = sluice(flow.case)
    totals, last = probe(result, "fluid"), ends(result)[1]
    assert np.ptp(totals["mass"]) == 0 and last["Points"][:, 1].min() > 0
    assert totals["total_energy"].max() < totals["total_energy"][0] + 0.05 * totals["kinetic_energy"][0]
    check_load_is_conserved(features, result)
    if features["carries"] != "nothing":
        values = last[LOAD[features["carries"]][0]]
        assert -1e-6 < values.min() and values.max() < 1 + 1e-6


@cases_over(3, "integrator", "fluid", "carries")
def test_a_free_drop_keeps_its_momentum_and_angular_momentum(sluice, features):
    flow = Flow(features, 0.3)
    flow.case["PARTICLE GEOMETRY"].append(box([-0.08, -0.06, 0], [0.08, 0.06, 0]))
    flow.set_velocity("0.3 - Y + X", "0.1 + X - Y")
    flow.add_load("heaviside(X)")
    result = sluice(flow.case)
    first, last = ends(result)
    # SPH's forces act between pairs. A pressure on a grid meets the mass of the particles only as well as the cells do.
    by_cells = features["integrator"] == "FLIP"
    np.testing.assert_allclose(last["velocity"].mean(axis=0), [0.3, 0.1, 0], atol=1e-3 if by_cells else 1e-6)
    spins = [np.cross(state["Points"] - state["Points"].mean(axis=0), state["velocity"])[:, 2].sum()
             for state in (first, last)]
    assert spins[1] == pytest.approx(spins[0], rel=0.02 if by_cells else 2e-3)
    check_load_is_conserved(features, result)


@cases_over(3, *FEATURES, with_flip=False)
def test_a_fluid_and_grains_that_stay_apart_do_not_notice_each_other(sluice, features):
    flow = pool(features, 0.1)
    start_wave(flow, 0.2)
    alone = ends(sluice(flow.case))[1]
    flow.add_phase("phase2", "MAT_ParticleDEM", {})
    flow.case["MATERIALS"][-1]["MAT_ParticleDEM"] = {"INITRADIUS": 0.005, "INITDENSITY": 2500}
    flow.case["PARTICLE DYNAMIC/DEM"] = {"NORMAL_STIFF": 1e6}
    flow.case["PARTICLE GEOMETRY"].append(box([0.1, 0.5, 0.5], [0.14, 0.54, 0.54], PHASE="phase2"))
    flow.case["PROBES"][0]["TOTALS"]["PHASE"] = "phase1"
    both = sluice(flow.case)
    assert np.array_equal(ends(both)[1]["velocity"], alone["velocity"])
    np.testing.assert_allclose(ends(both, "phase2")[1]["velocity"][:, 1], -GRAVITY * 0.1, rtol=1e-6)


@cases_over(3, "integrator", "fluid", "wall", condition=lambda features: features["integrator"] != "PCISPH",
            with_flip=False)
def test_three_fluids_that_are_alike_flow_as_one(sluice, features):
    features = {**features, "sides": "closed", "inside": "nothing", "carries": "nothing"}
    one, three = pool(features, 0.15), pool(features, 0.15)
    for phase, left in (("phase2", 0.08), ("phase3", 0.16)):
        three.add_phase(phase, "MAT_ParticleSPHFluid", dict(three.fluid))
        three.case["PARTICLE GEOMETRY"].insert(1, box([left, 0, 0], [left + 0.08, DEPTH, 0], PHASE=phase,
                                                      HYDROSTATIC=True))
    three.case["PARTICLE GEOMETRY"][0]["BOX"]["UPPER"][0] = 0.08
    energies = []
    for flow in (one, three):
        flow.set_gravity(2, -GRAVITY)
        energies.append(probe(sluice(flow.case), "fluid")["kinetic_energy"].max())
    assert energies[1] == pytest.approx(energies[0], rel=0.05)


def decay_rate(result, duration, drift=0):
    first, last = ends(result)
    return np.log((first["velocity"][:, 0].mean() - drift) / (last["velocity"][:, 0].mean() - drift)) / duration


@cases_over(4, "integrator", "fluid", "wall")
def test_shear_decays_by_the_viscosity_and_the_walls_take_up_its_momentum(sluice, features):
    result = sluice(channel(features, 0.5).case)
    first, last = ends(result)
    exact = VISCOSITIES[features["fluid"]] / DENSITY * (np.pi / DEPTH)**2
    assert decay_rate(result, 0.5) == pytest.approx(exact, rel=0.05, abs=2e-3)
    walls = probe(result, "vessel")
    lost = DENSITY * SPACING**2 * (first["velocity"] - last["velocity"])[:, 0].sum()
    impulse = np.sum((walls["force_x"][1:] + walls["force_x"][:-1]) / 2 * np.diff(walls["time"]))
    assert impulse == pytest.approx(lost, rel=0.02, abs=1e-5)
    # Shear does not compress.
    assert np.abs(last["pressure"]).max() < 0.1 * DENSITY * 0.1**2


@cases_over(2, "integrator", "wall", fluid="syrup")
def test_a_uniform_motion_and_the_place_of_a_periodic_side_change_nothing(sluice, features):
    plain = decay_rate(sluice(channel(features, 0.3).case), 0.3)
    assert decay_rate(sluice(channel(features, 0.3, left=-0.13).case), 0.3) == pytest.approx(plain, rel=1e-3)
    assert decay_rate(sluice(channel(features, 0.3, drift=2).case), 0.3, 2) == pytest.approx(plain, rel=0.02)


def slosh(sluice, features, dynamic=(), **units):
    flow = pool(features, 0.15, **units)
    start_wave(flow, 0.2)
    flow.case[DYNAMIC].update(dynamic)
    return ends(sluice(flow.case))[1]["Points"] / flow.metre


@cases_over(3, "integrator", "fluid", "wall", "inside", sides="closed", carries="nothing")
def test_units_output_and_step_change_nothing(sluice, features):
    plain = slosh(sluice, features)
    assert np.abs(slosh(sluice, features, metre=1e-4, second=30, kilogram=1e-9) - plain).max() < 0.02 * SPACING
    assert np.abs(slosh(sluice, features, {"RESULTS_INTERVAL": 0.01}) - plain).max() < 0.1 * SPACING
    assert np.abs(slosh(sluice, features, {"TIMESTEP_FACTOR": 0.5}) - plain).mean() < 0.03 * SPACING


@cases_over(2, "integrator", "fluid", "wall", condition=lambda features: features["integrator"] != "PCISPH",
            with_flip=False)
def test_what_flows_in_flows_out(sluice, features):
    flow = Flow(features, 1.2)
    for phase in ("dirichletphase", "neumannphase"):
        flow.add_phase(phase, "MAT_ParticleSPHFluid", flow.fluid)
    inflow = flow.add_function("0.2 * (1 - exp(-30 * t^2))")
    flow.case["PARTICLE GEOMETRY"] += [
        box([0.04, 0, 0], [0.2, DEPTH, 0]),
        box([0.04, 0, 0], [0.04, DEPTH, 0], "INLET", OUTWARD_NORMAL=[-1, 0, 0], FUNCT=inflow),
        box([0.2, 0, 0], [0.2, DEPTH, 0], "OUTLET", OUTWARD_NORMAL=[1, 0, 0])]
    flow.add_vessel(DEPTH, ["x-", "x+"])
    flow.case["PROBES"].append({"FLOW": {"NAME": "out", "AT": [0.16, 0, 0], "NORMAL": [1, 0, 0]}})
    result = sluice(flow.case)
    outflow, count = probe(result, "out"), probe(result, "fluid")["particles"]
    assert outflow["volume_flow"][outflow["time"] > 0.6].mean() == pytest.approx(0.2 * DEPTH, rel=0.04)
    assert np.abs(count - count[0]).max() <= DEPTH / SPACING
