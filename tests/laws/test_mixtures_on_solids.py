"""What physics demands where slurries and warm particles meet a mesh that deforms, conducts or does both."""
import numpy as np
import pytest

from cases import DYNAMIC, SPH, box, errors_in, probe
from laws.test_mixtures import same_everywhere
from mixture_cases import GEOMETRY, WALLS, beads, heat, liquid, short

SIDE, DEPTH, THICKNESS, GRAINS = 0.012, 0.012, 0.004, 150
GRAIN_MASS, CAPACITY, EXPANSION = 2500 * np.pi / 6 * 1e-9, 2e5, 1e-4


def on_slab(matters, end, deforms=True, conducts=False):
    """A periodic layer of liquid, of grains or of both lies on a slab."""
    warm = heat(400, 20, 50) if conducts else {}
    materials = {"liquid": liquid(DYNAMIC_VISCOSITY=0.004, **warm), "grains": beads(**warm)}
    shapes = {"liquid": box([0, 0, 0], [SIDE, SIDE, DEPTH], MAT=1),
              "grains": box([0, 0, 0], [SIDE, SIDE, 0.004], MAT=2, COUNT=GRAINS)}
    case = short(end, 0.002, [materials[name] for name in matters], [shapes[name] for name in matters], (0, 0, -10),
                 [1, 1, 0])
    case["BINNING STRATEGY"]["DOMAINBOUNDINGBOX"] = [0, 0, -0.01, SIDE, SIDE, 0.03]
    if "liquid" not in matters:
        del case[SPH]
    slab = {"bottom_corner_point": [0, 0, -THICKNESS], "top_corner_point": [SIDE, SIDE, 0], "subdivisions": [2, 2, 1]}
    case.update({"DESIGN SURFACE PARTICLE WALL": [{"NODE_SET_NAME": "z+"}], "PROBES": []})
    if deforms:
        law = {"YOUNG": 1e5, "NUE": 0, "DENS": 2000, **({"THEXPANS": EXPANSION} if conducts else {})}
        case["MATERIALS"].append({"MAT": 8, "MAT_Struct_StVenantKirchhoff": law})
        case.update({"STRUCTURE DOMAIN": {**slab, "elements": {"SOLID": {"HEX8": {"MAT": 8}}}},
                     "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "z+", "ONOFF": [1, 1, 0]},
                                                       {"NODE_SET_NAME": "z-", "ONOFF": [1, 1, 1]}]})
        case["PROBES"] += [{"STRUCTURE": {"NAME": "foot", "NODE_SET_NAME": "z-", "QUANTITIES": "reactz"}},
                           {"STRUCTURE": {"NAME": "top", "NODE_SET_NAME": "z+", "OP": "mean", "QUANTITIES": "dispz"}}]
    else:
        case["THERMO DOMAIN"] = {**slab, "elements": {"THERMO": {"MAT": 9}}}
    if conducts:
        case["MATERIALS"].append({"MAT": 9, "MAT_Fourier": {"CONDUCT": 50, "CAPA": CAPACITY}})
        case["THERMAL DYNAMIC"] = {"INITIAL_TEMPERATURE": 0}
        case["PROBES"].append({"THERMAL": {"NAME": "slab", "QUANTITIES": "heat_content", "EVERY": 1}})
    return case


def late(values):
    return values[len(values) // 2:].mean()


def test_a_solid_bears_a_slurry_and_yields_by_its_weight(sluice):
    result = sluice(on_slab(["liquid", "grains"], 0.4))
    weight = 10 * (result.final()["mass"].sum() + GRAINS * GRAIN_MASS)
    assert result.final("phase2")["Points"][:, 2].min() == pytest.approx(5e-4, rel=0.05)
    assert late(probe(result, "foot")["reactz"]) == pytest.approx(-weight, rel=0.01)
    assert late(probe(result, "top")["dispz"]) == pytest.approx(-weight * THICKNESS / (1e5 * SIDE**2), rel=0.02)


def test_a_free_slab_gets_the_momentum_that_a_slurry_loses(sluice):
    case = on_slab(["liquid", "grains"], 0.03)
    case[DYNAMIC].update(GRAVITY_ACCELERATION=[0, 0, 0], PRECISION="Double")
    case["DESIGN SURF DIRICH CONDITIONS"].pop()
    for shape in case[GEOMETRY]:
        shape["BOX"]["VELOCITY"] = [0, 0, -0.05]
    case["PROBES"] = [{"STRUCTURE": {"NODE_SET_NAME": side, "OP": "mean", "QUANTITIES": "velz",
                                     "NAME": name}} for name, side in (("top", "z+"), ("foot", "z-"))]
    result = sluice(case)
    water, grains = result.final(), result.final("phase2")
    of_slab = 2000 * SIDE**2 * THICKNESS * np.mean([probe(result, name)["velz"][-1] for name in ("top", "foot")])
    first = -0.05 * (water["mass"].sum() + GRAINS * GRAIN_MASS)
    assert of_slab < 0.2 * first
    last = water["mass"].ravel() @ water["velocity"][:, 2] + GRAIN_MASS * grains["velocity"][:, 2].sum() + of_slab
    assert last == pytest.approx(first, rel=0.01)


@pytest.mark.parametrize("matters, deforms", [(["liquid"], True), (["grains"], False), (["grains"], True),
                                              (["liquid", "grains"], False), (["liquid", "grains"], True)])
def test_a_mesh_gains_the_heat_that_particles_lose_and_expands_by_it(sluice, matters, deforms):
    case = on_slab(matters, 0.1, deforms, conducts=True)
    case[DYNAMIC]["PRECISION"] = "Double"
    result = sluice(case)
    lost = weight = 0
    for number, name in enumerate(matters, 1):
        last = result.final(f"phase{number}")
        count = len(last["Points"])
        mass = last["mass"].ravel() if "mass" in last else np.full(count, 8e-6 if name == "liquid" else GRAIN_MASS)
        lost += 400 * mass @ (50 - last["temperature"].ravel())
        weight += 10 * mass.sum()
    gained = probe(result, "slab")["heat_content"][-1]
    assert gained > 0.01 * CAPACITY * SIDE**2 * THICKNESS * 50 and gained == pytest.approx(lost, rel=1e-6)
    if deforms:
        rise = (EXPANSION * gained / CAPACITY - weight * THICKNESS / 1e5) / SIDE**2
        assert probe(result, "top")["dispz"][-1] == pytest.approx(rise, rel=0.05)


@pytest.mark.parametrize("reach_farther", ["liquid", "grains"])
def test_ranks_and_a_restart_change_no_bit_of_a_slurry_on_a_solid(sluice, reach_farther):
    case = on_slab(["liquid", "grains"], 1)
    if reach_farther == "grains":
        case[SPH]["INITIALPARTICLESPACING"] = 0.001
        case["MATERIALS"][1] = beads(radius=0.0016)
        case[GEOMETRY][1]["BOX"]["COUNT"] = 2
    case[DYNAMIC]["NUMSTEP"] = 60
    same_everywhere(sluice, case, 35)


def test_with_heat_a_restart_changes_no_bit_and_ranks_only_the_rounding_of_its_solver(sluice):
    case = on_slab(["liquid", "grains"], 1, conducts=True)
    case[DYNAMIC].update(NUMSTEP=60, RESTARTEVERY=35)
    whole = sluice(case, prefix="a")
    expected, gained = whole.report["state_hash"], probe(whole, "slab")["heat_content"]
    assert sluice(case, "--restart=35", "--check-memory", prefix="a").report["state_hash"] == expected
    assert probe(sluice(case, ranks=3), "slab")["heat_content"] == pytest.approx(gained, rel=1e-6)


def strip_under_flat_flow(**sph):
    case = short(0.02, 0.001, [liquid(DYNAMIC_VISCOSITY=0.1, **heat(1000, 200, 80))],
                 [box([0, 0, 0], [0.01, 0.006, 0])],
                 (0, -10, 0), [1, 0, 0], **sph)
    case["MATERIALS"] += [{"MAT": 8, "MAT_Struct_StVenantKirchhoff": {"YOUNG": 1e5, "NUE": 0, "DENS": 1000}},
                          {"MAT": 9, "MAT_Fourier": {"CONDUCT": 200, "CAPA": 2e6}}]
    faces = [{"THERMAL": {"NAME": f"z{k}", "AT": [0, 0, z], "QUANTITIES": "temp"}} for k, z in enumerate((-1, 0.5, 2))]
    return {**case, "THERMAL DYNAMIC": {"INITIAL_TEMPERATURE": 20}, "STRUCTURAL DYNAMIC": {"PLANE_STRAIN": True},
            "STRUCTURE DOMAIN": {"bottom_corner_point": [0, -0.004, -1], "top_corner_point": [0.01, 0, 2],
                                 "subdivisions": [2, 2, 1], "elements": {"SOLID": {"MAT": 8}}},
            "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "y-"}],
            "DESIGN SURFACE PARTICLE WALL": [{"NODE_SET_NAME": "y+"}],
            "PROBES": [*faces, {"THERMAL": {"NAME": "strip", "QUANTITIES": "heat_content", "EVERY": 1}},
                       {"STRUCTURE": {"NAME": "foot", "NODE_SET_NAME": "y-", "QUANTITIES": "reacty"}}]}


@pytest.mark.parametrize("sph", [{}, {"REDUCED_DIMENSION_SCALE_FACTOR": 3}])
def test_a_flat_flow_heats_and_loads_the_whole_depth_of_a_solid_once(sluice, sph):
    case = strip_under_flat_flow(**sph)
    sluice(case, "--check")
    result = sluice(case)
    front, middle, back = (probe(result, f"z{k}")["temp"][-1] for k in range(3))
    assert 30 < middle < 80 and [front, back] == pytest.approx([middle] * 2, rel=1e-4)
    lost = 3 * 1000 * 1e-3 * (80 - result.final()["temperature"]).sum()
    assert np.ptp(probe(result, "strip")["heat_content"]) == pytest.approx(lost, rel=1e-4)
    assert probe(result, "foot")["reacty"].mean() == pytest.approx(-3 * 1000 * 10 * 0.01 * 0.006, rel=0.15)


def test_a_flat_flow_stays_on_a_strip_that_warps_across_it(sluice):
    case = strip_under_flat_flow(REDUCED_DIMENSION_SCALE_FACTOR=0.004)
    case["MATERIALS"][1]["MAT_Struct_StVenantKirchhoff"].update(YOUNG=1e6, NUE=0.3, THEXPANS=2e-4)
    case["STRUCTURE DOMAIN"].update(bottom_corner_point=[0, -0.004, -0.002], top_corner_point=[0.01, 0, 0.002])
    case[WALLS] = [box([0, -0.002, -0.002], [0.01, 0.02, 0.002], OPEN=["y+", "y-", "z-", "z+"])]
    for section in ("STRUCTURAL DYNAMIC", "BINNING STRATEGY", "DESIGN SURFACE PARTICLE WALL", "PROBES"):
        del case[section]
    assert sluice(case).final()["Points"][:, 1].min() > 0.25 * 0.001


def test_two_depths_are_refused(sluice):
    case = strip_under_flat_flow(REDUCED_DIMENSION_SCALE_FACTOR=2)
    assert "is not the depth 3 of the solid" in errors_in(sluice(case, status=2))[0]


@pytest.mark.parametrize("matters, conducts, words", [(["liquid", "grains"], False, "must be explicit for grains in"),
                                                      (["liquid"], True, "cannot iterate beside heat")])
def test_iterations_are_refused(sluice, matters, conducts, words):
    case = {**on_slab(matters, 0.1, conducts=conducts), "PASI DYNAMIC": {"ITEMAX": 20}}
    assert words in errors_in(sluice(case, status=2))[0]
