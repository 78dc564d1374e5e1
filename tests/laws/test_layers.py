"""Fluids of unlike density, with default keys: waves between layers, cushions of gas, and pistons."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, errors_in, function, probe

GRAVITY, WATER = 9.81, 1000
WALLS = pytest.mark.parametrize("wall", ["particles", "mesh"])


def two_fluids(duration, spacing, size, wall, lighter, shapes):
    case = {DYNAMIC: {"MAXTIME": duration}, SPH: {"INITIALPARTICLESPACING": spacing},
            "MATERIALS": [{"MAT": number, "MAT_ParticleSPHFluid": {"DYNAMIC_VISCOSITY": 1e-5, **keys}}
                          for number, keys in ((1, {"INITDENSITY": WATER}), (2, lighter))],
            "PARTICLE GEOMETRY": shapes,
            "PROBES": [{"TOTALS": {"NAME": "all"}},
                       *({"STATISTICS": {"NAME": name, "MAT": number, "FIELDS": ["velocity_x", "pressure"]}}
                         for number, name in ((1, "water"), (2, "lighter")))]}
    if wall == "mesh":
        case["PARTICLE WALLS"] = [box([0, 0, -0.2], [*size, 0.2], OPEN=["z-", "z+"])]
    else:
        shapes.append(box([0, 0, 0], [*size, 0], "TANK"))
    return case


def period_of(result):
    """From the first two times at which the water turns."""
    water = probe(result, "water")
    turns = water["time"][np.flatnonzero(np.diff(np.sign(water["velocity_x_mean"])))]
    return 2 * (turns[1] - turns[0])


def standing_wave(density, wall, periods=0.9):
    """The lowest mode of two layers of 0.4 in a tank of length 1, and its period."""
    frequency = (GRAVITY * np.pi * np.tanh(0.4 * np.pi) * (WATER - density) / (WATER + density))**0.5
    speed, period = 0.025 * frequency / np.sinh(0.4 * np.pi), 2 * np.pi / frequency
    case = two_fluids(periods * period, 0.04, [1, 0.8], wall, {"INITDENSITY": density},
                      [box([0, 0, 0], [1, 0.4, 0], MAT=1), box([0, 0.4, 0], [1, 0.8, 0], MAT=2)])
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = [0, -GRAVITY, 0]
    case[CONDITIONS] = {"INITIAL_VELOCITY_FIELD": {"phase1": 1, "phase2": 2}}
    for number, sign, y in ((1, -1, "y"), (2, 1, "(0.8-y)")):
        case[f"FUNCT{number}"] = function(f"{sign * speed}*sin(pi*x)*cosh(pi*{y})", f"{speed}*cos(pi*x)*sinh(pi*{y})",
                                          "0")
    return case, period


@WALLS
@pytest.mark.parametrize("density", [999, 800, 100])
def test_a_wave_between_two_layers_has_its_period_however_little_they_differ(sluice, wall, density):
    case, period = standing_wave(density, wall)
    assert period_of(sluice(case)) == pytest.approx(period, rel=0.08)


def test_faint_layers_have_the_same_bits_after_a_restart_on_other_ranks(sluice):
    case, _ = standing_wave(999, "particles", 0.05)
    case[DYNAMIC]["RESTARTEVERY"] = 20
    whole = sluice(case, "--check-memory", prefix="whole")
    continued = sluice(case, f"--restartfrom={whole.prefix}", "--restart=20", ranks=2)
    assert continued.report["state_hash"] == whole.report["state_hash"]


def plug(duration, wall, **gas):
    """Water moves along a tube between two cushions, each as long as itself."""
    return two_fluids(duration, 0.02, [0.6, 0.3], wall, {"INITDENSITY": 10, **gas},
                      [box([0.2, 0, 0], [0.4, 0.3, 0], MAT=1, VELOCITY=[0.3, 0, 0]),
                       box([0, 0, 0], [0.6, 0.3, 0], MAT=2)])


@WALLS
def test_a_plug_bounces_between_two_cushions_and_gains_no_energy(sluice, wall):
    modulus = 1.4e5
    period = 2 * np.pi * 0.2 * (WATER / (2 * modulus))**0.5
    result = sluice(plug(3 * period, wall, BULK_MODULUS=modulus, EXPONENT=1.4, REFDENSFAC=0.96))
    assert period_of(result) == pytest.approx(period, rel=0.06)
    energy = probe(result, "all")["total_energy"]
    assert energy.max() < 1.01 * energy[0] and energy[-1] > 0.7 * energy[0]


def test_a_cushion_must_say_how_far_its_pressure_may_fall(sluice):
    (error,) = errors_in(sluice(plug(0.1, "particles", BULK_MODULUS=1.4e5), status=2))
    assert "REFDENSFAC: is needed for a gas that is softer than its liquid" in error


@pytest.mark.parametrize("water, gas", [({"BULK_MODULUS": 2e7}, {}), ({"REFDENSFAC": 0.9}, {"EXPONENT": 1}),
                                        ({}, {"BULK_MODULUS": 1e5, "REFDENSFAC": 0.9})])
def test_all_fluids_start_at_one_pressure(sluice, water, gas):
    case = plug(1e-4, "particles", **gas)
    case["MATERIALS"][0]["MAT_ParticleSPHFluid"].update(water)
    result = sluice(case)
    of_water, of_gas = (probe(result, name)["pressure_mean"][0] for name in ("water", "lighter"))
    assert of_water > 0 and of_water == pytest.approx(of_gas, rel=1e-6)


def test_a_fluid_that_is_too_soft_for_the_pressure_of_another_is_refused(sluice):
    case = plug(0.1, "particles")
    case["MATERIALS"][0]["MAT_ParticleSPHFluid"].update(BULK_MODULUS=2e9, REFDENSFAC=0.9)
    (error,) = errors_in(sluice(case, status=2))
    assert "BULK_MODULUS: is too low for the pressure" in error


def test_a_piston_compresses_the_fluid_whose_modulus_is_given_and_the_other_is_stiffened(sluice):
    shapes = [box([0, 0, 0], [0.2, 0.12, 0], MAT=1), box([0.2, 0, 0], [0.4, 0.12, 0], MAT=2),
              box([0.4, 0, 0], [0.46, 0.12, 0], PHASE="boundaryphase", MOTION={"SHIFT": ["-0.02*t", 0, 0]})]
    case = two_fluids(1.5, 0.02, [0.46, 0.12], "particles", {"INITDENSITY": 40}, shapes)
    case["MATERIALS"][0]["MAT_ParticleSPHFluid"]["BULK_MODULUS"] = 2e4
    result = sluice(case)
    assert "raised" in result.stdout and result.final("phase2")["density"].mean() == pytest.approx(40, rel=0.025)


def test_faint_layers_keep_a_pressure_that_the_file_asks_for(sluice):
    case, _ = standing_wave(999, "particles", 1e-4)
    case["PARTICLE GEOMETRY"][1]["BOX"]["SURFACE_PRESSURE"] = 100
    assert probe(sluice(case), "water")["pressure_mean"][0] == pytest.approx(100 + WATER * GRAVITY * 0.6, rel=0.01)


def test_a_cushion_bears_the_liquid_that_sinks_onto_it(sluice):
    gas = {"INITDENSITY": 10, "BULK_MODULUS": 1.4e5, "EXPONENT": 1, "REFDENSFAC": 1}
    period = 2 * np.pi * 0.4 * (WATER / gas["BULK_MODULUS"])**0.5
    case = two_fluids(period, 0.02, [0.4, 1], "particles", gas,
                      [box([0, 0.4, 0], [0.4, 0.8, 0], MAT=1), box([0, 0, 0], [0.4, 0.4, 0], MAT=2)])
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = [0, -GRAVITY, 0]
    result = sluice(case)
    assert "raised" not in result.stdout
    assert probe(result, "lighter")["pressure_mean"].mean() == pytest.approx(WATER * GRAVITY * 0.4, rel=0.05)


@WALLS
def test_a_piston_compresses_air_towards_the_adiabatic_law_and_none_escapes(sluice, wall):
    modulus, errors = 1400, []
    for spacing in (0.02, 0.01):
        piston = {"PHASE": "boundaryphase", "MOTION": {"SHIFT": ["-0.02*(1-cos(pi*t/0.3))", 0, 0]}}
        case = two_fluids(0.3, spacing, [0.26, 0.2], wall,
                          {"INITDENSITY": 1.2, "BULK_MODULUS": modulus, "EXPONENT": 1.4},
                          [box([0, 0, 0], [0.2, 0.2, 0], MAT=2), box([0.2, 0, 0], [0.26, 0.2, 0], **piston)])
        del case["MATERIALS"][0], case["PROBES"]
        air = sluice(case).final()
        assert (abs(air["Points"][:, :2] - [0.08, 0.1]) < np.array([0.08, 0.1]) + spacing / 2).all()
        errors.append(air["pressure"].mean() / (modulus / 1.4 * (0.8**-1.4 - 1)) - 1)
    assert abs(errors[1]) < min(0.2, 0.7 * abs(errors[0]))
