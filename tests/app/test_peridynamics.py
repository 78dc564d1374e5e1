"""Peridynamic bodies: their waves, cracks and contacts, in a fluid, and on ranks and over restarts."""
import numpy as np
import pytest

from brittle_cases import GEOMETRY, PD, bodies, brittle, impact
from cases import CONDITIONS, DYNAMIC, box, errors_in, function, line, probe
from sluice import vtk
from sluice_tools import runs

DAMAGE = "pd damage phi"


def start_of(result):
    return vtk.read_step(runs.list_steps(result.prefix, "pdphase")[0][1])


def with_field(case, *velocity):
    return {**case, CONDITIONS: {"INITIAL_VELOCITY_FIELD": {"pdphase": 1}}, "FUNCT1": function(*velocity)}


@pytest.mark.parametrize("depth, horizon", [(0, 3.015), (0, 4), (5, 3.015), (5, 2)])
def test_a_free_bar_rings_with_the_speed_of_sound(sluice, depth, horizon):
    case = bodies([box([0, 0, 0], [80, 5, depth])], 45, {"INTERACTION_HORIZON": horizon})
    found = probe(sluice(with_field(case, "1e-3 * cos(pi * x / 80)", "0", "0")), "all")
    share = found["kinetic_energy"] / found["kinetic_energy"][0]
    assert share == pytest.approx(np.cos(np.pi * found["time"] / 80)**2, abs=0.03)
    assert found["total_energy"] == pytest.approx(found["total_energy"][0], rel=2e-3)


def test_the_modulus_is_the_same_in_a_body_that_is_turned_or_of_two_materials(sluice):
    def quarter_period(shapes, axis, materials):
        case = {**bodies(shapes, 90), "MATERIALS": materials}
        wave = f"1e-3 * cos(pi * ({axis[0]} * x + {axis[1]} * y) / 120)"
        found = probe(sluice(with_field(case, f"{axis[0]} * {wave}", f"{axis[1]} * {wave}", "0")), "all")
        return found["time"][np.argmin(found["kinetic_energy"])]

    turn = {"AXIS": [0, 0, 1], "DEGREES": 30}
    assert quarter_period([box([0, 0, 0], [120, 6, 0], ROTATE=turn)], (0.75**0.5, 0.5), [brittle()]) == pytest.approx(
        60, rel=0.03)
    strips = [box([0, 8 * k, 0], [120, 8 * k + 8, 0], MAT=k + 1, PDBODYID=0) for k in (0, 1)]
    unlike = [brittle(YOUNG=4), brittle(2, YOUNG=8, INITDENSITY=2)]
    assert quarter_period(strips, (1, 0), unlike) == pytest.approx(30, rel=0.04)


@pytest.mark.parametrize("depth", [0, 7])
def test_a_crack_takes_its_fracture_energy(sluice, depth):
    """Two held halves are pulled apart between periodic sides, so that no surface has a share."""
    def half(lower, shift):
        return box([lower, 0, 0], [lower + 7, 7, depth], PDBODYID=0, NAME=f"at {lower}", MOTION={"SHIFT": shift})

    case = bodies([half(0, [0, 0, 0]), half(7, ["1e-4 * t", 0, 0])], 800, FRACTURE_ENERGY=1e-4)
    case["BINNING STRATEGY"] = {"PERIODICONOFF": [0, 1, int(depth > 0)]}
    case["PROBES"] = [{"FORCE": {"NAME": "pull", "PART": "at 0", "EVERY": 1}}]
    pull = probe(sluice(case), "pull")
    assert pull["force_x"][-1] == 0
    assert np.sum(pull["force_x"][1:] * np.diff(1e-4 * pull["time"])) / (7 * max(depth, 1)) == pytest.approx(1e-4,
                                                                                                             rel=0.04)


def test_pre_cracks_part_a_body_and_count_as_damage(sluice):
    def kicked(depth, cracks):
        case = bodies([box([0, 0, 0], [16, 6, depth])], 20, cracks)
        return sluice(with_field(case, "0.01 * (x - 8) / fabs(x - 8)", "0", "0"))

    plane = {"PRE_CRACK_PLANES": [{"P0": [8, -1, -1], "P1": [8, 9, -1], "P2": [8, -1, 9]}]}
    for result in (kicked(0, {"PRE_CRACK_LINES": [{"START": [8, 0, 0], "END": [8, 6, 0]}]}), kicked(0, plane),
                   kicked(4, plane)):
        first = start_of(result)
        assert ((first[DAMAGE].ravel() > 0) == (abs(first["Points"][:, 0] - 8) < 3)).all()
        assert result.final("pdphase")["velocity"] == pytest.approx(first["velocity"], abs=1e-12)


def test_a_crack_parts_a_body_of_any_size(sluice):
    size = 1e-7
    cracks = [{"P0": [8 * size, 0, 0], "P1": [8 * size, 4 * size, 0], "P2": [8 * size, 0, 4 * size]}]
    case = bodies([box([0, 0, 0], [16 * size, 4 * size, 4 * size])], size,
                  {"PERIDYNAMIC_GRID_SPACING": size, "PRE_CRACK_PLANES": cracks})
    assert np.count_nonzero(start_of(sluice(case))[DAMAGE]) == 6 * 16


def test_equal_bars_exchange_their_velocities(sluice):
    case = bodies([box([0, 0, 0], [60, 4, 0], NAME="a", VELOCITY=[0.01, 0, 0]), box([60, 0, 0], [120, 4, 0], NAME="b")],
                  200)
    case["PROBES"] = [{"BODY": {"NAME": name, "PART": name}} for name in "ab"]
    result = sluice(case)
    assert probe(result, "a")["position_x"][0] == 30
    assert [probe(result, name)["velocity_x"][-1] for name in "ab"] == pytest.approx([0, 0.01], abs=6e-4)


@pytest.mark.parametrize("floor", [{"PARTICLE WALLS": [box([-9, 0, -9], [19, 0, 9], NAME="floor")]},
                                   {"shape": box([-4, -2, 0], [12, 0, 0], NAME="floor", PHASE="boundaryphase")}])
def test_a_floor_bears_the_weight(sluice, floor):
    case = bodies([box([0, 0, 0], [8, 6, 0])] + ([floor["shape"]] if "shape" in floor else []), 150)
    case.update({} if "shape" in floor else floor, PROBES=[{"FORCE": {"NAME": "floor", "PART": "floor"}}])
    case[DYNAMIC].update(GRAVITY_ACCELERATION=[0, -1e-4, 0], VISCOUS_DAMPING=0.2)
    assert probe(sluice(case), "floor")["force_y"][-1] == pytest.approx(-48e-4, rel=1e-3)


def test_the_dashpot_of_a_contact_gives_the_rebound_of_its_closed_form(sluice):
    case = bodies([], 30, {"NORMAL_STIFF": 0.5, "NORMAL_DAMP": 0.1})
    case.update(PARTICLES=[line([x, 0, 0], "pdphase", f"PDBODYID {k}") for k, x in enumerate((-0.6, 0.6))])
    case[DYNAMIC].update(TIMESTEP=0.005, PHASE_TO_MATERIAL_ID={"pdphase": 1})
    state = sluice(with_field(case, "-0.1 * x", "0", "0")).final("pdphase")
    ratio = 0.1
    rebound = np.exp(-2 * ratio * np.arccos(ratio) / np.sqrt(1 - ratio**2))
    assert state["velocity"][:, 0] == pytest.approx([-0.06 * rebound, 0.06 * rebound], rel=5e-3)
    assert (state[DAMAGE] == 0).all()


def test_a_flagged_particle_follows_its_function_and_drags_its_body(sluice):
    case = bodies([], 400)
    case["PARTICLES"] = [line([x, y, 0], "pdphase", "DIRICHLET_FUNCT 1" if x == 0 else "") for x in range(6)
                         for y in range(4)]
    case.update({CONDITIONS: {"DIRICHLET_BOUNDARY_CONDITION_FLAGGED": ["pdphase"]},
                 "FUNCT1": function("0.5 * (1 - exp(-t / 30))", "0", "0")})
    case[DYNAMIC].update(VISCOUS_DAMPING=0.3, PHASE_TO_MATERIAL_ID={"pdphase": 1})
    result = sluice(case)
    assert result.final("pdphase")["Points"] - start_of(result)["Points"] == pytest.approx(
        np.tile([0.5, 0, 0], (24, 1)), abs=1e-4)


@pytest.mark.parametrize("upper", [[2, 1, 1], [9, 1, 1], [9, 9, 1], [9, 9, 2], [2, 2, 2]])
def test_the_step_is_stable_for_the_thinnest_bodies(sluice, upper):
    case = with_field(bodies([box([0, 0, 0], upper)], 200),
                      *(f"1e-4 * sin({k} * x * y * z + {k})" for k in (7, 11, 13)))
    found = probe(sluice(case), "all")
    assert found["kinetic_energy"].max() < 2 * found["kinetic_energy"][0]


def floating(density, end):
    return {DYNAMIC: {"MAXTIME": end, "GRAVITY_ACCELERATION": [0, -10, 0]},
            "PARTICLE DYNAMIC/SPH": {"INITIALPARTICLESPACING": 0.01},
            "MATERIALS": [{"MAT": 1, "MAT_ParticleSPHFluid": {"INITDENSITY": 1000, "DYNAMIC_VISCOSITY": 5}},
                          brittle(2, INITDENSITY=density, YOUNG=2e5)],
            GEOMETRY: [box([0, 0, 0], [0.4, 0.2, 0], MAT=1), box([0, 0, 0], [0.4, 0.4, 0], "TANK"),
                       box([0.1, 0.16, 0], [0.3, 0.24, 0], MAT=2, NAME="raft")],
            "PROBES": [{"BODY": {"NAME": "raft", "PART": "raft"}}, {"FORCE": {"NAME": "lift", "PART": "raft"}}]}


@pytest.mark.parametrize("density", [250, 750])
def test_a_raft_floats_as_deep_as_archimedes_says(sluice, density):
    result = sluice(floating(density, 2.5))
    draught = 0.08 * density / 1000
    level = 0.2 + (draught - 0.04) / 2
    late = probe(result, "raft")["time"] > 1.5
    assert probe(result, "raft")["position_y"][late].mean() == pytest.approx(level - draught + 0.04, abs=0.005)
    assert probe(result, "lift")["force_y"][late].mean() == pytest.approx(10 * density * 0.016, rel=0.03)


def channel():
    """A stream breaks a flap, while its open boundaries reorder the particles."""
    case = floating(1000, 0.25)
    case[DYNAMIC].pop("GRAVITY_ACCELERATION")
    case["MATERIALS"][1]["MAT_ParticlePD"]["CRITICAL_STRETCH"] = 0.01
    case[GEOMETRY] = [box([0, 0, 0], [0.3, 0.16, 0], MAT=1, VELOCITY=[0.5, 0, 0]),
                      box([-0.05, 0, 0], [0.35, 0.16, 0], "TANK", OPEN=["x-", "x+"]),
                      box([0, 0, 0], [0, 0.16, 0], "INLET", SPEED=0.5, OUTWARD_NORMAL=[-1, 0, 0]),
                      box([0.3, 0, 0], [0.3, 0.16, 0], "OUTLET", OUTWARD_NORMAL=[1, 0, 0]),
                      box([0.1, 0, 0], [0.13, 0.1, 0], MAT=2, PDBODYID=0, NAME="raft"),
                      box([0.1, 0, 0], [0.13, 0.03, 0], MAT=2, PDBODYID=0, MOTION={"SHIFT": [0, 0, 0]})]
    return case


@pytest.mark.parametrize("case", [impact(3, CRITICAL_STRETCH=0.01, end=100), channel()], ids=["dry", "wet"])
def test_bonds_follow_through_sorting_ranks_and_a_restart(sluice, case):
    case[DYNAMIC]["RESTARTEVERY"] = 90
    whole = sluice(case, prefix="a")
    damage = [vtk.read_step(path)[DAMAGE] for _, path in runs.list_steps(whole.prefix, "pdphase")]
    assert damage[-1].max() > 0.3 and (np.diff(damage, axis=0) >= 0).all()
    first = whole.report["state_hash"]
    assert sluice(case, "--restart=90", "--check-memory", prefix="a").report["state_hash"] == first
    assert sluice(case, "--restart=90", prefix="a", ranks=2).report["state_hash"] == first
    assert sluice(case, ranks=3).report["state_hash"] == first


def test_a_continuation_must_keep_its_horizon(sluice):
    case = impact()
    case[DYNAMIC]["RESTARTEVERY"] = 10
    sluice(case, prefix="a")
    case[PD]["INTERACTION_HORIZON"] = 2.5
    assert "another INTERACTION_HORIZON" in sluice(case, "--restart=10", prefix="a", status=2).stderr


def changed(section, **keys):
    case = impact()
    return {**case, section: {**case.get(section, {}), **keys}}


@pytest.mark.parametrize("case, status, words", [
    (changed(PD, INTERACTION_HORIZON=0.003), 2, "is 0.003 spacings; expected from 1.5"),
    (changed(PD, PD_DIMENSION="Peridynamic_3D"), 2, "the bonds must have as many dimensions"),
    (changed(PD, NORMAL_DAMP=1, NORMALCONTACTLAW="NormalLinearSpring"), 2, "needs NORMALCONTACTLAW"),
    (changed("PARTICLE DYNAMIC/SPH", INITIALPARTICLESPACING=0.5), 2, "expected INITIALPARTICLESPACING, 0.5"),
    (changed(DYNAMIC, PD_BODY_INTERACTION=False), 2, "must be true"),
    (changed(PD, PRE_CRACK_LINES=[{"START": [0, 0, 1], "END": [5, 0, 1]}]), 2, "the crack cuts no bond"),
    ({**impact(3), PD: {"PERIDYNAMIC_GRID_SPACING": 1, "PRE_CRACK_LINES": [{"START": [0, 0, 0], "END": [5, 0, 0]}]}}, 2,
     "give PRE_CRACK_PLANES"),
    ({**impact(), PD: {}}, 2, "PERIDYNAMIC_GRID_SPACING"),
    (impact(CRITICAL_STRETCH=0.1, FRACTURE_ENERGY=1), 2, "either this or CRITICAL_STRETCH"),
    (bodies([box([0, 0, 0], [4, 4, 0]), box([3.7, 0, 0], [7.7, 4, 0])], 1), 2, "so move them apart"),
    (changed(PD, NORMAL_STIFF=1e-4), 3, "a NORMAL_STIFF of about"),
    (with_field(bodies([box([0, 0, 0], [40, 4, 0])], 40), "0.03 * (x - 20)", "0", "0"), 3, "without breaking")])
def test_bad_input_is_named(sluice, case, status, words):
    assert words in " ".join(errors_in(sluice(case, status=status)))


def test_a_disc_beside_a_flat_plate_is_flat_too(sluice):
    disc = {"SPHERE": {"CENTER": [0.01, 0.008, 0], "RADIUS": 0.004, "VELOCITY": [0, -10, 0]}}
    case = {DYNAMIC: {"MAXTIME": 1e-5}, PD: {"PERIDYNAMIC_GRID_SPACING": 1e-3},
            "MATERIALS": [{"MAT": 1, "MAT_ParticlePD": {"INITDENSITY": 2500, "YOUNG": 7e10}}],
            GEOMETRY: [box([0, 0, 0], [0.02, 0.003, 0]), disc]}
    state = vtk.read_step(runs.list_steps(sluice(case).prefix, "pdphase")[-1][1])
    assert not state["Points"][:, 2].any() and len(state["Points"]) == pytest.approx(60 + 16 * np.pi, abs=4)
    case[GEOMETRY].append(box([0, 0, 0], [0.003, 0.003, 0], MOTION={"SHIFT": ["-t", 0, 0]}))
    assert "give both one PDBODYID" in sluice(case, status=2).stderr
