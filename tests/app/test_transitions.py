"""Runs in which particles come, go and change their phase keep the promises of all others."""
import pytest

from cases import DYNAMIC
from thermal_cases import drifting_ice, melt_pool, warm_junction

CASES = [warm_junction, melt_pool, drifting_ice]


def outcome(result):
    return result.report["state_hash"], result.report["particles"]


@pytest.mark.parametrize("precision", ["Double", "Mixed"])
@pytest.mark.parametrize("case", CASES)
def test_the_bits_are_the_same_on_any_ranks_and_over_restarts(sluice, case, precision):
    def settings(steps):
        return case(steps, PRECISION=precision, RESTARTEVERY=97)

    straight = sluice(settings(400))
    assert outcome(sluice(settings(400), "--threads=1")) == outcome(straight)
    first = sluice(settings(200), ranks=2, prefix="a")
    assert first.report["particles"] != sluice(settings(0)).report["particles"]
    sluice(settings(300), "--restart=194", "--check-memory", ranks=3, prefix="a")
    assert outcome(sluice(settings(400), "--restart=last_possible", prefix="a")) == outcome(straight)


@pytest.mark.parametrize("case", CASES)
def test_a_restart_of_any_step_continues_to_the_same_bits(sluice, case):
    """Some of them follow a change at once."""
    settings = case(160, RESTARTEVERY=1)
    straight = sluice(settings, prefix="a")
    for step in range(140, 160):
        assert outcome(sluice(settings, f"--restart={step}", f"--restartfrom={straight.prefix}")) == outcome(straight)


@pytest.mark.parametrize("search", ["Lists", "Cells"])
@pytest.mark.parametrize("case", CASES)
def test_no_state_goes_to_the_host(sluice, case, search):
    plain, checked = (sluice(case(300, NEIGHBOUR_SEARCH=search), *options) for options in ([], ["--check-memory"]))
    assert checked.report["loop_transfer_bytes"] == 0 and outcome(checked) == outcome(plain)


@pytest.mark.parametrize("case", CASES)
def test_output_and_probes_leave_the_run_as_it_is(sluice, case):
    settings = case(150, TRANSFER_EVERY=True)
    bare = sluice(settings)
    settings[DYNAMIC].update(RESULTSEVERY=1, WRITE_GHOSTED_PARTICLES=True)
    [solid] = settings["PARTICLE GEOMETRY"][1 if case is warm_junction else 0].values()
    solid["NAME"] = "solid"
    settings["PROBES"] = [{"FORCE": {"NAME": "force", "PART": "solid", "EVERY": 1}}, {"TOTALS": {"NAME": "all"}}]
    settings["PICTURES"] = [{"NAME": "heat", "FIELD": "temperature", "HIDE": "phase1", "EVERY": 50, "SIZE": 100},
                            {"NAME": "phases", "EVERY": 50, "SIZE": 100}]
    assert outcome(sluice(settings, ranks=2)) == outcome(bare)
