"""Patch tests, orders of convergence, and the laws against closed forms."""
import numpy as np
import pytest

from cases import function, probe
from sluice import vtk
from solid_cases import FIXED, SOLID, cube, domain, elastic, gauge, plastic, structure, with_fields

ELEMENTS = [("HEX8", ""), ("HEX8", "TECH fbar"), ("HEX8", "TECH eas_mild"), ("HEX20", ""), ("HEX27", ""), ("TET4", ""),
            ("TET10", "")]
FOLLOWS_FUNCTION = [{"E": 1, "ONOFF": [1, 1, 1], "VAL": [1, 1, 1], "FUNCT": [1, 1, 1]}]
ROLLERS = [{"E": 1, "ONOFF": [1, 0, 0]}, {"E": 3, "ONOFF": [0, 1, 0]}, {"E": 5, "ONOFF": [0, 0, 1]}]


def fields(result):
    pieces = sorted(result.prefix.parent.glob(f"{result.prefix.name}-vtk-files/structure-*.vtu"))
    return vtk.read_piece(pieces[-1])


def components(tensor):
    return tensor[[0, 1, 2, 0, 1, 0], [0, 1, 2, 1, 2, 2]]


def warp(x):
    """It moves the inner nodes of two cells a side, and keeps the edges straight."""
    return x + np.prod(1 - np.abs(2 * x - 1), axis=1, keepdims=True) * [0.08, -0.05, 0.06]


@pytest.mark.parametrize("cell, technology", ELEMENTS)
@pytest.mark.parametrize("strain_kind", ["GL", "EA", "LOG"])
def test_a_distorted_patch_takes_a_large_uniform_deformation(sluice, cell, technology, strain_kind):
    gradient = np.array([[1.1, 0.2, 0], [-0.15, 0.95, 0.1], [0.05, 0, 1.05]])
    case = with_fields(structure(cube(cell, 2, f"KINEM nonlinear {technology}", warp), PREDICT="TangDis"))
    case["IO"]["STRUCT_STRAIN"] = strain_kind
    case["FUNCT1"] = function(*(f"({a:.2f}) * x + ({b:.2f}) * y + ({c:.2f}) * z" for a, b, c in gradient - np.eye(3)))
    found = fields(sluice({**case, "DESIGN SURF DIRICH CONDITIONS": FOLLOWS_FUNCTION}))
    green = (gradient.T @ gradient - np.eye(3)) / 2
    cauchy = gradient @ (40 * np.trace(green) * np.eye(3) + 80 * green) @ gradient.T / np.linalg.det(gradient)
    squares, axes = np.linalg.eigh(gradient.T @ gradient)
    strain = {"GL": green, "EA": np.linalg.inv(gradient).T @ green @ np.linalg.inv(gradient),
              "LOG": axes * np.log(squares) / 2 @ axes.T}[strain_kind]
    np.testing.assert_allclose(found["displacement"], found["Points"] @ (gradient - np.eye(3)).T, atol=1e-10)
    assert np.abs(found["nodal_cauchy_stresses_xyz"] - components(cauchy)).max() < 1e-8
    assert np.abs(found[f"element_{strain_kind}_strains_xyz"] - components(strain)).max() < 1e-10
    np.testing.assert_allclose(found["nodal_von_mises_stress"],
                               np.sqrt(1.5) * np.linalg.norm(cauchy - np.trace(cauchy) / 3 * np.eye(3)))


@pytest.mark.parametrize("cell, technology", ELEMENTS)
def test_the_error_of_the_energy_falls_with_twice_the_order(sluice, cell, technology):
    """The solution is u_x = 1e-6 sin(pi x) sin(pi y) sin(pi z), with both of Lame's constants 40."""
    errors = []
    for count in (4, 8) if cell in ("HEX8", "TET4") else (3, 6):
        case = structure(cube(cell, count, f"KINEM nonlinear {technology}"), NORM_RESF="Rel", NORMCOMBI_RESFDISP="Or")
        case["FUNCT1"] = function("200 * sin(pi * x) * sin(pi * y) * sin(pi * z)",
                                  "-80 * cos(pi * x) * cos(pi * y) * sin(pi * z)",
                                  "-80 * cos(pi * x) * sin(pi * y) * cos(pi * z)")
        case["DESIGN VOL NEUMANN CONDITIONS"] = [{**FOLLOWS_FUNCTION[0], "VAL": [1e-6 * np.pi**2] * 3}]
        result = sluice({**case, "DESIGN SURF DIRICH CONDITIONS": FIXED, "PROBES": [gauge("all", "internal_energy")]})
        errors.append(abs(probe(result, "all")["internal_energy"][-1] / (1e-12 * 100 * np.pi**2 / 8) - 1))
    assert np.log2(errors[0] / errors[1]) > 0.88 * (2 if cell in ("HEX8", "TET4") else 4)


def test_a_patch_of_membranes_takes_a_stretch_and_a_turn(sluice):
    grid = [(x + 0.2 * (x == y == 1), y - 0.1 * (x == y == 1)) for y in range(3) for x in range(3)]
    mesh = {"NODE COORDS": [f"NODE {k} COORD {x} {y} 0" for k, (x, y) in enumerate(grid, 1)],
            "STRUCTURE ELEMENTS": [f"{k} MEMBRANE4 QUAD4 {k} {k + 1} {k + 4} {k + 3} MAT 9 KINEM nonlinear THICK 0.1 "
                                   "STRESS_STRAIN plane_stress" for k in (1, 2, 4, 5)],
            "DSURF-NODE TOPOLOGY": [f"NODE {k} DSURFACE 1" for k in range(1, 10) if k != 5]}
    case = with_fields(structure(mesh, {"MAT_Membrane_ElastHyper": {"MATIDS": [2], "DENS": 1}}))
    case["MATERIALS"].append({"MAT": 2, "ELAST_IsoNeoHooke": {"MUE": {"constant": 3}}})
    case["FUNCT1"] = function("0.2 * x", "(1.2 * cos(0.3) - 1) * y", "1.2 * sin(0.3) * y")
    found = fields(sluice({**case, "DESIGN SURF DIRICH CONDITIONS": FOLLOWS_FUNCTION}))
    np.testing.assert_allclose(found["displacement"][:, 2], 1.2 * np.sin(0.3) * found["Points"][:, 1], atol=1e-10)
    np.testing.assert_allclose(found["nodal_von_mises_stress"], 3 * (1.2**2 - 1.2**-4))


def pulled(sluice, material, path, steps, kinematics="nonlinear", **sections):
    """One cube in uniaxial stress."""
    case = structure(domain([0, 0, 0], [1, 1, 1], [1, 1, 1], KINEM=kinematics), material, steps, 1 / steps,
                     PREDICT="TangDis")
    case["DESIGN SURF DIRICH CONDITIONS"] = [*ROLLERS,
                                             {"E": 2, "ONOFF": [1, 0, 0], "VAL": [1, 0, 0], "FUNCT": [1, 0, 0]}]
    case["PROBES"] = [gauge("corner", "dispx dispy stress_xx plastic_strain", AT=[1, 1, 1])]
    return probe(sluice({**case, "FUNCT1": function(path), **sections}), "corner")


@pytest.mark.parametrize("isotropic, kinematic", [(25, 0), (0, 25)])
def test_small_strain_plasticity_hardens_and_yields_again_in_reverse(sluice, isotropic, kinematic):
    """At a strain of 0.04 the stress is 1.6, and the strain then goes back to 0."""
    material = plastic("MAT_Struct_PlasticLinElast", ISOHARD=isotropic, KINHARD=kinematic)
    found = pulled(sluice, material, "0.04 - 0.08 * fabs(t - 0.5)", 20, "linear")
    reverse_yield = -1.6 if isotropic else -0.4
    assert found["stress_xx"][10] == pytest.approx(1.6) and found["plastic_strain"][10] == pytest.approx(0.024)
    assert found["stress_xx"][20] == pytest.approx(reverse_yield - 20 * (0.04 - (1.6 - reverse_yield) / 100))


@pytest.mark.parametrize("law", ["MAT_Struct_PlasticNlnLogNeoHooke", "MAT_Struct_ThermoPlasticHyperElast"])
def test_finite_plasticity_follows_a_hardening_function_to_twice_the_length(sluice, law):
    material = {law: {"YOUNG": 1e4, "NUE": 0.3, "DENS": 1, "HARDENING_FUNC": 2}}
    found = pulled(sluice, material, "t", 200, FUNCT2=[{"VARFUNCTION": "(1 + 10 * epsp)^0.5"}])
    assert found["plastic_strain"][-1] == pytest.approx(np.log(2), rel=0.01)
    assert found["stress_xx"][-1] == pytest.approx(np.sqrt(1 + 10 * found["plastic_strain"][-1]), rel=1e-3)
    assert 1 + found["dispy"][-1] == pytest.approx(np.sqrt(0.5), rel=1e-3)


@pytest.mark.parametrize("cell", ["HEX8", "HEX20", "HEX27"])
def test_loads_on_points_edges_faces_and_volumes_reach_the_support(sluice, cell):
    case = structure(domain([0, 0, 0], [2, 1, 1], [2, 2, 1], cell, KINEM="linear"))
    case.update({"DNODE-NODE TOPOLOGY": ["CORNER structure x+ y+ z+ DNODE 1"], "DESIGN SURF DIRICH CONDITIONS": FIXED,
                 "DLINE-NODE TOPOLOGY": ["EDGE structure x+ z+ DLINE 1"], "FUNCT1": function("y * t"),
                 "PROBES": [gauge("wall", "reactx reacty reactz", SURFACE=1)]})
    for kind, number, value in (("POINT", 1, 1), ("LINE", 1, 10), ("SURF", 6, 100), ("VOL", 1, 1000)):
        case[f"DESIGN {kind} NEUMANN CONDITIONS"] = [
            {"E": number, "ONOFF": [1, 0, 1], "VAL": [value, 7, value], "FUNCT": [0, 0, int(kind != "POINT")]}]
    found = probe(sluice(case), "wall")
    assert [found[f"react{axis}"][-1] for axis in "xyz"] == pytest.approx([2211, 0, 1106], abs=1e-6)


def test_a_pressure_follows_the_faces_and_keeps_newtons_method_quadratic(sluice):
    case = structure(domain([0, 0, 0], [1, 1, 1], [1, 1, 1]), elastic())
    case["DESIGN SURF NEUMANN CONDITIONS"] = [{"E": k, "ONOFF": [1, 0, 0], "VAL": [-30, 0, 0], "TYPE": "orthopressure"}
                                              for k in (2, 4, 6)]
    case.update({"DESIGN SURF DIRICH CONDITIONS": ROLLERS, "PROBES": [gauge("corner", "stress_yy", AT=[1, 1, 1])]})
    result = sluice(case)
    assert probe(result, "corner")["stress_yy"][-1] == pytest.approx(-30) and result.report["iterations"]["newton"] <= 6
    case[SOLID]["LOADLIN"] = False
    assert "needs LOADLIN" in sluice(case, status=2).stderr
