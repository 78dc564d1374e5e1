"""Input as users bring it: it is read as it was meant, or refused by its cause."""
import json
import subprocess
from pathlib import Path

import jsonschema
import meshio
import numpy as np
import pytest
import yaml

from cases import box, errors_in, flow, fluid, shapes_only
from sluice_tools import runs

FAULTS = Path(__file__).parent / "faults"
POINTS = [[1, 2, 3], [4, 5, 6]]


def load_points(sluice, file, status=0, ranks=None, **keys):
    entry = json.dumps({"FILE": str(file), **keys})
    return sluice(FAULTS / "points.yaml", "--set", f"PARTICLE GEOMETRY:0:POINTS={entry}", "--set",
                  "PARTICLE DYNAMIC:RESULTSEVERY=1", status=status, ranks=ranks)


def table(folder, contents):
    (folder / "table.csv").write_text(contents)
    return folder / "table.csv"


@pytest.mark.parametrize("name", ["good.csv", "cloudcompare.csv", "units_blanks.txt"])
def test_points_are_found_under_their_headings(sluice, name):
    np.testing.assert_array_equal(load_points(sluice, FAULTS / "data" / name).final()["Points"], POINTS)


@pytest.mark.parametrize("contents, words", [
    ("east,y,z\n1,2,3\n", "has no column 'x'"), ("x,y,height\n1,2,3\n", "has no column 'z'"),
    ("1,2\n4,5\n", "has no column 'z'"), ("x (mm),y (mm),z (m)\n1,2,3\n", "one column is in 'mm' and another in 'm'"),
    ("x (mm),y (mm),z (mm)\n1,2,3\n", "0.001 for a case in m"), ("x_cm,y_cm,z_cm\n1,2,3\n", "SCALE: is missing"),
    ("x,y,z\nin,in,in\n1,2,3\n", "0.0254 for a case in m"), ("x,y,z,Grain radius\n1,2,3,1\n", "cannot be placed")])
def test_a_table_that_lacks_a_column_or_a_scale_is_refused(sluice, tmp_path, contents, words):
    [error] = errors_in(load_points(sluice, table(tmp_path, contents), status=2))
    assert words in error and "table.csv" in error


def test_grains_keep_the_radii_of_a_table_and_of_their_own_output(sluice):
    first = load_points(sluice, FAULTS / "data/radii.csv", ranks=2)
    again = load_points(sluice, runs.list_steps(first.prefix)[-1][1])
    assert list(first.final()["radius"]) == [0.05, 0.02] == sorted(again.final()["radius"], reverse=True)


@pytest.mark.parametrize("contents, radius", [("x_mm,y_mm,z_mm,diameter_mm\n1000,2000,3000,40\n", 0.02),
                                              ("//X,Y,Z,R,G,B\n1000,2000,3000,50,50,50\n", 0.1)])
def test_a_diameter_is_scaled_and_halved_and_red_is_no_radius(sluice, tmp_path, contents, radius):
    grains = load_points(sluice, table(tmp_path, contents), SCALE=0.001).final()
    np.testing.assert_allclose([*grains["Points"][0], *grains["radius"]], [1, 2, 3, radius])


@pytest.mark.parametrize("is_binary", [False, True])
@pytest.mark.parametrize("name", ["a.vtk", "a.vtu"])
def test_radii_come_from_the_vtk_files_of_other_programs(sluice, tmp_path, name, is_binary):
    arrays = {"mass": np.array([7.0, 8.0]), "Radius": np.array([0.05, 0.02])}
    meshio.Mesh(np.array(POINTS, float), {"vertex": [[0], [1]]}, arrays).write(tmp_path / name, binary=is_binary)
    assert list(load_points(sluice, tmp_path / name).final()["radius"]) == [0.05, 0.02]


def moved_wall(**motion):
    wall = box([0.4, -0.05, 0], [0.5, 0.05, 0], PHASE="boundaryphase", SPACING=0.1, MOTION=motion)
    return shapes_only(wall, steps=10)


def test_a_turn_is_about_the_origin_by_default(sluice):
    wall = sluice(moved_wall(DEGREES="900 * t", AXIS=[0, 0, 1])).final("boundaryphase")
    np.testing.assert_allclose(wall["Points"], [[0, 0.45, 0]], atol=1e-12)


def test_a_motion_in_other_units_needs_its_scales(sluice, tmp_path):
    motion = {"TABLE": str(table(tmp_path, f"t (ms),x (mm),angle (rad)\n0,0,0\n200,400,{np.pi}\n")), "AXIS": [0, 0, 1]}
    for key in ("TIME_SCALE", "SCALE"):
        assert f"MOTION:{key}: is missing" in sluice(moved_wall(**motion), status=2).stderr
        motion[key] = 0.001
    np.testing.assert_allclose(sluice(moved_wall(**motion)).final("boundaryphase")["Points"], [[0.2, 0.45, 0]],
                               atol=1e-12)


def test_a_motion_with_a_column_that_cannot_be_placed_is_refused(sluice, tmp_path):
    case = moved_wall(TABLE=str(table(tmp_path, "time,x,heave\n0,0,0\n1,1,1\n")))
    assert "found 'heave'" in sluice(case, status=2).stderr


@pytest.mark.parametrize("quote, ending", [('"', ""), ("'", "\n\n"), ('"', '      CUT: "other"\n')])
def test_an_open_quote_is_named_with_its_line(sluice, tmp_path, quote, ending):
    (tmp_path / "a.yaml").write_text((FAULTS / "open_quote.yaml").read_text().replace('"heap', f"{quote}heap") + ending)
    [error] = errors_in(sluice(tmp_path / "a.yaml", status=2))
    assert "quote" in error and ("a.yaml:27:" in error or "line 27" in error)


def test_merge_keys_and_a_schema_key_are_read(sluice, binary, tmp_path):
    case = {"$schema": "sluice.schema.json", **yaml.safe_load((FAULTS / "merge_key.yaml").read_text())}
    jsonschema.validate(case, json.loads(subprocess.check_output([binary, "--input-schema"])))
    expected = sluice(case).report
    assert expected["particles"] == {"phase1": 16}
    several = (FAULTS / "merge_key.yaml").read_text().replace("*b", "[*b, {UPPER: [9, 9, 9], name: three}]")
    (tmp_path / "several.yaml").write_text(several)
    for path in (FAULTS / "merge_key.yaml", tmp_path / "several.yaml"):
        assert sluice(path).report["state_hash"] == expected["state_hash"]


@pytest.mark.parametrize("dimension, shape", [
    (2, {"SPHERE": {"CENTER": [0, 0, 0], "RADIUS": 0.6}}),
    (2, box([-0.6, -0.6, 0], [0.6, 0.6, 0], WITHIN={"SPHERE": {"CENTER": [0, 0.3, 0], "RADIUS": 0.3}})),
    (3, box([0, 0, 0], [1, 1, 1], CUT={"SPHERE": {"CENTER": [0, 0, 0], "RADIUS": 0.5}})),
    (3, box([0, 0, 0], [1, 1, 1], HYDROSTATIC=True))])
def test_a_spacing_that_is_far_too_small_is_refused_without_counting(sluice, dimension, shape):
    case = flow([shape], (-1, -1, -1, 1, 1, 1), 1e-5, 1, 1e-9, fluid(), dimension)
    case["PARTICLE DYNAMIC"]["GRAVITY_ACCELERATION"] = [0, -10, 0]
    result = sluice(case, "--check", status=None, wrapper=["prlimit", f"--as={16 << 30}"])
    assert result.status in (2, 3) and "spacing" in result.stderr


@pytest.mark.parametrize("shapes", [[box([0, 0, 0], [0.21, 0.21, 0.21])], [box([-0.1, 0, 0], [0.3, 0.21, 0.1])],
                                    [box([0, 0, 0], [0.21, 0.21, 0.21], CUT=box([0.05, -1, -1], [0.2, 1, 1])),
                                     box([0, 0, 0], [0.21, 0.21, 0.21], COUNT=200)]])
def test_grains_do_not_overlap_across_a_periodic_side(sluice, shapes):
    case = yaml.safe_load((FAULTS / "periodic_fill.yaml").read_text())
    case["PARTICLE DYNAMIC"].update(RESULTSEVERY=1, NUMSTEP=0)
    points = sluice({**case, "PARTICLE GEOMETRY": shapes}).final()["Points"]
    apart = (points[:, None] - points + 0.105) % 0.21 - 0.105
    assert len(points) >= 400 and np.min(np.linalg.norm(apart, axis=2) + np.eye(len(points))) > 0.02 - 1e-9


@pytest.mark.parametrize("length, status", [(1.0, 0), (1.05, 2), (1.08, 2)])
def test_fluid_that_would_overlap_across_a_periodic_side_is_refused(sluice, length, status):
    case = flow([box([0, 0, 0], [length, 0.5, 0])], (0, -1, -1, length, 1, 1), 0.1, 0, 1e-4, fluid())
    case["BINNING STRATEGY"]["PERIODICONOFF"] = [1, 0, 0]
    assert (f"{length * 10:g} spacings long in x" in sluice(case, status=status).stderr) == (status == 2)
