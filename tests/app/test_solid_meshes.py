"""Meshes as Gmsh and meshio write them, and as VTK reads ours."""
from pathlib import Path

import meshio
import netCDF4
import numpy as np
import pytest
import vtk
from vtk.util.numpy_support import vtk_to_numpy

from cases import errors_in, probe
from solid_cases import FAULTS, cube, domain, elastic, gauge, hexahedra, structure, tetrahedra, with_fields

MESHES = Path(__file__).parent / "meshes"


def pressed(file, cell, block, foot, head):
    """Without a Poisson's ratio, a pull of 1 moves the head by 0.01."""
    mesh = {"STRUCTURE GEOMETRY": {"FILE": str(file),
                                   "ELEMENT_BLOCKS": [{**block, "SOLID": {cell: {"MAT": 9, "KINEM": "linear"}}}]}}
    return {**structure(mesh, elastic(poisson=0)), "DESIGN SURF DIRICH CONDITIONS": [{**foot, "ONOFF": [1, 1, 1]}],
            "DESIGN SURF NEUMANN CONDITIONS": [{**head, "ONOFF": [0, 0, 1], "VAL": [0, 0, 1]}],
            "PROBES": [gauge("corner", "dispz stress_zz", AT=[1, 1, 1])]}


def assert_is_uniform(result):
    assert [values[-1] for values in list(probe(result, "corner").values())[2:]] == pytest.approx([0.01, 1])


@pytest.mark.parametrize("name", ["tet4-binary", "tet10", "hex20-version2", "hex27-binary"])
def test_gmsh_files_give_blocks_and_sets_by_name_and_number(sluice, name):
    file, cell = MESHES / f"{name}.msh", name.split("-")[0].upper()
    case = pressed(file, cell, {"NAME": "cube"}, {"NODE_SET_NAME": "foot"}, {"NODE_SET_NAME": "head"})
    assert_is_uniform(sluice(case))
    foot, head = ({"E": number, "ENTITY_TYPE": "node_set_id"} for number in (3, 4))
    assert_is_uniform(sluice(pressed(file, cell, {"ID": 7}, foot, head)))


@pytest.mark.parametrize("name", ["tet10", "hex20-version2", "hex27-binary"])
@pytest.mark.parametrize("options", [{}, {"binary": False}, {"compression": None}])
def test_vtu_files_of_meshio(sluice, tmp_path, name, options):
    source = meshio.read(MESHES / f"{name}.msh")
    cells = [block for block in source.cells if block.dim == 3]
    marks = {"point_set_2": source.points[:, 2] == 0, "head": source.points[:, 2] == 1}
    meshio.vtu.write(tmp_path / "cube.vtu", meshio.Mesh(
        source.points, cells, {key: value.astype(np.int8) for key, value in marks.items()},
        {"block_id": [np.full(len(cells[0]), 5)]}), **options)
    assert_is_uniform(sluice(pressed("cube.vtu", name.split("-")[0].upper(), {"ID": 5},
                                     {"E": 2, "ENTITY_TYPE": "node_set_id"}, {"NODE_SET_NAME": "head"})))


@pytest.mark.parametrize("cell, kind, mesh", [("HEX8", "hexahedron", hexahedra(2, 8)),
                                              ("TET10", "tetra10", tetrahedra(1, True))])
def test_exodus_files_of_meshio(sluice, tmp_path, cell, kind, mesh):
    points, elements = mesh
    sets = {name: np.flatnonzero(points[:, 2] == z) for name, z in (("foot", 0), ("head", 1))}
    meshio.write(tmp_path / "cube.exo", meshio.Mesh(points, [(kind, elements)], point_sets=sets))
    case = pressed("cube.exo", cell, {"ID": 0}, {"NODE_SET_NAME": "foot"}, {"NODE_SET_NAME": "head"})
    assert_is_uniform(sluice(case))


@pytest.mark.parametrize("name", ["cube.e", "cube.g", "side_sets.e", "partitioned.msh", "parametric22.msh"])
def test_a_bar_from_any_kind_of_file_stretches_alike(sluice, name):
    result = sluice(FAULTS / "exodus.yaml", "--set", f"STRUCTURE GEOMETRY:FILE={FAULTS / 'data' / name}")
    assert probe(result, "end")["dispx"][-1] == pytest.approx(0.002)


SIDES_OF_EXODUS = {"hexahedron": ["0154", "1265", "2376", "0473", "0321", "4567"],
                   "tetra10": ["013", "123", "032", "021"]}


@pytest.mark.parametrize("cell, kind, mesh", [("HEX8", "hexahedron", hexahedra(2, 8)),
                                              ("TET10", "tetra10", tetrahedra(2, True))])
def test_side_sets_of_exodus_name_each_side_of_a_cell(sluice, tmp_path, cell, kind, mesh):
    """Node set 1 is the foot, and side set 1 the whole skin."""
    points, elements = mesh
    meshio.write(tmp_path / "cube.exo", meshio.Mesh(points, [(kind, elements)],
                                                    point_sets={"foot": np.flatnonzero(points[:, 2] == 0)}))
    sides = [(number, side) for number, nodes in enumerate(elements, 1)
             for side, corners in enumerate(SIDES_OF_EXODUS[kind], 1)
             if {0, 1} & set(points[[nodes[int(k)] for k in corners]].mean(axis=0))]
    with netCDF4.Dataset(tmp_path / "cube.exo", "a") as file:
        file["ns_prop1"][0] = 1
        file.createDimension("num_side_sets", 1)
        file.createDimension("num_side_ss1", len(sides))
        for name, values in zip(("elem_ss1", "side_ss1"), zip(*sides)):
            file.createVariable(name, "i4", "num_side_ss1")[:] = values
    case = pressed("cube.exo", cell, {"ID": 0}, {"E": 1, "ENTITY_TYPE": "node_set_id"},
                   {"E": 1, "ENTITY_TYPE": "side_set_id"})
    case["PROBES"] = [gauge("foot", "reactz", NODE_SET_NAME="foot")]
    assert probe(sluice(case), "foot")["reactz"][-1] == pytest.approx(6)


def test_groups_of_gmsh_with_one_number_are_told_apart_by_their_dimension(sluice):
    assert probe(sluice(FAULTS / "same_tag.yaml"), "end")["dispx"][-1] == pytest.approx(0.002)
    on_line = "DESIGN LINE DIRICH CONDITIONS=[{E: 1, ENTITY_TYPE: node_set_id, ONOFF: [1, 1, 1]}]"
    assert "is ambiguous" in sluice(FAULTS / "same_tag.yaml", "--set", on_line, status=2).stderr


def test_cells_that_two_groups_share_are_not_taken_twice(sluice, tmp_path):
    nodes = "".join(f"{k} {x} {y} {z}\n" for k, (x, y, z) in enumerate(np.eye(4, 3, -1), 1))
    (tmp_path / "twice.msh").write_text(f"$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n4\n{nodes}$EndNodes\n"
                                        "$Elements\n2\n1 4 2 1 1 1 2 3 4\n2 4 2 2 1 1 2 3 4\n$EndElements\n")
    blocks = [{"ID": number, "SOLID": {"TET4": {"MAT": 9, "KINEM": "linear"}}} for number in (1, 2)]
    case = structure({"STRUCTURE GEOMETRY": {"FILE": "twice.msh", "ELEMENT_BLOCKS": blocks}})
    assert "block 2 shares cells with block 1" in sluice(case, status=2).stderr


@pytest.mark.parametrize("cell", ["HEX8", "HEX20", "HEX27", "TET4", "TET10"])
def test_vtk_finds_the_nodes_of_each_cell_where_it_expects_them(sluice, cell):
    result = sluice(with_fields(structure(cube(cell, 2, "KINEM linear"), scheme="GenAlpha")), ranks=2)
    reader = vtk.vtkXMLPUnstructuredGridReader()
    reader.SetFileName(f"{result.prefix}-vtk-files/structure-00001.pvtu")
    reader.Update()
    grid = reader.GetOutput()
    assert grid.GetNumberOfCells() == result.report["elements"]
    first = grid.GetCell(0)
    places = np.reshape(first.GetParametricCoords(), (-1, 3))
    with_ones = np.column_stack([places, np.ones(len(places))])
    assert np.linalg.lstsq(with_ones, vtk_to_numpy(first.GetPoints().GetData()), rcond=None)[1].sum() < 1e-20


def test_the_older_spelling_of_a_turned_box_gives_the_same_mesh(sluice):
    case = with_fields(structure(domain([0, 0, 0], [4, 2, 2], [2, 1, 1]), scheme="GenAlpha"))
    case["STRUCTURE DOMAIN"]["rotation_angle"] = [0, 0, 90]
    older = ["LOWER_BOUND 0 0 0", "UPPER_BOUND 4 2 2", "INTERVALS 2 1 1", "ROTATION 0 0 90", "PARTITION auto",
             "ELEMENTS SOLID HEX8 MAT 9 KINEM nonlinear"]
    first, second = (Path(f"{sluice(own).prefix}-vtk-files/structure-00001-0.vtu")
                     for own in (case, {**case, "STRUCTURE DOMAIN": older}))
    assert first.read_bytes() == second.read_bytes() and list(meshio.read(first).points[0]) == [1, 3, 0]


def listed(*elements):
    case = structure(cube("HEX8", 1, "KINEM linear"))
    case["STRUCTURE ELEMENTS"] = [f"{number} SOLID HEX8 {nodes} MAT 9 KINEM linear" for number, nodes in elements]
    return case


FOOT = {"NODE_SET_NAME": "foot"}


@pytest.mark.parametrize("case, words", [
    (listed((4, "5 6 7 8 1 2 3 4")), "element 4 is inverted"),
    (listed((4, "1 2 3 4 5 6 7 11")), "element 4 has the node 11, which the mesh lacks"),
    (listed(*[(4, "1 2 3 4 5 6 7 8")] * 2), "element 4 is defined twice"),
    ({**listed(), **domain([0, 0, 0], [1, 1, 1], [1, 1, 1])}, "the mesh already comes from"),
    (pressed(MESHES / "tet10.msh", "TET10", {"NAME": "cub"}, FOOT, FOOT), "no such block; it has 3 'foot'"),
    (pressed(MESHES / "tet10.msh", "TET4", {"ID": 7}, FOOT, FOOT), "of the type TET10, not TET4"),
    (pressed(MESHES / "tet10.msh", "TET10", {"ID": 7}, FOOT, {"NODE_SET_NAME": "top"}), "no set 'top'; it has 'cube'"),
    (pressed(MESHES / "cube.geo", "TET10", {"ID": 7}, FOOT, FOOT), "ends in .msh"),
])
def test_a_bad_mesh_is_named(sluice, case, words):
    assert any(words in error for error in errors_in(sluice(case, status=2)))


@pytest.mark.parametrize("name", ["tet10.msh", "tet4-binary.msh"])
def test_a_file_that_is_cut_short_is_refused(sluice, tmp_path, name):
    contents = (MESHES / name).read_bytes()
    for share in (0.01, 0.3, 0.6, 0.9):
        (tmp_path / "cut.msh").write_bytes(contents[:int(share * len(contents))])
        assert errors_in(sluice(pressed("cut.msh", "TET10", {"ID": 7}, FOOT, FOOT), status=2))
