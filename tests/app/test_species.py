"""Species diffuse, react, heat and dissolve."""
from pathlib import Path

import numpy as np
import pytest

from cases import DYNAMIC, SPH, box, errors_in, flow, fluid, probe
from thermal_cases import LIQUID, heat, phases, plug_flow, solid

HEATED = {"TEMPERATUREEVALUATION": "TemperatureIntegration"}
TOTALS = [{"TOTALS": {"NAME": "all", "EVERY": 10}}]


def species(name, **in_phases):
    return {"NAME": name, **in_phases}


def reaction(equation, rate, **keys):
    return {"EQUATION": equation, **({"RATE": rate} if isinstance(rate, str) else {"ARRHENIUS": rate}), **keys}


def resting_line(length, spacing, steps, time_step, all_species, reactions=(), material=None, **sph):
    """Fluid along x that is too soft to limit the step."""
    liquid = fluid(INITDENSITY=2, BULK_MODULUS=1e-9, **(material or {}))
    case = flow([box([0, 0, 0], [length, 0, 0])], (-9, -9, -9, length + 9, 9, 9), spacing, steps, time_step, liquid,
                dimension=1, **sph)
    return {**phases(case, phase1=liquid), "SPECIES": all_species, "REACTIONS": list(reactions), "PROBES": TOTALS}


def reactor(steps, time_step, initial, reactions, **more):
    all_species = [species(name, phase1={"INITIAL": value}) for name, value in initial.items()]
    return resting_line(7, 1, steps, time_step, all_species, reactions, **more)


@pytest.mark.parametrize("precision, drift", [("Double", 1e-13), ("Mixed", 1e-8)])
def test_a_cubic_front_has_its_speed_and_shape_and_loses_nothing(sluice, precision, drift):
    """With a + b = 1 the front is b = 1 / (1 + exp((x - v t) v / D)), and v = sqrt(k D / 2)."""
    wave = "1 / (1 + exp(x - 15))"
    case = resting_line(50, 0.1, 8000, 0.002, [species("A", phase1={"DIFFUSIVITY": 1, "INITIAL": f"1 - {wave}"}),
                                               species("B", phase1={"DIFFUSIVITY": 1, "INITIAL": wave})],
                        [reaction("A + 2 B -> 3B", {"FACTOR": 2})], KERNEL="QuinticSpline")
    case[DYNAMIC]["PRECISION"] = precision
    result = sluice(case)
    totals, end = probe(result, "all"), result.final()
    assert (totals["amount_of_B"][-1] - totals["amount_of_B"][0]) / (2 * 16) == pytest.approx(1, rel=0.01)
    np.testing.assert_allclose(end["B"], 1 / (1 + np.exp(end["Points"][:, 0] - 31)), atol=0.03)
    np.testing.assert_allclose(totals["amount_of_A"] + totals["amount_of_B"], 100, rtol=drift)


def test_each_of_many_species_diffuses_at_its_own_rate(sluice):
    rates = [0.1, 0, 0.3, 0.4, 0.5, 0.6, 1]
    all_species = [species(f"s{k}", phase1={"DIFFUSIVITY": rate, "INITIAL": "cos(pi * x / 4)"})
                   for k, rate in enumerate(rates)]
    end = sluice(resting_line(4, 0.04, 2000, 4e-4, all_species, KERNEL="QuinticSpline")).final()
    shape = np.cos(np.pi * end["Points"][:, 0] / 4)
    for k, rate in enumerate(rates):
        np.testing.assert_allclose(end[f"s{k}"], shape * np.exp(-rate * 0.8 * (np.pi / 4)**2), atol=0.005)


def test_a_wall_with_a_fixed_value_feeds_the_fluid_and_one_without_is_tight(sluice):
    case = resting_line(1, 0.02, 500, 4e-5, [species("salt", phase1={"DIFFUSIVITY": 1, "INITIAL": 1}),
                                             species("dye", phase1={"DIFFUSIVITY": 1},
                                                     boundaryphase={"DIFFUSIVITY": 1e6, "FIXED": "50 * t * (x < 0)"})],
                        KERNEL="QuinticSpline")
    case["PARTICLE GEOMETRY"].append(box([0, 0, 0], [1, 0, 0], "TANK"))
    case[SPH]["BOUNDARYPARTICLEFORMULATION"] = "AdamiBoundaryFormulation"
    phases(case, phase1=case["MATERIALS"][0]["MAT_ParticleSPHFluid"], boundaryphase=solid())
    totals = probe(sluice(case), "all")
    np.testing.assert_allclose(totals["amount_of_salt"], 2, rtol=1e-13)
    assert totals["amount_of_dye"][-1] == pytest.approx(2 * 4 / 3 * np.sqrt(0.02 / np.pi), rel=0.05)


@pytest.mark.parametrize("method", ["ROS3", "ROS4", "RODAS3", "RODAS4"])
def test_stiff_reactions_follow_their_closed_forms_in_long_steps(sluice, method):
    initial = {"A": "1 + x", "B": 0, "C": 0, "D": 2, "E": 1, "F": 0}
    case = reactor(4, 0.25, initial, [reaction("A -> B", {"FACTOR": 3}), reaction("B -> 0.5 C", "1e9 * B"),
                                      reaction("2 D ->", {"FACTOR": 5}), reaction("0.5 E ->", "2 * sqrt(E)"),
                                      reaction("-> F", "cos(t)")])
    case[f"{DYNAMIC}/REACTIONS"] = {"METHOD": method, "RELATIVE_TOLERANCE": 1e-7}
    end = sluice(case).final()
    first = 1 + end["Points"][:, 0]
    expected = {"A": first * np.exp(-3), "C": first * (1 - np.exp(-3)) / 2, "D": 2 / 21, "E": 0.25, "F": np.sin(1)}
    for name, values in expected.items():
        np.testing.assert_allclose(end[name], values, rtol=1e-5, err_msg=name)


def test_a_saturating_reaction_stops_when_its_reactant_is_gone(sluice):
    totals = probe(sluice(Path(__file__).parent / "faults/saturating_reaction.yaml"), "t")
    assert totals["amount_of_A"].min() >= 0 and totals["amount_of_A"][-1] < 1e-12
    np.testing.assert_allclose(totals["amount_of_A"] + totals["amount_of_B"], 1, rtol=1e-13)


@pytest.mark.parametrize("method", ["ROS3", "ROS4", "RODAS3", "RODAS4"])
@pytest.mark.parametrize("unit", [1, 1e-12])
@pytest.mark.parametrize("rate", ["10 * U", "1e12 * U", "10 * U * A / (1e-6 * U + A)", "1e7 * U * A / (1e-20 * U + A)",
                                  "30 * sqrt(A * U)", "10 * U * (A > 0)", "1e15 * A"])
def test_no_rate_uses_up_more_than_there_is(sluice, rate, unit, method):
    initial = {"A": f"(1 + x / 7) * {unit}", "B": 0}
    case = reactor(4, 0.25, initial, [reaction("A -> 3 B", rate.replace("U", str(unit)))])
    case[f"{DYNAMIC}/REACTIONS"] = {"METHOD": method}
    end = sluice(case).final()
    assert (end["A"] >= 0).all()
    np.testing.assert_allclose(end["B"], 3 * unit * (1 + end["Points"][:, 0] / 7), rtol=1e-11)


@pytest.mark.parametrize("rate", ["10", "10 * A / (1e-14 + A)"])
@pytest.mark.parametrize("supply", [4, 25])
def test_a_saturated_reaction_takes_what_is_supplied_and_no_more_than_it_can(sluice, supply, rate):
    end = sluice(reactor(4, 0.25, {"A": 0, "B": 0}, [reaction("-> A", str(supply)), reaction("A -> B", rate)])).final()
    assert (end["A"][0], end["B"][0]) == pytest.approx((max(supply - 10, 0), min(supply, 10)), abs=1e-3)


@pytest.mark.parametrize("method", ["ROS3", "RODAS3", "RODAS4"])
@pytest.mark.parametrize("speed", [1e6, 1e10, 1e13, 1e15, 1e17])
def test_a_fast_equilibrium_keeps_its_sum_and_leaves_a_slow_reaction_alone(sluice, speed, method):
    """In equilibrium B is 0.9 A, so A is a quarter of the pool A + B / 0.3."""
    reactions = [reaction("A -> 0.3 B", {"FACTOR": speed}), reaction("A -> C", {"FACTOR": 2}),
                 reaction("0.3 B -> A", f"{speed} * B / 0.9")]
    case = reactor(4, 0.25, {"A": "1 + x", "B": 0, "C": 0}, reactions)
    case[f"{DYNAMIC}/REACTIONS"] = {"METHOD": method}
    end = sluice(case).final()
    first = 1 + end["Points"][:, 0]
    np.testing.assert_allclose(end["A"] + end["B"] / 0.3 + end["C"], first, rtol=1e-11)
    np.testing.assert_allclose(end["C"], first * (1 - np.exp(-2 / 4)), rtol=1e-4)


def test_a_negative_amount_cannot_react(sluice):
    case = reactor(1, 1, {"A": "x - 1"}, [reaction("A ->", {"FACTOR": 1})])
    assert "INITIAL: is -0.5 at" in errors_in(sluice(case, status=2))[0]


def test_a_reaction_heats_the_fluid_and_its_arrhenius_rate_follows(sluice):
    law = {"FACTOR": 2, "TEMPERATURE_EXPONENT": 0.5, "ACTIVATION_TEMPERATURE": 900}
    ends = [sluice(reactor(20, 0.02, {"fuel": 1}, [reaction("fuel ->", rate, HEAT=800)],
                           material={**heat(300), "THERMALCAPACITY": 4}, **HEATED)).final()
            for rate in (law, "2 * sqrt(temperature) * exp(-900 / temperature) * fuel")]
    fuel = np.linspace(ends[0]["fuel"][0], 1, 20001)
    temperature = 300 + 200 * (1 - fuel)
    rates = 2 * np.sqrt(temperature) * np.exp(-900 / temperature) * fuel
    assert np.mean(1 / rates) * (1 - fuel[0]) == pytest.approx(0.4, rel=1e-3)
    np.testing.assert_allclose(ends[0]["temperature"], temperature[0], rtol=1e-13)
    np.testing.assert_allclose(ends[1]["fuel"], ends[0]["fuel"], rtol=1e-9)


def dissolving(steps, **dynamic):
    """Acid from an inlet eats a fixed block."""
    case = plug_flow(steps, **{"RESULTSEVERY": 0, **dynamic})
    case["PARTICLE GEOMETRY"].append(box([0.2, 0.15, 0], [0.4, 0.35, 0], PHASE="rigidphase"))
    case[SPH].update(BOUNDARYPARTICLEFORMULATION="AdamiBoundaryFormulation", DENSITY_DIFFUSION=0.1,
                     PHASECHANGETYPE="OneWayScalarBelowToAbovePhaseChange",
                     PHASECHANGEDEFINITION="rigidphase phase1 sugar 0.5")
    case["SPECIES"] = [species("acid", phase1={"DIFFUSIVITY": 0.05}, rigidphase={"DIFFUSIVITY": 0.05},
                               dirichletphase={"FIXED": 1}),
                       species("starch", phase1={}, rigidphase={"INITIAL": 1}),
                       species("sugar", phase1={}, rigidphase={})]
    case["REACTIONS"] = [reaction("starch + acid -> sugar + acid", {"FACTOR": 20})]
    case["PROBES"] = [*TOTALS, {"POINT": {"NAME": "beside", "AT": [0.2, 0.05, 0], "FIELDS": "acid sugar"}}]
    case["PICTURES"] = [{"NAME": "acid", "FIELD": "acid", "EVERY": 200, "SIZE": 200}]
    water = fluid(**LIQUID)
    return phases(case, phase1=water, rigidphase=solid(), dirichletphase=water, neumannphase=water)


def test_a_solid_dissolves_with_the_same_bits_on_ranks_and_over_a_restart(sluice):
    straight = sluice(dissolving(500, RESULTSEVERY=500), "--check-memory")
    totals = probe(straight, "all")
    assert straight.report["particles"]["rigidphase"] == 0 and np.nanmax(straight.final()["sugar"]) > 0.5
    assert np.nanmax(probe(straight, "beside")["acid"]) > 0.5
    assert totals["amount_of_starch"][-1] + totals["amount_of_sugar"][-1] == pytest.approx(0.04, abs=1e-11)
    assert straight.report["loop_transfer_bytes"] == 0
    assert 0 < sluice(dissolving(290, RESTARTEVERY=290), ranks=2, prefix="a").report["particles"]["rigidphase"] < 16
    continued = sluice(dissolving(500), "--restart=290", ranks=3, prefix="a")
    assert continued.report["state_hash"] == straight.report["state_hash"]

    more = dissolving(500)
    more["SPECIES"].append(species("salt", phase1={}))
    assert "needs the state 'salt' of phase1" in sluice(more, "--restart=290", prefix="a", status=2).stderr


@pytest.mark.parametrize("rate, message", [("A^3", "particle 6 run away"),
                                           ("1e6 * cos(1e5 * t) * (A > 6)", "MAX_STEPS")])
def test_a_particle_whose_reactions_fail_is_named(sluice, rate, message):
    case = reactor(5, 0.04, {"A": "0.1 + 20 * (x > 6)"}, [reaction("-> A", rate)])
    assert message in errors_in(sluice(case, status=3))[0]


def test_a_step_too_long_for_diffusion_is_divided(sluice):
    case = resting_line(1, 0.02, 200, 0.01, [species("dye", phase1={"DIFFUSIVITY": 1, "INITIAL": "x < 0.5"})])
    np.testing.assert_allclose(sluice(case).final()["dye"], 0.5, atol=1e-6)
    result = sluice(case, "--set", "PROBLEM TYPE:NUMERICS=Compatible", status=3)
    assert "above the stable step" in result.stderr and "the species of particle" in errors_in(result)[0]


@pytest.mark.parametrize("key, value, message", [
    ("EQUATION", "A + Bee -> C", "unknown species 'Bee'"), ("EQUATION", "A + B = C", "expected one ->"),
    ("EQUATION", "A + -> C", "expected a species"), ("EQUATION", "A <-> C", "a reaction of its own"),
    ("EQUATION", "0.5 A -> C", "give a RATE"), ("EQUATION", "A B -> C", "found 'A B'"),
    ("EQUATION", "->", "at least one side"), ("HEAT", 1, "needs TEMPERATUREEVALUATION"),
    ("PHASES", "phase2", "'phase2' lacks")])
def test_a_wrong_reaction_is_an_error_with_its_line(sluice, write_case, key, value, message):
    path = write_case(reactor(1, 1, dict.fromkeys("ABC", 1), [{**reaction("A -> B", {"FACTOR": 1}), key: value}]))
    [error] = errors_in(sluice(path, status=2))
    number = next(k for k, text in enumerate(path.read_text().splitlines(), 1) if f'"{key}"' in text)
    assert message in error and f"{path.name}:{number}:" in error


@pytest.mark.parametrize("all_species, message", [
    ([species("pressure", phase1={})], "is taken"), ([species("2A", phase1={})], "a letter first"),
    ([species("A")], "at least one phase"), ([species("Co", phase1={}), species("CO", phase1={})], "named twice"),
    ([species("A", phase2={})], "phase2"), ([species("A", phase1={"INITIAL": "1 / (x - 0.5)"})], "not finite at"),
    ([species(f"s{k}", phase1={}) for k in range(17)], "at most 16")])
def test_a_wrong_species_is_an_error(sluice, all_species, message):
    [error] = errors_in(sluice(resting_line(3, 1, 1, 1, all_species), status=2))
    assert message in error


def test_slow_diffusion_that_is_put_off_keeps_its_rate_and_survives_a_restart(sluice):
    def decay(steps):
        case = resting_line(2 * np.pi, np.pi / 40, steps, 0.2 / steps,
                            [species("A", phase1={"DIFFUSIVITY": 0.1, "INITIAL": "1 + cos(x)"})])
        case[DYNAMIC].update(PRECISION="Double", RESTARTEVERY=1003)
        result = sluice(case, prefix=str(steps))
        last = result.final()
        return case, result, -np.log(2 * np.mean((last["A"].ravel() - 1) * np.cos(last["Points"][:, 0])))

    (case, result, put_off), in_each_step = decay(2000), decay(100)[2]
    assert in_each_step == pytest.approx(0.1 * 0.2, rel=0.02) and put_off == pytest.approx(in_each_step, rel=8 / 2000)
    assert int(result.stdout.split("species::diffuse")[1].split()[0]) < 600
    assert sluice(case, "--restart=1003", prefix="2000").report["state_hash"] == result.report["state_hash"]
