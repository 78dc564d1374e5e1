"""Grains of several spheres: their mass and inertia, their contacts, and their books on ranks and over restarts."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, box, errors_in, function, probe
from grain_cases import WALLS
from sluice import vtk
from sluice_tools import runs

GEOMETRY, DENSITY, RADIUS = "PARTICLE GEOMETRY", 1000, 0.01
MASS = 4 / 3 * np.pi * DENSITY * RADIUS**3
DIMER = [[-0.5, 0, 0, 1], [0.5, 0, 0, 1]]
LUMP = [[0, 0, 0, 1], [1.3, 0, 0, 0.7], [0.2, 1.1, 0.3, 0.5], [-0.9, 0, 0.9, 0.6]]


def clumps(spheres, shapes, end, orientation="Random", **material):
    return {DYNAMIC: {"MAXTIME": end}, GEOMETRY: shapes,
            "CLUMPS": [{"NAME": "it", "SPHERES": spheres, "ORIENTATION": orientation}],
            "MATERIALS": [{"MAT": 1, "MAT_ParticleDEM": {"INITRADIUS": RADIUS, "INITDENSITY": DENSITY, "YOUNG": 1e6,
                                                         **material}}],
            "PROBES": [{"TOTALS": {"NAME": "all"}}]}


def single(spheres, spin, end, **material):
    """One clump at the origin, as it is given."""
    case = clumps(spheres, [box([-0.03] * 3, [0.03] * 3, CLUMP="it", SPACING=0.06)], end, "AsGiven", **material)
    return {**case, CONDITIONS: {"INITIAL_ANGULAR_VELOCITY_FIELD": {"phase1": 1}}, "FUNCT1": function(*map(str, spin))}


def frames(result):
    return [vtk.read_step(path) for _, path in runs.list_steps(result.prefix, "phase1")]


def test_two_spheres_count_their_overlap_once(sluice):
    """Each half is a sphere of radius 1 from x = -1/2 to 1 about its centre."""
    x = np.polynomial.Polynomial([0, 1])
    disc = 1 - x**2
    volume, along, across = (2 * np.pi * np.diff(term.integ()(np.array([-0.5, 1])))[0]
                             for term in (disc, disc**2 / 2, disc**2 / 4 + disc * (x + 0.5)**2))
    scale = RADIUS / np.cbrt(3 * volume / (4 * np.pi))
    for spin, inertia in (((5, 0, 0), along), ((0, 5, 0), across)):
        result = sluice(single(DIMER, spin, 0.01))
        assert result.final()["radius"] == pytest.approx(scale, rel=1e-5)
        assert probe(result, "all")["mass"] == pytest.approx(MASS, rel=1e-9)
        assert probe(result, "all")["kinetic_energy"] == pytest.approx(12.5 * DENSITY * inertia * scale**5, rel=1e-4)


def test_a_lopsided_clump_tumbles_about_its_centre_with_a_fixed_angular_momentum(sluice):
    points = np.stack(np.meshgrid(*[np.arange(-1.7, 2.1, 0.02)] * 3), -1).reshape(-1, 3)
    points = points[np.any([np.linalg.norm(points - own[:3], axis=1) < own[3] for own in LUMP], axis=0)]
    centre, scale = points.mean(0), RADIUS / np.cbrt(3 * len(points) * 0.02**3 / (4 * np.pi))
    spread = np.cov(points.T)
    inertia, sites = np.trace(spread) * np.eye(3) - spread, scale * (np.array(LUMP)[:, :3] - centre)
    result = sluice(single(LUMP, (20, -30, 10), 0.5))
    states = frames(result)
    assert states[0]["Points"] == pytest.approx(sites, abs=1e-3 * RADIUS)
    assert np.ptp([state["angular velocity"][0] for state in states], axis=0).max() > 5
    for state in states:
        turn = np.linalg.lstsq(states[0]["Points"], state["Points"], rcond=None)[0].T
        assert turn @ turn.T == pytest.approx(np.eye(3), abs=1e-9)
        assert turn @ inertia @ turn.T @ state["angular velocity"][0] == pytest.approx(inertia @ [20, -30, 10],
                                                                                       abs=0.03)
        assert state["mass"].ravel() @ state["Points"] == pytest.approx(np.zeros(3), abs=1e-9 * MASS)
    assert np.ptp(probe(result, "all")["kinetic_energy"]) < 1e-6 * probe(result, "all")["kinetic_energy"][0]


def test_a_rod_rolls_down_a_slope_as_its_inertia_says(sluice):
    """Only the moments of friction can turn it. Its two spheres do not overlap."""
    case = single([[0, -1.5, 0, 1], [0, 1.5, 0, 1]], (0, 0, 0), 0.3, FRICT_COEFF_TANG=0.8, COEFF_RESTITUTION=0.3)
    height = RADIUS / np.cbrt(2)
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = [2, 0, -10]
    case[WALLS] = [box([-1, -1, -height], [1, 1, -height])]
    assert sluice(case).final()["velocity"][:, 0] == pytest.approx(5 / 7 * 2 * 0.3, rel=0.01)


def poured(end=0.25):
    """Clumps and single spheres of one phase fall through a periodic box, past a ledge and into a sink."""
    case = clumps(LUMP, [box([0, 0, 0.05], [0.15, 0.15, 0.15], CLUMP="it", COUNT=60, NAME="feed",
                             SOURCE={"MASS_RATE": 1, "VELOCITY": [0.5, 0, -1]}),
                         box([0, 0, 0.16], [0.15, 0.15, 0.2], COUNT=20)], end, FRICT_COEFF_TANG=0.4,
                  COEFF_RESTITUTION=0.5,
                  THERMALCAPACITY=1, THERMALCONDUCTIVITY=5)
    case[DYNAMIC].update(GRAVITY_ACCELERATION=[0, 0, -10], RESTARTEVERY=1000)
    case["MATERIALS"].append({"MAT": 2, "MAT_ParticleWallDEM": {"TEMPERATURE": 1}})
    return {**case,
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [0, 0, -0.3, 0.15, 0.15, 0.4], "PERIODICONOFF": [1, 1, 0]},
            WALLS: [box([0, 0, 0], [0.07, 0.15, 0], MAT=2)],
            "GRAIN SINKS": [{"NAME": "drain", "LOWER": [-1, -1, -0.2], "UPPER": [1, 1, -0.03]}]}


def test_sources_and_sinks_handle_whole_clumps(sluice):
    result = sluice(poured())
    found, state = probe(result, "all"), result.final()
    assert found["feed_mass"][-1] == pytest.approx(0.25, abs=MASS) and found["drain_grains"][-1] > 20
    assert found["mass"] == pytest.approx(MASS * (80 + found["feed_grains"] - found["drain_grains"]), rel=1e-8)
    numbers, counts = np.unique(state["clump"], return_counts=True)
    assert set(counts) == {1, 4} and state["temperature"].max() > 1e-3
    assert all(np.ptp(state["temperature"][state["clump"] == number]) == 0 for number in numbers)


def test_ranks_and_a_restart_change_no_bit(sluice):
    first = sluice(poured(), prefix="a").report["state_hash"]
    assert sluice(poured(), "--restart=1000", "--check-memory", prefix="a").report["state_hash"] == first
    assert sluice(poured(), "--restart=1000", prefix="a", ranks=2).report["state_hash"] == first
    assert sluice(poured(), ranks=4).report["state_hash"] == first


def test_long_clumps_stay_whole_across_ranks(sluice):
    rod = [[1.5 * k, 0, 0, 1] for k in range(12)]
    case = clumps(rod, [box([0, 0, 0], [0.2, 0.12, 0.12], CLUMP="it", COUNT=40, VELOCITY=[0, 0, -1])], 0.08,
                  FRICT_COEFF_TANG=0.3)
    case[WALLS] = [box([-1, -1, 0], [1, 1, 0])]
    assert sluice(case, ranks=3).report["state_hash"] == sluice(case).report["state_hash"]


def test_a_continuation_must_keep_its_clumps(sluice):
    sluice(poured(0.15), prefix="a")
    case = poured()
    case["CLUMPS"][0]["SPHERES"] = [*LUMP[:3], [-0.8, 0, 0.9, 0.6]]
    assert "must stay as they were" in sluice(case, "--restart=1000", prefix="a", status=2).stderr


@pytest.mark.parametrize("case, words", [
    (single([[0, 0, 0, 1], [0.2, 0, 0, 0.5]], (0, 0, 0), 1), "wholly inside"),
    (single([[0, 0, 1]], (0, 0, 0), 1), "x, y, z and the radius"),
    (single([], (0, 0, 0), 1), "from 1 to 256 spheres"),
    (clumps(DIMER, [box([0] * 3, [0.1] * 3, CLUMP="its")], 1), "did you mean 'it'"),
    (clumps(DIMER, [box([0] * 3, [0.1] * 3, CLUMP="it", SPACING=0.021)], 1), "would overlap"),
    (clumps(DIMER, [box([0] * 3, [0.1] * 3, CLUMP="it", PHASE="boundaryphase", MAT=1), box([1] * 3, [1.1] * 3)], 1),
     "only free grains")])
def test_bad_input_is_named(sluice, case, words):
    assert words in errors_in(sluice(case, status=2))[0]
