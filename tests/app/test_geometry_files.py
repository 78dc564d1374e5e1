"""Shapes from STL, VTK and CSV files, as other programs write them."""
import numpy as np
import pytest
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkPolyData, vtkUnstructuredGrid
from vtkmodules.vtkFiltersSources import vtkSphereSource
from vtkmodules.vtkIOGeometry import vtkSTLWriter
from vtkmodules.vtkIOLegacy import vtkPolyDataWriter
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter, vtkXMLUnstructuredGridWriter

from cases import errors_in, line, shapes_only, still_water
from sluice_tools import runs

POINTS = np.random.default_rng(1).uniform(-0.9, 0.9, (5000, 3))


def write_sphere(path, radius, is_binary=True, end_theta=360):
    sphere = vtkSphereSource(radius=radius, theta_resolution=48, phi_resolution=24, end_theta=end_theta)
    writer = vtkSTLWriter(file_name=str(path), file_type=2 if is_binary else 1)
    writer.SetInputConnection(sphere.GetOutputPort())
    writer.Write()
    return {"FILE": path.name}


@pytest.mark.parametrize("is_binary", [False, True])
def test_an_stl_file_is_filled_or_lined(sluice, tmp_path, is_binary):
    ball = write_sphere(tmp_path / "ball.stl", 500, is_binary)
    ball.update(SCALE=0.001, SPACING=0.04, TRANSLATE=[0.2, 0, 0])
    result = sluice(shapes_only({"STL": ball}, {"STL": {**ball, "LINING": "Outside", "LAYERS": 2}}), ranks=2)
    inside, around = (np.linalg.norm(result.final(phase)["Points"] - [0.2, 0, 0], axis=1)
                      for phase in ("phase1", "boundaryphase"))
    assert inside.max() < 0.5 and around.min() > 0.495 and around.max() < 0.58
    assert len(inside) * 0.04**3 == pytest.approx(4 / 3 * np.pi * 0.5**3, rel=0.02)
    assert (len(inside) + len(around)) * 0.04**3 == pytest.approx(4 / 3 * np.pi * 0.58**3, rel=0.02)


@pytest.mark.parametrize("radius, end_theta, message", [(0.5, 270, "is open: 46 edges"), (500, 360, "millimetres")])
def test_an_stl_file_that_is_open_or_in_millimetres_is_refused(sluice, tmp_path, radius, end_theta, message):
    case = shapes_only({"STL": {**write_sphere(tmp_path / "ball.stl", radius, end_theta=end_theta), "SPACING": 0.1}})
    [error] = errors_in(sluice(case, status=2))
    assert message in error and "ball.stl" in error and "STL:FILE" in error


@pytest.mark.parametrize("name, writer",
                         [("a.vtk", vtkPolyDataWriter(file_type=1)), ("b.vtk", vtkPolyDataWriter(file_type=2)),
                          ("c.vtp", vtkXMLPolyDataWriter()),
                          ("d.vtp", vtkXMLPolyDataWriter(encode_appended_data=False, header_type=64)),
                          ("e.vtu", vtkXMLUnstructuredGridWriter(data_mode=0)),
                          ("f.vtu", vtkXMLUnstructuredGridWriter(data_mode=1)),
                          ("g.vtu", vtkXMLUnstructuredGridWriter(data_mode=1, compressor=None, byte_order=0)),
                          ("h.vtu", vtkXMLUnstructuredGridWriter(compressor=None))],
                         ids=lambda value: value if isinstance(value, str) else "")
def test_points_come_from_what_vtk_writes(sluice, tmp_path, name, writer):
    data = (vtkUnstructuredGrid if name.endswith("vtu") else vtkPolyData)(points=vtkPoints(data=numpy_to_vtk(POINTS)))
    writer.SetFileName(str(tmp_path / name))
    writer.SetInputData(data)
    writer.Write()
    np.testing.assert_allclose(sluice(shapes_only({"POINTS": {"FILE": name}})).final()["Points"], POINTS, atol=1e-9)


def test_points_come_from_a_table_and_from_an_earlier_run(sluice, tmp_path):
    rows = "\r\n".join(";".join(repr(float(x)).replace(".", ",") for x in point[::-1]) for point in POINTS)
    (tmp_path / "points.csv").write_text("My points\r\n\r\nZ;Y;X\r\n" + rows, encoding="utf-8-sig")
    first = sluice(shapes_only({"POINTS": {"FILE": "points.csv"}}), ranks=2)
    np.testing.assert_array_equal(first.final()["Points"], POINTS)
    again = {"FILE": str(runs.list_steps(first.prefix)[0][1]), "SCALE": 0.5,
             "ROTATE": {"AXIS": [0, 0, 1], "DEGREES": 180}}
    np.testing.assert_allclose(np.sort(sluice(shapes_only({"POINTS": again})).final()["Points"], axis=0),
                               np.sort(POINTS * [-0.5, -0.5, 0.5], axis=0), atol=1e-15)


def test_no_fluid_is_placed_among_walls_that_are_given_as_points(sluice, tmp_path):
    (tmp_path / "wall.csv").write_text("x,y\n0.26,0.24\n")
    case = still_water(0, [{"POINTS": {"FILE": "wall.csv", "PHASE": "boundaryphase"}}])
    case["PARTICLES"] = [line([0.1, 0.1, 0], "boundaryphase")]
    water = sluice(case).final()["Points"]
    assert len(water) == 20 * 15 - 8
    assert min(np.linalg.norm(water - wall, axis=1).min() for wall in ([0.26, 0.24, 0], [0.1, 0.1, 0])) > 0.02
