import meshio
import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow
from vtkmodules.vtkFiltersGeometry import vtkDataSetSurfaceFilter
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader, vtkXMLUnstructuredGridReader

from cases import DAM_BREAK, coarse_dam_break, free_particles, line
from sluice_tools import runs

COMMON = {"globalid", "owner", "velocity", "acceleration", "mass", "radius"}


def open_with_vtk(path):
    complaints = vtkStringOutputWindow()
    vtkOutputWindow.SetInstance(complaints)
    reader = vtkXMLPUnstructuredGridReader() if path.suffix == ".pvtu" else vtkXMLUnstructuredGridReader()
    reader.SetFileName(str(path))
    reader.Update()
    assert complaints.GetOutput() == ""
    return reader.GetOutput()


@pytest.mark.parametrize("encoding", ["binary", "ascii"])
@pytest.mark.parametrize("phase, names", [("phase1", {"density", "pressure"}),
                                          ("boundaryphase", {"boundary pressure", "boundary velocity"})])
def test_vtks_own_reader_opens_the_files(sluice, encoding, phase, names):
    result = sluice(DAM_BREAK, *coarse_dam_break(20, RESULTSEVERY=10),
                    "--set", f"IO/RUNTIME VTK OUTPUT:OUTPUT_DATA_FORMAT={encoding}", prefix='a "b" & <c>')
    steps = runs.list_steps(result.prefix, phase)
    assert [path.name for _, path in steps] == [f"particle-{phase}-owned-000{k}0.pvtu" for k in range(3)]
    time, path = steps[-1]
    assert time == pytest.approx(0.008) and path.parent.name == 'a "b" & <c>-vtk-files'

    grid, expected = open_with_vtk(path), result.final(phase)
    data = grid.GetPointData()
    arrays = {data.GetArrayName(k): vtk_to_numpy(data.GetArray(k)) for k in range(data.GetNumberOfArrays())}
    assert set(arrays) == COMMON | names and arrays["globalid"].dtype == np.int32
    assert grid.GetNumberOfPoints() == result.report["particles"][phase] == grid.GetNumberOfCells()
    surface = vtkDataSetSurfaceFilter()
    surface.SetInputData(grid)
    surface.Update()
    assert surface.GetOutput().GetNumberOfVerts() == grid.GetNumberOfPoints()
    order = np.argsort(arrays["globalid"])
    for name, values in {**arrays, "Points": vtk_to_numpy(grid.GetPoints().GetData())}.items():
        np.testing.assert_array_equal(values[order], expected[name])
    np.testing.assert_allclose(arrays["mass"], 1000 * 0.08**2)
    piece = open_with_vtk(path.with_name(path.stem + "-0.vtu"))
    assert piece.GetFieldData().GetArray("TIME").GetValue(0) == pytest.approx(time)
    mesh = meshio.read(path.with_name(path.stem + "-0.vtu"))
    np.testing.assert_array_equal(mesh.cells_dict["vertex"].ravel(), np.arange(len(mesh.points)))


def test_an_empty_phase_gives_valid_files(sluice):
    case = free_particles([line([0, 0, 0])], 1, 0.1, PHASE_TO_DYNLOADBALFAC="phase1 1 phase2 1")
    assert open_with_vtk(runs.list_steps(sluice(case).prefix, "phase2")[-1][1]).GetNumberOfPoints() == 0


@pytest.mark.parametrize("numerics, has_hint", [({}, True), ({"NUMERICS": "Corrected"}, False)])
def test_a_failed_check_in_a_file_without_numerics_says_how_to_get_those_of_4c(sluice, numerics, has_hint):
    case = free_particles([line([0.1, 0, 0])], 1, 0.1)
    case["PROBLEM TYPE"].update(numerics)
    for value, status in ((0.1, 0), (0.2, 1)):
        case["RESULT DESCRIPTION"] = [{"PARTICLE": {"ID": 0, "QUANTITY": "posx", "VALUE": value, "TOLERANCE": 1e-3}}]
        assert ("NUMERICS=Compatible" in sluice(case, status=status).stderr) == (has_hint and status == 1)


def test_the_report_and_the_screen_output_are_complete(sluice):
    case = free_particles([line([0.1, 0, 0])], 4, 0.1)
    case["IO"] = {"STDOUTEVERY": 2}
    case["RESULT DESCRIPTION"] = [{"PARTICLE": {"ID": 0, "QUANTITY": name, "VALUE": 0.2, "TOLERANCE": 1e-3}}
                                  for name in ("posx", "density")]
    result = sluice(case, status=1)
    assert set(result.report) == {"backend", "ranks", "threads", "precision", "particles", "elements", "steps",
                                  "loop_seconds", "timers", "loop_transfer_bytes", "peak_device_bytes",
                                  "peak_host_bytes", "state_hash", "results", "search", "prefix", "stopped_by",
                                  "balance", "iterations", "states", "cells", "power"}
    assert result.report["results"] == [{"quantity": "posx", "value": 0.1}, {"quantity": "density", "value": None}]
    assert "posx of particle 0 is 0.1" in result.stderr and "density of particle 0 does not exist" in result.stderr
    assert result.stdout.count(" left ") == 2 and "stepping::kick_and_drift" in result.stdout
