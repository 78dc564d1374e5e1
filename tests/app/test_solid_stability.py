"""The stable step of a solid, and the watch over its energy."""
import re

import numpy as np
import pytest

from cases import function, probe
from solid_cases import FAULTS, FIXED, SOLID, cantilever, domain, elastic, gauge, grains_on_block, plastic, structure

GROWS = "energy has grown beyond the work done on it"
RUBBER = [{"MAT": 9, "MAT_ElastHyper": {"MATIDS": [2], "DENS": 1}},
          {"MAT": 2, "ELAST_CoupNeoHooke": {"YOUNG": 100, "NUE": 0.4}}]


def test_a_step_that_is_not_stable_is_divided(sluice):
    divided = sluice(FAULTS / "unstable_solid.yaml")
    fine = sluice(FAULTS / "unstable_solid.yaml", "--set", f"{SOLID}:TIMESTEP=1e-5", "--set", f"{SOLID}:NUMSTEP=880")
    np.testing.assert_allclose(probe(divided, "end")["dispz"], probe(fine, "end")["dispz"][::8], atol=5e-6)
    assert "substeps:" in divided.stdout and divided.stderr == ""


def test_4c_does_not_divide_it_and_the_run_ends_with_the_cause(sluice):
    failed = sluice(FAULTS / "unstable_solid.yaml", "--set", "PROBLEM TYPE:NUMERICS=Compatible", status=3)
    assert GROWS in failed.stderr and "likely cause: its step" in failed.stderr


@pytest.mark.parametrize("materials, stretch, force", [
    (RUBBER, 0.3, None), ([{"MAT": 9, **elastic(poisson=0)}], 3, 100 * 3 * (3**2 - 1) / 2)])
def test_the_step_follows_elements_that_grow_stiff(sluice, materials, stretch, force):
    """Slowly squashed or stretched, a block carries what statics says."""
    def end_force(scheme, **dynamic):
        case = {**structure(domain([0, 0, 0], [1, 1, 1], [3, 2, 2])), "MATERIALS": materials,
                SOLID: {"DYNAMICTYPE": scheme, "MAXTIME": 20, **dynamic}, "FUNCT1": function("sin(pi * t / 40)^2"),
                "DESIGN SURF DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 0, 0]}, {"E": 2, "ONOFF": [1, 0, 0],
                                                  "VAL": [stretch - 1, 0, 0], "FUNCT": [1, 0, 0]}],
                "DESIGN VOL DIRICH CONDITIONS": [{"E": 1, "ONOFF": [0, 1, 1]}],
                "PROBES": [gauge("wall", "reactx", SURFACE=1)]}
        return probe(sluice(case), "wall")["reactx"][-1]

    assert end_force("CentrDiff") == pytest.approx(force or end_force("Statics", NUMSTEP=10), rel=1e-3)


@pytest.mark.parametrize("lumps", ["true", "false"])
def test_damping_and_a_consistent_mass_keep_the_bits_on_any_ranks(sluice, lumps):
    options = ("--set", f"{SOLID}:LUMPMASS={lumps}", "--set", f"{SOLID}:NUMSTEP=20")
    alone = sluice(FAULTS / "stiffness_damping.yaml", *options, "--check-memory", "--threads=2")
    shared = sluice(FAULTS / "stiffness_damping.yaml", *options, ranks=3)
    assert alone.report["state_hash"] == shared.report["state_hash"] and alone.report["loop_transfer_bytes"] == 0
    assert list(probe(alone, "root")["reactz"]) == list(probe(shared, "root")["reactz"])


def test_divided_steps_keep_their_bits_over_a_restart(sluice):
    def case(steps):
        own = cantilever(steps, TIMESTEP=0.11, RESTARTEVERY=13)
        own["DESIGN SURF NEUMANN CONDITIONS"][0].update(ONOFF=[1, 0, 1], VAL=[40, 0, 1], FUNCT=[1, 0, 1])
        return own

    straight = sluice(case(30), "--check-memory")
    sluice(case(13), ranks=2, prefix="a")
    assert sluice(case(30), "--restart=13", prefix="a").report["state_hash"] == straight.report["state_hash"]
    assert straight.report["loop_transfer_bytes"] == 0


def test_an_unstable_scheme_ends_alike_on_any_ranks_and_over_a_restart(sluice):
    def case(steps):
        return {**cantilever(steps, "OneStepTheta", options={"KINEM": "linear"}, RESTARTEVERY=10),
                f"{SOLID}/ONESTEPTHETA": {"THETA": 0.45}}

    def verdict(result):
        assert GROWS in result.stderr and "THETA below 0.5" in result.stderr
        return re.search("by step.*", result.stderr)[0]

    straight = verdict(sluice(case(200), status=3))
    sluice(case(10), prefix="a")
    assert verdict(sluice(case(200), "--restart=10", ranks=2, prefix="a", status=3)) == straight


def test_the_solid_of_a_coupled_run_is_watched_too(sluice):
    case = grains_on_block(300, "twowaycoup")
    case[SOLID]["DYNAMICTYPE"] = "OneStepTheta"
    case["PASI DYNAMIC"]["CONVTOLRELATIVEFORCE"] = 1e-6
    assert GROWS in sluice({**case, f"{SOLID}/ONESTEPTHETA": {"THETA": 0.3}}, status=3).stderr


SCHEMES = [("CentrDiff", {"LUMPMASS": True}, 1), ("CentrDiff", {"LUMPMASS": False}, 1), ("GenAlpha", {}, 1),
           ("GenAlpha", {}, 0.5), ("GenAlpha", {}, 0)]
DRIVES = {
    "sudden load": {"DESIGN POINT NEUMANN CONDITIONS": [{"E": 1, "ONOFF": [1, 0, 0], "VAL": [0.01, 0, 0]}]},
    "late load": {"DESIGN POINT NEUMANN CONDITIONS": [{"E": 1, "ONOFF": [1, 0, 0], "VAL": [0.01, 0, 0],
                                                       "FUNCT": [1, 0, 0]}]},
    "jump": {"DESIGN POINT DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 0, 0], "VAL": [0.01, 0, 0], "FUNCT": [1, 0, 0]}]},
    "kink": {"DESIGN POINT DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 0, 0], "VAL": [1e-3, 0, 0], "FUNCT": [2, 0, 0]}]},
    "blow": {"DESIGN POINT INITIAL FIELD CONDITIONS": [{"E": 1, "FIELD": "Velocity", "FUNCT": 3}]},
}


@pytest.mark.parametrize("scheme, keys, spectral_radius", SCHEMES)
@pytest.mark.parametrize("drive", DRIVES)
def test_no_alarm_is_raised_by_what_the_step_cannot_resolve(sluice, scheme, keys, spectral_radius, drive):
    """Each restart makes it look."""
    for step in (0.049, 0.02) if scheme == "CentrDiff" else (0.05, 0.3, 30):
        case = structure(domain([0, 0, 0], [1, 1, 1], [2, 1, 1], KINEM="linear"), elastic(poisson=0), 12, step, scheme,
                         RESTARTEVERY=int(scheme == "CentrDiff"), **keys)
        sluice({**case, **DRIVES[drive], f"{SOLID}/GENALPHA": {"RHO_INF": spectral_radius},
                "DNODE-NODE TOPOLOGY": ["CORNER structure x+ y+ z+ DNODE 1"], "DESIGN SURF DIRICH CONDITIONS": FIXED,
                "FUNCT1": function(f"t > {2.9 * step}"), "FUNCT3": function("0.1"),
                "FUNCT2": function(f"(t > {2.99 * step}) * (t / {step} - 2.99)")})


@pytest.mark.parametrize("law", ["MAT_Struct_PlasticNlnLogNeoHooke", "MAT_Struct_ThermoPlasticHyperElast"])
def test_the_internal_energy_leaves_out_plastic_work(sluice, law):
    case = structure(domain([0, 0, 0], [1, 1, 1], [1, 1, 1]), plastic(law, YOUNG=1000), 10, 1, "GenAlpha")
    case.update({"FUNCT1": function("t"), "PROBES": [gauge("end", "stress_xx internal_energy", AT=[1, 1, 1])],
                 f"{SOLID}/GENALPHA": {"RHO_INF": 0.5},
                 "DESIGN SURF DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 0, 0]}, {"E": 2, "ONOFF": [1, 0, 0],
                                                   "VAL": [0.02, 0, 0], "FUNCT": [1, 0, 0]}]})
    found = probe(sluice(case), "end")
    assert found["internal_energy"][-1] == pytest.approx(found["stress_xx"][-1]**2 / 2000, rel=0.03)
