"""Solids in time, on ranks, over restarts, and when they fail."""
import shutil
import subprocess

import numpy as np
import pytest

from cases import errors_in, function, probe
from solid_cases import FIXED, SOLID, cantilever, domain, elastic, gauge, plastic, structure


def ringing_rod(scheme, steps, **dynamic):
    """Its first mode, with the angular frequency 5 pi, for one unit of time."""
    case = structure(domain([0, 0, 0], [1, 0.2, 0.2], [12, 1, 1], KINEM="linear"), elastic(poisson=0), steps, 1 / steps,
                     scheme, **dynamic)
    return {**case, "DESIGN SURF DIRICH CONDITIONS": FIXED, "FUNCT1": function("sin(pi * x / 2)", "0", "0"),
            "DESIGN VOL INITIAL FIELD CONDITIONS": [{"E": 1, "FIELD": "Velocity", "FUNCT": 1}],
            "PROBES": [gauge("end", "dispx total_energy", AT=[1, 0, 0]), gauge("wall", "reactx momentumx", SURFACE=1)]}


@pytest.mark.parametrize("scheme, lumps", [("GenAlpha", False), ("OneStepTheta", True), ("CentrDiff", True),
                                           ("CentrDiff", False)])
@pytest.mark.parametrize("by_mass, by_stiffness", [(0, 0), (1, 0.001)])
def test_a_rod_rings_and_decays_as_the_closed_form(sluice, scheme, lumps, by_mass, by_stiffness):
    steps = 1200 if scheme == "CentrDiff" else 400
    case = ringing_rod(scheme, steps, LUMPMASS=lumps, DAMPING="Rayleigh", M_DAMP=by_mass,
                       K_DAMP=by_stiffness)
    result = sluice(case)
    end, wall = probe(result, "end"), probe(result, "wall")
    decay = (by_mass + by_stiffness * (5 * np.pi)**2) / 2
    frequency = np.sqrt((5 * np.pi)**2 - decay**2)
    exact = np.exp(-decay * end["time"]) * np.sin(frequency * end["time"])
    assert np.abs(frequency * end["dispx"] - exact).max() < 0.02
    if decay == 0:
        np.testing.assert_allclose(end["total_energy"], end["total_energy"][0], rtol=1e-4)
        impulse = (wall["reactx"][1:] + wall["reactx"][:-1]).mean() / 2
        assert np.diff(wall["momentumx"][[0, -1]]) == pytest.approx(-impulse, rel=0.01)


@pytest.mark.parametrize("scheme, section, order",
                         [("GenAlpha", {"RHO_INF": 0.5}, 2), ("OneStepTheta", {"THETA": 0.6}, 1)])
def test_the_implicit_schemes_have_their_order(sluice, scheme, section, order):
    coefficients = {f"{SOLID}/{scheme.upper()}": section}
    ends = [probe(sluice({**ringing_rod(scheme, steps), **coefficients}), "end")["dispx"][steps // 2]
            for steps in (400, 800, 1600)]
    assert np.log2((ends[0] - ends[1]) / (ends[1] - ends[2])) == pytest.approx(order, abs=0.15)


def test_explicit_supports_follow_their_function_only_if_4c_is_corrected(sluice):
    case = cantilever(100)
    case["DESIGN SURF DIRICH CONDITIONS"] = [{"E": 1, "ONOFF": [1, 1, 1], "VAL": [0, 0, 0.1], "FUNCT": [0, 0, 1]}]
    case["PROBES"] = [gauge("root", "dispz", AT=[0, 0, 0])]
    assert probe(sluice(case), "root")["dispz"][-1] == pytest.approx(0.1 * (1 - np.exp(-1)))
    case["PROBLEM TYPE"]["NUMERICS"] = "Compatible"
    result = sluice(case)
    assert probe(result, "root")["dispz"][-1] == pytest.approx(0.1, rel=0.01) and "linear in time" in result.stderr


@pytest.mark.parametrize("options", [{}, {"TECH": "fbar"}, {"TECH": "eas_mild"}, {"cell": "HEX27"}])
def test_explicit_bits_are_the_same_on_any_threads_and_ranks_and_over_a_restart(sluice, options):
    def case(steps):
        return cantilever(steps, material=plastic(YIELD=0.1), options=options, RESTARTEVERY=70, TIMESTEP=0.005)

    straight = sluice(case(200), "--check-memory")
    assert straight.report["loop_transfer_bytes"] == 0 and straight.report["elements"] == 32
    sluice(case(100), ranks=3, prefix="a")
    sluice(case(150), "--restart=70", "--check-memory", ranks=2, prefix="a")
    continued = sluice(case(200), "--restart=last_possible", "--threads=1", prefix="a")
    assert continued.report["state_hash"] == straight.report["state_hash"]
    assert list(probe(continued, "end")["dispz"]) == list(probe(straight, "end")["dispz"])


@pytest.mark.parametrize("method, ranks", [("Multigrid", None), ("Multigrid", 2), ("Incomplete", 2), ("Direct", 2)])
@pytest.mark.parametrize("options", [{}, {"TECH": "fbar"}])
def test_all_linear_solvers_agree(sluice, method, ranks, options):
    direct, other = (sluice(cantilever(2, "Statics", options=options, LINEAR_METHOD=name), ranks=count)
                     for name, count in (("Automatic", None), (method, ranks)))
    np.testing.assert_allclose(probe(other, "end")["dispz"], probe(direct, "end")["dispz"], rtol=1e-8)
    assert (other.report["iterations"]["linear"] > 0) == (method != "Direct")


def test_a_parameter_list_reaches_the_solver(sluice, tmp_path):
    (tmp_path / "tuning.xml").write_text('<ParameterList><ParameterList name="Belos"><Parameter type="int" value="1" '
                                         'name="Maximum Iterations"/></ParameterList></ParameterList>')
    case = cantilever(1, "Statics", LINEAR_METHOD="Multigrid", LINEAR_PARAMETERS="tuning.xml", MAX_STEP_CUTS=0)
    assert "the linear solver stops" in sluice(case, status=3).stderr


@pytest.mark.parametrize("keys", [{"NORM_RESF": "Rel", "TOLRES": 1e-3}, {"NORM_DISP": "Mix", "TOLDISP": 1e-3},
                                  {"ITERNORM": "Inf", "TOLRES": 1e-4}, {"ITERNORM": "L1", "TOLDISP": 1e-2}])
def test_a_looser_test_saves_iterations(sluice, keys):
    strict, loose = (sluice(cantilever(3, "Statics", **more)) for more in ({}, {"NORMCOMBI_RESFDISP": "Or", **keys}))
    assert loose.report["iterations"]["newton"] < strict.report["iterations"]["newton"]
    np.testing.assert_allclose(probe(loose, "end")["dispz"], probe(strict, "end")["dispz"], rtol=1e-2)


def test_a_step_that_fails_is_cut_and_else_ends_the_run_with_the_last_good_state(sluice):
    def case(**keys):
        return cantilever(1, "Statics", TIMESTEP=3, MAXITER=4, material=elastic(20), NORMCOMBI_RESFDISP="Or", **keys)

    cut = sluice(case())
    assert cut.report["iterations"]["step_cuts"] > 0 and "is cut" in cut.stderr
    patient = sluice(case(), "--set", f"{SOLID}:MAXITER=50")
    assert probe(cut, "end")["dispz"][-1] == pytest.approx(probe(patient, "end")["dispz"][-1])
    failed = sluice(case(MAX_STEP_CUTS=0), status=3, ranks=2)
    assert "step 1" in failed.stderr and failed.prefix.with_name(f"{failed.prefix.name}-failure-structure.pvd").exists()


@pytest.mark.parametrize("held, words", [([1, 0, 1], "move in y"), (None, "turn")])
def test_a_body_that_is_not_held_is_named(sluice, held, words):
    case = cantilever(1, "Statics")
    case["DESIGN SURF DIRICH CONDITIONS"] = [{"E": 1, "ONOFF": held}] if held else []
    if not held:
        case.update({"DLINE-NODE TOPOLOGY": ["EDGE structure x- z- DLINE 1"], "DESIGN LINE DIRICH CONDITIONS": FIXED})
    for options, status in (([], 3), (["--check"], 2)):
        assert f"is not held: its Dirichlet conditions let it {words}" in sluice(case, *options, status=status).stderr


@pytest.mark.parametrize("cell, lumps", [("HEX8", True), ("HEX8", False), ("HEX27", True), ("HEX20", False)])
def test_the_printed_step_is_stable_and_a_far_longer_one_is_named_as_the_cause(sluice, cell, lumps):
    def case(**keys):
        own = cantilever(300, cells=(4, 1, 1), options={"cell": cell}, LUMPMASS=lumps, **keys)
        return {**own, "PROBLEM TYPE": {"PROBLEMTYPE": "Structure", "NUMERICS": "Compatible"}}

    stable = float(sluice(case(), "--check").stdout.split("stable step: about ")[1].split(")")[0])
    assert sluice(case(TIMESTEP=stable)).stderr == ""
    assert "likely cause: its step" in sluice(case(TIMESTEP=6 * stable), status=3).stderr


def test_a_signal_ends_the_run_with_a_restart(sluice, binary, write_case, tmp_path):
    command = [shutil.which("timeout"), "--preserve-status", "1", binary, write_case(cantilever(10**8)), tmp_path / "a"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "stopped by SIGTERM" in done.stderr and list(tmp_path.glob("a-restart/step-*"))


@pytest.mark.parametrize("other, words", [(cantilever(9, cells=(7, 2, 2)), "another mesh"),
                                          (cantilever(9, material=plastic()), "another history")])
def test_the_restart_of_another_solid_is_refused(sluice, other, words):
    sluice(cantilever(5, RESTARTEVERY=5), prefix="a")
    assert words in sluice(other, "--restart=5", prefix="a", status=2).stderr


OPTIONS = "STRUCTURE DOMAIN:elements:SOLID:HEX8"


@pytest.mark.parametrize("setting, words", [
    (f"{OPTIONS}:TECH=eas_ful", "eas_full"),
    (f"{OPTIONS}:FIBER1=1", "FIBER1"),
    (f"{OPTIONS}:MAT=4", "no entry MAT: 4"),
    ("MATERIALS:0:MAT_Struct_StVenantKirchhoff:NUE=0.5", "less than 0.5"),
    ("MATERIALS:0:MAT_Struct_StVenantKirchhoff:DENS=0", "a dynamic run needs"),
    ("DESIGN SURF DIRICH CONDITIONS:0:E=8", "has no DSURFACE 8"),
    ("DESIGN SURF DIRICH CONDITIONS:0:VAL=[1, 2]", "expected 3 entries"),
    ("DESIGN SURF DIRICH CONDITIONS=[{E: 1, ONOFF: [1, 0, 0]}, {E: 3, ONOFF: [1, 0, 0], VAL: [1, 0, 0]}]",
     "another value in x"),
    ("DESIGN SURFACE VOLUME CONSTRAINT 3D=[{E: 1}]", "is not supported"),
    ("DSURF-NODE TOPOLOGY=[NODE 99999 DSURFACE 1, NODE 1 DSURFACE 2]", "the node 99999, which the mesh lacks"),
    ("DSURF-NODE TOPOLOGY=[NODE 1 DSURFACE 1, NODE 1 DSURFACE 2]", "no face has all its nodes"),
    (f"{SOLID}/GENALPHA={{BETA: 0.3}}", "needs RHO_INF: -1"),
    (f"{SOLID}:DAMPING=Rayleigh", "needs a value from 0"),
    ("PROBES=[{TOTALS: {NAME: a}}]", "the problem has no particles"),
    ("PROBES=[{STRUCTURE: {NAME: a, QUANTITIES: dispx}}]", "expected one of"),
])
def test_bad_input_is_named(sluice, setting, words):
    assert any(words in error for error in errors_in(sluice(cantilever(1), "--set", setting, status=2)))


def test_the_program_shows_trilinos_nothing_of_its_own_kokkos(binary):
    def output_of(*command):
        return subprocess.run([*command, binary], capture_output=True, text=True, check=True).stdout

    if "kokkos" in output_of("readelf", "--dynamic"):
        pytest.skip("this Kokkos is a shared library")
    assert "Kokkos" not in output_of("nm", "--dynamic", "--defined-only")
