"""Inlets and outlets."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, errors_in, function, line, probe
from thermal_cases import OPEN, opening, phases, plug_flow, warm_junction

LAYERS = ("dirichletphase", "neumannphase")


def plane(kind, number, x, normal, **keys):
    return {"BOUNDARY": number,
            f"{kind}NormalToPlane": {"PLANE_POINT": [x, 0, 0], "OUTWARD_NORMAL": [normal, 0, 0], **keys}}


def assert_is_lattice(points, spacing=0.05):
    distances = np.linalg.norm(points[:, None] - points[None], axis=-1) + np.eye(len(points))
    np.testing.assert_allclose(distances.min(axis=1), spacing, rtol=1e-6)


@pytest.mark.parametrize("integrator", ["VelocityVerlet", "SemiImplicitEuler", "SingleSweepVerlet"])
def test_a_plug_flow_passes_undisturbed_and_reuses_the_identifiers(sluice, integrator):
    result = sluice(plug_flow(1510, DYNAMICTYPE=integrator))
    parts = [result.final(phase) for phase in ("phase1", *LAYERS)]
    assert [len(part["Points"]) for part in parts] == [200, 30, 30] and result.stderr == ""
    np.testing.assert_allclose(parts[0]["velocity"], [[1, 0, 0]] * 200, atol=1e-9)
    assert_is_lattice(np.concatenate([part["Points"] for part in parts]))
    identifiers = np.concatenate([part["globalid"] for part in parts])
    assert len(set(identifiers)) == 260 and identifiers.max() < 270


def test_copies_take_the_smallest_free_identifiers_in_the_order_of_their_originals(sluice):
    """The outlet frees 232, 235, ... in step 26, and the inlet's first copies come in step 31."""
    case = plug_flow(40)
    case[SPH]["OPEN_BOUNDARY_LAG"] = 0
    result = sluice(case, ranks=3)
    fluid = result.final()
    new = fluid["Points"][:, 0] < 0.05
    assert list(fluid["globalid"][new]) == list(range(232, 260, 3)) and all(np.diff(fluid["Points"][new, 1]) > 0)


@pytest.mark.parametrize("lag", [0, 0.3])
def test_a_lag_gathers_the_crossings_into_few_steps_and_keeps_the_inflow(sluice, lag):
    """Each row of the inlet has a speed of its own. With a mean of 1, the 10 rows bring 200 particles in a second."""
    case = plug_flow(1000, opening("INLET", 0, -1, FUNCT=2), opening("OUTLET", 1, 1))
    case.update(FUNCT1=function("1 + 0.2 * sin(4 * pi * y)", "0", "0"), FUNCT2=function("1 + 0.2 * sin(4 * pi * y)"))
    case[SPH]["OPEN_BOUNDARY_LAG"] = lag
    case["PROBES"] = [{"TOTALS": {"NAME": "fluid", "EVERY": 1}}, {"FLOW": {"NAME": "flow", "AT": [0.3, 0.25, 0],
                                                                           "NORMAL": [1, 0, 0], "EVERY": 10}}]
    result = sluice(case)
    counts = probe(result, "fluid")["particles"]
    steps_with_changes = np.count_nonzero(np.diff(counts))
    # The fastest particle needs 12.5 steps for the lag.
    assert steps_with_changes <= 80 if lag else steps_with_changes > 120
    assert counts.mean() == pytest.approx(200, rel=0.02)
    assert probe(result, "flow")["volume_flow"].mean() == pytest.approx(0.5, rel=0.02)


def test_the_three_spellings_give_the_same_run(sluice):
    layers = [box([-0.15, 0, 0], [0, 0.5, 0], PHASE=LAYERS[0]), box([1, 0, 0], [1.15, 0.5, 0], PHASE=LAYERS[1])]
    cases = [plug_flow(200, opening("INLET", 0, -1, FUNCT=2), opening("OUTLET", 1, 1, FUNCT=3)),
             plug_flow(200, *layers), plug_flow(200, *layers)]
    cases[1][OPEN] = {"DIRICHLET_BOUNDARIES": [plane("Dirichlet", 0, 0, -2, FUNCT=2)],
                      "NEUMANN_BOUNDARIES": [plane("Neumann", 0, 1, 1, FUNCT=3)]}
    cases[2][SPH].update(DIRICHLETBOUNDARYTYPE="DirichletNormalToPlane", DIRICHLET_FUNCT=2,
                         DIRICHLET_OUTWARD_NORMAL="-1 0 0", NEUMANNBOUNDARYTYPE="NeumannNormalToPlane", NEUMANN_FUNCT=3,
                         NEUMANN_OUTWARD_NORMAL="1 0 0", NEUMANN_PLANE_POINT="1 0 0")
    results = [sluice({**case, "FUNCT2": function("1 + t"), "FUNCT3": function("2 * t")}) for case in cases]
    for result in results[1:]:
        np.testing.assert_allclose(result.final()["Points"], results[0].final()["Points"], atol=1e-12)
    np.testing.assert_allclose(np.median(results[0].final(LAYERS[1])["pressure"]), 0.4)
    np.testing.assert_allclose(results[0].final(LAYERS[0])["velocity"][:, 0], 1.2)


def test_two_pressures_accelerate_the_fluid_and_each_boundary_keeps_what_it_takes(sluice):
    case = plug_flow(1000)
    case["PARTICLE GEOMETRY"].clear()
    xs, ys = np.arange(-0.125, 1.15, 0.05), np.arange(0.025, 0.5, 0.05)
    case["PARTICLES"] = [line([x, y, 0]) if 0 < x < 1 else line([x, y, 0], LAYERS[1], f"BOUNDARYID {4 + int(x > 0)}")
                         for x in xs for y in ys]
    case[OPEN] = {"NEUMANN_BOUNDARIES": [plane("Neumann", 4, 0, -1, FUNCT=2), plane("Neumann", 5, 1, 1, FUNCT=3)]}
    case.update(FUNCT2=function("0.5 - 0.5 * x"), FUNCT3=function("0.5 - 0.5 * x"))
    case[SPH].update(DENSITY_DIFFUSION=0.1, OPEN_BOUNDARY_LAG=0)
    result = sluice(case)
    assert result.final()["velocity"][:, 0].mean() == pytest.approx(1.5, abs=0.05)
    layers = result.final(LAYERS[1])
    assert 20 <= np.sum(layers["Points"][:, 0] < 0.5) <= 40 and layers["Points"][:, 0].max() < 1.16


def test_two_inlets_deliver_their_flow_and_their_warmth(sluice):
    case = warm_junction(1500, RESULTSEVERY=1500)
    case["FUNCT1"] = function("1")
    case["PROBES"] = [{"FLOW": {"NAME": "flow", "AT": [0.5, 0, 0], "NORMAL": [1, 0, 0]}}]
    result = sluice(case)
    assert probe(result, "flow")["volume_flow"][-80:].mean() == pytest.approx(0.25 * 1.6, rel=0.03)
    near_inlets = result.final()["Points"][:, 0] < 0.1
    y, temperature = result.final()["Points"][near_inlets, 1], result.final()["temperature"][near_inlets]
    assert temperature[y > 0.35].min() > 0.8 and temperature[y < 0.15].max() < 0.2


def test_a_turned_disc_fills_an_empty_domain_with_a_jet_and_takes_only_fluid_in_its_section(sluice):
    turn = {"DEGREES": 30, "AXIS": [0, 0, 1]}
    case = plug_flow(210)
    case["PARTICLE GEOMETRY"] = [
        {"INLET": {"CENTER": [0, 0, 0], "RADIUS": 0.2, "OUTWARD_NORMAL": [-1, 0, 0], "SPEED": 1, "ROTATE": turn}},
        box([-0.6, 0.6, 0], [-0.5, 0.7, 0.1])]
    case["BINNING STRATEGY"] = {"DOMAINBOUNDINGBOX": [-1, -1, -1, 1, 1, 1]}
    case[SPH]["KERNEL_SPACE_DIM"] = "Kernel3D"
    del case[CONDITIONS]
    result = sluice(case)
    layer, fluid = result.final(LAYERS[0]), result.final()
    jet = fluid["Points"][:, 0] > -0.4
    assert len(layer["Points"]) == 3 * 52 and (jet.sum(), (~jet).sum()) == (4 * 52, 8)
    np.testing.assert_allclose(fluid["velocity"][jet], [[np.sqrt(0.75), 0.5, 0]] * (4 * 52), atol=1e-9)


def with_first_opening(**keys):
    case = plug_flow(1)
    inlet = case["PARTICLE GEOMETRY"][1]["INLET"]
    inlet.update(keys)
    for key in [key for key, value in keys.items() if value is None]:
        del inlet[key]
    return case


def without_phase(phase):
    case = plug_flow(1)
    del case[DYNAMIC]["PHASE_TO_DYNLOADBALFAC"][phase]
    return case


@pytest.mark.parametrize("case, words", [
    (with_first_opening(SPEED=None), "expected SPEED or FUNCT"),
    (with_first_opening(FUNCT=1), "give either this or SPEED"),
    (with_first_opening(SPEED=None, FUNCT=9), "FUNCT9"),
    (with_first_opening(OUTWARD_NORMAL=[1, 1, 0]), "ROTATE turns the opening"),
    (with_first_opening(UPPER=[0.1, 0.5, 0]), "the same x as in LOWER"),
    (with_first_opening(RADIUS=1), "either LOWER and UPPER, or CENTER and RADIUS"),
    (with_first_opening(LOWER=None, UPPER=None, CENTER=[0, 0, 0], RADIUS=0.2), "a disc needs Kernel3D"),
    (with_first_opening(OUTWARD_NORMAL=[0, 1, 0], UPPER=[1, 0, 0]), "along y, which is periodic"),
    (without_phase("dirichletphase"), "dirichletphase"),
    ({**plug_flow(1), "PARTICLES": [line([1.3, 0.1, 0], LAYERS[1], "BOUNDARYID 2")]}, "has the number 2"),
    ({**plug_flow(1), OPEN: {"NEUMANN_BOUNDARIES": [plane("Neumann", 1, 1, 1)] * 2}}, "defined twice"),
    ({**plug_flow(1), OPEN: {"DIRICHLET_BOUNDARIES": [plane("Dirichlet", 1, 0, 1)]}}, "speed of the inflow"),
    ({**plug_flow(1), OPEN: {"NEUMANN_BOUNDARIES": [plane("Neumann", 1, 1, 0)]}}, "not zero"),
    (plug_flow(1, INTERACTION="DEM"), "which DEM does not have"),
])
def test_a_bad_opening_is_refused_by_name(sluice, case, words):
    assert any(words in error and ".4C.json:" in error for error in errors_in(sluice(case, status=2)))


@pytest.mark.parametrize("lower, status", [(0.05, 3), (0.4, 0), (0.85, 3)])
def test_a_second_fluid_may_drift_between_the_openings_but_not_reach_one(sluice, lower, status):
    case = plug_flow(100)
    case["PARTICLE GEOMETRY"][:1] = [box([0, 0, 0], [lower, 0.5, 0]), box([lower + 0.1, 0, 0], [1, 0.5, 0]),
                                     box([lower, 0, 0], [lower + 0.1, 0.5, 0], PHASE="phase2")]
    case[CONDITIONS]["INITIAL_VELOCITY_FIELD"] += " phase2 1"
    water = case["MATERIALS"][0]["MAT_ParticleSPHFluid"]
    case[SPH]["BOUNDARYPARTICLEFORMULATION"] = "NoBoundaryFormulation"
    result = sluice(phases(case, **dict.fromkeys(("phase1", "phase2", *LAYERS), water)), status=status)
    assert ("of phase2 has reached an open boundary" in result.stderr) == (status == 3)
