"""What a solid does with the keys that are left out."""
import re
import time
from xml.etree import ElementTree

import numpy as np
import pytest

from cases import function, probe
from sluice import vtk
from solid_cases import FAULTS, FIXED, SOLID, cantilever, domain, elastic, gauge, structure


def rod(**dynamic):
    """A pull of 1 sets in at once. At rest it would move the end by 0.01, and the first period is 0.4."""
    case = structure(domain([0, 0, 0], [1, 0.2, 0.2], [20, 1, 1], KINEM="linear"), elastic(poisson=0))
    del case["IO"]
    return {**case, SOLID: dynamic, "DESIGN SURF DIRICH CONDITIONS": FIXED,
            "DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "ONOFF": [1, 0, 0], "VAL": [1, 0, 0]}],
            "PROBES": [gauge("end", "dispx", AT=[1, 0, 0])]}


def frames(result):
    return [float(step.attrib["timestep"])
            for step in ElementTree.parse(f"{result.prefix}-structure.pvd").iter("DataSet")]


def test_a_static_load_that_does_not_vary_is_solved_once_and_written(sluice):
    result = sluice(rod(DYNAMICTYPE="Statics"))
    found = vtk.read_piece(result.prefix.parent / f"{result.prefix.name}-vtk-files/structure-00001-0.vtu")
    assert result.report["steps"] == 1 and result.stderr == ""
    np.testing.assert_allclose(found["displacement"][:, 0], 0.01 * found["Points"][:, 0], atol=1e-14)
    np.testing.assert_allclose(found["nodal_cauchy_stresses_xyz"][:, 0], 1)


@pytest.mark.parametrize("keys", [{"MAXTIME": 2}, {"MAXTIME": 2, "TIMESTEP": 0.3}, {"MAXTIME": 2, "NUMSTEP": 4},
                                  {"TIMESTEP": 0.005, "MAXTIME": 2}, {"TIMESTEP": 4, "NUMSTEP": 2}])
def test_a_static_load_that_varies_is_followed_to_the_end(sluice, keys):
    case = {**rod(DYNAMICTYPE="Statics", **keys), "FUNCT1": function("t")}
    case["DESIGN SURF NEUMANN CONDITIONS"][0]["FUNCT"] = [1, 0, 0]
    result, end = sluice(case), keys.get("MAXTIME", 8)
    assert probe(result, "end")["dispx"][-1] == pytest.approx(0.01 * end)
    assert frames(result)[-1] == pytest.approx(end) and len(frames(result)) <= 52


@pytest.mark.parametrize("scheme", ["GenAlpha", "CentrDiff"])
def test_a_dynamic_run_needs_only_its_end(sluice, scheme):
    result = sluice(rod(DYNAMICTYPE=scheme, MAXTIME=1.1))
    found = probe(result, "end")
    sawtooth = 0.02 - 0.1 * np.abs(found["time"] % 0.4 - 0.2)
    assert found["time"][-1] == pytest.approx(1.1) and np.abs(found["dispx"] - sawtooth).max() < 1e-3
    assert 25 < len(frames(result)) <= 52 and result.stderr == ""


def test_4c_stops_after_200_steps_and_writes_nothing(sluice):
    result = sluice(rod(TIMESTEP=0.001, MAXTIME=1), "--set", "PROBLEM TYPE:NUMERICS=Compatible")
    assert result.report["steps"] == 200 and not list(result.prefix.parent.glob("*.pvd"))


def test_a_factor_of_damping_switches_it_on(sluice):
    assert probe(sluice(rod(DYNAMICTYPE="CentrDiff", MAXTIME=2, M_DAMP=20)), "end")["dispx"][-1] == pytest.approx(0.01)


def test_a_tiny_beam_bends_as_a_large_one(sluice):
    for settings in ([], ["--set", f"{SOLID}:TOLRES=1e-8"], ["--set", f"{SOLID}:NORM_RESF=Abs"],
                     ["--set", f"{SOLID}:LINEAR_METHOD=Multigrid"]):
        result = sluice(FAULTS / "micro_beam.yaml", *settings)
        assert probe(result, "end")["dispz"][-1] == pytest.approx(-1.067e-6, rel=1e-3)
        assert probe(result, "root")["reactz"][-1] == pytest.approx(-5e-10, rel=1e-4)


@pytest.mark.parametrize("load, settings", [(21000, []), (21000, ["--set", f"{SOLID}:TOLRES=1e-8"]), (1, [])])
def test_newtons_method_ends_at_rounding(sluice, load, settings):
    result = sluice(FAULTS / "fbar_cantilever.yaml", "--set", f"DESIGN SURF NEUMANN CONDITIONS:0:VAL=[0, 0, {load}]",
                    *settings, status=None)
    assert result.report["results"][0]["value"] == pytest.approx(load / 100, rel=1e-6, abs=1e-5)
    assert result.report["iterations"]["newton"] < 10 and result.report["iterations"]["step_cuts"] == 0


def test_a_body_that_is_unloaded_returns_to_rest(sluice):
    case = cantilever(40, "Statics")
    case["FUNCT1"] = function("t < 0.3")
    result = sluice(case)
    assert abs(probe(result, "end")["dispz"][-1]) < 1e-12 and result.report["iterations"]["step_cuts"] == 0


@pytest.mark.parametrize("solver, keys, is_direct", [("UMFPACK", {}, True), ("Belos", {}, False),
                                                     ("Superlu", {"LINEAR_METHOD": "Multigrid"}, False)])
def test_a_section_solver_may_ask_for_the_direct_one(sluice, solver, keys, is_direct):
    case = cantilever(1, "Statics", cells=(120, 2, 2), options={"KINEM": "linear"}, LINEAR_SOLVER=2, **keys)
    result = sluice({**case, "SOLVER 1": {"SOLVER": "UMFPACK"}, "SOLVER 2": {"SOLVER": solver, "NAME": "Structure"}})
    assert (result.report["iterations"]["linear"] == 0) == is_direct


@pytest.mark.parametrize("cells", [(4000, 1000, 1000), (10**9, 10**9, 10**9), (600, 600, 600)])
def test_a_solid_that_cannot_fit_is_refused_at_once(sluice, cells):
    start = time.monotonic()
    result = sluice(cantilever(1, "Statics", cells=cells), "--check", status=2)
    assert "STRUCTURE DOMAIN: the solid is too large" in result.stderr and time.monotonic() - start < 10


def test_the_implicit_step_resolves_a_load_that_swings(sluice):
    """With the usual thousand steps, each would be one period of the load."""
    case = rod(MAXTIME=2e4)
    case["DESIGN SURF NEUMANN CONDITIONS"][0]["FUNCT"] = [1, 0, 0]
    result = sluice({**case, "FUNCT1": function("sin(2 * pi * t / 20)")}, "--check")
    step = float(re.search(r"TIMESTEP: (\S+)", result.stdout)[1])
    assert step == pytest.approx(20 / 63, rel=0.05)
