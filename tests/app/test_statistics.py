"""The probes STATISTICS, MIXING and SURFACE, against closed forms."""
from collections import Counter

import meshio
import numpy as np
import pytest

from cases import DYNAMIC, box, line, probe
from short_cases import GRAVITY, collapse, liquid, pool, pulled_bar, water
from sluice import read


@pytest.mark.parametrize("ranks", [None, 3])
def test_the_pressure_of_still_water_is_spread_evenly_over_its_depth(sluice, ranks):
    case = pool(time=0, PROBES=[{"STATISTICS": {"NAME": "lower", "FIELDS": ["pressure", "velocity"],
                                                "UPPER": [1, 0.1, 1]}},
                                {"STATISTICS": {"NAME": "dry", "FIELDS": "speed", "LOWER": [0, 0.3, -1]}}])
    result = sluice(case, "--check-memory", ranks=ranks)
    found, per_depth = probe(result, "lower"), 1000 * GRAVITY
    np.testing.assert_allclose([found[f"pressure_{name}"][0] for name in ("mean", "variance", "min", "max")],
                               [0.15 * per_depth, (0.1**2 - 0.02**2) / 12 * per_depth**2, 0.11 * per_depth,
                                0.19 * per_depth], rtol=1e-5)
    assert found["velocity_y_max"][0] == 0 and np.isnan(probe(result, "dry")["speed_mean"][0])


def test_the_variance_of_a_stretched_bars_displacement(sluice):
    case = {**pulled_bar(), "PROBES": [{"STRUCTURE": {"NAME": "side", "NODE_SET_NAME": "y+", "OP": "variance",
                                                      "QUANTITIES": ["dispx", "stress_xx"]}}]}
    side = probe(sluice(case, ranks=2), "side")
    assert side["dispx"][-1] == pytest.approx(np.var(5e-6 * np.linspace(0, 4, 9)), rel=2e-3)
    assert side["stress_xx"][-1] < (1e-3 * 1e6) ** 2


@pytest.mark.parametrize("pattern, index", [("halves", 0), ("random", 1), ("stripes", 8 / 9 * 3600 / (3600 - 143))])
def test_laceys_index_is_0_apart_and_1_for_a_random_mixture(sluice, pattern, index):
    """One row in ten gives the 144 cells the shares 0 and 0.2, and so a ninth of the variance of 0.09."""
    rows, columns = np.indices((60, 60)).reshape(2, -1)
    is_second = {"halves": rows < 30, "random": np.random.default_rng(0).random(3600) < 0.3,
                 "stripes": rows % 10 == 0}[pattern]
    case = water(time=0, gravity=(0, 0, 0), materials=[liquid(), liquid(2)],
                 PROBES=[{"MIXING": {"NAME": "m", "MAT": 2}}])
    case[DYNAMIC]["PHASE_TO_MATERIAL_ID"] = "phase1 1 phase2 2"
    case["PARTICLES"] = [line([0.02 * x + 0.01, 0.02 * y + 0.01, 0]).replace("phase1", f"phase{1 + second}")
                         for x, y, second in zip(columns, rows, is_second)]
    assert probe(sluice(case, ranks=2), "m")["mixing_index"][0] == pytest.approx(index, abs=0.01)


def test_the_index_of_a_dye_rises_as_its_first_mode_decays(sluice):
    case = water(box([0, 0, 0], [0.4, 0.2, 0]), time=1, gravity=(0, 0, 0),
                 PROBES=[{"MIXING": {"NAME": "m", "FIELD": "dye"}}],
                 SPECIES=[{"NAME": "dye", "phase1": {"DIFFUSIVITY": 0.002, "INITIAL": "0.5 + 0.5 * sin(5 * pi * x)"}}],
                 **{"BINNING STRATEGY": {"PERIODICONOFF": [1, 1, 0]}})
    mixing = probe(sluice(case), "m")
    np.testing.assert_allclose(mixing["mixing_index"], 1 - np.exp(-0.004 * (5 * np.pi)**2 * mixing["time"]) / 2,
                               atol=0.01)


def is_closed(triangles):
    edges = Counter((int(a), int(b)) for triangle in triangles for a, b in zip(triangle, np.roll(triangle, 1)))
    return set(edges.values()) == {1} and all((b, a) in edges for a, b in edges)


def test_the_surface_of_a_ball_is_closed_and_has_its_volume_and_area(sluice):
    case = water({"SPHERE": {"CENTER": [-0.03, 0.5, 7], "RADIUS": 0.2}}, time=0, gravity=(0, 0, 0),
                 PROBES=[{"SURFACE": {"NAME": "ball", "FORMAT": "PLY", "FIELD": "density"}}])
    results = [sluice(case), sluice(case, "--check-memory", ranks=3)]
    files = [next(result.prefix.parent.glob(f"{result.prefix.name}-surfaces/ball-*.ply")) for result in results]
    assert files[0].read_bytes() == files[1].read_bytes()
    mesh, table = meshio.read(files[0]), probe(results[1], "ball")
    assert is_closed(mesh.cells_dict["triangle"])
    np.testing.assert_allclose(np.linalg.norm(mesh.points - [-0.03, 0.5, 7], axis=1), 0.2, atol=0.6 * 0.02)
    np.testing.assert_allclose(mesh.point_data["density"], 1000, rtol=1e-5)
    assert table["volume"][0] == pytest.approx(4 / 3 * np.pi * 0.2**3, rel=0.02)
    assert table["area"][0] == pytest.approx(4 * np.pi * 0.2**2, rel=0.05), "the steps of the lattice add to it"


def test_the_surface_of_a_breaking_dam_stays_closed_and_goes_on_after_a_restart(sluice):
    case = collapse(PROBES=[{"SURFACE": {"NAME": "water", "INTERVAL": 0.1}}])
    case[DYNAMIC]["RESTARTEVERY"] = 800
    first = sluice(case)
    result = sluice(case, "--restart=800", f"--restartfrom={first.prefix}", ranks=2)
    frames = read(result.prefix).frames("surface-water")
    assert [frame.time for frame in frames] == pytest.approx([0, 0.1, 0.2, 0.3], abs=1e-3)
    assert all(is_closed(frame["connectivity"].reshape(-1, 3)) for frame in frames)
    np.testing.assert_allclose(probe(result, "water")["volume"], 0.2 * 0.3 * 0.02, rtol=0.08)
