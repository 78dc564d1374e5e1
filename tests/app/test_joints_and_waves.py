"""Hinges, sliders, mooring lines and the friction of bodies, and pistons that make waves."""
import numpy as np
import pytest

from cases import DYNAMIC, SPH, box, errors_in, probe
from mixture_cases import GEOMETRY, WALLS, liquid, short, solid, vessel
from sluice import vtk
from sluice_tools import runs

JOINTS, LINES, ZONES = "BODY JOINTS", "MOORING LINES", "ABSORBING ZONES"
MASS = 1000 * 0.4 * 0.1 * 0.1


def bar(end, gravity=(0, 0, -10), **sections):
    """It lies along x, from the origin."""
    shape = box([0, -0.05, -0.05], [0.4, 0.05, 0.05], NAME="bar", MAT=1, PHASE="rigidphase")
    case = short(end, 0.025, [solid(1, INITDENSITY=1000)], [shape], gravity)
    case[DYNAMIC]["TIMESTEP"] = 5e-4
    case["PROBES"] = [{"TOTALS": {"NAME": "all", "PHASE": "rigidphase"}},
                      {"BODY": {"NAME": "bar", "PART": "bar", "EVERY": 2}}]
    return {**case, **sections}


def period_of(times, values):
    rows = np.flatnonzero(values[:-1] * values[1:] < 0)
    return 2 * np.diff(times[rows] - values[rows] * np.diff(times)[rows] / np.diff(values)[rows]).mean()


def test_a_hinged_bar_swings_with_the_period_of_its_elliptic_integral(sluice):
    case = bar(2.5, (0, 3, -10), **{JOINTS: [{"HINGE": {"BODY": "bar", "AT": [0, 0, 0], "AXIS": [0, 1, 0]}}]})
    case[SPH]["RIGIDPARTICLECONTACTTYPE"] = "NoRigidParticleContact"
    body = probe(sluice(case), "bar")
    length = (0.4**2 / 3 + 0.1**2 / 12) / 0.2
    assert period_of(body["time"], body["position_x"]) == pytest.approx(4 * 1.8540747 * np.sqrt(length / 10), rel=1e-3)
    assert np.hypot(body["position_x"], body["position_z"]) == pytest.approx(0.2, abs=1e-8)
    assert abs(body["position_y"]).max() < 1e-8


def test_a_slider_with_a_spring_and_a_dashpot_is_a_damped_oscillator(sluice):
    joint = {"SLIDER": {"BODY": "bar", "AXIS": [0.6, 0, 0.8], "STIFFNESS": 100 * MASS, "DAMPING": 2 * MASS}}
    body = probe(sluice(bar(2, **{JOINTS: [joint]})), "bar")
    t, w = body["time"], np.sqrt(99)
    way = -0.08 * (1 - np.exp(-t) * (np.cos(w * t) + np.sin(w * t) / w))
    assert body["position_z"] == pytest.approx(0.8 * way, abs=2e-4)
    assert body["position_x"] - 0.2 == pytest.approx(0.6 * way, abs=2e-4)


def test_a_double_pendulum_keeps_its_energy(sluice):
    case = bar(1, **{JOINTS: [{"HINGE": {"BODY": "bar", "AT": [0, 0, 0], "AXIS": [0, 1, 0]}},
                              {"HINGE": {"BODY": "tip", "TO": "bar", "AT": [0.4, 0, 0], "AXIS": [0, 1, 1]}}]})
    case[GEOMETRY].append(box([0.45, -0.05, -0.05], [0.65, 0.05, 0.05], NAME="tip", MAT=1, PHASE="rigidphase"))
    case[SPH]["RIGIDPARTICLECONTACTTYPE"] = "NoRigidParticleContact"
    totals = probe(sluice(case), "all")
    assert np.ptp(totals["total_energy"]) < 0.005 * totals["kinetic_energy"].max()


def rope(**keys):
    return {"BODY": "bar", "FAIRLEAD": [0.2, 0, 0.05], "ANCHOR": [0.2, 0, 1.05], "LENGTH": 1, "STIFFNESS": 400,
            "MASS_PER_LENGTH": 0.01, **keys}


def test_a_body_bounces_on_a_light_line_as_on_a_spring(sluice):
    body = probe(sluice(bar(2, **{LINES: [rope()]})), "bar")
    assert period_of(body["time"], body["position_z"] + 0.1) == pytest.approx(2 * np.pi / 10, rel=0.005)


def test_a_chain_on_the_seabed_hangs_as_a_catenary_from_where_it_lifts(sluice):
    hanging, level = 1.0, 0.5 * np.arcsinh(2)
    rise = np.hypot(hanging, 0.5) - 0.5
    line = rope(ANCHOR=[0.2 - level - 1, 0, 0.05 - rise], LENGTH=2, STIFFNESS=1e5, MASS_PER_LENGTH=1, SEGMENTS=80,
                SEABED=True)
    totals = probe(sluice(bar(0.3, **{LINES: [line], JOINTS: [{"FIXED": {"BODY": "bar"}}]})), "all")
    assert totals["line1_force_x"] == pytest.approx(-5, rel=0.01) and totals["line1_force_z"] == pytest.approx(-10,
                                                                                                               rel=0.01)


@pytest.mark.parametrize("friction", [0.3, 0.7])
def test_a_block_on_a_slope_slides_or_sticks_as_coulomb_says(sluice, friction):
    case = bar(0.5, (5, 0, -10), **{WALLS: [box([-1, -1, -0.05], [2, 1, -0.05])]})
    case[SPH]["RIGIDPARTICLECONTACTFRICTION"] = friction
    body = probe(sluice(case), "bar")
    slope = np.polyfit(body["time"][250:], body["velocity_x"][250:], 1)[0]
    assert slope == pytest.approx(max(5 - 10 * friction, 0), abs=0.05)
    assert friction < 0.5 or abs(body["velocity_x"][-1]) < 1e-3


def flume(end, spacing=0.025, **waves):
    motion = {"WAVES": {"HEIGHT": 0.05, "PERIOD": 1.2, "DEPTH": 0.5, "DIRECTION": [1, 0, 0], **waves}}
    return short(end, spacing, [liquid(DYNAMIC_VISCOSITY=1e-3)],
                 [box([0, 0, 0], [0.5, 0.5, 0]), box([-0.3, 0, 0], [0.5, 0.7, 0], "TANK", OPEN=["y+"]),
                  box([-0.1, 0, 0], [0, 0.7, 0], NAME="piston", PHASE="boundaryphase", MOTION=motion)], (0, -9.81, 0))


def way_of_piston(sluice, end, **waves):
    """Its velocities after the ramp, without any liquid."""
    case = flume(end, **waves)
    case = {DYNAMIC: {**case[DYNAMIC], "TIMESTEP": 0.1, "RESULTS_INTERVAL": 0.1,
                      "PHASE_TO_DYNLOADBALFAC": "boundaryphase 1"},
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [-1, -1, -1, 1, 1, 1]},
            GEOMETRY: [{"BOX": {**case[GEOMETRY][2]["BOX"], "SPACING": 0.1}}]}
    steps = runs.list_steps(sluice(case).prefix, "boundaryphase")[21:]
    return np.array([vtk.read_step(path)["velocity"][0, 0] for _, path in steps])


def test_the_stroke_of_a_piston_is_that_of_biesel(sluice):
    assert way_of_piston(sluice, 14).std() == pytest.approx(0.03529 / 2 * 2 * np.pi / 1.2 / np.sqrt(2), rel=0.005)


def test_an_irregular_sea_has_its_significant_height(sluice):
    speeds = way_of_piston(sluice, 200, SPECTRUM="JONSWAP", DEPTH=10)  # where the waves are twice the stroke
    frequencies = 2 * np.pi * np.fft.rfftfreq(len(speeds), 0.1)
    shares = abs(np.fft.rfft(speeds * np.hanning(len(speeds))))**2
    inside = frequencies > 2
    variance = speeds.var() * (shares[inside] * (2 / frequencies[inside])**2).sum() / shares.sum()
    assert 4 * np.sqrt(variance) == pytest.approx(0.05, rel=0.06)


def test_an_absorbing_piston_calms_a_basin(sluice):
    def left(absorbs):
        case = flume(2, HEIGHT=0, PERIOD=0.8, ABSORB=absorbs)
        case[GEOMETRY][0]["BOX"]["VELOCITY"] = [0.1, 0, 0]
        totals = probe(sluice(case), "all")
        return totals["kinetic_energy"][totals["time"] > 1.2].mean()

    assert left(True) < 0.3 * left(False)


@pytest.mark.parametrize("case, words", [
    (flume(1, HEIGHT=0.4), "breaks above a height of 0.265"), (flume(1, DIRECTION=[1, 1, 0]), "must be level"),
    (flume(1, SEED=2), "needs SPECTRUM: JONSWAP"), (flume(1, DIRECTION=[-1, 0, 0], ABSORB=True), "finds no liquid"),
    (flume(1, DIRECTION=[0, 0, 1]), "out of the plane"), (flume(1, DEPTH=0.8), "the liquid at the piston is 0.5 deep"),
    ({**flume(1), ZONES: [{"FROM": [0.5, 0, 0], "TO": [0.3, 0, 0]}]}, "covers the wave maker"),
    ({**flume(1), ZONES: [{"FROM": [5, 0, 0], "TO": [6, 0, 0]}]}, "begins beyond all liquid"),
    (bar(1, **{LINES: [rope(DRAG_COEFFICIENT=1)]}), "needs a DIAMETER"),
    (bar(1, **{LINES: [rope(BODY="baz")]}), "'bar'"), (bar(1, **{LINES: [rope(LENGTH=0.1)]}), "is less than half"),
    (bar(1, **{JOINTS: [{"FIXED": {"BODY": "bar", "TO": "bar"}}]}), "is the same body"),
    (bar(1, **{ZONES: [{"FROM": [0, 0, 0], "TO": [1, 0, 0]}]}), "needs a fluid"),
    ({**short(1, 0.1, [liquid(DYNAMIC_VISCOSITY=0)], [box([0, 0, 0], [1, 1, 0]), vessel(1, 1)]), LINES: [rope()]},
     "needs a shape of rigidphase")])
def test_bad_input_is_named(sluice, case, words):
    assert words in errors_in(sluice(case, status=2))[0]
