import itertools

import numpy as np
import pytest
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader

from cases import DYNAMIC, EXAMPLES, SPH, box, errors_in, function, probe
from grain_cases import (ADHESION, DAMPED, FRICTION, WALLS, floor, grain, grains, mass, plate, water_in_mesh,
                         write_stl)

RESTING = 0.1 - mass(0.1) * 10 / 1e5


def last_step_of(result, name):
    reader = vtkXMLPUnstructuredGridReader()
    reader.SetFileName(str(max(result.prefix.parent.glob(f"{result.prefix.name}-vtk-files/{name}-*.pvtu"))))
    reader.Update()
    return reader.GetOutput()


def array_of(grid, name):
    return vtk_to_numpy(grid.GetPointData().GetArray(name))


def stl(tmp_path, triangles, **keys):
    path = tmp_path / f"wall{len(list(tmp_path.glob('*.stl')))}.stl"
    return {"STL": {"FILE": write_stl(path, triangles), "MAT": 2, **keys}}


def bowled(wall, steps=6000, start=(-1, -0.7, RESTING), velocity=(2, 1.3, 0), gravity=(0, 0, -10)):
    return grains([grain(start)], steps, 1e-4, [velocity], [wall], gravity=gravity, **FRICTION)


def motion_of(result):
    state = result.final()
    return np.concatenate([state[name][0] for name in ("Points", "velocity", "angular velocity")])


def test_a_sphere_rolls_across_facet_edges_as_on_one_plate(sluice, tmp_path):
    on_plate = motion_of(sluice(bowled(floor())))
    assert on_plate[3:5] == pytest.approx([2 * 5 / 7, 1.3 * 5 / 7], rel=3e-3)
    assert on_plate[6:8] == pytest.approx(np.array([-on_plate[4], on_plate[3]]) / RESTING, rel=1e-4)
    for triangles in (plate(1), plate(7, jitter=0.3), plate(300)):
        assert motion_of(sluice(bowled(stl(tmp_path, triangles)))) == pytest.approx(on_plate, abs=1e-9)


def test_it_rolls_down_an_oblique_stl_whose_nodes_are_rounded(sluice, tmp_path):
    slope = np.radians(20)
    turn = np.array([[np.cos(slope), 0, np.sin(slope)], [0, 1, 0], [-np.sin(slope), 0, np.cos(slope)]])
    start = turn @ [-1, 0.1, 0.1 - (0.1 - RESTING) * np.cos(slope)]
    motion = motion_of(sluice(bowled(stl(tmp_path, plate(60) @ turn.T), 8000, start, (0, 0, 0))))
    assert turn.T @ motion[3:6] == pytest.approx([5 / 7 * 10 * np.sin(slope) * 0.8, 0, 0], rel=4e-3, abs=1e-4)


@pytest.mark.parametrize("centre", [(1.55, 0.33, 0.04), (1.54, 1.55, -0.03), (0.3, 0.3, 0.08), (0, 0, -0.08)])
def test_a_rim_a_corner_and_a_node_push_once_however_fine_the_mesh(sluice, tmp_path, centre):
    offset = centre - np.clip(centre, [-1.5, -1.5, 0], [1.5, 1.5, 0])
    expected = 1e5 * (0.1 / np.linalg.norm(offset) - 1) * offset
    for triangles in (plate(2), plate(200, jitter=0.3)):
        case = grains([grain(centre)], 0, 1e-4, walls=[stl(tmp_path, triangles)])
        assert sluice(case).final()["force"][0] == pytest.approx(expected, abs=1e-3)


def test_a_concave_corner_pushes_from_every_side(sluice, tmp_path):
    sides = np.concatenate([np.roll(plate(150, 0.5) + [0.5, 0.5, 0], k, axis=2) for k in range(3)])
    case = grains([grain([0.09, 0.08, 0.07])], 0, 1e-4, walls=[stl(tmp_path, sides)])
    assert sluice(case).final()["force"][0] == pytest.approx([1e3, 2e3, 3e3])


@pytest.mark.parametrize("motion", [{"SHIFT": ["-2 * t", "-1.3 * t", 0]}, {"FUNCT": 2}])
def test_a_belt_is_a_floor_in_another_frame(sluice, tmp_path, motion):
    belt = bowled(stl(tmp_path, plate(20), MOTION=motion), velocity=(0, 0, 0))
    belt["FUNCT2"] = function("-2 * t", "-1.3 * t", "0")
    belt["BINNING STRATEGY"]["DOMAINBOUNDINGBOX"] = [-3] * 3 + [3] * 3
    frame = [1.2, 0.78, 0, 2, 1.3, 0, 0, 0, 0]
    assert motion_of(sluice(belt)) + frame == pytest.approx(motion_of(sluice(bowled(floor()))), abs=1e-9)


@pytest.mark.parametrize("motion", [{"SHIFT": [0, 0, "3 * t"]}, {"FUNCT": 1}])
def test_a_wall_that_comes_from_afar_bats_a_resting_sphere(sluice, tmp_path, motion):
    case = grains([grain([0.3, 0.2, 1])], 7000, 5e-5, walls=[stl(tmp_path, plate(9), MOTION=motion)],
                  TENSION_CUTOFF=False, **DAMPED)
    case["FUNCT1"] = function("0", "0", "3 * t")
    result = sluice(case, "--check-memory")
    assert result.final()["velocity"][0] == pytest.approx([0, 0, 3 * 1.5], rel=3e-3)
    assert array_of(last_step_of(result, "particlewalls"), "disp") == pytest.approx(np.tile([0, 0, 1.05], (100, 1)))


def test_a_ball_on_a_turntable_circles_at_two_sevenths_of_its_rate(sluice):
    case = bowled(floor(MOTION={"DEGREES": "180 * t", "AXIS": [0, 0, 1], "ABOUT": [0, 0, 0]}), 10000,
                  (0.3, 0, RESTING), (0, 0, 0))
    before = motion_of(sluice(case))[3:5]
    after = motion_of(sluice(case, "--set", f"{DYNAMIC}:NUMSTEP=20000", "--set", f"{DYNAMIC}:RESULTSEVERY=20000"))[3:5]
    assert np.angle(complex(*after) / complex(*before)) == pytest.approx(2 / 7 * np.pi, rel=0.01)


def test_forces_on_a_wall_reach_the_probe_the_nodes_and_the_contact_files(sluice):
    case = grains([grain([0.5, -1, 0.09]), grain([-1, 0, 0.1025])], 0, 1e-4, walls=[floor()],
                  wall={"ADHESION_SURFACE_ENERGY": 3}, WRITE_PARTICLE_WALL_INTERACTION=True, **ADHESION)
    case[DYNAMIC]["PARTICLE_WALL_LOADED"] = True
    case["PROBES"] = [{"FORCE": {"NAME": "load", "PART": "floor"}}]
    result = sluice(case, ranks=2)
    pull = 4 * np.pi * 0.1 * 3
    points, forces = np.array([[0.5, -1, 0], [-1, 0, 0]]), np.array([[0, 0, pull - 1e3], [0, 0, pull / 2]])
    expected = [*forces.sum(0), *np.cross(points, forces).sum(0)]
    assert [values[0] for values in list(probe(result, "load").values())[2:]] == pytest.approx(expected)
    mesh = last_step_of(result, "particlewalls")
    nodes, nodal = vtk_to_numpy(mesh.GetPoints().GetData()), array_of(mesh, "force")
    assert mesh.GetNumberOfCells() == 1 and [*nodal.sum(0), *np.cross(nodes, nodal).sum(0)] == pytest.approx(expected)
    contact, adhesion = (last_step_of(result, f"particle-wall-{name}") for name in ("contact", "adhesion"))
    assert [*contact.GetPoint(0), *array_of(contact, "contact force")[0], *array_of(contact, "normal direction")[0]] \
        == pytest.approx([0.5, -1, 0, 0, 0, -1e3, 0, 0, 1])
    assert list(array_of(adhesion, "surface energy")) == [3, 3]


def meshed(nodes, elements, surface=None, material=2, **dem):
    case = grains([grain([0.2, 0.2, 0.15])], 2000, 1e-4, [(0, 0, -1)], **dem)
    case[DYNAMIC]["PARTICLE_WALL_SOURCE"] = "DiscretCondition"
    return {**case, "NODE COORDS": [f"NODE {k + 1} COORD {x} {y} {z}" for k, (x, y, z) in enumerate(nodes)],
            "STRUCTURE ELEMENTS": [f"{k + 1} {text} MAT 7" for k, text in enumerate(elements)],
            "DSURF-NODE TOPOLOGY": [f"NODE {k} DSURFACE 1" for k in surface or range(1, len(nodes) + 1)],
            "DESIGN SURFACE PARTICLE WALL": [{"E": 1, "MAT": material}]}


PYRAMID = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, -1)], ["SOLID TET4 1 2 4 5", "SOLID TET4 2 3 4 5"]


@pytest.mark.parametrize("surface, facets, nodes", [([1, 2, 3, 4, 77], 2, 4), (None, 6, 5)])
def test_the_faces_in_a_node_set_are_the_wall(sluice, surface, facets, nodes):
    case = meshed(*PYRAMID, surface)
    checks = [({"SPECIAL": True}, "nwalleles", facets), ({"SPECIAL": True}, "nwallnodes", nodes),
              ({"NODE": 3}, "posy", 1), ({"NODE": 3}, "dispx", 0)]
    case["RESULT DESCRIPTION"] = [{"PARTICLEWALL": {"DIS": "particlewalls", **address, "QUANTITY": quantity,
                                                    "VALUE": value, "TOLERANCE": 1e-9}}
                                  for address, quantity, value in checks]
    [error, advice] = errors_in(sluice(case, status=1))
    assert "dispx of wall node 3 does not exist" in error and "NUMERICS=Compatible" in advice
    result = sluice(case, "--set", f"{DYNAMIC}:PARTICLE_WALL_MOVING=true")
    assert result.final()["velocity"][0] == pytest.approx([0, 0, 1], abs=1e-3)


@pytest.mark.parametrize("dimension, sph, dynamic", [
    (2, {}, {}), (2, {"MOMENTUMFORMULATION": "MonaghanMomentumFormulation"}, {"PRECISION": "Mixed"}),
    (2, {"BOUNDARYPARTICLEINTERACTION": "FreeSlipBoundaryParticle", "BOUNDARYPARTICLESUCTION": False,
         "DENSITY_DIFFUSION": 0.1}, {"DYNAMICTYPE": "SingleSweepVerlet"}), (3, {}, {})])
def test_mesh_walls_hold_still_water_and_carry_its_weight(sluice, dimension, sph, dynamic):
    case = water_in_mesh(2000 if dimension == 2 else 700, dimension, VISCOUS_DAMPING=50, **dynamic)
    case[SPH].update(sph, REDUCED_DIMENSION_SCALE_FACTOR=0.5)
    middle, depth = (0.06, 0.12) if dimension == 3 else (0, 1)
    case["PROBES"] = [{"FORCE": {"NAME": "tank", "PART": "tank", "EVERY": 100}},
                      {"HEIGHT": {"NAME": "gauge", "AT": [0.2, 0, middle], "EVERY": 100}},
                      {"POINT": {"NAME": "corner", "AT": [0, 0, middle], "FIELDS": "pressure", "EVERY": 100}},
                      {"POINT": {"NAME": "floor", "AT": [0.2, 0, middle], "FIELDS": "pressure", "EVERY": 100}}]
    result = sluice(case)
    x = result.final()["Points"]
    assert x[:, :2].min() > 0.005 and x[:, 0].max() < 0.395
    assert probe(result, "tank")["force_y"][-1] == pytest.approx(-0.5 * 1200 * depth, rel=0.02)
    assert probe(result, "gauge")["depth"][-1] == pytest.approx(0.3, rel=0.02)
    assert probe(result, "corner")["pressure"][-1] == pytest.approx(3000, rel=0.2)
    assert probe(result, "floor")["pressure"][-1] == pytest.approx(3000, rel=0.03)


def test_a_curved_wall_of_many_facets_holds_still_water(sluice):
    case = water_in_mesh(6000, VISCOUS_DAMPING=10)
    case[SPH]["DENSITY_DIFFUSION"] = 0.1
    case[WALLS] = [{"STL": {"FILE": str(EXAMPLES / "data/tube.stl"), "SCALE": 0.6, "TRANSLATE": [0, 0, -0.9]}}]
    disc = {"SPHERE": {"CENTER": [0, 0, 0], "RADIUS": 0.3}}
    case["PARTICLE GEOMETRY"] = [box([-0.3, -0.3, 0], [0.3, 0, 0], HYDROSTATIC=True, WITHIN=disc)]
    state = sluice(case).final()
    x, pressure = state["Points"], state["pressure"]
    gaps = 0.3 - np.linalg.norm(x, axis=1)
    inner = gaps > 0.06
    assert not x[:, 2].any() and gaps.min() == pytest.approx(0.01, rel=0.2) and np.abs(state["velocity"]).max() < 0.02
    assert np.polyfit(x[inner, 1], pressure[inner], 1)[0] == pytest.approx(-1e4, rel=0.05)


def test_water_does_not_notice_how_its_walls_are_meshed(sluice, tmp_path):
    def run(cells):
        case = water_in_mesh(100)
        case[WALLS] = [stl(tmp_path, np.roll(plate(cells, 0.9, 0.3), k, axis=2), MAT=-1) for k in (1, 2)]
        return sluice(case).final()["velocity"]

    assert run(200) == pytest.approx(run(1), abs=1e-9)


def test_water_in_a_tank_that_accelerates_feels_it_as_gravity(sluice):
    lifted = water_in_mesh(300, GRAVITY_ACCELERATION="0 -1e-300 0")
    lifted[WALLS][0]["BOX"]["MOTION"] = {"SHIFT": [0, "5 * t^2", 0]}
    heavy = water_in_mesh(300)
    heavy["PARTICLE GEOMETRY"][0]["BOX"]["HYDROSTATIC"] = False
    assert sluice(lifted).final()["pressure"] == pytest.approx(sluice(heavy).final()["pressure"], abs=1e-4)


def without_material(case):
    case[WALLS][0]["BOX"]["MAT"] = -1
    return case


@pytest.mark.parametrize("case, message", [
    (meshed([(0, 0, 0), (1, 0, 0), (0.5, 0, 0)], ["MEMBRANE3 TRI3 1 2 3"]), "is degenerate: the nodes 1, 2, 3"),
    (meshed(PYRAMID[0], ["MEMBRANE4 QUAD4 1 2 4 3"]), "element 1 is degenerate"),
    (meshed(*PYRAMID, [1, 3, 5]), "no face of the mesh has all its nodes in DSURFACE 1"),
    (meshed([(0, 0, 0), (3, 0, 0), (0, 1, 0)], ["MEMBRANE3 TRI3 1 2 3"]), "wall node 2 at (3, 0, 0) lies outside"),
    (meshed(*PYRAMID, material=5), "MATERIALS has no entry MAT: 5"),
    (meshed(*PYRAMID, material=1), "needs a MAT_ParticleWallDEM, which material 1 is not"),
    (meshed(*PYRAMID, material=-1, **FRICTION), "MAT: particle 0 meets wall facet 0, which has no material"),
    (without_material(bowled(floor())), "BOX:MAT: the wall has no material"),
    (bowled(floor(), start=(0, 0, 0)), "the centre of particle 0 lies exactly on wall facet 0"),
    (bowled(floor(TRANSLATE=[0, 0, 5])), "outside DOMAINBOUNDINGBOX"),
    ({**bowled(floor()), "PROBES": [{"FORCE": {"NAME": "a", "PART": "flor"}}]}, "did you mean 'floor'"),
    ({**water_in_mesh(1), WALLS: []}, "WALLFORMULATION: needs a mesh wall")])
def test_mistakes_are_named(sluice, case, message):
    [error] = errors_in(sluice(case, status=2))
    assert message in error


def test_an_stl_with_a_degenerate_facet_or_in_millimetres_is_refused(sluice, tmp_path):
    flawed = np.concatenate([plate(1), [[[0, 0, 0], [1, 1, 0], [0.5, 0.5, 0]]]])
    assert "facet 3 of" in sluice(bowled(stl(tmp_path, flawed)), status=2).stderr
    assert "facets:    2" in sluice(bowled(stl(tmp_path, flawed, SKIP_DEGENERATE=True), 1)).stdout
    assert "set SCALE: 0.001" in sluice(bowled(stl(tmp_path, 1000 * plate(1))), status=2).stderr


def test_too_many_contacts_end_the_run(sluice, tmp_path):
    golden = (1 + 5 ** 0.5) / 2
    corners = [np.roll([0, a, b * golden], k) for a in (-1, 1) for b in (-1, 1) for k in range(3)]
    icosahedron = [0.06 * np.array(face) for face in itertools.combinations(corners, 3)
                   if all(np.linalg.norm(a - b) < 2.01 for a, b in itertools.combinations(face, 2))]
    case = grains([grain([0, 0, 0])], 1, 1e-4, walls=[stl(tmp_path, icosahedron)])
    assert "more than 12 contacts" in sluice(case, status=2).stderr


@pytest.mark.parametrize("sides", [8, 40])
def test_a_funnel_of_many_facets_bears_the_weight_of_a_grain(sluice, tmp_path, sides):
    rim = [[np.cos(angle), np.sin(angle), np.cos(np.pi / sides)] for angle in np.linspace(0, 2 * np.pi, sides + 1)]
    funnel = stl(tmp_path, [[[0, 0, 0], a, b] for a, b in zip(rim, rim[1:])], NAME="funnel")
    case = grains([grain([0, 0, 0.1 * 2 ** 0.5])], 8000, 1e-4, walls=[funnel], gravity=(0, 0, -10), **DAMPED)
    case["PROBES"] = [{"FORCE": {"NAME": "load", "PART": "funnel"}}]
    load = probe(sluice(case), "load")
    assert load["force_z"][-1] == pytest.approx(-10 * mass(0.1), rel=0.01)
