"""A fluid and grains in one run, each as a set of its own."""
import numpy as np
import pytest

from cases import DYNAMIC, SPH, box, errors_in, probe
from grain_cases import DEM, WALLS
from sluice_tools import runs

WATER = {"MAT": 1, "MAT_ParticleSPHFluid": {"INITDENSITY": 1000, "DYNAMIC_VISCOSITY": 1e-3, "BULK_MODULUS": 2e5}}
SAND = {"MAT": 2, "MAT_ParticleDEM": {"INITRADIUS": 0.008, "INITDENSITY": 2500}}
DURATION = 0.1


def corners(fluid=True, grains=True, stiffness=2000, **dynamic):
    """A column of water collapses in one corner of a tank, and grains fall in the other."""
    case = {"PROBLEM TYPE": {"PROBLEMTYPE": "Particle", "RANDSEED": 1},
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [-0.1, -0.1, -0.1, 0.7, 0.2, 0.4]},
            DYNAMIC: {"MAXTIME": DURATION, "RESULTS_INTERVAL": DURATION, "RESTARTEVERY": 0,
                      "GRAVITY_ACCELERATION": [0, 0, -10], **dynamic},
            WALLS: [box([0, 0, 0], [0.6, 0.1, 0.3], NAME="tank", OPEN=["z+"], MAT=3)],
            "MATERIALS": [{"MAT": 3, "MAT_ParticleWallDEM": {"FRICT_COEFF_TANG": 0.4}}], "PARTICLE GEOMETRY": [],
            "PROBES": [{"FORCE": {"NAME": "tank", "PART": "tank", "EVERY": 10}}]}
    if fluid:
        case[SPH] = {"INITIALPARTICLESPACING": 0.02}
        case["MATERIALS"].append(WATER)
        case["PARTICLE GEOMETRY"].append(box([0, 0, 0], [0.12, 0.1, 0.16], MAT=1, HYDROSTATIC=False))
        case["PROBES"].append({"TOTALS": {"NAME": "water", "MAT": 1, "EVERY": 10}})
    if grains:
        case[DEM] = {"NORMAL_STIFF": stiffness, "COEFF_RESTITUTION": 0.5, "FRICT_COEFF_TANG": 0.4}
        case["MATERIALS"].append(SAND)
        case["PARTICLE GEOMETRY"].append(box([0.5, 0, 0], [0.6, 0.1, 0.1], MAT=2, PHASE="phase2", SOLID_FRACTION=0.25))
        case["PROBES"].append({"TOTALS": {"NAME": "sand", "MAT": 2, "EVERY": 10}})
    else:
        del case[WALLS][0]["BOX"]["MAT"], case["MATERIALS"][0]
    return case


def flat_corners(*arguments, **keys):
    """In two dimensions there is no slurry, so that neither feels the other."""
    case = corners(*arguments, **keys)
    for shape in case["PARTICLE GEOMETRY"]:
        shape["BOX"]["LOWER"][1] = shape["BOX"]["UPPER"][1] = 0.05
    return case


FIXED = {"TIMESTEP": 1e-4, "ADAPTIVE_TIMESTEP": False, "DYNAMICTYPE": "VelocityVerlet"}


def test_with_one_step_each_ends_with_the_bits_that_it_has_alone(sluice):
    both = sluice(flat_corners(**FIXED))
    water, sand = sluice(flat_corners(grains=False, **FIXED)), sluice(flat_corners(fluid=False, **FIXED))
    for alone, phase, name in ((water, "phase1", "water"), (sand, "phase2", "sand")):
        assert np.abs(alone.final(phase)["velocity"]).max() > 0.3
        for array in ("Points", "velocity"):
            assert np.array_equal(both.final(phase)[array], alone.final(phase)[array])
        assert np.array_equal(probe(both, name)["kinetic_energy"], probe(alone, name)["kinetic_energy"])
    forces = [probe(result, "tank")["force_z"] for result in (both, water, sand)]
    assert forces[1].min() < -1 and forces[2].min() < -1
    np.testing.assert_allclose(forces[0], forces[1] + forces[2], rtol=1e-6, atol=1e-6)


@pytest.mark.parametrize("stiffness", [2e5, 200], ids=["grains take sub-steps", "similar steps"])
def test_with_steps_of_their_own_each_ends_as_it_does_alone(sluice, stiffness):
    both = sluice(flat_corners(stiffness=stiffness))
    water, sand = sluice(flat_corners(grains=False)), sluice(flat_corners(fluid=False, stiffness=stiffness))
    assert both.report["steps"] <= 1.1 * min(water.report["steps"], sand.report["steps"])
    assert np.abs(both.final()["Points"] - water.final()["Points"]).max() < 0.02 * 0.02
    assert np.median(np.abs(both.final("phase2")["Points"] - sand.final("phase2")["Points"])) < 0.05 * 0.008


def test_the_bits_depend_on_neither_ranks_threads_nor_restarts(sluice):
    case = corners(stiffness=2e4, RESTARTEVERY=100)
    whole = sluice(case)
    others = [sluice(case, ranks=3), sluice(case, "--threads=2"), sluice(case, "--check-memory"),
              sluice(case, "--restart=100", f"--restartfrom={whole.prefix}", ranks=2)]
    assert {result.report["state_hash"] for result in others} == {whole.report["state_hash"]}
    assert others[2].report["loop_transfer_bytes"] == 0


def test_a_continuation_needs_no_shapes(sluice):
    case = corners(RESTARTEVERY=100)
    whole = sluice(case)
    del case["PARTICLE GEOMETRY"]
    case[DYNAMIC]["PHASE_TO_MATERIAL_ID"] = {"phase1": 1, "phase2": 2}
    assert sluice(case, "--restart=100", f"--restartfrom={whole.prefix}").report["state_hash"] == \
        whole.report["state_hash"]


def test_particles_know_their_shape_by_its_place_in_the_file(sluice):
    case = corners(MAXTIME=1e-3)
    for shape, name in zip(case["PARTICLE GEOMETRY"], ("water", "sand")):
        shape["BOX"]["NAME"] = name
    result = sluice(case)
    assert [set(result.final(phase)["part"]) for phase in ("phase1", "phase2")] == [{1}, {2}]


def test_a_picture_shows_both(sluice):
    image = pytest.importorskip("matplotlib.image")
    frames = []
    for fluid, grains in ((True, True), (True, False), (False, True)):
        case = corners(fluid, grains, MAXTIME=1e-3)
        case["PICTURES"] = [{"NAME": "side", "FIELD": "speed", "RANGE": [0, 1], "SIZE": 400, "EVERY": 1000,
                             "LOWER": [0, 0, 0], "UPPER": [0.6, 0.1, 0.3]}]
        prefix = sluice(case).prefix
        frames.append(image.imread(min(prefix.parent.glob(f"{prefix.name}-pictures/*.png"))))
    both, water, sand = (np.sum(frame[:280, :, 2] > 2 * frame[:280, :, 0]) for frame in frames)
    assert min(water, sand) > 1000 and both == pytest.approx(water + sand, rel=0.05)


@pytest.mark.parametrize("ranks", [None, 3])
def test_the_run_ends_before_they_pass_through_each_other(sluice, ranks):
    result = sluice(flat_corners(MAXTIME=1, RESULTS_INTERVAL=0.02), status=3, ranks=ranks)
    assert "between which sluice has no force" in result.stderr
    water, sand = result.final()["Points"], result.final("phase2")["Points"]
    assert 0.008 < np.linalg.norm(water[:, None] - sand[None], axis=2).min() < 0.1, "no centre is inside a grain"


def test_check_says_if_they_overlap_from_the_start(sluice):
    case = flat_corners()
    case["PARTICLE GEOMETRY"][0] = box([0.4, 0.05, 0], [0.6, 0.05, 0.16], MAT=1)
    assert "between which sluice has no force" in sluice(case, "--check", status=None).stderr


def test_check_passes_a_slurry(sluice):
    assert "The input is valid" in sluice(corners(), "--check").stdout


def test_what_could_mean_either_set_is_refused(sluice):
    case = corners()
    case["PROBES"].append({"TOTALS": {"NAME": "all"}})
    [error] = errors_in(sluice(case, status=2))
    assert "needs MAT or PHASE" in error
    case = corners()
    case["PARTICLE GEOMETRY"][0]["BOX"]["PHASE"] = "phase2"
    assert "a phase belongs to one model" in sluice(case, status=2).stderr
    assert "needs INTERACTION: DEM" in sluice(corners(), *runs.assignments({f"{DYNAMIC}:INTERACTION": "SPH"}),
                                              status=2).stderr
