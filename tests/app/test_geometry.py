"""Moving parts, the hydrostatic start and tight walls."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, EXAMPLES, SPH, box, errors_in, flow, fluid, function, shapes_only, still_water
from sluice import vtk
from sluice_tools import runs

GEOMETRY = "PARTICLE GEOMETRY"


def test_parts_move_each_by_their_own_motion(sluice, tmp_path):
    (tmp_path / "gate.csv").write_text("t;z\n0;0\n0,1;0\n0,2;0,1\n0,3;0,2\n0,4;0,3\n0,45;0,3\n")

    def part(x, **keys):
        return box([x, 0, 0], [x + 0.1, 0.1, 0.1], PHASE="boundaryphase", SPACING=0.1, **keys)

    turn = {"SHIFT": [0, "-t", 0], "DEGREES": "1440 * t^2", "AXIS": [0, 0, 3], "ABOUT": [-0.05, 0.05, 0]}
    case = shapes_only(part(0, MOTION=turn), part(0.2, MOTION={"TABLE": "gate.csv"}), part(0.4, MOTION={"FUNCT": 1}),
                       part(0.6), steps=50, RESULTSEVERY=25)
    case.update({"FUNCT1": function("0", "x*t", "0"), "FUNCT2": function("t/10", "0", "0"),
                 CONDITIONS: {"DIRICHLET_BOUNDARY_CONDITION": "boundaryphase 2"}})
    _, middle, end = (vtk.read_step(path)
                      for _, path in runs.list_steps(sluice(case, "--check-memory").prefix, "boundaryphase"))
    np.testing.assert_allclose(middle["Points"],
                               [[-0.05, -0.1, 0.05], [0.25, 0.05, 0.2], [0.45, 0.1625, 0.05], [0.675, 0.05, 0.05]],
                               atol=1e-12)
    spin, spin_rate = 4 * np.pi, 16 * np.pi
    np.testing.assert_allclose(middle["velocity"], [[-0.1 * spin, -1, 0], [0, 0, 1], [0, 0.45, 0], [0.1, 0, 0]],
                               atol=1e-12)
    np.testing.assert_allclose(middle["acceleration"][0], [-0.1 * spin_rate, -0.1 * spin**2, 0], atol=1e-12)
    assert end["Points"][1, 2] == pytest.approx(0.35) and not end["velocity"][1].any(), "a table holds its last value"


@pytest.mark.parametrize("integrator", ["VelocityVerlet", "SingleSweepVerlet"])
def test_a_hydrostatic_start_stays_at_rest(sluice, integrator):
    def fastest(is_hydrostatic):
        case = still_water(300, DYNAMICTYPE=integrator, RESULTSEVERY=30)
        case[GEOMETRY][0]["BOX"]["HYDROSTATIC"] = is_hydrostatic
        return max(np.abs(vtk.read_step(path)["velocity"]).max() for _, path in runs.list_steps(sluice(case).prefix))

    assert fastest(True) < 0.15 * fastest(False)


def test_a_second_fluid_weighs_on_the_first(sluice):
    case = still_water(0)
    case[GEOMETRY][0]["BOX"]["SURFACE_PRESSURE"] = 500
    water = sluice(case).final()
    np.testing.assert_allclose(water["pressure"], 500 + 1e4 * (0.3 - water["Points"][:, 1]), rtol=1e-9)


@pytest.mark.parametrize("integrator", ["VelocityVerlet", "SingleSweepVerlet"])
def test_violent_water_stays_in_a_curved_vessel_and_out_of_a_corner(sluice, integrator):
    vessel = {"FILE": str(EXAMPLES / "data/bowl.stl"), "SCALE": 0.00125, "NAME": "vessel", "LINING": "Outside",
              "ROTATE": {"AXIS": [0, 1, 0], "DEGREES": 90}}
    wedge = box([0, 0, 0], [0.2, 0.2, 0], PHASE="boundaryphase", ROTATE={"AXIS": [0, 0, 1], "DEGREES": 45},
                TRANSLATE=[0.1, -0.55, 0])
    case = flow([box([-0.5, -0.2, 0], [0, 0.4, 0], WITHIN="vessel"), {"STL": vessel}, wedge], (-1, -1, -1, 1, 1, 1),
                0.025, 12000, 2e-4, fluid(BULK_MODULUS=2e6, EXPONENT=7, ARTIFICIAL_VISCOSITY=0.02),
                DENSITY_DIFFUSION=0.1, BOUNDARYPARTICLESUCTION=False,
                BOUNDARYPARTICLEINTERACTION="FreeSlipBoundaryParticle")
    case[DYNAMIC].update(GRAVITY_ACCELERATION="0 -10 0", RESULTSEVERY=200, DYNAMICTYPE=integrator, PRECISION="Mixed")
    places = np.array([vtk.read_step(path)["Points"] for _, path in runs.list_steps(sluice(case).prefix)])
    assert np.linalg.norm(places, axis=2).max() < 0.5 + 0.025
    assert np.abs(places - [0.1, -0.55 + 0.2 / np.sqrt(2), 0]).sum(axis=2).min() > (0.2 - 0.025) / np.sqrt(2)
    assert places[:, :, 0].max() > 0.45


@pytest.mark.parametrize("keys, message", [
    ({"WITHIN": "tnak"}, "has the NAME 'tnak'; did you mean 'tank'"),
    ({"CUT": "tank"}, "gets no particle"),
    ({"NAME": "TANK"}, "another shape is already named"),
    ({"ROTATE": {"AXIS": [1, 0, 0], "DEGREES": 5}}, "out of the plane of the flow"),
    ({"ROTATE": {"AXIS": [0, 0, 0], "DEGREES": 5}}, "has no length"),
    ({"MOTION": {"SHIFT": ["t", 0, 0]}, "PHASE": "phase1"}, "only a wall can be moved"),
    ({"MOTION": {"SHIFT": ["t", 0, 0]}}, "a shape with a MOTION is a wall"),
    ({"MOTION": {"DEGREES": "t"}}, "AXIS: is missing"),
    ({"MOTION": {"SHIFT": ["x", 0, 0]}}, "unknown name 'x'"),
    ({"MOTION": {"TABLE": "none.csv"}}, "cannot read"),
    ({"HYDROSTATIC": False, "SURFACE_PRESSURE": 1}, "needs HYDROSTATIC")])
def test_a_mistake_in_a_shape_is_named(sluice, keys, message):
    case = still_water(0)
    case[GEOMETRY][0]["BOX"].update(keys)
    [error] = errors_in(sluice(case, status=2))
    assert message in error


def test_a_hydrostatic_start_needs_an_integrated_density(sluice):
    case = still_water(0)
    case[SPH]["DENSITYEVALUATION"] = "DensitySummation"
    assert "HYDROSTATIC: needs DENSITYEVALUATION" in sluice(case, status=2).stderr
