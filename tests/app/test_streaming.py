"""A run whose states stay on the host is the same run as one that walks the cells in memory."""
import re

import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, errors_in, flow, fluid, function, probe, sheared_layers, sloshing, \
    spilling, wave_tank
from sluice_tools import dam_break, runs
from thermal_cases import LIQUID, heat, phases, plug_flow, solid


def finer(case, factor):
    case[SPH]["INITIALPARTICLESPACING"] /= factor
    case[DYNAMIC]["TIMESTEP"] /= factor
    return case


def heated_drop(steps, **dynamic):
    """A warm wall and a source heat a square drop that is rounding."""
    shapes = [box([0, 0, 0], [1, 1, 0], PHASE="phase2"), box([0.3, 0, 0], [0.7, 0.4, 0]),
              box([0, 0, 0], [1, 1, 0], "TANK")]
    case = flow(shapes, (-1, -1, -1, 2, 2, 1), 0.04, steps, 5e-4, fluid(), DENSITYEVALUATION="DensitySummation",
                TEMPERATUREEVALUATION="TemperatureIntegration", TEMPERATUREGRADIENT=True,
                HEATSOURCETYPE="VolumeHeatSource", HEATSOURCE_FUNCT=1,
                SURFACETENSIONFORMULATION="ContinuumSurfaceForce", SURFACETENSIONCOEFFICIENT=0.05,
                STATICCONTACTANGLE=70)
    case[CONDITIONS] = {"TEMPERATURE_BOUNDARY_CONDITION": "boundaryphase 2"}
    case.update(FUNCT1=function("8 * x"), FUNCT2=function("1 + x + t"))
    case[DYNAMIC].update({"RESULTSEVERY": 0, **dynamic})
    liquid = fluid(**{**LIQUID, "REFDENSFAC": 0.98}, **heat(1, 0.05, THERMALABSORPTIVITY=1))
    return phases(case, phase1=liquid, phase2=dict(liquid), boundaryphase=solid(**heat(1, 0.05)))


def walking_cells(case):
    return {**case, DYNAMIC: {**case[DYNAMIC], "NEIGHBOUR_SEARCH": "Cells"}}


def budget(size):
    return ["--check-memory", f"--device-memory={size}"]


def slabs_of(result):
    assert result.report["states"] == "Streamed" and "streamed from the host" in result.stdout
    return int(re.search(r"(\d+) slabs", result.stdout)[1])


@pytest.mark.parametrize("case, size, loses_some", [
    (finer(sloshing(400, GRAVITY_ACCELERATION="300 -300 0"), 4), 800_000, False),
    (finer(sheared_layers(100, PRECISION="Mixed"), 4), 1_100_000, False),
    (finer(heated_drop(60), 3), 1_200_000, False),
    (finer(spilling(50, PRECISION="Mixed", GRAVITY_ACCELERATION="1500 0 -10"), 3), 3_000_000, True)],
    ids=["two sweeps of walls", "four sweeps, periodic", "heat", "particles leave"])
def test_the_bits_are_those_of_the_cell_walk(sluice, case, size, loses_some):
    streamed, resident = sluice(case, *budget(size)), sluice(walking_cells(case))
    assert slabs_of(streamed) > 3 and resident.report["states"] == "Resident"
    assert streamed.report["state_hash"] == resident.report["state_hash"]
    assert ("left the domain" in streamed.stderr) == loses_some
    assert streamed.report["peak_device_bytes"] <= size and streamed.report["loop_transfer_bytes"] > 0


@pytest.mark.parametrize("spacing, steps, buffers", [(0.016, 5, "1 buffer"), (0.006, 1, "3 buffers")])
def test_the_dam_break_runs_in_a_quarter_of_its_states(sluice, spacing, steps, buffers):
    options = runs.assignments({**dam_break.resolution(spacing), f"{DYNAMIC}:NUMSTEP": steps})
    resident = sluice(dam_break.INPUT, *options, "--set", f"{DYNAMIC}:NEIGHBOUR_SEARCH=Cells")
    quarter = sum(resident.report["particles"].values()) * dam_break.STATE_BYTES // 4
    streamed = sluice(dam_break.INPUT, *options, *budget(quarter))
    assert slabs_of(streamed) > 4 and f"through {buffers}" in streamed.stdout
    assert streamed.report["state_hash"] == resident.report["state_hash"]
    assert streamed.report["peak_device_bytes"] <= quarter


def test_ranks_and_restarts_change_no_bit(sluice):
    def case(steps):
        return finer(sheared_layers(steps, RESTARTEVERY=40), 4)

    straight = sluice(walking_cells(case(120)))
    assert slabs_of(sluice(case(40), *budget("1.1MB"), ranks=3, prefix="a")) > 1
    sluice(walking_cells(case(80)), "--restart=40", prefix="a")
    continued = sluice(case(120), *budget("1.2MB"), "--restart=80", ranks=2, prefix="a")
    assert slabs_of(continued) > 1 and continued.report["state_hash"] == straight.report["state_hash"]


def test_output_probes_and_pictures_are_the_same(sluice):
    case = finer(wave_tank(150, RESULTS_INTERVAL=0.002), 4)
    for entry in case["PROBES"]:
        next(iter(entry.values()))["INTERVAL"] = 0.001
    streamed, resident = sluice(case, *budget("1MB")), sluice(walking_cells(case))
    assert slabs_of(streamed) > 3
    for name, values in resident.final().items():
        np.testing.assert_array_equal(streamed.final()[name], values)
    for name in (next(iter(entry)) for entry in case["PROBES"]):
        for column, values in probe(resident, name).items():
            np.testing.assert_allclose(probe(streamed, name)[column], values, rtol=1e-9, atol=1e-12)
    assert np.any(probe(streamed, "FORCE")["force_x"])
    pictures = [sorted(run.prefix.parent.glob(f"{run.prefix.name}-*/*.png")) for run in (streamed, resident)]
    assert len(pictures[0]) == 2 and [p.read_bytes() for p in pictures[0]] == [p.read_bytes() for p in pictures[1]]


def test_a_budget_too_small_names_one_that_works(sluice):
    case = finer(spilling(3), 3)
    [error] = errors_in(sluice(case, *budget("100kB"), status=3))
    least = re.search(r"streamed, the particles need about ([\d.]+ .iB)", error)[1]
    assert slabs_of(sluice(case, *budget(least))) > 10


def test_what_cannot_be_streamed_is_refused_with_the_memory_that_it_needs(sluice):
    [error] = errors_in(sluice(plug_flow(1, spacing=0.005), *budget("1MB"), status=3))
    assert re.search(r"need at least [\d.]+ MiB of device memory.*cannot be combined with open boundaries", error)


def test_a_blow_up_is_found_in_the_same_step(sluice):
    case = finer(sloshing(200), 4)
    case[DYNAMIC]["TIMESTEP"] *= 8
    case["PROBLEM TYPE"]["NUMERICS"] = "Compatible"
    streamed, resident = sluice(case, *budget("800kB"), status=3), sluice(walking_cells(case), status=3)
    assert "blew up in step" in errors_in(resident)[0] and errors_in(streamed)[0] == errors_in(resident)[0]
