"""Melting and freezing, of fixed solids and of bodies."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, columns_of, flow, fluid, function, line, probe
from sluice import vtk
from sluice_tools import runs
from thermal_cases import LIQUID, drifting_ice, heat, phases, solid

TWO_WAY = "TwoWayScalarPhaseChange"


def prescribed(steps, shapes, temperature, definition="rigidphase phase1 temperature 0", kind=TWO_WAY, **materials):
    case = flow(shapes, (-2, -2, -1, 2, 2, 1), 0.05, steps, 1e-3, fluid(), PHASECHANGETYPE=kind,
                TEMPERATUREEVALUATION="TemperatureIntegration", PHASECHANGEDEFINITION=definition)
    materials = {"phase1": fluid(**LIQUID, **heat()), "rigidphase": solid(**heat()), **materials}
    case[CONDITIONS] = {"TEMPERATURE_BOUNDARY_CONDITION": dict.fromkeys(materials, 1)}
    case["FUNCT1"] = function(temperature)
    return phases(case, **materials)


def with_bodies(case, **fields):
    case[DYNAMIC].update(RIGID_BODY_MOTION=True, RIGID_BODY_PHASECHANGE_RADIUS=0.12)
    for number, (key, (phase, value)) in enumerate(fields.items(), 2):
        case[CONDITIONS][key] = {phase: number}
        case[f"FUNCT{number}"] = function(*map(str, value))
    return case


def bodies_at_end(result):
    bodies = columns_of(result, "rigid-bodies")
    return {name: values[bodies["step"] == result.report["steps"]] for name, values in bodies.items()}


@pytest.mark.parametrize("kind, start, liquid_steps", [
    (TWO_WAY, "rigidphase", range(13, 28)), ("OneWayScalarBelowToAbovePhaseChange", "rigidphase", range(13, 41)),
    ("OneWayScalarAboveToBelowPhaseChange", "rigidphase", []), ("OneWayScalarAboveToBelowPhaseChange", "phase1", [])])
def test_the_gap_delays_both_changes(sluice, kind, start, liquid_steps):
    """The temperature rises from -10 by 1 in each step, and after step 17.5 falls again."""
    case = prescribed(40, [box([0, 0, 0], [0.1, 0.1, 0], PHASE=start)], "7.5 - fabs(1000 * t - 17.5)",
                      "rigidphase phase1 temperature 0 hysteresis 5", kind)
    case["PROBES"] = [{"TOTALS": {"NAME": "melt", "EVERY": 1}}]
    case[SPH]["PHASECHANGE_INTERVAL"] = 0
    assert list(np.flatnonzero(probe(sluice(case), "melt")["particles"])) == list(liquid_steps)


@pytest.mark.parametrize("keys, material, first_liquid_step", [
    ({}, {}, 16), ({"PHASECHANGE_INTERVAL": 0.005}, {}, 15), ({}, {"THERMALCONDUCTIVITY": 0.7}, 11)])
def test_the_threshold_is_tested_before_sound_or_heat_has_crossed_a_support(sluice, keys, material, first_liquid_step):
    """The melting point is passed in step 11. At most eight steps lie between two tests, and conduction allows one."""
    case = prescribed(20, [box([0, 0, 0], [0.1, 0.1, 0], PHASE="rigidphase")], "1000 * t - 10.5",
                      phase1=fluid(**{**LIQUID, **heat(), **material}))
    case[SPH].update(keys)
    case["PROBES"] = [{"TOTALS": {"NAME": "melt", "EVERY": 1}}]
    assert np.flatnonzero(probe(sluice(case), "melt")["particles"])[0] == first_liquid_step


def test_the_interval_is_shown_and_one_beyond_the_run_is_warned_of(sluice):
    case = prescribed(20, [box([0, 0, 0], [0.1, 0.1, 0], PHASE="rigidphase")], "t")
    case[DYNAMIC]["MAXTIME"] = 0.02
    case[SPH].update(PHASECHANGE_INTERVAL=5, OPEN_BOUNDARY_LAG=0.1)
    result = sluice(case, "--check")
    assert "tested at intervals of 5" in result.stdout and "longer than MAXTIME" in result.stderr
    assert "has no effect without an open boundary" in result.stderr


def test_a_molten_particle_keeps_its_mass_and_radius_and_starts_at_the_solids_density(sluice):
    case = prescribed(0, [box([0, 0, 0], [0.2, 0.1, 0], PHASE="rigidphase")], "x - 0.1",
                      rigidphase=solid(INITDENSITY=1.1, INITRADIUS_IN_SPACINGS=2.5, **heat()))
    melt = sluice(case).final()
    assert list(melt["globalid"]) == [2, 3, 6, 7]
    for name, value in {"mass": 1.1 * 0.05**2, "radius": 0.125, "density": 1.1, "pressure": 10}.items():
        np.testing.assert_allclose(melt[name], value)


@pytest.mark.parametrize("scheme", ["DensitySummation", "DensityIntegration"])
def test_particles_that_changed_their_fluid_act_as_if_they_were_made_of_it(sluice, scheme):
    """Both fluids have the same equation of state, so only the masses and radii that particles keep tell them apart."""
    def run(changes):
        shapes = [box([0, 0, 0], [0.3, 0.3, 0]), box([0.3, 0, 0], [0.6, 0.3, 0], PHASE="phase2")]
        case = prescribed(50, shapes, "1", "phase2 phase1 temperature 0",
                          "OneWayScalarBelowToAbovePhaseChange" if changes else "NoPhaseChange",
                          phase2=fluid(**LIQUID, INITRADIUS_IN_SPACINGS=2.6, **heat()))
        case[SPH]["DENSITYEVALUATION"] = scheme
        case[CONDITIONS]["INITIAL_VELOCITY_FIELD"] = "phase1 2 phase2 2"
        return sluice({**case, "FUNCT2": function("0.3 - x", "x * y", "0")})

    changed, kept = run(True), run(False)
    assert changed.report["particles"]["phase2"] == 0
    for name in ("velocity", "density"):
        expected = np.concatenate([kept.final(phase)[name] for phase in ("phase1", "phase2")])
        np.testing.assert_allclose(changed.final()[name], expected, atol=1e-10)


@pytest.mark.parametrize("state, threshold", [("pressure", 2), ("density", 1.02)])
def test_a_fluid_changes_where_it_is_squeezed(sluice, state, threshold):
    case = prescribed(30, [box([-0.5, 0, 0], [0.5, 0.5, 0])], "0", f"phase1 phase2 {state} {threshold}",
                      phase2=fluid(**LIQUID, **heat()))
    case[CONDITIONS]["INITIAL_VELOCITY_FIELD"] = "phase1 2"
    result = sluice({**case, "FUNCT2": function("-0.5 * sin(6 * x)", "0", "0")})
    assert result.final()[state].max() <= threshold < result.final("phase2")[state].min()


def test_a_body_that_loses_half_keeps_its_field_of_velocities(sluice):
    case = with_bodies(prescribed(0, [box([-0.2, -0.1, 0], [0.2, 0.1, 0], PHASE="rigidphase")], "x"),
                       INITIAL_ANGULAR_VELOCITY_FIELD=("rigidphase", [0, 0, 2]))
    result = sluice(case, ranks=2)
    body, melt = bodies_at_end(result), result.final()
    for name, value in {"mass": 0.04, "position_x": -0.1, "velocity_y": -0.2, "angular_velocity_z": 2,
                        "angular_momentum_z": 2 * 0.04 * (2 * 15 / 12 + 0.5 / np.pi) * 0.05**2}.items():
        assert body[name] == pytest.approx([value])
    np.testing.assert_allclose(melt["velocity"], np.cross([0, 0, 2], melt["Points"]), atol=1e-14)


@pytest.mark.parametrize("ranks", [None, 3])
def test_a_frozen_particle_joins_the_nearest_body_or_else_body_0(sluice, ranks):
    """The one at 0 is as near to both, and the other at 1 is alone and has no inertia of its own."""
    case = with_bodies(prescribed(3, [], "-1"))
    case["PARTICLES"] = [line([0.0625, 0, 0], "rigidphase", "RIGIDCOLOR 5"),
                         line([-0.0625, 0, 0], "rigidphase", "RIGIDCOLOR 2"),
                         *(line([x, y, 0]) for x, y in [(0, 0), (-0.02, 0.05), (0.02, 0.05), (1, 0)])]
    result = sluice(case, ranks=ranks)
    assert list(result.final("rigidphase")["rigid body color"]) == [5, 2, 5, 2, 5, 0]
    bodies = bodies_at_end(result)
    assert list(bodies["body"]) == [0, 2, 5] and bodies["mass"] == pytest.approx(0.05**2 * np.array([1, 2, 3]))
    assert all(np.isfinite(values).all() for values in bodies.values())


def test_a_frozen_particle_joins_a_body_across_a_periodic_side(sluice):
    case = with_bodies(prescribed(3, [], "-1"))
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case["PARTICLES"] = [line([1.97, 0, 0], "rigidphase", "RIGIDCOLOR 5"), line([-1.98, 0, 0])]
    assert list(sluice(case).final("rigidphase")["rigid body color"]) == [5, 5]


def test_what_freezes_brings_its_momentum_and_angular_momentum_to_the_body(sluice):
    """Three drops freeze at once, far from the body and from each other."""
    case = with_bodies(prescribed(0, [box([-0.1, -0.1, 0], [0.1, 0.1, 0], PHASE="rigidphase")], "-1"),
                       INITIAL_VELOCITY_FIELD=("phase1", ["1 + y", "3 * x", 0]))
    drops = np.array([[0.5, 0, 0], [0, 0.7, 0], [-0.6, -0.4, 0]])
    case["PARTICLES"] = [line(drop) for drop in drops]
    velocities = np.stack([1 + drops[:, 1], 3 * drops[:, 0], 0 * drops[:, 2]], axis=1)
    body = bodies_at_end(sluice(case, "--check-memory", ranks=2))
    assert body["mass"] == pytest.approx([19 * 0.05**2])
    assert 19 * np.array([*body["velocity_x"], *body["velocity_y"]]) == pytest.approx(velocities.sum(0)[:2])
    about_centre = np.cross(drops - drops.sum(0) / 19, velocities).sum(0)
    assert body["angular_momentum_z"] == pytest.approx([0.05**2 * about_centre[2]])


def test_ice_that_grows_in_a_shear_flow_keeps_the_momentum_of_the_whole(sluice):
    result = sluice(drifting_ice(150, RESULTSEVERY=150))

    def momentum(index):
        parts = [vtk.read_step(runs.list_steps(result.prefix, phase)[index][1]) for phase in ("phase1", "rigidphase")]
        return sum(part["velocity"].sum(0) for part in parts), len(parts[1]["velocity"])

    (before, solid_before), (after, solid_after) = momentum(0), momentum(-1)
    assert solid_after > solid_before + 20 and after == pytest.approx(before, abs=1e-3)


def test_a_body_that_has_melted_away_is_no_longer_reported(sluice):
    shapes = [box([x, 0, 0], [x + 0.1, 0.1, 0], PHASE="rigidphase") for x in (-1, 1)]
    case = with_bodies(prescribed(10, shapes, "x + 1000 * t - 5 - 10 * heaviside(-x)"))
    case["PROBES"] = [{"BODY": {"NAME": "second", "RIGIDCOLOR": 1, "EVERY": 1}}]
    case[SPH]["PHASECHANGE_INTERVAL"] = 0
    result = sluice(case)
    assert list(bodies_at_end(result)["body"]) == [0]
    assert list(np.isfinite(probe(result, "second")["position_x"])) == [True] * 4 + [False] * 7


def test_a_body_stays_whole_while_it_grows_across_a_periodic_side(sluice):
    result = sluice(drifting_ice(200, RESULTSEVERY=200))
    first, ice = vtk.read_step(runs.list_steps(result.prefix, "rigidphase")[0][1]), result.final("rigidphase")
    own = ice["rigid body color"] == 3
    assert own.sum() > np.sum(first["rigid body color"] == 3) and np.ptp(ice["Points"][own, 0]) > 0.9
    assert np.abs(ice["relative position"][own]).max() < 0.25
