"""The files of a structured grid, as VTK itself reads them."""
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkCellCenters
from vtkmodules.vtkIOXML import vtkXMLPImageDataReader

from sluice_tools import runs


# Twelve ranks leave some without a cell.
@pytest.mark.parametrize("writers, readers", [(1, 3), (3, 2), (12, 1)])
def test_an_image_is_whole_and_in_place_also_after_a_restart_on_other_ranks(binary, tmp_path, writers, readers):
    def write(ranks, *arguments):
        subprocess.run([*runs.launcher(ranks), binary.parent / "tests/write_grid", *arguments], cwd=tmp_path,
                       check=True)

    write(writers, "first")
    write(readers, "second", "first", str(writers))
    files = [entry.get("file") for entry in ElementTree.parse(tmp_path / "second-field.pvd").iter("DataSet")]
    assert len(files) == 2
    for file in files:
        reader, centres = vtkXMLPImageDataReader(), vtkCellCenters()
        reader.SetFileName(str(tmp_path / file))
        centres.SetInputConnection(reader.GetOutputPort())
        centres.Update()
        assert reader.GetOutput().GetBounds() == (1, 1.75, -2, -1.5, 0.5, 1.25)
        np.testing.assert_allclose(vtk_to_numpy(reader.GetOutput().GetCellData().GetArray("a <b>")),
                                   vtk_to_numpy(centres.GetOutput().GetPoints().GetData()) @ [1, 10, 100])
