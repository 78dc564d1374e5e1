"""What physics demands of water and a solid together, over the schemes and the elements."""
import numpy as np
import pytest

from cases import DYNAMIC, box, probe
from laws.fluid_cases import DENSITY, DEPTH, GRAVITY, SPACING, WIDTH, Flow, ends, pool, speeds
from laws.sampling import pairwise, sampled

FEATURES = {"scheme": ["default", "implicit"], "integrator": ["default", "SingleSweepVerlet"],
            "fluid": ["water", "syrup"], "element": ["plain", "fbar", "quadratic"],
            "solid": ["soft", "stiff", "light"], "columns": [1, 3]}
SOLIDS = {"soft": (3e5, 1100), "stiff": (1e8, 2500), "light": (3e6, 100)}
PLAIN_POOL = {"wall": "particles", "sides": "closed", "inside": "nothing", "carries": "nothing"}


def cases(count):
    return pytest.mark.parametrize("features", sampled(pairwise(FEATURES), count))


def add_solid(flow, lower, upper, rows, wetted):
    """A plane block. Its surface 1 is its bottom."""
    features, case, (modulus, density) = flow.features, flow.case, SOLIDS[flow.features["solid"]]
    unit = flow.density / DENSITY
    case["PROBLEM TYPE"]["PROBLEMTYPE"] = "Particle_Structure_Interaction"
    case["STRUCTURAL DYNAMIC"] = {"PLANE_STRAIN": True}
    if features["scheme"] == "implicit":
        case["STRUCTURAL DYNAMIC"]["DYNAMICTYPE"] = "GenAlpha"
    modulus *= unit * (flow.metre / flow.second)**2
    case["MATERIALS"] += [{"MAT": 8, "MAT_ElastHyper": {"MATIDS": [9], "DENS": density * unit}},
                          {"MAT": 9, "ELAST_CoupNeoHooke": {"YOUNG": modulus, "NUE": 0.3}}]
    cell = "HEX27" if features["element"] == "quadratic" else "HEX8"
    element = {"MAT": 8, "KINEM": "nonlinear", "TECH": "fbar" if features["element"] == "fbar" else "none"}
    case["STRUCTURE DOMAIN"] = {
        "bottom_corner_point": flow.point(*lower, -0.5), "top_corner_point": flow.point(*upper, 0.5),
        "subdivisions": [features["columns"], rows, 1], "elements": {"SOLID": {cell: element}}}
    case["DSURF-NODE TOPOLOGY"] = ["SIDE structure y- DSURFACE 1",
                                   *(f"SIDE structure {side} DSURFACE 2" for side in wetted)]
    case["DESIGN SURFACE PARTICLE WALL"] = [{"E": 2, "MAT": -1}]
    return flow


def baffle(features, duration, **units):
    flow = pool({**features, **PLAIN_POOL}, duration, **units)
    add_solid(flow, (0.11, 0), (0.13, 0.06), 4, ["x-", "x+", "y+"])
    flow.case["DESIGN SURF DIRICH CONDITIONS"] = [{"E": 1, "ONOFF": [1, 1, 1]}]
    flow.case["PROBES"] += [{"STRUCTURE": {"NAME": "foot", "SURFACE": 1, "QUANTITIES": "reacty"}},
                            {"STRUCTURE": {"NAME": "tip", "AT": flow.point(0.11, 0.06, 0.5), "QUANTITIES": "dispx"}}]
    return flow


@cases(3)
def test_water_rests_around_a_solid_and_supports_bear_its_weight(sluice, features):
    result = sluice(baffle(features, 0.3).case)
    last = ends(result)[1]
    assert len(last["Points"]) == 240 - 12 and speeds(last).max() < 0.06 * (GRAVITY * DEPTH)**0.5
    borne = -probe(result, "foot")["reacty"][-600:].mean() - probe(result, "vessel")["force_y"][-600:].mean()
    assert borne == pytest.approx(DENSITY * GRAVITY * (WIDTH * DEPTH - 0.02 * 0.06), rel=0.02)


@cases(3)
def test_a_drop_that_hits_a_free_block_keeps_the_momentum_and_gains_no_energy(sluice, features):
    flow = add_solid(Flow(features, 0.06), (0.09, -0.06), (0.12, 0.06), 6, ["x-", "x+", "y-", "y+"])
    flow.case["PARTICLE GEOMETRY"].append(box([0, -0.03, 0], [0.06, 0.03, 0]))
    flow.set_velocity("1 + X", "-Y")
    flow.fluid["BULK_MODULUS"] = 2e5
    flow.case["PROBES"].append(
        {"STRUCTURE": {"NAME": "block", "QUANTITIES": "momentumx kinetic_energy internal_energy"}})
    result = sluice(flow.case)
    (first, last), block = ends(result), probe(result, "block")
    lost = DENSITY * SPACING**2 * (first["velocity"] - last["velocity"])[:, 0].sum()
    assert lost > 0.2 and block["momentumx"][-1] == pytest.approx(lost, rel=1e-3)
    before, after = (DENSITY * SPACING**2 * np.sum(speeds(state)**2) / 2 for state in (first, last))
    assert after + block["kinetic_energy"][-1] + block["internal_energy"][-1] < before


@cases(1)
def test_units_and_step_change_nothing(sluice, features):
    def deflection(dynamic=(), **units):
        flow = baffle(features, 0.06, **units)
        flow.set_gravity(3, -GRAVITY)
        flow.case[DYNAMIC].update(dynamic)
        tip = probe(sluice(flow.case), "tip")
        return tip["dispx"][tip["time"] > 0.03 * flow.second].mean() / flow.metre

    plain = deflection()
    assert abs(plain) > 1e-8 and deflection(metre=1e-4, second=30, kilogram=1e-9) == pytest.approx(plain, rel=0.02)
    assert deflection({"TIMESTEP_FACTOR": 0.5}) == pytest.approx(plain, rel=0.1)
