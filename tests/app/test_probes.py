import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, errors_in, flow, fluid, function, probe
from cases import sheared_layers, still_water, wave_tank
from sluice_tools import runs

GEOMETRY = "PARTICLE GEOMETRY"


def test_still_water_has_its_pressure_height_and_totals_and_dry_probes_are_empty(sluice):
    case = still_water(0)
    case[GEOMETRY][1] = box([0, 0, 0], [0.8, 0.5, 0], "TANK")
    case["PROBES"] = [
        {"LINE": {"NAME": "line", "FROM": [0.01, -0.05, 0], "TO": [0.01, 0.4, 0], "POINTS": 10,
                  "FIELDS": "pressure"}},
        {"LINE": {"NAME": "wall", "FROM": [0, 0, 0], "TO": [0, 0.25, 0], "POINTS": 6, "FIELDS": "pressure"}},
        {"POINT": {"NAME": "dry", "AT": [0.6, 0.1, 0], "FIELDS": ["velocity", "density"]}},
        {"HEIGHT": {"NAME": "wet gauge", "AT": [0.2, 0, 0]}},
        {"HEIGHT": {"NAME": "at wall", "AT": [0, 0.1, 0]}},
        {"HEIGHT": {"NAME": "dry gauge", "AT": [0.6, 0, 0]}},
        {"FRONT": {"NAME": "front", "DIRECTION": [2, 0, 0]}},
        {"FRONT": {"NAME": "no front", "DIRECTION": [1, 0, 0], "LOWER": [0, 0.4, -1]}},
        {"TOTALS": {"NAME": "left", "UPPER": [0.2, 1, 1]}}]
    result = sluice(case, "--check-memory")
    np.testing.assert_allclose(
        probe(result, "line")["pressure"], [np.nan, *range(3000, -1, -500), np.nan, np.nan], atol=3)
    np.testing.assert_allclose(probe(result, "wall")["pressure"], range(3000, 0, -500), rtol=0.03)
    assert result.prefix.with_name(result.prefix.name + "-probe-dry.csv").read_text() == \
        "step,time,velocity_x,velocity_y,velocity_z,density\n0,0,,,,\n"
    for name, expected in (("wet gauge", 0.3), ("at wall", 0.2), ("dry gauge", np.nan)):
        np.testing.assert_allclose([probe(result, name)[column][0] for column in ("height", "depth")], expected,
                                   atol=0.002)
    assert probe(result, "front")["front"] == pytest.approx(0.4) and np.isnan(probe(result, "no front")["front"])
    totals = probe(result, "left")
    assert [totals[name][0] for name in ("particles", "mass", "kinetic_energy")] == [150, 60, 0]
    assert totals["potential_energy"] == pytest.approx(60 * 10 * 0.15)
    assert totals["internal_energy"] == pytest.approx(0.2 * 1e8 * 0.3**3 / 3 / (2 * 1e6), rel=0.03)


@pytest.mark.parametrize("precision", ["Double", "Mixed"])
@pytest.mark.parametrize("form", ["Adami", "Monaghan"])
def test_a_body_under_water_feels_its_buoyancy_and_the_tank_the_rest(sluice, form, precision):
    case = still_water(1500, [box([0.16, 0.1, 0], [0.28, 0.2, 0], PHASE="boundaryphase", NAME="body")],
                       PRECISION=precision, VISCOUS_DAMPING=100)
    case[SPH]["MOMENTUMFORMULATION"] = form + "MomentumFormulation"
    case["PROBES"] = [{"FORCE": {"NAME": name, "PART": name, "ABOUT": [0.02, 0, 0], "EVERY": 1500}}
                      for name in ("body", "tank")]
    result = sluice(case, ranks=2)
    body, tank = probe(result, "body"), probe(result, "tank")
    assert body["force_y"][-1] == pytest.approx(120, rel=0.03) and abs(body["force_x"][-1]) < 1
    assert body["torque_z"][-1] == pytest.approx(0.2 * 120, rel=0.03)
    assert body["force_y"][-1] + tank["force_y"][-1] == pytest.approx(-1e4 * (0.4 * 0.3 - 0.012), rel=2e-3)


@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_a_sensor_feels_the_weight_of_the_water_over_it(sluice, dimension):
    extent = np.array([1, 1, 1]) * (np.arange(3) < dimension)
    shapes = [
        box([0, 0, 0], list(0.2 * extent), HYDROSTATIC=True),
        box([0, 0, 0], list([0.4, 0.2, 0.2] * extent), "TANK")
    ]
    case = flow(shapes, (-1, -1, -1, 1, 1, 1), 0.02, 100, 2e-4, fluid(BULK_MODULUS=1e6), dimension=dimension)
    case[DYNAMIC].update(GRAVITY_ACCELERATION="-10 0 0", VISCOUS_DAMPING=500)
    case["PROBES"] = [{"SENSOR": {"NAME": name, "AT": list([x, 0.093, 0.1] * extent), "NORMAL": [normal, 0, 0]}}
                      for name, x, normal in (("floor", 0, 1), ("lid", 0.4, -1), ("nowhere", 0.1, 1))]
    result = sluice(case)
    assert probe(result, "floor")["pressure"][-1] == pytest.approx(2000, rel=0.02)
    assert np.isnan([probe(result, name)["pressure"] for name in ("lid", "nowhere")]).all()
    assert "PROBES:2:SENSOR:AT: no wall is there" in result.stderr


@pytest.mark.parametrize("search", ["Lists", "Cells"])
@pytest.mark.parametrize("boundary", ["AdamiBoundaryFormulation", "NoBoundaryFormulation"])
def test_the_force_on_the_walls_is_what_two_fluids_lose(sluice, search, boundary):
    case = sheared_layers(20, RESULTSEVERY=20, NEIGHBOUR_SEARCH=search)
    case[SPH]["BOUNDARYPARTICLEFORMULATION"] = boundary
    case[GEOMETRY][2]["TANK"]["NAME"] = "walls"
    case["PROBES"] = [{"FORCE": {"NAME": "walls", "PART": "walls"}}]
    result = sluice(case)
    gained = sum(result.final(phase)["mass"] @ result.final(phase)["acceleration"] for phase in ("phase1", "phase2"))
    np.testing.assert_allclose([probe(result, "walls")[f"force_{axis}"][-1] for axis in "xyz"], -gained, rtol=1e-8)


def test_flow_and_fields_reach_across_a_periodic_side(sluice):
    case = flow([box([0, 0, 0], [1, 0.4, 0.3])], (0, -1, -1, 1, 1, 1), 0.05, 0, 1e-4, fluid(), dimension=3)
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case.update({CONDITIONS: {"INITIAL_VELOCITY_FIELD": "phase1 1"}, "FUNCT1": function("1 + y", "cos(2*pi*x)", "z")})
    case["PROBES"] = [{"FLOW": {"NAME": "side", "AT": [0.01, 0, 0], "NORMAL": [-1, 0, 0]}},
                      {"FLOW": {"NAME": "window", "AT": [0.6, 0, 0], "NORMAL": [1, 0, 0], "UPPER": [1, 0.2, 1]}},
                      {"LINE": {"NAME": "line", "FROM": [0, 0.05, 0.25], "TO": [1, 0.35, 0.05], "FIELDS": "velocity"}}]
    result = sluice(case, ranks=3)
    assert probe(result, "side")["volume_flow"] == pytest.approx(-0.12 * 1.2)
    window, line = probe(result, "window"), probe(result, "line")
    assert (window["mass_flow"], window["mass_beyond"]) == pytest.approx((60 * 1.1, 24))
    np.testing.assert_allclose([line["velocity_x"], line["velocity_z"]], [1 + line["y"], line["z"]], atol=1e-4)
    assert line["velocity_y"][0] == pytest.approx(line["velocity_y"][-1]) == pytest.approx(0.96, abs=0.02)


def test_probes_and_pictures_go_on_over_a_restart_on_other_ranks_and_change_nothing(sluice):
    straight = sluice(wave_tank(300))
    sluice(wave_tank(170), prefix="a", ranks=2)
    continued = sluice(wave_tank(300), "--restart=last_possible", "--check-memory", prefix="a", ranks=3)
    bare = sluice({**wave_tank(300), "PROBES": [], "PICTURES": []}, "--check-memory")
    assert straight.report["state_hash"] == continued.report["state_hash"] == bare.report["state_hash"]
    assert continued.report["steps"] == 185 and bare.report["loop_transfer_bytes"] == 0
    for entry in wave_tank(0)["PROBES"]:
        [name] = (keys["NAME"] for keys in entry.values())
        expected, found = probe(straight, name), probe(continued, name)
        assert len(set(expected["step"])) >= 5
        for column in expected:
            np.testing.assert_allclose(found[column], expected[column], rtol=1e-8, atol=1e-8,
                                       err_msg=f"{name}: {column}")
    last = [
        sorted(result.prefix.parent.glob(f"{result.prefix.name}-pictures/*.png"))[-1]
        for result in (straight, continued)
    ]
    assert last[0].read_bytes() == last[1].read_bytes()


def test_a_continuation_drops_half_a_row_and_a_new_run_keeps_the_old_tables(sluice, tmp_path):
    case = still_water(20, RESTARTEVERY=20)
    case["PROBES"] = [{"TOTALS": {"NAME": "=1+1"}}]
    sluice(case, prefix="a")
    with open(tmp_path / "output/a-probe-=1+1.csv", "a") as table:
        table.write("2")
    continued = sluice(case, "--restart=20", "--set", f"{DYNAMIC}:NUMSTEP=40", prefix="a")
    assert list(probe(continued, "=1+1")["step"]) == [0, 10, 20, 30, 40]
    assert "=" not in (tmp_path / "output/a-1-probe-=1+1.csv").read_text()
    sluice(case, prefix="a")
    assert len(list(tmp_path.glob("output/a-earlier-1/*.csv"))) == 2


@pytest.mark.parametrize("entry, message", [
    ({"POINT": {"NAME": "../a", "AT": [0, 0, 0], "FIELDS": "pressure"}}, "without a slash"),
    ({"POINT": {"NAME": "a", "AT": [0, 9, 0], "FIELDS": "pressure"}}, "lies outside DOMAINBOUNDINGBOX"),
    ({"POINT": {"NAME": "a", "AT": [0, 0, 0], "FIELDS": "presure"}}, "nearest: 'pressure'"),
    ({"POINT": {"NAME": "a", "AT": [0, 0, 0], "FIELDS": "boundary_pressure"}}, "is no field of phase1"),
    ({"FORCE": {"NAME": "a", "PART": "gate"}}, "no shape of PARTICLE GEOMETRY has the NAME 'gate'"),
    ({"TOTALS": {"NAME": "a", "PHASE": "phase2"}}, "'phase2' is not among the phases"),
    ({"TOTALS": {"NAME": "First"}}, "is used twice"),
    ({"NAME": "a", "TOTALS": {}}, "with all its keys inside")])
def test_a_mistake_in_a_probe_is_named(sluice, entry, message):
    [error] = errors_in(sluice({**still_water(0), "PROBES": [{"TOTALS": {"NAME": "first"}}, entry]}, status=2))
    assert message in error


def test_vtk_files_hold_the_chosen_fields(sluice):
    result = sluice(still_water(0, RESULT_FIELDS=["pressure", "boundary pressure", "part"]))
    assert set(result.final()) == {"Points", "globalid", "owner", "pressure", "part"}
    assert set(result.final("boundaryphase")["part"]) == {2} and "boundary pressure" in result.final("boundaryphase")
    assert "expected 'velocity'" in sluice(still_water(0), *runs.assignments({f"{DYNAMIC}:RESULT_FIELDS": "speed"}),
                                           status=2).stderr
