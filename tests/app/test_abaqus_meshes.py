"""Input files of Abaqus and CalculiX, as meshes."""
import re
from pathlib import Path

import meshio
import numpy as np
import pytest

from cases import errors_in, function, probe
from solid_cases import elastic, gauge, hexahedra, structure, tetrahedra

MESHES = Path(__file__).parent / "meshes"
FACES = {8: ["0123", "4765", "0451", "1562", "2673", "3740"], 4: ["012", "031", "132", "230"]}


def case_of(block="body", foot="foot", **load):
    mesh = {"STRUCTURE GEOMETRY": {"FILE": "cube.inp",
                                   "ELEMENT_BLOCKS": [{"NAME": block, "SOLID": {"MAT": 9, "KINEM": "linear"}}]}}
    return {**structure(mesh, elastic(1e9, 0)), "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": foot}],
            "DESIGN SURF NEUMANN CONDITIONS": [load],
            "PROBES": [gauge(op, "stress_zz", NODE_SET_NAME=block, OP=op) for op in ("min", "max")]}


def assert_is_pressed(result):
    assert [probe(result, op)["stress_zz"][-1] for op in ("min", "max")] == pytest.approx([-3, -3])


def cae_file(kind):
    """As Abaqus/CAE writes a part, with numbers that start at 101 and have gaps."""
    points, elements = tetrahedra(2, kind == "C3D10M") if kind in ("C3D4", "C3D10M") else hexahedra(2, int(kind[3:-1]))
    lines = ["*Heading", "** Job name: cube", "*Part, name=Cube", "*Node,",
             *(f"{101 + 2 * k:7}, {x:12}, {y:12}, {z:12}" for k, (x, y, z) in enumerate(points)),
             f"*Element, type={kind}"]
    for number, nodes in enumerate(elements, 1):
        nodes = nodes[:12] + nodes[16:] + nodes[12:16] if len(nodes) == 20 else nodes
        fields = [str(number), *(str(101 + 2 * node) for node in nodes)]
        lines += [", ".join(fields[:16]) + ",", ", ".join(fields[16:])] if len(fields) > 16 else [", ".join(fields)]
    lines += ["*Nset, nset=body, generate", f"101, {99 + 2 * len(points)}, 2", "*Elset, elset=body, generate",
              f"1, {len(elements)}",
              "*Solid Section, elset=body, material=Steel", ",", "*End Part", "*Assembly, name=Assembly",
              "*Instance, name=Cube-1, part=Cube", "*End Instance", "*Nset, nset=foot, instance=Cube-1",
              *(f"{101 + 2 * k}," for k in np.flatnonzero(points[:, 2] == 0)), "*Elset, elset=foot, instance=Cube-1",
              "1,"]
    surface = ["*Surface, type=ELEMENT, name=head"]
    for side, corners in enumerate(FACES[4 if kind in ("C3D4", "C3D10M") else 8], 1):
        behind = [k for k, nodes in enumerate(elements, 1) if all(points[nodes[int(c)], 2] == 1 for c in corners)]
        lines += [f"*Elset, elset=_head_S{side}, internal", *map(str, behind)]
        surface.append(f"_HEAD_S{side}, S{side}")
    return "\n".join([*lines, *surface, "*End Assembly", "*Step", "*Node Output", "U, RF", "*End Step", ""])


@pytest.mark.parametrize("kind", ["C3D4", "C3D10M", "C3D8R", "C3D20R"])
def test_a_part_gives_its_elements_its_sets_and_its_surfaces(sluice, tmp_path, kind):
    (tmp_path / "cube.inp").write_text(cae_file(kind), newline="\r\n")
    case = case_of(NODE_SET_NAME="head", PRESSURE=3)
    case["PROBES"].append(gauge("first", "dispz", NODE=101))
    result = sluice(case, ranks=2)
    assert_is_pressed(result)
    assert probe(result, "first")["dispz"][-1] == 0


@pytest.mark.parametrize("kind", ["C3D4", "C3D8R"])
def test_each_label_names_its_own_face(sluice, tmp_path, kind):
    points, elements = tetrahedra(2, False) if kind == "C3D4" else hexahedra(2, 8)
    for side, corners in enumerate(FACES[len(elements[0])], 1):
        (tmp_path / "cube.inp").write_text(cae_file(kind) + f"*SURFACE, NAME=one\nCube-1.1, S{side}\n")
        case = {**case_of(NODE_SET_NAME="head", PRESSURE=3), "FUNCT1": function("1e-3 * x", "1e-3 * y", "1e-3 * z"),
                "DESIGN SURF DIRICH CONDITIONS": [],
                "DESIGN VOL DIRICH CONDITIONS": [{"NODE_SET_NAME": "body", "VAL": [1, 1, 1], "FUNCT": 1}],
                "PROBES": [gauge("one", "dispx dispy dispz", NODE_SET_NAME="one", OP="mean")]}
        centre = [1e3 * values[-1] for values in list(probe(sluice(case), "one").values())[2:]]
        assert centre == pytest.approx(points[[elements[0][int(c)] for c in corners]].mean(axis=0))


def test_a_file_of_meshio_may_be_included_and_needs_no_set_of_elements(sluice, tmp_path):
    source = meshio.read(MESHES / "hex20-version2.msh")
    sets = {name: np.flatnonzero(source.points[:, 2] == z) for name, z in (("foot", 0), ("head", 1))}
    meshio.write(tmp_path / "mesh.inp",
                 meshio.Mesh(source.points, [cells for cells in source.cells if cells.dim == 3], point_sets=sets))
    (tmp_path / "cube.inp").write_text("*include, input=mesh.inp\n*material, name=steel\n*elastic\n2.1d5, .3\n")
    result = sluice(case_of("all", NODE_SET_NAME="head", FORCE=[0, 0, -3]))
    assert_is_pressed(result)
    assert "only the mesh, and not its *elastic, *material\n" in result.stdout


@pytest.mark.parametrize("old, new, words", [
    ("*End Assembly", "*Instance, name=Cube-2, part=Cube", "several parts"),
    ("*End Instance", "0., 0., 5.", "moved or turned"),
    ("*End Part", "*NGEN", "*ngen is not supported"),
    ("*End Assembly", "*Tie, name=seam", "*tie joins nodes"),
    ("*End Assembly", "*EQUATION\n2\n101, 1, 1., 103, 1, -1.", "*equation joins nodes"),
    ("*End Part", "*Include, input=cube.inp", "in a circle"),
    ("*Part, name=Cube", "*Include, input=none.inp", "cannot read"),
    ("    103,", "    101,", "node 101 is defined twice"),
    ("    103,", "    103, one,", "expected a number, found 'one'"),
    ("type=C3D8R", "type=C3D4", "does not fit a C3D4"),
    ("type=C3D8R", "type=C3D15", "that is none of"),
    ("_HEAD_S2, S2", "_HEAD_S2", "expected a face of element"),
    ("_HEAD_S2, S2", "top, S2", "no earlier set 'top'"),
])
def test_what_cannot_be_read_is_named(sluice, tmp_path, old, new, words):
    text = cae_file("C3D8R").replace(old, new)
    (tmp_path / "cube.inp").write_text(new + "\n" + text if words == "in a circle" else text)
    assert any(words in error for error in errors_in(sluice(case_of(NODE_SET_NAME="head", PRESSURE=3), status=2)))


def test_elements_keep_their_numbers_and_those_that_are_left_out_are_named(sluice, tmp_path):
    (tmp_path / "cube.inp").write_text(cae_file("C3D8R") + "*Elset, elset=some\n1, 2, 3\n")
    case = {**case_of("some", NODE_SET_NAME="head", PRESSURE=3), "DESIGN SURF NEUMANN CONDITIONS": []}
    assert re.search("left out: .*'all'", sluice(case, "--check").stdout)
    inverted = "*Element, type=C3D8, elset=some\n77, 109, 111, 113, 115, 101, 103, 105, 107\n"
    (tmp_path / "cube.inp").write_text(cae_file("C3D8R") + inverted)
    assert "element 77 is inverted" in sluice(case, status=2).stderr
