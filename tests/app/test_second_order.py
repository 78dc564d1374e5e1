"""Quadratic elements: raised from a linear mesh, with a lumped mass, and as wetted walls."""
from pathlib import Path

import meshio
import numpy as np
import pytest

from cases import SPH, box, errors_in, function, probe
from solid_cases import (FIXED, PASI, SOLID, cube, domain, elastic, gauge, grains_on_block, hexahedra, structure,
                         tetrahedra, water_on_slab, without_walls)

MESHES = Path(__file__).parent / "meshes"
LINEAR = {"MAT": 9, "KINEM": "linear"}


def write_mesh(path, kind, count, stretch=1, block_of=lambda centre: 1, **sets):
    """The unit cube, stretched along x. A set is a function of the coordinates of the cube."""
    points, elements = tetrahedra(count, False) if kind == "tetra" else hexahedra(count, 8)
    marks = {name: np.asarray(is_in(*points.T), np.int8) for name, is_in in sets.items()}
    blocks = [block_of(points[nodes].mean(axis=0)) for nodes in elements]
    meshio.vtu.write(path, meshio.Mesh(points * [stretch, 1, 1], [(kind, elements)], marks, {"block_id": [blocks]}))


def from_file(path, *solids, **dynamic):
    blocks = [{"ID": number, "SOLID": solid} for number, solid in enumerate(solids, 1)]
    return structure({"STRUCTURE GEOMETRY": {"FILE": str(path), "ELEMENT_BLOCKS": blocks}}, elastic(poisson=0),
                     **dynamic)


@pytest.mark.parametrize("kind, cell", [("tetra", "TET10"), ("tetra", None), ("hexahedron", "HEX20"),
                                        ("hexahedron", "HEX27"), ("hexahedron", None)])
def test_a_raised_beam_bends_as_timoshenko_says_where_the_linear_one_locks(sluice, tmp_path, kind, cell):
    write_mesh(tmp_path / "beam.vtu", kind, 4, 10, root=lambda x, y, z: x == 0, end=lambda x, y, z: x == 1)

    def deflection(solid, **options):
        case = {**from_file("beam.vtu", solid), "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "root"}],
                "DESIGN SURF NEUMANN CONDITIONS": [{"NODE_SET_NAME": "end", "VAL": [0, 0, 1]}],
                "PROBES": [gauge("end", "dispz", AT=[10, 0.5, 0.5])]}
        return probe(sluice(case, **options), "end")["dispz"][-1] / (1000 / 25 + 10 / (5 / 6 * 50))

    assert deflection({cell: LINEAR} if cell else LINEAR, ranks=2) == pytest.approx(1, abs=0.02)
    assert deflection({"TET4" if kind == "tetra" else "HEX8": LINEAR}) < 0.3


def test_groups_of_gmsh_get_their_new_nodes(sluice):
    case = from_file(MESHES / "tet4-binary.msh", LINEAR)
    case["STRUCTURE GEOMETRY"]["ELEMENT_BLOCKS"][0]["ID"] = 7
    case.update({"DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "foot"}],
                 "DESIGN SURF NEUMANN CONDITIONS": [{"NODE_SET_NAME": "head", "VAL": [0, 0, 1]}],
                 "DESIGN VOL NEUMANN CONDITIONS": [{"NODE_SET_NAME": "cube", "VAL": [0, 0, 2]}],
                 "PROBES": [gauge(op, "dispz", NODE_SET_NAME="head", OP=op) for op in ("min", "max")]})
    result = sluice(case)
    assert "TET10 raised from TET4" in result.stdout
    assert [probe(result, op)["dispz"][-1] for op in ("min", "max")] == pytest.approx([0.02, 0.02])


def test_a_set_of_nodes_gets_no_node_inside_the_body_and_a_point_load_no_more_force(sluice, tmp_path):
    """Edges run through the body from one of the two held faces to the other. The faces have 45 nodes, and two
    triangles at their ends also have all corners in the set."""
    write_mesh(tmp_path / "cube.vtu", "tetra", 2, held=lambda x, y, z: (x == 0) | (y == 1),
               pulled=lambda x, y, z: (x == 1) & (y == 0))
    case = {**from_file("cube.vtu", LINEAR), "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "held"}],
            "DESIGN POINT NEUMANN CONDITIONS": [{"NODE_SET_NAME": "pulled", "VAL": [0, 0, 1]}],
            "PROBES": [gauge("held", "reactz", NODE_SET_NAME="held")]}
    result = sluice(case)
    assert "125 nodes, 47 with supports" in result.stdout
    assert probe(result, "held")["reactz"][-1] == pytest.approx(3)


@pytest.mark.parametrize("is_held, count", [(lambda x, y, z: x == 0, 25), (lambda x, y, z: x == 0.5, 25),
                                            (lambda x, y, z: (x == 0) | (y + z == 0), 29)])
def test_a_held_plane_gets_the_centres_of_its_faces_whatever_else_is_in_its_set(sluice, tmp_path, is_held, count):
    write_mesh(tmp_path / "cube.vtu", "hexahedron", 2, held=is_held)
    case = {**from_file("cube.vtu", LINEAR), "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "held"}]}
    assert f"125 nodes, {count} with supports" in sluice(case, "--check").stdout


def test_a_set_may_reach_into_a_block_that_is_left_out(sluice, tmp_path):
    write_mesh(tmp_path / "cube.vtu", "hexahedron", 2, block_of=lambda centre: 1 + int(centre[1] > 0.5),
               held=lambda x, y, z: x == 0)
    case = {**from_file("cube.vtu", LINEAR), "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "held"}]}
    assert "75 nodes, 15 with supports" in sluice(case, "--check").stdout
    case.update({"DNODE-NODE TOPOLOGY": ["NODE 30 DNODE 1"], "DESIGN POINT DIRICH CONDITIONS": FIXED})
    assert "the node 30, which the mesh lacks" in sluice(case, status=2).stderr


@pytest.mark.parametrize("other", ["HEX8", "HEX20"])
def test_blocks_that_would_part_by_a_crack_are_refused(sluice, tmp_path, other):
    write_mesh(tmp_path / "cube.vtu", "hexahedron", 2, block_of=lambda centre: 1 + int(centre[0] > 0.5))
    errors = errors_in(sluice(from_file("cube.vtu", LINEAR, {other: LINEAR}), status=2))
    assert any("would leave a crack" in error for error in errors)


@pytest.mark.parametrize("cell", ["TET10", "HEX20", "HEX27"])
def test_a_lumped_body_falls_as_a_whole(sluice, cell):
    case = structure(cube(cell, 2, "KINEM nonlinear", lambda x: x + 0.1 * x[:, ::-1]**2), elastic(density=3), 50, 0.002,
                     "CentrDiff")
    case.update({"DESIGN VOL NEUMANN CONDITIONS": [{"E": 1, "VAL": [0, 0, -30]}],
                 "PROBES": [gauge(op, "dispz", VOLUME=1, OP=op) for op in ("min", "max")]})
    result = sluice(case)
    assert "LUMPMASS: true" in result.stdout
    assert [probe(result, op)["dispz"][-1] for op in ("min", "max")] == pytest.approx([-0.05, -0.05], rel=2e-3)


@pytest.mark.parametrize("cell", ["TET10", "HEX20"])
def test_a_lumped_rod_rings_at_its_frequency_with_the_step_that_is_chosen(sluice, cell):
    case = structure(cube(cell, 6, "KINEM linear"), elastic(poisson=0), scheme="CentrDiff")
    case[SOLID] = {"DYNAMICTYPE": "CentrDiff", "MAXTIME": 4.1}  # ten periods and a quarter
    points = (tetrahedra(6, True) if cell == "TET10" else hexahedra(6, 20))[0]
    case.update({"DSURF-NODE TOPOLOGY": [f"NODE {k + 1} DSURFACE 1" for k in np.flatnonzero(points[:, 0] == 0)],
                 "DESIGN SURF DIRICH CONDITIONS": FIXED, "FUNCT1": function("sin(pi * x / 2)", "0", "0"),
                 "DESIGN VOL INITIAL FIELD CONDITIONS": [{"E": 1, "FIELD": "Velocity", "FUNCT": 1}],
                 "PROBES": [gauge("end", "dispx", AT=[1, 0.5, 0.5])]})
    found = probe(sluice(case), "end")
    frequencies = 5 * np.pi * np.linspace(0.97, 1.03, 601)
    misfits = [np.abs(found["dispx"] * omega - np.sin(omega * found["time"])).max() for omega in frequencies]
    assert frequencies[np.argmin(misfits)] == pytest.approx(5 * np.pi, rel=0.01) and min(misfits) < 0.05


def with_cell(case, cell):
    solid = case["STRUCTURE DOMAIN"]["elements"]["SOLID"]
    solid[cell] = solid.pop("HEX8")
    return case


def test_plane_water_presses_a_quadratic_slab_as_its_weight_does(sluice):
    assert "evenly over their depth" in sluice(with_cell(water_on_slab(1, "explicit"), "HEX20"), status=2).stderr
    case = with_cell(water_on_slab(2500, "explicit"), "HEX27")
    case["PROBES"] += [gauge(name, "dispy", AT=[x, 0, z])
                       for name, x, z in (("corner", 0.2, 0.05), ("middle", 0.15, 0))]
    result = sluice(case)
    carried = probe(result, "foot")["reacty"] / 0.1 + probe(result, "sides")["force_y"]
    assert carried[-500:].mean() == pytest.approx(-800, rel=0.005)
    for name in ("corner", "middle"):
        assert probe(result, name)["dispy"][-500:].mean() == pytest.approx(-2000 * 0.1 / 2e5, rel=0.05)


@pytest.mark.parametrize("cell, share", [("TET10", 0.06), ("HEX20", 0.03), ("HEX27", 0.03)])
def test_a_column_of_water_presses_all_nodes_of_a_quadratic_floor_down_alike(sluice, cell, share):
    """The floor is one element wide, and the water is periodic over it. Four rows of particles on a triangular facet
    give its nodes their shares only within 3 %."""
    case = water_on_slab(1500, "explicit")
    for section in ("STRUCTURE DOMAIN", "DVOL-NODE TOPOLOGY"):
        del case[section]
    mesh = cube(cell, 1, "KINEM linear", lambda x: 0.2 * x - [0, 0.2, 0])
    heights = [float(node.split()[4]) for node in mesh["NODE COORDS"]]
    mesh["DSURF-NODE TOPOLOGY"] = [f"NODE {k} DSURFACE {4 if y == 0 else 3}"
                                   for k, y in enumerate(heights, 1) if y in (0, -0.2)]
    case.update({**mesh, "PARTICLE GEOMETRY": [box([0, 0, 0], [0.2, 0.15, 0.2], HYDROSTATIC=True)],
                 "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": "0 -0.3 0 0.2 0.4 0.2", "PERIODICONOFF": "1 0 1"},
                 "DESIGN VOL DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 0, 1]}],
                 "PROBES": [gauge(op, "dispy", SURFACE=4, OP=op) for op in ("min", "max")]})
    without_walls(case)[SPH]["KERNEL_SPACE_DIM"] = "Kernel3D"
    case[SOLID].update(PLANE_STRAIN=False, M_DAMP=150)
    result = sluice(case, ranks=2)
    assert [probe(result, op)["dispy"][-400:].mean() for op in ("min", "max")] == pytest.approx([-1.5e-3] * 2,
                                                                                                rel=share)


def test_grains_give_their_momentum_to_quadratic_tetrahedra(sluice):
    case = grains_on_block(150, "explicit")
    for section in domain([0, 0, 0], [1, 1, 1], [1, 1, 1]):
        del case[section]
    case.update({**cube("TET10", 2, "KINEM nonlinear", lambda x: x * [1, 1, 0.5]),
                 "DESIGN SURFACE PARTICLE WALL": [{"E": 1, "MAT": 2}]})
    case[PASI]["RESULTSEVERY"] = 150
    result = sluice(case, ranks=2)
    final = [result.final(phase) for phase in ("phase1", "rigidphase")]
    mass = 10 * 4 / 3 * np.pi * 0.1**3
    of_block = probe(result, "block")["momentumz"][-1]
    assert of_block < -mass
    assert of_block + mass * sum(own["velocity"][:, 2].sum() for own in final) == pytest.approx(-4 * mass, rel=1e-3)


def test_a_sliver_that_sets_the_explicit_step_is_named(sluice):
    def case(squeeze):
        mesh = cube("TET10", 4, "KINEM linear",
                    lambda x: np.where([0, 0, 1] * (x < 0.25), 0.25 + squeeze * (x - 0.25), x))
        return structure(mesh, scheme="CentrDiff", time_step=1e-5)

    assert "stiffest:" not in sluice(case(1), "--check").stdout
    assert "stiffest:  element" in sluice(case(0.005), "--check", ranks=2).stdout
