import numpy as np
import pytest

from cases import DYNAMIC, box, columns_of, errors_in, line, probe
from grain_cases import (ADHESION, DAMPED, DEM, DENSITY, FRICTION, ROLLING, compatible, floor, grain, grains, mass,
                         mixer, shaken_tank, start)
from sluice import vtk
from sluice_tools import runs


def head_on(small, large, steps=6000, time_step=1e-5, speed=1.0, **dem):
    lines = [grain([-small - 1e-3, 0, 0], small), grain([large, 0, 0], large, "phase2")]
    return grains(lines, steps, time_step, [(speed, 0, 0)], **dem)


def rebound(result):
    return result.final("phase2")["velocity"][0, 0] - result.final()["velocity"][0, 0]


def reduced_mass(small, large):
    return 1 / (1 / mass(small) + 1 / mass(large))


def energies(result):
    table = columns_of(result, "particle-energy")
    return [table[name] for name in ("elast_pot_energy", "grav_pot_energy", "kin_energy")]


@pytest.mark.parametrize("restitution", [0.2, 0.9])
@pytest.mark.parametrize("large", [0.1, 0.25])
def test_spheres_of_any_sizes_rebound_with_the_restitution_and_keep_their_momentum(sluice, restitution, large):
    result = sluice(head_on(0.1, large, TENSION_CUTOFF=False, **{**DAMPED, "COEFF_RESTITUTION": restitution}))
    assert rebound(result) == pytest.approx(restitution, rel=2e-3)
    momentum = sum(result.final(phase)["mass"] @ result.final(phase)["velocity"] for phase in ("phase1", "phase2"))
    assert momentum == pytest.approx([mass(0.1), 0, 0], rel=1e-13)


def test_no_restitution_is_critical_damping_in_4c(sluice):
    """The force of a critically damped contact turns to tension at a rebound of exp(-2)."""
    case = compatible(head_on(0.1, 0.1, **{**DAMPED, "COEFF_RESTITUTION": 0}))
    assert rebound(sluice(case)) == pytest.approx(np.exp(-2), 0.01)


def deepest_overlap(sluice, case):
    case[DYNAMIC]["RESULTSEVERY"] = 20
    result = sluice(case)
    left, right = ([vtk.read_step(path) for _, path in runs.list_steps(result.prefix, phase)]
                   for phase in ("phase1", "phase2"))
    return max((a["radius"] + b["radius"] + a["Points"][:, 0] - b["Points"][:, 0])[0] for a, b in zip(left, right))


def test_a_hertzian_impact_has_the_overlap_of_the_closed_form(sluice):
    case = head_on(0.1, 0.2, 2000, NORMALCONTACTLAW="NormalHertz", NORMAL_STIFF=1e7)
    assert deepest_overlap(sluice, case) == pytest.approx((1.25 * reduced_mass(0.1, 0.2) / 1e7)**0.4, rel=1e-3)


@pytest.mark.parametrize("law, share", [("NormalLinearSpring", 1), ("NormalHertz", 2**0.2)])
def test_the_automatic_stiffness_gives_the_overlap_asked_for(sluice, law, share):
    case = head_on(0.1, 0.1, 1500, speed=2, NORMALCONTACTLAW=law, NORMAL_STIFF=-1, MAX_RADIUS=0.1,
                   REL_PENETRATION=0.1, MAX_VELOCITY=2)
    assert deepest_overlap(sluice, case) == pytest.approx(share * 0.01, rel=1e-3)


@pytest.mark.parametrize("law, dashpot", [("NormalLeeHerrmann", reduced_mass(0.1, 0.2)),
                                          ("NormalKuwabaraKono", 0.01**0.5), ("NormalTsuji", 0.01**0.25)])
def test_the_damped_nonlinear_laws_give_their_force(sluice, law, dashpot):
    case = grains([grain([0, 0, 0]), grain([0, 0.29, 0], 0.2, "phase2")], 0, 1e-5, [(3, 2, 0)],
                  NORMALCONTACTLAW=law, NORMAL_DAMP=7)
    assert sluice(case).final()["force"][0] == pytest.approx([0, -1e5 * 0.01**1.5 - 7 * dashpot * 2, 0])


def test_a_glancing_impact_of_unequal_spheres_keeps_the_angular_momentum(sluice):
    case = grains([grain([-0.31, 0.1, 0.05]), grain([0, 0, 0], 0.2, "phase2")], 1500, 1e-4, [(1, 0, 0)],
                  **{**FRICTION, **ROLLING})
    result = sluice(start(case, "INITIAL_ANGULAR_VELOCITY_FIELD", "phase2", (1, 2, 3)))

    def angular_momentum(step):
        states = [vtk.read_step(runs.list_steps(result.prefix, phase)[step][1]) for phase in ("phase1", "phase2")]
        return sum(s["mass"] * (np.cross(s["Points"], s["velocity"]) + 0.4 * s["radius"]**2 * s["angular velocity"])
                   for s in states)

    assert angular_momentum(-1) == pytest.approx(angular_momentum(0), rel=1e-11)
    assert np.abs(result.final()["angular velocity"]).max() > 1


def test_the_first_evaluation_stretches_no_spring(sluice):
    case = grains([grain([0, 0, 0.099])], 0, 1e-4, [(1e-3, 0, 0)], [floor()], **{**FRICTION, "COEFF_RESTITUTION": 1})
    assert sluice(case).final()["force"][0] == pytest.approx([0, 0, 100])


def test_rolling_resistance_works_without_sliding_friction(sluice):
    case = grains([grain([0, 0, 0.1 - mass(0.1) * 1e-4])], 1000, 1e-4, walls=[floor()], gravity=(0, 0, -10),
                  wall={"FRICT_COEFF_ROLL": 0.2}, **DAMPED, **ROLLING)
    state = sluice(start(case, "INITIAL_ANGULAR_VELOCITY_FIELD", "phase1", (0, 20, 7))).final()
    assert state["angular velocity"][0] == pytest.approx([0, 20 - 0.2 * 10 * 0.1 / 0.04, 7], rel=0.01)
    assert not state["velocity"][0, :2].any()


def test_the_energy_file_shows_that_an_undamped_bounce_loses_nothing(sluice):
    case = grains([grain([0, 0, 0.2]), grain([0.05, 0, 0.45], 0.13)], 4000, 1e-4, walls=[floor()],
                  wall={"FRICT_COEFF_TANG": 0}, gravity=(0, 0, -10), WRITE_PARTICLE_ENERGY=True)
    case[DYNAMIC].update(RESULTSEVERY=50, RESTARTEVERY=2000)
    result = sluice(case, prefix="a")
    elastic, potential, kinetic = energies(result)
    assert elastic.max() > 3 and elastic + potential + kinetic == pytest.approx(potential[0], rel=2e-4)
    continued = energies(sluice(case, "--restart=2000", prefix="a", ranks=2))
    assert np.array(continued) == pytest.approx(np.array([elastic, potential, kinetic]))


def test_each_pair_draws_one_surface_energy_from_the_normal_distribution(sluice):
    sites = [(x, y, z) for x in np.arange(-1.8, 1.8, 0.5) for y in np.arange(-1.8, 1.8, 0.25)
             for z in np.arange(-1.8, 1.8, 0.25)]
    lines = [grain([x + dx, y, z]) for x, y, z in sites for dx in (0, 0.2025)]
    case = grains(lines, 0, 1e-4, ADHESION_SURFACE_ENERGY_DISTRIBUTION="Normal",
                  ADHESION_SURFACE_ENERGY_DISTRIBUTION_STDDEV=0.3, **ADHESION)
    force = sluice(case, ranks=3).final()["force"][:, 0]
    energy = force[::2] / (4 * np.pi * 0.05 * 0.5)
    assert force[::2] == pytest.approx(-force[1::2], rel=1e-12)
    assert (energy.mean(), energy.std()) == pytest.approx((2, 0.3), abs=0.02)
    assert np.mean(np.abs(energy - 2) < 0.3) == pytest.approx(0.683, abs=0.03)


@pytest.mark.parametrize("dem, factor, stiffness", [
    ({}, 0.34, 1e5), (FRICTION, 0.22, 1e5),
    ({"NORMALCONTACTLAW": "NormalHertz", "MAX_VELOCITY": 2}, 0.34,
     (2048 / 1875 * np.pi * DENSITY * 4 * 0.3**3 * 1e20)**0.2)])
def test_a_step_above_the_critical_one_of_4c_is_named_before_the_first(sluice, dem, factor, stiffness):
    critical = 0.75 * factor * np.sqrt(mass(0.1) / stiffness)
    lines = [grain([0, 0, 0], 0.2), grain([1, 0, 0])]
    assert sluice(compatible(grains(lines, 0, 0.99 * critical, **dem))).stderr == ""
    too_long = compatible(grains(lines, 0, 1.01 * critical, **dem))
    assert f"critical step of about {critical:.3g}" in sluice(too_long).stderr


def heap(*shapes, lines=(), walls=(), **dem):
    case = grains(list(lines), 0, 1e-5, walls=walls, **{
        "INITIAL_RADIUS": "UniformRadiusDistribution", "MIN_RADIUS": 0.02, "MAX_RADIUS": 0.06, **dem})
    return {**case, "PARTICLE GEOMETRY": list(shapes)}


def test_scattered_grains_fill_their_share_of_a_shape_and_overlap_nothing(sluice):
    hole = {"SPHERE": {"CENTER": [0.5, 0, 0], "RADIUS": 0.3}}
    ball = {"SPHERE": {"CENTER": [0, 0, 0], "RADIUS": 1, "SOLID_FRACTION": 0.3, "CUT": hole}}
    case = heap(ball, box([0.5, -0.5, 0.3], [1.3, 0.5, 0.8]), lines=[line([0, 0, 0.5])], walls=[floor()])
    state = sluice(case).final()
    x, radius = state["Points"], state["radius"]
    assert not state["force"].any() and (np.abs(x[:, 2]) >= 0.999999 * radius).all()
    count = 1 + np.argmax(np.diff(radius[1:]) > 0) + 1  # they come from the largest down
    x, radius = x[1:count], radius[1:count]
    assert (radius**3).sum() == pytest.approx(0.3 * (1 - 0.3**3), rel=0.01) and count < len(state["radius"])
    assert (np.linalg.norm(x, axis=1) + radius <= 1).all()
    assert (np.linalg.norm(x - [0.5, 0, 0], axis=1) - radius >= 0.3).all()
    assert np.percentile(radius, [25, 50, 75]) == pytest.approx([0.03, 0.04, 0.05], rel=0.03)
    assert sluice(case, ranks=2).report["state_hash"] == sluice(case).report["state_hash"]


def test_a_flat_shape_gets_its_count_of_grains_in_its_plane(sluice):
    state = sluice(heap(box([0, 0, 0.5], [1, 1, 0.5], COUNT=60))).final()
    assert len(state["radius"]) == 60 and (state["Points"][:, 2] == 0.5).all() and not state["force"].any()


def test_points_bring_their_radii_and_can_be_repeated(sluice, tmp_path):
    (tmp_path / "tile.csv").write_text("x;y;z;radius (mm)\n0;0;0;50\n200;0;0;100,5\n")
    points = {"FILE": "tile.csv", "SCALE": 0.001, "COPIES": [1, 2, 1], "COPY_SHIFT": [0, 0.5, 0]}
    state = sluice({**grains([], 0, 1e-5), "PARTICLE GEOMETRY": [{"POINTS": points}]}).final()
    assert state["radius"] == pytest.approx([0.05, 0.1005] * 2) and list(state["Points"][:, 1]) == [0, 0, 0.5, 0.5]


@pytest.mark.parametrize("case, options", [(mixer, {}), (mixer, {"DYNAMICTYPE": "SemiImplicitEuler"}),
                                           (shaken_tank, {}), (shaken_tank, {"PRECISION": "Mixed"}),
                                           (shaken_tank, {"DYNAMICTYPE": "SingleSweepVerlet"})])
def test_the_bits_depend_on_neither_threads_nor_ranks_nor_restarts(sluice, case, options):
    def settings(steps):
        return case(steps, RESTARTEVERY=333, **options)

    straight = sluice(settings(1100), "--threads=1").report
    checked = sluice(settings(1100), "--threads=2", "--check-memory").report
    sluice(settings(400), ranks=2, prefix="a")
    sluice(settings(700), "--restart=333", "--check-memory", ranks=3, prefix="a")
    continued = sluice(settings(1100), "--restart=last_possible", prefix="a").report
    assert straight["state_hash"] == checked["state_hash"] == continued["state_hash"]
    assert checked["loop_transfer_bytes"] == 0 and straight["timers"]["search::list"] > 0


def test_a_second_run_moves_every_file_of_the_first_aside(sluice):
    case = mixer(1, RESULTSEVERY=1)
    case[DEM].update(WRITE_PARTICLE_ENERGY=True, WRITE_PARTICLE_WALL_INTERACTION=True)
    folder = sluice(case, prefix="a").prefix.parent
    written = {path.name for path in folder.glob("a-*")}
    sluice(case, prefix="a")
    assert len(written) == 10 and {path.name for path in (folder / "a-earlier-1").glob("a-*")} == written


def test_friction_can_be_switched_on_at_a_restart(sluice):
    def sliding(steps, **dem):
        case = grains([grain([-1, 0, 0.1 - mass(0.1) * 1e-4])], steps, 1e-4, [(1, 0, 0)], [floor()],
                      gravity=(0, 0, -10), **dem)
        case[DYNAMIC]["RESTARTEVERY"] = 100
        return case

    sluice(sliding(100, **DAMPED), prefix="a")
    continued = sluice(sliding(2000, **FRICTION), "--restart=100", prefix="a")
    assert continued.final()["velocity"][0, 0] == pytest.approx(5 / 7, rel=3e-3)


def test_probes_and_pictures_see_a_bed(sluice):
    case = heap(box([0, 0, 0], [0.6, 0.6, 0.48]), walls=[box([0, 0, 0], [0.6, 0.6, 1], NAME="bin")],
                MIN_RADIUS=0.03, MAX_RADIUS=0.03, **DAMPED)
    case[DYNAMIC].update(NUMSTEP=3000, TIMESTEP=1e-4, RESULTSEVERY=0, GRAVITY_ACCELERATION="0 0 -10",
                         VISCOUS_DAMPING=100)
    probes = {"FORCE": {"PART": "bin"}, "HEIGHT": {"AT": [0.3, 0.3, 0]}, "FRONT": {"DIRECTION": [0, 0, 1]},
              "SENSOR": {"AT": [0.3, 0.3, 0], "NORMAL": [0, 0, 1]}, "TOTALS": {},
              "POINT": {"AT": [0.3, 0.3, 0.2], "FIELDS": "radius"}}
    case["PROBES"] = [{kind: {"NAME": kind, "EVERY": 3000, **keys}} for kind, keys in probes.items()]
    case["PICTURES"] = [{"NAME": "bed", "EVERY": 3000, "SIZE": 300}]
    result = sluice(case, "--check-memory", ranks=2)
    weight = 800 * mass(0.03) * 10
    assert probe(result, "FORCE")["force_z"][-1] == pytest.approx(-weight, rel=1e-3)
    assert probe(result, "SENSOR")["pressure"][-1] == pytest.approx(weight / 0.36, rel=0.01)
    assert probe(result, "FRONT")["front"][0] == pytest.approx(0.48)
    assert probe(result, "HEIGHT")["height"][0] == pytest.approx(0.48, abs=0.015)
    assert probe(result, "POINT")["radius"][-1] == pytest.approx(0.03)
    springs = 100 * sum((k * mass(0.03) * 10)**2 / 2e5 for k in range(1, 9))
    assert probe(result, "TOTALS")["internal_energy"][-1] == pytest.approx(springs, rel=1e-3)
    assert len(list(result.prefix.parent.glob("*-pictures/bed-*.png"))) == 2


def test_check_counts_overlapping_grains(sluice):
    case = grains([grain([1, 1, 1]), grain([0, 0, 1]), grain([0.19, 0, 1]), grain([1, 0, 0.09])], 9, 1e-5,
                  walls=[floor()])
    result = sluice(case, "--check")
    assert "3 grains overlap" in result.stderr and "the first is particle 1" in result.stderr
    assert "facets:    1" in result.stdout and "critical step" in result.stdout


@pytest.mark.parametrize("case, message", [
    (grains([grain([0, 0, 0]), line([1, 0, 0])], 1, 1e-5), "PARTICLES:1: particle 1 has no radius"),
    (grains([grain([0, 0, 0], 0.4)], 1, 1e-5), "the radius of particle 0 is 0.4"),
    (grains([grain([0, 0, 0]), grain([1, 0, 0]), grain([0, 0, 0])], 1, 1e-5), "0 and particle 2 have the same"),
    (grains([], 1, 1e-5, REL_PENETRATION=0.1, MAX_VELOCITY=1), "exactly one of NORMAL_STIFF and REL_PENETRATION"),
    (grains([], 1, 1e-5, **{**FRICTION, "FRICT_COEFF_TANG": 0}), "FRICT_COEFF_TANG: TangentialLinSpringDamp needs"),
    (grains([], 1, 1e-5, **{**FRICTION, "NORMALCONTACTLAW": "NormalHertz"}), "needs NormalLinearSpring, "),
    (grains([grain([0, 0, 0]), grain([0.201, 0, 0])], 1, 1e-5, ADHESION_SURFACE_ENERGY_FACTOR=0.1,
            ADHESION_MAX_CONTACT_FORCE=-10, **ADHESION), "the ramp of the adhesion does not meet its tail"),
    (heap(box([0, 0, 0], [0.5, 0.5, 0.5], SOLID_FRACTION=0.6)), "grains find room"),
    (heap(box([0, 0, 0], [1, 1, 1], SPACING=0.1)), "SPACING: the grains would overlap"),
    (heap(box([0, 0, 0], [1, 1, 1]), INITIAL_RADIUS="RadiusFromParticleInput"), "its particles have no radius")])
def test_mistakes_are_named(sluice, case, message):
    [error] = errors_in(sluice(case, status=2))
    assert message in error


def test_a_key_that_no_law_reads_draws_a_warning(sluice):
    assert "NORMAL_DAMP: has no effect" in sluice(grains([grain([0, 0, 0])], 0, 1e-5, NORMAL_DAMP=1)).stderr
