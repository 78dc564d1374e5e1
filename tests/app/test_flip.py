"""The liquid on a grid, against closed forms. tests/laws has the laws that it shares with SPH."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, function, probe
from short_cases import GRAVITY, collapse, liquid, pool, tank, water
from sluice import vtk
from sluice_tools import runs
from sluice_tools.validation import flip, flip_cases
from sluice_tools.validation.study import Folders

PERIODIC = {"BINNING STRATEGY": {"PERIODICONOFF": [1, 0, 0]}}


def by_flip(case, dynamic=(), **keys):
    return {**case, DYNAMIC: {**case[DYNAMIC], **dict(dynamic)}, SPH: {**case[SPH], "PRESSURE_SOLVER": "FLIP", **keys}}


def solid(density, number=2, **keys):
    return {"MAT": number, "MAT_ParticleSPHBoundary": {"INITDENSITY": density, **keys}}


def disc(x, y, radius, **keys):
    return {"SPHERE": {"CENTER": [x, y, 0], "RADIUS": radius, **keys}}


def starting_with(*velocity):
    return {CONDITIONS: {"INITIAL_VELOCITY_FIELD": {"phase1": 1}}, "FUNCT1": function(*velocity)}


def channel(height=0.2, **keys):
    """Periodic, with a wall of its own name on either side."""
    motion = {"MOTION": keys.pop("lid")} if "lid" in keys else {}
    return water(box([0, 0, 0], [0.08, height, 0]),
                 box([0, -0.04, 0], [0.08, 0, 0], PHASE="boundaryphase", NAME="floor"),
                 box([0, height, 0], [0.08, height + 0.04, 0], PHASE="boundaryphase", NAME="lid", **motion),
                 spacing=0.01, **PERIODIC, **keys)


@pytest.mark.parametrize("name", ["still", "wave", "viscous_wave", "vee", "floating"])
def test_the_quick_cases_of_the_validation_hold(sluice, tmp_path, name):
    run = f"flip_{name}_2d"
    result = sluice(flip_cases.CASES[run]().write(run, tmp_path), prefix=run)
    assert result.stderr == ""
    figures = flip.judge_run(Folders(result.prefix.parent, tmp_path), run)
    assert [figure for figure in figures if not figure.holds()] == []


@pytest.mark.parametrize("rows", [20, 21])
def test_gravity_drives_a_parabola_and_the_walls_bear_it(sluice, rows):
    height = 0.01 * rows
    case = channel(height, time=1, gravity=(1, 0, 0), materials=[liquid(viscosity=50)],
                   PROBES=[{"FORCE": {"NAME": name, "PART": name}} for name in ("floor", "lid")])
    result = sluice(by_flip(case))
    y, peak = result.final()["Points"][:, 1], height**2 / (8 * 0.05)
    assert np.abs(result.final()["velocity"][:, 0] - y * (height - y) / (2 * 0.05)).max() < 0.05 * peak
    for name in ("floor", "lid"):
        assert probe(result, name)["force_x"][-1] == pytest.approx(1000 * 0.08 * height / 2, rel=0.03)


def test_a_lid_shears_the_liquid_evenly(sluice):
    case = channel(time=1, gravity=(0, 0, 0), materials=[liquid(viscosity=50)], lid={"SHIFT": ["0.1 * t", 0, 0]},
                   PROBES=[{"FORCE": {"NAME": "floor", "PART": "floor"}}])
    result = sluice(by_flip(case))
    np.testing.assert_allclose(result.final()["velocity"][:, 0], 0.5 * result.final()["Points"][:, 1], atol=2e-3)
    assert probe(result, "floor")["force_x"][-1] == pytest.approx(50 * 0.5 * 0.08, rel=0.02)


@pytest.mark.parametrize("fraction", [0, 0.97])
def test_a_swirl_keeps_its_energy_for_a_turn(sluice, fraction):
    case = water(box([-0.2, -0.2, 0], [0.2, 0.2, 0], WITHIN="vessel"), disc(0, 0, 0.2, NAME="vessel", LINING="Outside"),
                 time=1, spacing=0.005, gravity=(0, 0, 0), materials=[liquid(viscosity=0)],
                 PROBES=[{"TOTALS": {"NAME": "all"}}], **starting_with("-2 * pi * y", "2 * pi * x", "0"))
    result = sluice(by_flip(case, FLIP_FRACTION=fraction))
    last = result.final()
    core = np.linalg.norm(last["Points"], axis=1) < 0.12
    r, v = last["Points"][core], last["velocity"][core]
    assert np.cross(r, v)[:, 2].sum() / (r**2).sum() == pytest.approx(2 * np.pi, rel=0.01)
    slope = np.polyfit((r**2).sum(axis=1), last["pressure"][core], 1)[0]
    assert slope == pytest.approx(1000 * (2 * np.pi)**2 / 2, rel=0.03)
    assert abs(last["pressure"].mean()) < 0.05 * np.ptp(last["pressure"])


@pytest.mark.parametrize("step", [0.01, 0.001])
def test_short_steps_damp_no_more_than_long_ones(sluice, step):
    k = np.pi / 0.4
    case = pool(time=1.5, spacing=0.01, materials=[liquid(viscosity=0)], PROBES=[
        {"STATISTICS": {"NAME": "mean", "FIELDS": "velocity", "INTERVAL": 0.01}}],
        **starting_with(f"0.02 * sin({k} * x) * cosh({k} * y)", f"-0.02 * cos({k} * x) * sinh({k} * y)", "0"))
    means = probe(sluice(by_flip(case, {"TIMESTEP": step})), "mean")
    exact = 2 * np.pi / np.sqrt(GRAVITY * k * np.tanh(0.2 * k))
    period, rate = flip.fit_damped_cosine(means["time"], means["velocity_x_mean"], exact)
    assert period == pytest.approx(exact, rel=0.02) and abs(rate * period) < 0.04


@pytest.mark.parametrize("suction, fall", [(False, GRAVITY * 0.1), (True, 0)])
def test_liquid_falls_from_a_ceiling_unless_walls_may_pull(sluice, suction, fall):
    case = water(box([0, 0.3, 0], [0.4, 0.4, 0]), box([0, 0, 0], [0.4, 0.4, 0], "TANK"), spacing=0.01)
    speeds = -sluice(by_flip(case, BOUNDARYPARTICLESUCTION=suction)).final()["velocity"][:, 1]
    np.testing.assert_allclose(speeds, fall, atol=0.02)


def test_a_tank_that_accelerates_bears_the_inertia_of_its_liquid(sluice):
    case = water(box([0, 0, 0], [0.4, 0.2, 0]), tank(NAME="tank", MOTION={"SHIFT": [0, "2 * t^2", 0]}), time=0.4,
                 spacing=0.01, PROBES=[{"FORCE": {"NAME": "tank", "PART": "tank", "EVERY": 1}}])
    result = sluice(by_flip(case))
    forces = probe(result, "tank")["force_y"][5:]
    assert forces.mean() == pytest.approx(-80 * (GRAVITY + 4), rel=0.01) and forces.std() < 0.05 * 80 * GRAVITY
    assert result.final()["Points"][:, 1].mean() == pytest.approx(0.32 + 0.1, abs=0.003)


@pytest.mark.parametrize("density", [10, 500, 4000])
def test_a_disc_sets_off_with_its_added_mass(sluice, density):
    """In a round vessel of four radii, that is 17/15 of what it displaces."""
    case = water(box([-0.4, -0.4, 0], [0.4, 0.4, 0], WITHIN="vessel"), disc(0, 0, 0.4, NAME="vessel", LINING="Outside"),
                 disc(0, 0, 0.1, NAME="disc", PHASE="rigidphase", MAT=2), time=0.05, spacing=0.005,
                 materials=[liquid(), solid(density)], PROBES=[{"BODY": {"NAME": "disc", "PART": "disc"}}])
    expected = (1000 - density) / (density + 17 / 15 * 1000) * GRAVITY
    assert probe(sluice(by_flip(case)), "disc")["velocity_y"][-1] == pytest.approx(0.05 * expected, rel=0.04)


def block_in_deep_water(density, height):
    return by_flip(water(
        box([0, 0, 0], [0.4, 0.6, 0]), tank(height=0.8), box([0.1, height, 0], [0.3, height + 0.1, 0], NAME="box",
                                                             PHASE="rigidphase", MAT=2),
        time=2, spacing=0.01, materials=[liquid(), solid(density)],
        PROBES=[{"BODY": {"NAME": "box", "PART": "box", "EVERY": 1}}, {"FORCE": {"NAME": "lift", "PART": "box"}}]))


@pytest.mark.parametrize("density, height", [(1200, 0.1), (8000, 0.3), (2500, 0)])
def test_a_heavy_block_comes_to_rest_above_the_floor_and_keeps_its_lift(sluice, density, height):
    result = sluice(block_in_deep_water(density, height))
    body = probe(result, "box")
    assert result.stderr == "" and body["position_y"].min() >= 0.05 and body["velocity_y"].max() < 0.1
    assert body["position_y"][-1] == pytest.approx(0.05 + 0.01, abs=0.002)
    assert probe(result, "lift")["force_y"][-5:].mean() == pytest.approx(20 * GRAVITY, rel=0.05)


def test_a_light_block_leaves_the_floor(sluice):
    assert probe(sluice(block_in_deep_water(500, 0)), "box")["position_y"][-1] > 0.5


def test_a_moving_floor_carries_a_dry_block(sluice):
    case = water(box([1, 0, 0], [1.1, 0.1, 0]), tank(1.1, MOTION={"SHIFT": [0, "2 * t^2", 0]}),
                 box([0, 0.01, 0], [0.2, 0.1, 0], NAME="box", PHASE="rigidphase", MAT=2), time=0.3, spacing=0.01,
                 materials=[liquid(), solid(5000)], PROBES=[{"BODY": {"NAME": "box", "PART": "box", "EVERY": 1}}])
    body = probe(sluice(by_flip(case)), "box")
    np.testing.assert_allclose(body["position_y"], 0.055 + 2 * body["time"]**2, atol=0.005)


def test_a_turning_lining_has_couettes_torque_and_a_steady_lift(sluice):
    turning = {"LINING": "Inside", "MOTION": {"DEGREES": "t * 180 / pi", "AXIS": [0, 0, 1]}}
    case = water(box([-0.1, -0.1, 0], [0.1, 0.1, 0], WITHIN="cup"), disc(0, 0, 0.1, NAME="cup", LINING="Outside"),
                 disc(0, 0, 0.05, NAME="bob", **turning), time=1, spacing=0.0025, materials=[liquid(viscosity=4)],
                 PROBES=[{"FORCE": {"NAME": "bob", "PART": "bob", "EVERY": 1}}])
    loads = probe(sluice(by_flip(case)), "bob")
    late = loads["time"] > 0.5
    assert loads["torque_z"][late].mean() == pytest.approx(-4 * np.pi * 4 / (0.05**-2 - 0.1**-2), rel=0.06)
    np.testing.assert_allclose(loads["force_y"][late], 1000 * GRAVITY * np.pi * 0.05**2, rtol=0.04)


@pytest.mark.parametrize("of_wall", [2, 2000])
def test_heat_enters_from_the_walls_as_the_series_says(sluice, of_wall):
    materials = [liquid(THERMALCAPACITY=1, THERMALCONDUCTIVITY=2),
                 solid(1000, THERMALCAPACITY=1, THERMALCONDUCTIVITY=of_wall)]
    case = channel(0.4, time=8, gravity=(0, 0, 0), materials=materials, FUNCT1=function("1"),
                   **{CONDITIONS: {"TEMPERATURE_BOUNDARY_CONDITION": {"boundaryphase": 1}}})
    last = sluice(by_flip(case)).final()
    exact = 1 - sum(4 / (n * np.pi) * np.sin(n * np.pi * last["Points"][:, 1] / 0.4)
                    * np.exp(-0.002 * (n * np.pi / 0.4)**2 * 8) for n in (1, 3, 5))
    assert np.abs(last["temperature"] - exact).max() < 0.015


def test_a_solid_that_conducts_well_shares_its_heat_with_the_liquid(sluice):
    materials = [liquid(THERMALCAPACITY=1, THERMALCONDUCTIVITY=20),
                 solid(3000, THERMALCAPACITY=1, THERMALCONDUCTIVITY=400, INITTEMPERATURE=1)]
    case = water(box([0, 0, 0], [0.2, 0.2, 0]), box([0, 0, 0], [0.1, 0.2, 0], PHASE="rigidphase", MAT=2), time=2,
                 gravity=(0, 0, 0), materials=materials)
    result = sluice(by_flip(case))
    for phase in ("phase1", "rigidphase"):
        np.testing.assert_allclose(result.final(phase)["temperature"], 0.75, atol=0.005)


def test_a_species_is_carried_without_smearing_and_reacts(sluice):
    case = collapse(SPECIES=[{"NAME": "A", "phase1": {"INITIAL": "heaviside(y - 0.16)"}}, {"NAME": "B", "phase1": {}}],
                    REACTIONS=[{"EQUATION": "A -> B", "RATE": "2 * A"}])
    last = sluice(by_flip(case)).final()
    assert set(np.round(last["A"] + last["B"], 9)) == {0, 1}
    np.testing.assert_allclose(last["A"], (last["A"] + last["B"]) * np.exp(-0.6), atol=1e-4)


def test_a_source_heats_by_its_power(sluice):
    case = pool(materials=[liquid(THERMALCAPACITY=4, THERMALABSORPTIVITY=0.5)], FUNCT1=function("8e5 * t"))
    last = sluice(by_flip(case, HEATSOURCETYPE="VolumeHeatSource", HEATSOURCE_FUNCT=1)).final()
    np.testing.assert_allclose(last["temperature"], 0.5 * 4e5 * 0.1**2 / 4000, rtol=1e-6)


def test_the_grid_follows_a_drop_through_empty_space(sluice):
    case = water(disc(0, 0, 0.1), box([0, 0, 0], [0.02, 0.02, 0]), time=1, spacing=0.01, gravity=(0, 0, 0),
                 **starting_with("5 + x", "-y", "0"))
    result = sluice(by_flip(case))
    points = result.final()["Points"][:, :2]
    assert points[:, 0].mean() == pytest.approx(5, abs=1e-3)
    # Ballistic particles would have collapsed onto a line.
    assert np.sqrt(np.linalg.det(np.cov(points.T))) == pytest.approx(0.1**2 / 4, rel=0.05)


def busy(dimension):
    """With all that a step can do: a paddle, a floating box, viscosity, heat, a splash and a closed cell of liquid."""
    depth = 0.12 if dimension == 3 else 0
    warm = {"THERMALCAPACITY": 1, "THERMALCONDUCTIVITY": 0.5}
    return by_flip(water(
        box([0, 0, 0], [0.6, 0.16, depth]), box([0, 0, 0], [0.6, 0.2, depth], "TANK", OPEN=["y+"]),
        box([0, -0.2, 0], [0.5, -0.12, depth]), box([0, -0.2, 0], [0.5, -0.12, depth], "TANK"),
        box([0, 0, 0], [0.08, 0.3, depth], MOTION={"SHIFT": ["0.1 * sin(9 * t)^2", 0, 0]}),
        box([0.3, 0.06, 0], [0.42, 0.2, depth], PHASE="rigidphase", MAT=2), time=0.4,
        materials=[liquid(viscosity=5, INITTEMPERATURE=1, **warm), solid(400, **warm)]))


@pytest.mark.parametrize("make", [lambda: busy(2), lambda: busy(3), lambda: by_flip(
    channel(time=0.2, gravity=(1, -1, 0), materials=[liquid(viscosity=5)], lid={"SHIFT": ["0.3 * t", 0, 0]}),
    {"TIMESTEP": 0.05})], ids=["2d", "3d", "periodic"])
def test_the_bits_depend_on_neither_threads_nor_ranks_nor_a_restart(sluice, make, monkeypatch):
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")
    case = make()
    case[DYNAMIC]["RESTARTEVERY"] = 2
    plain = sluice(case, "--threads=1")
    others = [sluice(case, "--threads=3"), sluice(case, "--check-memory"), sluice(case, "--threads=1", ranks=3),
              sluice(case, "--restart=2", f"--restartfrom={plain.prefix}", "--threads=1", ranks=2)]
    assert [other.report["state_hash"] for other in others] == [plain.report["state_hash"]] * 4
    assert others[1].report["loop_transfer_bytes"] == 0 or "BINNING STRATEGY" in case


def test_a_fixed_step_is_divided_as_the_flow_gains_speed(sluice):
    ends = [sluice(by_flip(collapse(0.5, spacing=0.01), keys)).final()["Points"] for keys in ({}, {"TIMESTEP": 0.5})]
    assert ends[1].min() >= 0
    np.testing.assert_allclose(ends[1].mean(axis=0), ends[0].mean(axis=0), atol=0.005)


def test_probes_read_the_pressure_at_points_and_on_walls(sluice):
    case = pool(spacing=0.01, PROBES=[
        {"POINT": {"NAME": "inside", "AT": [0.2, 0.07, 0], "FIELDS": "pressure"}},
        {"POINT": {"NAME": "wall", "AT": [0, 0.07, 0], "FIELDS": "pressure"}},
        {"SENSOR": {"NAME": "patch", "AT": [0.4, 0.07, 0], "NORMAL": [-1, 0, 0], "RADIUS": 0.04}}])
    result = sluice(by_flip(case))
    for name in ("inside", "wall", "patch"):
        np.testing.assert_allclose(probe(result, name)["pressure"], 1000 * GRAVITY * 0.13, rtol=1e-3)
    first = vtk.read_step(runs.list_steps(result.prefix)[0][1])
    np.testing.assert_allclose(first["pressure"], 1000 * GRAVITY * (0.2 - first["Points"][:, 1]), rtol=6e-3)


WALL = {"PHASE": "boundaryphase"}
FIN = {"CUT": box([0.16, 0.12, 0], [0.5, 0.5, 0]), **WALL}
SHELL = {"CUT": box([0.12, 0.06, 0], [0.28, 0.3, 0]), **WALL}


@pytest.mark.parametrize("case, keys, words", [
    (pool(box([0, 0.2, 0], [0.4, 0.3, 0], MAT=2), materials=[liquid(), liquid(2, 800)]), {}, "several fluids"),
    (pool(**{"PARTICLE WALLS": [box([0.1, 0, -1], [0.2, 0.1, 1])]}), {}, "mesh walls"),
    (pool(box([0.1, 0, 0], [0.14, 0.3, 0], **WALL)), {}, "2 spacings thick in x"),
    (pool(box([0.1, 0.04, 0], [0.3, 0.3, 0], **SHELL)), {}, "too thin for FLIP"),
    (pool(box([0.15, 0, 0], [0.3, 0.3, 0], **FIN), spacing=0.005), {}, "or in a fin"),
    (water(box([0, 0, 0], [0.4, 0.2, 0]), tank(LAYERS=2)), {}, "LAYERS"),
    (water(box([0, 0, 0], [0.4, 0.2, 0]), tank(SPACING=0.01)), {}, "counts volume by particles"),
    (water(box([0, 0, 0], [0.42, 0.2, 0]), gravity=(0, 0, 0), **PERIODIC), {}, "21 spacings long"),
    (water(box([0, 0, 0], [0, 0.2, 0])), {}, "2D or 3D"),
    (pool(), {"EQUATIONOFSTATE": "IdealGas"}, "has no gas"),
    (pool(), {"TRANSPORTVELOCITYFORMULATION": "StandardTransportVelocity"}, "a transport velocity"),
    (pool(), {"SURFACETENSIONCOEFFICIENT": 0.07}, "surface tension")],
    ids=lambda value: value if isinstance(value, str) else "")
def test_what_it_cannot_do_is_refused_by_name(sluice, case, keys, words):
    if "several" in words:
        case["PARTICLE GEOMETRY"][0]["BOX"]["MAT"] = 1
    assert words in sluice(by_flip(case, **keys), status=2).stderr


def test_a_sheet_of_liquid_is_refused_unless_it_lies_on_more(sluice):
    def with_sheet(height):
        return by_flip(pool(box([0.1, height, 0], [0.3, height + 0.02, 0]), time=0.01))

    assert "thinner than a cell" in sluice(with_sheet(0.35), status=2).stderr
    sluice(with_sheet(0.2))


def test_keys_of_sph_are_named_as_idle(sluice):
    stderr = sluice(by_flip(pool(materials=[liquid(BULK_MODULUS=1e6)]), KERNEL="WendlandC2")).stderr
    assert stderr.count("has no effect with PRESSURE_SOLVER: FLIP") == 2


def test_a_solve_that_does_not_converge_ends_the_run(sluice):
    result = sluice(by_flip(collapse(), MAX_PRESSURE_ITERATIONS=2), status=3)
    assert "has not converged in 2 iterations" in result.stderr


def test_a_piston_on_enclosed_liquid_ends_the_run(sluice):
    case = channel(0.4, time=1, gravity=(0, 0, 0), lid={"SHIFT": [0, "-0.1 * t", 0]})
    assert "cannot compress" in sluice(by_flip(case), status=3).stderr


def test_two_bodies_that_meet_end_the_run(sluice):
    case = pool(box([0.1, 0.16, 0], [0.3, 0.24, 0], PHASE="rigidphase", MAT=2),
                box([0.15, 0.3, 0], [0.25, 0.38, 0], PHASE="rigidphase", MAT=2),
                time=1, materials=[liquid(), solid(500)])
    assert "no contact between two bodies" in sluice(by_flip(case), status=3).stderr


def test_a_restart_of_sph_is_refused_by_its_cause(sluice):
    first = sluice(pool(time=0.01))
    options = ("--restart=last_possible", f"--restartfrom={first.prefix}")
    assert "did not have PRESSURE_SOLVER: FLIP" in sluice(by_flip(pool()), *options, status=2).stderr
