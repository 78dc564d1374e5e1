"""Shapes that name their materials by MAT."""
import numpy as np
import pytest

from cases import DYNAMIC, SPH, box, errors_in, probe
from grain_cases import DEM, WALLS

GRAVITY, LAYER, WIDTH = 10, 0.1, 0.2


def bare(duration, gravity):
    return {"PROBLEM TYPE": {"PROBLEMTYPE": "Particle"}, "MATERIALS": [], "PARTICLE GEOMETRY": [], "PROBES": [],
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [-1, -1, -1, 2, 2, 1]},
            DYNAMIC: {"MAXTIME": duration, "RESULTS_INTERVAL": duration, "RESTARTEVERY": 0,
                      "GRAVITY_ACCELERATION": gravity}}


def add_material(case, kind, **keys):
    number = 10 * (len(case["MATERIALS"]) + 1)
    case["MATERIALS"].append({"MAT": number, kind: keys})
    return number


def layers(densities, duration=0.5, width=WIDTH, thickness=LAYER):
    """From the bottom up."""
    case = {**bare(duration, [0, -GRAVITY, 0]), SPH: {"INITIALPARTICLESPACING": 0.01}}
    for k, density in enumerate(densities):
        number = add_material(case, "MAT_ParticleSPHFluid", INITDENSITY=density, DYNAMIC_VISCOSITY=1)
        weight = GRAVITY * thickness * sum(densities[k + 1:])
        case["PARTICLE GEOMETRY"].append(box([0, k * thickness, 0], [width, (k + 1) * thickness, 0], MAT=number,
                                             HYDROSTATIC=True, SURFACE_PRESSURE=weight))
        case["PROBES"].append({"TOTALS": {"NAME": f"layer{k}", "MAT": number}})
    case["PARTICLE GEOMETRY"].append(box([0, 0, 0], [width, (len(densities) + 1) * thickness, 0], "TANK", NAME="tank",
                                         OPEN=["y+"], MAT=add_material(case, "MAT_ParticleSPHBoundary", INITDENSITY=1)))
    case["PROBES"].append({"FORCE": {"NAME": "tank", "PART": "tank", "EVERY": 1}})
    return case


@pytest.mark.parametrize("densities", [(1600, 1000, 700), (2400, 2000, 1700, 1400, 1200, 1000, 800, 600)], ids=len)
def test_layers_of_fluids_rest_on_each_other(sluice, densities):
    result = sluice(layers(densities, duration=0.3))
    for k, density in enumerate(densities):
        state = result.final(f"phase{k + 1}")
        assert state["Points"][:, 1].mean() == pytest.approx((k + 0.5) * LAYER, abs=0.003)
        assert np.abs(state["velocity"]).max() < 0.05 * np.sqrt(GRAVITY * LAYER * len(densities))
        above = sum(densities[k + 1:]) + density / 2
        assert state["pressure"].mean() == pytest.approx(GRAVITY * LAYER * above, rel=0.05)
        assert probe(result, f"layer{k}")["mass"][-1] == pytest.approx(density * LAYER * WIDTH, rel=0.015)
    assert -probe(result, "tank")["force_y"].mean() == pytest.approx(GRAVITY * LAYER * WIDTH * sum(densities), rel=0.02)


def test_three_fluids_have_the_same_bits_on_ranks_and_after_a_restart(sluice):
    case = layers((700, 1600, 1000), duration=0.1)
    case[DYNAMIC].update(RESTARTEVERY=100, GRAVITY_ACCELERATION=[3, -GRAVITY, 0])
    whole = sluice(case)
    others = [sluice(case, ranks=3), sluice(case, "--check-memory"),
              sluice(case, "--restart=100", f"--restartfrom={whole.prefix}", ranks=2)]
    assert {result.report["state_hash"] for result in others} == {whole.report["state_hash"]}


def test_a_ninth_fluid_is_refused(sluice):
    assert "at most 8 fluids" in sluice(layers(range(1800, 900, -100)), status=2).stderr


def test_bodies_of_different_materials_float_at_their_own_draughts(sluice):
    case = layers([1000], duration=1.5, width=0.6, thickness=0.15)
    for left, density in ((0.05, 250), (0.35, 750)):
        number = add_material(case, "MAT_ParticleSPHBoundary", INITDENSITY=density)
        case["PARTICLE GEOMETRY"].append(box([left, 0.11, 0], [left + 0.2, 0.19, 0], MAT=number, PHASE="rigidphase",
                                             NAME=f"raft{density}"))
        case["PROBES"].append({"BODY": {"NAME": f"raft{density}", "PART": f"raft{density}", "INTERVAL": 0.01}})
    result = sluice(case)
    light, heavy = (probe(result, f"raft{density}")["position_y"][50:].mean() for density in (250, 750))
    assert light - heavy == pytest.approx(0.5 * 0.08, abs=0.004)


def test_grains_of_twenty_materials_have_their_own_sizes_and_weights(sluice):
    case = {**bare(0.2, [0, 0, -GRAVITY]), DEM: {"NORMAL_STIFF": 1e5, "COEFF_RESTITUTION": 0.1}}
    case[WALLS] = [box([-0.5, -0.5, 0], [1.5, 1.5, 0], NAME="floor")]
    case["PROBES"].append({"FORCE": {"NAME": "floor", "PART": "floor"}})
    radii, densities = 0.01 + 0.0005 * np.arange(20), 3000 - 100.0 * np.arange(20)
    for k, (radius, density) in enumerate(zip(radii, densities)):
        number = add_material(case, "MAT_ParticleDEM", INITRADIUS=radius, INITDENSITY=density)
        corner = np.array([0.06 * k, 0, 0])
        case["PARTICLE GEOMETRY"].append(box(list(corner), list(corner + 2.02 * radius), MAT=number))
    result = sluice(case)
    heights = np.concatenate([result.final(f"phase{k}")["Points"][:, 2] for k in range(1, 9)])
    np.testing.assert_allclose(np.sort(heights), radii, rtol=2e-3)
    weight = GRAVITY * np.sum(4 / 3 * np.pi * radii**3 * densities)
    assert -probe(result, "floor")["force_z"][-1] == pytest.approx(weight, rel=1e-3)


def channel(inlet, outlet):
    """Two fluids side by side, of which the second lies at the openings."""
    case = layers((1000, 990), duration=0.05)
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = [0, 0, 0]
    case["PARTICLE GEOMETRY"] = [box([0.15, 0, 0], [0.25, 0.1, 0], MAT=10),
                                 box([0, 0, 0], [0.4, 0.1, 0], MAT=20, CUT=box([0.15, -1, -1], [0.25, 1, 1])),
                                 box([-0.05, 0, 0], [0.45, 0.1, 0], "TANK", MAT=30, NAME="tank", OPEN=["x-", "x+"])]
    case["PARTICLE GEOMETRY"] += [box([0, 0, 0], [0, 0.1, 0], "INLET", OUTWARD_NORMAL=[-1, 0, 0], SPEED=0.5, **inlet),
                                  box([0.4, 0, 0], [0.4, 0.1, 0], "OUTLET", OUTWARD_NORMAL=[1, 0, 0], **outlet)]
    return case


def test_the_fluid_that_an_inlet_names_is_the_one_that_flows_in(sluice):
    result = sluice(channel({"MAT": 20}, {}))
    assert len(result.final("phase2")["Points"]) == 100 and np.ptp(probe(result, "layer0")["mass"]) == 0
    inflow = probe(result, "layer1")
    assert inflow["particles"][-1] > inflow["particles"][0]
    np.testing.assert_allclose(inflow["mass"], 990 * 0.01**2 * inflow["particles"], rtol=1e-6)


def test_an_opening_of_another_fluid_is_refused(sluice):
    [error] = errors_in(sluice(channel({"MAT": 20}, {"MAT": 10}), status=2))
    assert "OUTLET" in error and "differs in INITDENSITY" in error


@pytest.mark.parametrize("change, message", [
    (lambda case: case["PARTICLE GEOMETRY"][0]["BOX"].update(MAT=77), "77"),
    (lambda case: case["PARTICLE GEOMETRY"][-1]["TANK"].update(MAT=10), "is a fluid"),
    (lambda case: [shape["BOX"].update(PHASE="phase1") for shape in case["PARTICLE GEOMETRY"][:2]], "phase1"),
    (lambda case: case["MATERIALS"][0]["MAT_ParticleSPHFluid"].update(INITDENSITY="heavy"), "heavy"),
    (lambda case: case["PARTICLE GEOMETRY"][0]["BOX"].update(PHASE="rigidphase"), "this shape is a body"),
    (lambda case: case["PARTICLE GEOMETRY"][0]["BOX"].update(MAT=30, PHASE="phase2"), "one of walls and bodies"),
    (lambda case: case["PROBES"][0]["TOTALS"].update(PHASE="phase1"), "either this or PHASE"),
    (lambda case: case["PROBES"][0]["TOTALS"].update(MAT=30), "no fluid, grain or body has the material 30"),
])
def test_a_material_that_does_not_fit_is_refused_at_its_key(sluice, change, message):
    case = layers((1000, 800))
    change(case)
    error = errors_in(sluice(case, status=2))[0]
    assert "MAT" in error and message in error
