"""A mesh that is divided among ranks, each of which knows only its share."""
import re

import numpy as np
import pytest

from cases import errors_in, function, probe
from solid_cases import (FAULTS, FIXED, PASI, cantilever, cube, domain, elastic, gauge, structure, water_on_slab,
                         without_walls)


def halo_of(result):
    method, share = re.search(r"division: +by (\w+).*; halos add ([\d.]+) %", result.stdout).groups()
    return method, float(share)


@pytest.mark.parametrize("cell, cells",
                         [("HEX8", (1, 1, 1)), ("HEX8", (7, 3, 2)), ("HEX20", (3, 2, 2)), ("HEX27", (2, 3, 1))])
@pytest.mark.parametrize("ranks", [3, 5])
def test_a_box_that_is_made_in_parts_gives_the_same_bits(sluice, cell, cells, ranks):
    case = cantilever(20, cells=cells, options={"cell": cell}, K_DAMP=1e-4)
    case["PROBES"] += [gauge("root", "reactz", SURFACE=1), gauge("all", "dispz", VOLUME=1, OP="mean")]
    whole, divided = sluice(case), sluice(case, ranks=ranks)
    assert divided.report["state_hash"] == whole.report["state_hash"]
    assert divided.report["elements"] == np.prod(cells)
    assert re.search("solid: .*", divided.stdout)[0] == re.search("solid: .*", whole.stdout)[0]
    for name, quantity in (("end", "dispz"), ("root", "reactz"), ("all", "dispz")):
        assert list(probe(divided, name)[quantity]) == list(probe(whole, name)[quantity])


def coil(x):
    """Winds the cube up along x into five turns of a thin wire, which any plane would cut many times."""
    angle, radius = 10 * np.pi * x[:, 0], 1 + 0.1 * x[:, 2]
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle), x[:, 0] + 0.1 * x[:, 1]])


def test_a_coil_is_divided_along_its_wire(sluice):
    count, across = 200, 3
    numbers = np.arange((count + 1) * across**2).reshape(count + 1, across, across) + 1
    points = coil(np.argwhere(numbers) / [count, across - 1, across - 1])
    corners = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
    elements = [[numbers[tuple(cell + corner)] for corner in corners] for cell in np.argwhere(numbers[1:, 1:, 1:])]
    mesh = {"NODE COORDS": [f"NODE {k} COORD {x!r} {y!r} {z!r}" for k, (x, y, z) in enumerate(points.tolist(), 1)],
            "STRUCTURE ELEMENTS": [f"{k} SOLID HEX8 {' '.join(map(str, nodes))} MAT 9"
                                   for k, nodes in enumerate(elements, 1)],
            "DSURF-NODE TOPOLOGY": [f"NODE {k} DSURFACE 1" for k in numbers[0].flat],
            "DNODE-NODE TOPOLOGY": [f"NODE {numbers.max()} DNODE 1"]}
    case = {**structure(mesh, elastic(), 30, 1e-3, "CentrDiff"), "DESIGN SURF DIRICH CONDITIONS": FIXED,
            "DESIGN POINT NEUMANN CONDITIONS": [{"E": 1, "VAL": [0, 0, 1e-3]}]}
    divided = sluice(case, ranks=4)
    assert divided.report["state_hash"] == sluice(case).report["state_hash"]
    assert "every body is held" in sluice(case, "--check", ranks=4).stdout
    if "sluice was built without Scotch" in divided.stdout:
        pytest.skip("it needs Scotch")
    assert halo_of(divided)[0] == "Scotch" and halo_of(divided)[1] <= 100 * 3 * 2 / count


def two_cubes():
    """Only the first is held."""
    first, second = (cube("HEX8", 2, "KINEM linear", lambda x: x + [shift, 0, 0]) for shift in (0, 3))
    for section in ("NODE COORDS", "STRUCTURE ELEMENTS"):
        first[section] += [re.sub(r"(?<![\d.])(?<!MAT )(?<!HEX)\d+(?![\d.])", lambda number: str(int(number[0]) + 100),
                                  line)
                           for line in second[section]]
    return {**structure(first), "DESIGN SURF DIRICH CONDITIONS": FIXED, "CONTACT DYNAMIC": {"SURFACES": "Named"}}


def box_with(**sections):
    return {**structure(domain([0, 0, 0], [6, 1, 1], [6, 1, 1])), "DESIGN SURF DIRICH CONDITIONS": FIXED,
            **{name.replace("_", " "): value for name, value in sections.items()}}


@pytest.mark.parametrize("case, words", [
    (two_cubes(), "the body with node 101, from"),
    (structure(cube("HEX8", 3, "KINEM linear", lambda x: x - 0.9 * (x.min(axis=1) == 1)[:, None])),
     "element 27 is inverted"),
    (box_with(DESIGN_SURF_DIRICH_CONDITIONS=[{"E": 2, "VAL": [1, 0, 0]}, {"E": 2}]), "another value in x"),
    (box_with(PROBES=[gauge("a", "dispx", NODE=2)]), "no element has the node 2"),
    ({**box_with(DESIGN_LINE_NEUMANN_CONDITIONS=[{"E": 1, "VAL": [1, 0, 0]}]),
      "DLINE-NODE TOPOLOGY": ["NODE 1 DLINE 1", "NODE 13 DLINE 1"]}, "no edge has all its nodes"),
    ({**box_with(DESIGN_POINT_DIRICH_CONDITIONS=[{"E": 1}]), "DNODE-NODE TOPOLOGY": ["NODE 12 DNODE 1"]},
     "the node 12, which the mesh lacks"),
])
def test_a_mistake_in_one_share_is_named_as_by_a_single_rank(sluice, case, words):
    for ranks in (None, 3):
        assert any(words in error for error in errors_in(sluice(case, "--check", status=2, ranks=ranks)))


def test_a_support_that_moves_in_one_share_alone_is_known_to_all(sluice):
    case = cantilever(3, "GenAlpha")
    case["DESIGN SURF DIRICH CONDITIONS"] = [{"E": 1, "VAL": [0, 0, 0.1], "FUNCT": [0, 0, 1]}]
    case["DESIGN SURF NEUMANN CONDITIONS"] = [{"E": 2, "TYPE": "orthopressure", "VAL": [-0.1, 0, 0]}]
    np.testing.assert_allclose(probe(sluice(case, ranks=3), "end")["dispz"], probe(sluice(case), "end")["dispz"],
                               rtol=1e-8)


@pytest.mark.parametrize("method", ["explicit", "twowaycoup_disprelaxaitken"])
def test_a_long_wall_whose_far_nodes_a_rank_does_not_follow_gives_the_same_flow(sluice, method):
    """The water runs along the slab, so that the nodes near a rank change."""
    def case(steps):
        own = without_walls(water_on_slab(steps, method))
        own["BINNING STRATEGY"]["DOMAINBOUNDINGBOX"] = "-1 -1 -1 3 1 1"
        own["PARTICLE GEOMETRY"][0]["BOX"].update(UPPER=[1.2, 0.1, 0])
        own["STRUCTURE DOMAIN"].update(bottom_corner_point=[-0.2, -0.1, -0.05], top_corner_point=[2, 0, 0.05],
                                       subdivisions=[44, 1, 1])
        own["PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS"] = {"INITIAL_VELOCITY_FIELD": "phase1 1"}
        own[PASI].update(RESTARTEVERY=steps // 2, RESULTSEVERY=steps)
        return {**own, "FUNCT1": function("2", "0", "0"), "PROBES": own["PROBES"][:2]}

    steps = 400 if method == "explicit" else 16
    whole = sluice(case(steps))
    divided = sluice(case(steps), "--check-memory", ranks=4, prefix="a")
    continued = sluice(case(steps), f"--restart={steps // 2}", ranks=3, prefix="a")
    assert np.abs(probe(whole, "foot")["reacty"]).max() > 1
    np.testing.assert_allclose(probe(continued, "floor")["dispy"], probe(whole, "floor")["dispy"], rtol=1e-5,
                               atol=1e-12)
    if method == "explicit":
        assert divided.report["state_hash"] == continued.report["state_hash"] == whole.report["state_hash"]


def test_a_check_on_ranks_counts_all_particles_that_the_solid_displaces(sluice):
    whole, divided = (re.findall(".*the solid.*", sluice(FAULTS / "water_inside_solid.yaml", "--check",
                                                         ranks=ranks).stdout) for ranks in (None, 3))
    assert any("leaves" in line for line in whole) and divided == whole
