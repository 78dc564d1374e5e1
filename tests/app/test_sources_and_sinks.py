"""Grains that are inserted and taken out: their rate, their room, and the books that are kept of them."""
import numpy as np
import pytest

from cases import DYNAMIC, box, errors_in, function, probe
from grain_cases import DEM, WALLS, mass
from sluice import vtk
from sluice_tools import runs

RADIUS, GEOMETRY, SINKS = 0.02, "PARTICLE GEOMETRY", "GRAIN SINKS"
DRAIN = {"NAME": "drain", "LOWER": [-9, -9, -0.5], "UPPER": [9, 9, -0.1]}


def pouring(end=0.3, upper=(0.3, 0.3, 0.6), **source):
    """It falls on a plate that is half as wide as the stream."""
    return {DYNAMIC: {"MAXTIME": end, "GRAVITY_ACCELERATION": [0, 0, -10]},
            DEM: {"INITIAL_RADIUS": "UniformRadiusDistribution", "MIN_RADIUS": 0.015, "MAX_RADIUS": RADIUS},
            "MATERIALS": [{"MAT": 1, "MAT_ParticleDEM": {"INITRADIUS": RADIUS, "INITDENSITY": 1000, "YOUNG": 1e7,
                                                         "COEFF_RESTITUTION": 0.5, "FRICT_COEFF_TANG": 0.3}}],
            WALLS: [box([0, 0, 0], [0.15, 0.3, 0])],
            GEOMETRY: [box([0, 0, 0.3], list(upper), NAME="feed",
                           SOURCE={"MASS_RATE": 20, "VELOCITY": [0, 0, -2], **source})],
            "PROBES": [{"TOTALS": {"NAME": "all", "INTERVAL": 0.01}}]}


def test_the_rate_holds_between_start_and_end(sluice):
    found = probe(sluice(pouring(START=0.05, END=0.25)), "all")
    assert found["mass"] == pytest.approx(20 * np.clip(found["time"] - 0.05, 0, 0.2), abs=0.1)
    assert found["mass"][-1] == pytest.approx(4, abs=mass(RADIUS) / 2)


def test_it_ends_at_its_mass(sluice):
    assert probe(sluice(pouring(MASS=1.5)), "all")["mass"][-1] == pytest.approx(1.5, abs=mass(RADIUS) / 2)


def test_new_grains_have_their_velocity_and_sizes_and_touch_neither_others_nor_a_moving_wall(sluice):
    case = pouring(0.2, VELOCITY=[0, 0.1, 0])
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = [0, 0, 0]
    case[WALLS] = [box([0.15, -1, -1], [0.15, 1, 1], MOTION={"SHIFT": [0, 0, "t"]})]
    state = sluice(case).final()
    radii = state["radius"].ravel()
    assert len(radii) > 150 and radii.mean() == pytest.approx(0.0175, abs=4e-4)
    assert (state["velocity"] == [0, 0.1, 0]).all() and (abs(state["Points"][:, 0] - 0.15) >= radii).all()
    gaps = np.linalg.norm(state["Points"] - state["Points"][:, None], axis=2) - radii - radii[:, None]
    assert gaps[np.triu_indices(len(radii), 1)].min() >= 0


def test_what_was_inserted_is_there_or_was_counted_by_the_sink(sluice):
    result = sluice({**pouring(0.6), SINKS: [DRAIN]})
    found = probe(result, "all")
    assert result.stderr == "" and found["drain_mass"][-1] > 2
    assert found["feed_mass"] == pytest.approx(found["mass"] + found["drain_mass"], rel=1e-8)
    assert (found["feed_grains"] == found["particles"] + found["drain_grains"]).all()


def test_ranks_a_restart_and_the_check_of_memory_change_nothing(sluice):
    case = {**pouring(0.4), SINKS: [DRAIN]}
    case[DYNAMIC]["RESTARTEVERY"] = 1500
    whole = sluice(case, prefix="a")
    expected, first = probe(whole, "all"), whole.report["state_hash"]
    assert sluice(case, "--restart=1500", "--check-memory", prefix="a").report["state_hash"] == first
    divided = sluice(case, ranks=4)
    assert probe(divided, "all")["feed_mass"] == pytest.approx(expected["feed_mass"], rel=1e-12)
    assert probe(divided, "all")["total_energy"][:25] == pytest.approx(expected["total_energy"][:25], rel=1e-6)
    assert len(vtk.read_step(runs.list_steps(divided.prefix, "phase1")[-1][1])["radius"]) > 100


def test_contacts_keep_their_springs_while_grains_come_and_go(sluice):
    """A ball leans on a wall and rolls, whatever happens far from it."""
    def ball(has_turnover):
        case = pouring(0.2)
        case[DYNAMIC].update(TIMESTEP=2e-5, GRAVITY_ACCELERATION=[-1, 0, -10], PHASE_TO_MATERIAL_ID={"phase2": 1})
        case[WALLS].append(box([-3, -1, 0], [-1, 1, 0]))
        case["PARTICLES"] = ["TYPE phase2 POS -2 0 0.02", "TYPE phase2 POS -2.0001 0 0.06"]
        case.update({SINKS: [{**DRAIN, "LOWER": [-0.5, -9, 0.1], "UPPER": [9, 9, 0.25]}]} if has_turnover
                    else {GEOMETRY: []})
        return sluice(case).final("phase2")

    assert ball(True)["angular velocity"] == pytest.approx(ball(False)["angular velocity"], abs=1e-9)


def test_a_source_without_room_ends_the_run(sluice):
    assert "cannot keep its MASS_RATE" in errors_in(sluice(pouring(0.1, (0.1, 0.1, 0.4), VELOCITY=[0, 0, 0]),
                                                           status=3))[0]


@pytest.mark.parametrize("case, words", [
    (pouring(START=1, END=1), "END: must lie after START"),
    (pouring(upper=(0.3, 0.3, 0.33)), "thinner than its largest grain"),
    ({**pouring(), SINKS: [{**DRAIN, "UPPER": [9, 9, -0.45]}]}, "two of the largest diameters thick"),
    ({**pouring(), SINKS: [{**DRAIN, "NAME": "feed"}]}, "another sink or source has this name")])
def test_bad_input_is_named(sluice, case, words):
    assert words in errors_in(sluice(case, status=2))[0]


def test_fast_grains_do_not_skip_a_thin_sink(sluice):
    case = {**pouring(0.06, VELOCITY=[0, 0, -40], MASS_RATE=100, END=0.02), WALLS: [],
            SINKS: [{**DRAIN, "LOWER": [-9, -9, -0.181]}]}
    found = probe(sluice(case), "all")
    assert found["drain_grains"][-1] == found["feed_grains"][-1] > 50


@pytest.mark.parametrize("change, words", [
    ({SINKS: [{**DRAIN, "LOWER": [-9, -9, -9], "UPPER": [9, 9, -8]}]}, "no grain can reach it"),
    ({"PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS": {"INITIAL_VELOCITY_FIELD": {"phase1": 1}},
      "FUNCT1": function("1", "0", "0")}, "holds only at the start")])
def test_what_would_meet_no_grain_is_refused(sluice, change, words):
    assert words in sluice({**pouring(), **change}, status=2).stderr
