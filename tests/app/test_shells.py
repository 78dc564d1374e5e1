"""Solid shells, and the stresses of pyramids."""
import numpy as np
import pytest

from cases import errors_in, function, probe
from sluice_tools.meshes import Mesh, box
from solid_cases import cube, elastic, gauge, structure


def strip(order, cell="HEX8"):
    """A cantilever of 10 x 1 x 0.02 under a small force. `order` renumbers or splits its cells."""
    mesh = Mesh().add("strip", box([0, 0, 0], [10, 1, 0.02]), [20, 2, 1])
    mesh.name("root", lambda x, y, z: x == 0).name("end", lambda x, y, z: x == 10)
    cells = [[nodes[k] for k in part] for nodes in mesh.bodies["strip"] for part in order]
    lines = [f"{k} SOLID {cell} {' '.join(map(str, nodes))} MAT 9 TECH shell_eas_ans" for k,
             nodes in enumerate(cells, 1)]
    return {**structure({**mesh.sections(strip=""), "STRUCTURE ELEMENTS": lines}, elastic(1e8, 0)),
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 1}],
            "DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "FORCE": [0, 0, 2e-3]}],
            "PROBES": [gauge("end", "dispz", SURFACE=2, OP="mean")]}


@pytest.mark.parametrize("order, cell", [
    ([range(8)], "HEX8"), ([[0, 3, 7, 4, 1, 2, 6, 5]], "HEX8"), ([[0, 4, 5, 1, 3, 7, 6, 2]], "HEX8"),
    ([[0, 1, 2, 4, 5, 6], [0, 2, 3, 4, 6, 7]], "WEDGE6"), ([[1, 2, 0, 5, 6, 4], [3, 0, 2, 7, 4, 6]], "WEDGE6")])
def test_a_thin_strip_bends_as_a_beam_however_it_is_numbered(sluice, order, cell):
    assert probe(sluice(strip(order, cell)), "end")["dispz"][-1] == pytest.approx(0.01, rel=0.01)


@pytest.mark.parametrize("cell, options", [("WEDGE6", "TECH shell_ans"), ("HEX8", "TECH shell_eas_ans"),
                                           ("PYRAMID5", "TECH fbar"), ("HEX8", "TECH eas_full")])
def test_a_constant_transverse_shear_is_exact(sluice, cell, options):
    case = {**structure(cube(cell, 2, options), elastic(100, 0)), "FUNCT1": function("1e-6 * z", "2e-6 * z", "0"),
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 1, "VAL": [1, 1, 1], "FUNCT": 1}],
            "PROBES": [gauge(name, "stress_xz stress_yz", VOLUME=1, OP=name) for name in ("min", "max")]}
    result = sluice(case)
    for name in ("min", "max"):
        assert [values[-1] for values in list(probe(result, name).values())[2:]] == pytest.approx([5e-5, 1e-4],
                                                                                                  rel=1e-4)


def test_the_nodes_of_pyramids_get_a_linear_stress_exactly(sluice):
    """It is the thermal stress of a body that is held everywhere."""
    case = structure(cube("PYRAMID5", 1, "KINEM linear"), {"MAT_Struct_StVenantKirchhoff": {
        "YOUNG": 1, "DENS": 1, "THEXPANS": -1, "INITTEMP": 0}})
    case["MATERIALS"].append({"MAT": 1, "MAT_Fourier": {"CONDUCT": 1}})
    case.update({"PROBLEM TYPE": {}, "THERMAL DYNAMIC": {"DYNAMICTYPE": "Statics"},
                 "FUNCT1": function("x + 2 * y + 4 * z"),
                 "DESIGN VOL DIRICH CONDITIONS": [{"E": 1}], "PROBES": [gauge("corner", "stress_xx", AT=[1, 0, 1])],
                 "DESIGN VOL THERMO DIRICH CONDITIONS": [{"E": 1, "VAL": 1, "FUNCT": 1}]})
    assert np.isclose(probe(sluice(case), "corner")["stress_xx"][-1], 5, rtol=1e-9)


@pytest.mark.parametrize("cell, options, message", [("WEDGE6", "TECH eas_full", "is only for HEX8"),
                                                    ("HEX8", "TECH shell_ans KINEM linear", "needs KINEM nonlinear")])
def test_a_remedy_that_a_cell_lacks_is_refused(sluice, cell, options, message):
    assert message in errors_in(sluice(structure(cube(cell, 1, options)), status=2))[0]
