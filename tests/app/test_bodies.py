import numpy as np
import pytest

from cases import DYNAMIC, SPH, box, columns_of, errors_in, flow, fluid, probe
from grain_cases import DAMPED, FRICTION, WALLS, compatible, floating_box, floor, grain, grains, mass, start, with_body
from sluice import vtk


def vectors(table, name):
    return np.stack([table[f"{name}_{axis}"] for axis in "xyz"], axis=1)


def clump(points, steps, time_step, radius=0.1, colour=0, **keys):
    case = grains([grain(point, radius, "rigidphase", f"RIGIDCOLOR {colour}") for point in points], steps, time_step,
                  **keys)
    case["PROBLEM TYPE"]["NUMERICS"] = "Corrected"
    case["PROBES"] = [{"BODY": {"NAME": "body", "RIGIDCOLOR": colour}}]
    return case


BRICK = np.array([(x, y, z) for x in (-0.3, -0.1, 0.1, 0.3) for y in (-0.1, 0.1) for z in (0,)])


def test_a_tumbling_body_keeps_its_angular_momentum_and_flips_about_its_middle_axis(sluice):
    spin = np.array([0.05, 10, 0.05])
    result = sluice(start(clump(BRICK, 4000, 1e-3, colour=7, **FRICTION), "INITIAL_ANGULAR_VELOCITY_FIELD",
                          "rigidphase", spin))
    inertia = mass(0.1) * (8 * 0.004 + (BRICK**2).sum() - (BRICK**2).sum(0))
    body = probe(result, "body")
    assert vectors(body, "angular_momentum") == pytest.approx(np.tile(inertia * spin, (401, 1)), rel=1e-9)
    assert body["kinetic_energy"] == pytest.approx(inertia @ spin**2 / 2, rel=1e-4)
    state = result.final("rigidphase")
    orbital = np.cross(state["Points"], state["velocity"]) + 0.004 * state["angular velocity"]
    assert mass(0.1) * orbital.sum(0) == pytest.approx(inertia * spin, rel=1e-9)

    def euler(w):
        return -np.cross(w, inertia * w) / inertia

    own_spins = [spin]
    for _ in range(4000):
        w = own_spins[-1]
        k1 = euler(w)
        k2 = euler(w + 5e-4 * k1)
        k3 = euler(w + 5e-4 * k2)
        own_spins.append(w + 1e-3 / 6 * (k1 + 2 * k2 + 2 * k3 + euler(w + 1e-3 * k3)))
    expected = inertia[1] * np.array(own_spins)[::10, 1] / np.linalg.norm(inertia * spin)
    along_momentum = 1 - 2 * (body["quaternion_x"]**2 + body["quaternion_z"]**2)  # of the body's y axis
    assert expected.min() < -0.99 and along_momentum == pytest.approx(expected, abs=0.02)


def test_a_body_of_any_size_is_turned_alike_by_an_impact(sluice):
    def spin(scale):
        points = scale * np.array([[0, 0, 0.11], [0.2, 0, 0.2]])
        case = clump(points, 600, 1e-4 * scale, 0.1 * scale, walls=[floor()], NORMAL_STIFF=1e5 * scale, size=2 * scale)
        case[DYNAMIC]["RESULTSEVERY"] = 0
        return scale * probe(sluice(start(case, "INITIAL_VELOCITY_FIELD", "rigidphase", (0, 0, -1))),
                             "body")["angular_velocity_y"][-1]

    assert spin(1) > 1 and spin(1e-4) == pytest.approx(spin(1), rel=1e-8)


def test_overlapping_spheres_of_one_body_do_not_push_each_other_but_those_of_two_do(sluice):
    case = clump([[0, 0, 0], [0.1, 0.05, 0]], 300, 1e-4, **FRICTION)
    assert not sluice(start(case, "INITIAL_ANGULAR_VELOCITY_FIELD", "rigidphase", (1, 2, 3))).final(
        "rigidphase")["force"].any()
    case["PARTICLES"].append(grain([-0.19, 0, 0], 0.1, "rigidphase", "RIGIDCOLOR 4.2"))
    bodies = columns_of(sluice(case, ranks=2), "rigid-bodies")
    assert list(bodies["body"]) == [0, 4, 0, 4]
    assert bodies["mass"] == pytest.approx(mass(0.1) * np.array([2, 1, 2, 1]))
    velocity = bodies["velocity_x"][2:]
    assert velocity[1] < -0.5 and velocity[1] == pytest.approx(-2 * velocity[0])


def test_a_prescribed_motion_of_its_particles_leaves_the_body_alone(sluice):
    case = start(clump(BRICK, 100, 1e-3, gravity=(0, 0, -10)), "DIRICHLET_BOUNDARY_CONDITION", "rigidphase",
                 ("2 * t", 0, 0))
    result = sluice(case)
    assert result.final("rigidphase")["Points"] == pytest.approx(BRICK + [0.2, 0, 0])
    assert vectors(probe(result, "body"), "position")[-1] == pytest.approx([0, 0, -0.05])


def test_a_body_passes_a_periodic_side_whole(sluice):
    case = clump(BRICK, 3000, 1e-3, size=1, **DAMPED)
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    result = sluice(start(case, "INITIAL_VELOCITY_FIELD", "rigidphase", (5 / 3, 0, 0)))
    assert result.final("rigidphase")["Points"][:, 0] == pytest.approx((BRICK[:, 0] + 2) % 2 - 1)
    assert probe(result, "body")["position_x"][-1] == pytest.approx(5)


@pytest.mark.parametrize("density", [400, 750])
def test_a_box_floats_at_the_draught_of_archimedes(sluice, density):
    case = floating_box(0, density, ADAPTIVE_TIMESTEP=True, NUMSTEP=10**6, MAXTIME=3, TIMESTEP=1, RESULTSEVERY=0,
                        DYNAMICTYPE="SingleSweepVerlet", PRECISION="Mixed")
    case["PARTICLE GEOMETRY"][0]["BOX"]["UPPER"][0] = case["PARTICLE GEOMETRY"][1]["TANK"]["UPPER"][0] = 0.6
    case["PARTICLE GEOMETRY"][2]["BOX"].update(LOWER=[0.15, 0.22, 0], UPPER=[0.45, 0.38, 0])
    case[SPH].update(INITIALPARTICLESPACING=0.01, DENSITY_DIFFUSION=0.1, BOUNDARYPARTICLESUCTION=False,
                     BOUNDARYPARTICLEINTERACTION="FreeSlipBoundaryParticle", RIGIDPARTICLECONTACTSTIFF=1e4,
                     RIGIDPARTICLECONTACTDAMP=0)
    case["MATERIALS"][0]["MAT_ParticleSPHFluid"].update(BULK_MODULUS=4e5, ARTIFICIAL_VISCOSITY=0.1)
    case[DYNAMIC]["VISCOUS_DAMPING"] = 4
    case["PROBES"] = [{"BODY": {"NAME": "box", "PART": "box", "INTERVAL": 0.02}},
                      {"HEIGHT": {"NAME": "gauge", "AT": [0.075, 0, 0], "INTERVAL": 0.02}}]
    result = sluice(case)
    draught = probe(result, "gauge")["height"] - (probe(result, "box")["position_y"] - 0.08)
    assert draught[-40:].mean() == pytest.approx(0.16 * density / 1000, rel=0.03)


@pytest.mark.parametrize("ground", ["mesh", "particles"])
def test_a_body_of_sph_particles_rests_on_its_springs(sluice, ground):
    shapes = [box([-0.2, -0.2, -0.04], [0.2, 0.2, 0], PHASE="boundaryphase")] if ground == "particles" else []
    case = flow(shapes, (-1, -1, -1, 1, 1, 1), 0.02, 1500, 2e-5, fluid(), 3)
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = "0 0 -10"
    case = with_body(case, 2000, box([0, 0, 0], [0.08, 0.06, 0.1], PHASE="rigidphase", NAME="brick"))
    case[WALLS] = [box([-1, -1, 0], [1, 1, 0])] if ground == "mesh" else []
    case["PROBES"] = [{"BODY": {"NAME": "brick", "PART": "brick"}}]
    case[SPH]["WRITE_PARTICLE_WALL_INTERACTION"] = ground == "mesh"
    result = sluice(case)
    touching = sorted(result.prefix.parent.glob("*-vtk-files/rigidparticle-wall-contact-01500-0.vtu"))
    assert [len(vtk.read_piece(path)["Points"]) for path in touching] == ([12] if ground == "mesh" else [])
    brick = probe(result, "brick")
    assert 0.05 - brick["position_z"][-1] == pytest.approx(5 * 2000 * 0.02**3 * 10 / 1e6, rel=1e-3)
    assert brick["force_z"][-1] == pytest.approx(2000 * 0.08 * 0.06 * 0.1 * 10, rel=1e-3)


def changed(case, section, **keys):
    case[section].update(keys)
    return case


@pytest.mark.parametrize("case, message", [
    (clump([[5, 0, 0]], 1, 1e-4, colour=3), "PARTICLES lie outside"),
    (compatible(clump([[5, 0, 0]], 1, 1e-4, colour=3)), "PARTICLES:0: rigid body 3 has no mass"),
    (clump([[0, 0, 0]], 1, 1e-4, colour=-2), "the number of a body"),
    (changed(clump([[0, 0, 0]], 1, 1e-4), DYNAMIC, RIGID_BODY_MOTION=False), "BODY: needs RIGID_BODY_MOTION"),
    (changed(grains([], 1, 1e-4), DYNAMIC, RIGID_BODY_MOTION=True), "'rigidphase' is not among the phases"),
    (floating_box(1, 0), "INITDENSITY: expected a real number above 0"),
    (changed(floating_box(1, 500), SPH, KERNEL_SPACE_DIM="Kernel1D"), "rigid bodies need Kernel2D or Kernel3D"),
    (changed(floating_box(1, 500), SPH, RIGIDPARTICLECONTACTSTIFF=0), "needs a value above 0")])
def test_mistakes_are_named(sluice, case, message):
    assert message in errors_in(sluice(case, status=2))[0]
