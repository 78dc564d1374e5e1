"""The logic of utilities/benchmark, on made-up samples: no test here depends on a clock."""
import itertools
import json
import os
import random
import subprocess
import sys

import pytest

from sluice_tools import runs
from sluice_tools.benchmark import history, verdict
from sluice_tools.benchmark.cases import MICRO_ON_CPU
from sluice_tools.benchmark.measure import POINTER_ACCESS, VECTOR_ACCESS, sample_micro
from sluice_tools.benchmark.verdict import Finding


def noisy(cost, seed):
    """A machine with jitter, on which others take up to half of the time in a third of the samples."""
    noise = random.Random(seed)
    return verdict.Series(lambda: {"kernel": cost * noise.uniform(1, 1.04) * noise.choice([1, 1, 1 + noise.random()])})


@pytest.mark.parametrize("has_baseline", [False, True])
@pytest.mark.parametrize("cost, expected", [(1, []), (1.15, ["kernel"])])
def test_15_percent_are_flagged_and_noise_is_not(has_baseline, cost, expected):
    for seed in range(100):
        contest = verdict.Contest(noisy(cost, seed), {"kernel": 1.01}, noisy(1, -1 - seed) if has_baseline else None)
        verdict.hold([contest], 7)
        assert contest.figures_found(Finding.REGRESSION) == expected, seed
        assert contest.figures_found(Finding.UNDECIDED) == [], seed


def overloaded(cost, seed):
    """A machine that is quiet for one sample in thirty, so that the best sample is luck."""
    noise = random.Random(seed)
    return verdict.Series(lambda: {"kernel": cost * (1 if noise.random() < 1 / 30 else noise.uniform(1.5, 2.5))})


@pytest.mark.parametrize("cost, fewest, most", [(1, 0, 1), (1.15, 96, 100)])
def test_an_overloaded_machine_only_takes_more_rounds(cost, fewest, most):
    contests = [verdict.Contest(overloaded(cost, seed), {}, overloaded(1, -1 - seed)) for seed in range(100)]
    verdict.hold(contests, 7)
    assert fewest <= sum(bool(contest.figures_found(Finding.REGRESSION)) for contest in contests) <= most


def test_hopeless_noise_is_called_so():
    costs = itertools.cycle([0.2, 0.6, 1.1, 2, 5])
    contest = verdict.Contest(verdict.Series(lambda: {"a": next(costs)}), {}, verdict.Series(lambda: {"a": 1}))
    verdict.hold([contest], 2)
    assert contest.figures_found(Finding.UNDECIDED) == ["a"] and len(contest.own.rounds) == 40


@pytest.mark.parametrize("cost, finding", [(0.5, Finding.SOUND), (1.07, Finding.SOUND), (1.09, Finding.REGRESSION),
                                           (10, Finding.REGRESSION)])
def test_a_quiet_machine_decides_soon(cost, finding):
    contest = verdict.Contest(verdict.Series(lambda: {"a": cost}), {}, verdict.Series(lambda: {"a": 1}))
    verdict.hold([contest], 1)
    assert contest.figures_found(finding) == ["a"] and len(contest.own.rounds) <= 8
    assert contest.changes() == {"a": pytest.approx(cost - 1)}


def test_a_figure_that_the_baseline_gave_only_once_is_not_judged():
    samples = iter([{"a": 1}])
    contest = verdict.Contest(verdict.Series(lambda: {"a": 2}), {}, verdict.Series(lambda: next(samples, {})))
    verdict.hold([contest], 3)
    assert not any(contest.figures_found(finding) for finding in Finding) and len(contest.own.rounds) == 3


@pytest.mark.parametrize("has_baseline", [False, True])
@pytest.mark.parametrize("pointer, vector, expected", [(6, 7, []), (5, 9, []), (8, 7, [POINTER_ACCESS])])
def test_host_pointers_regress_once_they_lose_to_a_vector(has_baseline, pointer, vector, expected):
    earlier = {POINTER_ACCESS: 5, VECTOR_ACCESS: 7}
    contest = verdict.Contest(verdict.Series(lambda: {POINTER_ACCESS: pointer, VECTOR_ACCESS: vector}), earlier,
                              verdict.Series(lambda: earlier) if has_baseline else None)
    verdict.hold([contest], 3)
    assert contest.figures_found(Finding.REGRESSION) == expected and contest.figures_found(Finding.UNDECIDED) == []


def test_a_suspect_is_sampled_until_the_machine_is_quiet():
    costs = iter([2] * 9 + [1])
    suspect = verdict.Contest(verdict.Series(lambda: {"a": next(costs)}), {"a": 1})
    sound = verdict.Contest(verdict.Series(lambda: {"b": 1}), {"b": 1})
    verdict.hold([suspect, sound], 3)
    assert suspect.figures_found(Finding.SOUND) == ["a"]
    assert len(suspect.own.rounds) == 10 and len(sound.own.rounds) == 3


def record(day, value, hardware="A", regressed=False, accepted=False, undecided=False):
    return {"commit": f"c{day}", "date": f"2030-01-{day:02}T00:00:00+00:00", "hardware": hardware, "versions": {},
            "figures": {"a, µs": value}, "changes": {"a, µs": 0.1}, "peer": {}, "accepted": accepted,
            "regressions": ["a, µs"] if regressed else [], "undecided": ["a, µs"] if undecided else []}


def test_the_history_forgets_regressions_and_other_hardware_until_one_is_accepted(tmp_path):
    for entry in (record(1, 10), record(2, 50, hardware="B"), record(3, 12), record(4, 20, regressed=True)):
        history.add(tmp_path, entry)
    assert history.usual_figures(history.load(tmp_path), "A") == {"a, µs": 11}
    assert (tmp_path / "last-sound-commit").read_text() == "c3\n"
    [plot] = tmp_path.glob("plots/*.png")
    assert "regression" in (tmp_path / "README.md").read_text() and plot.name in (tmp_path / "README.md").read_text()
    history.add(tmp_path, record(5, 20, regressed=True, accepted=True))
    assert history.usual_figures(history.load(tmp_path), "A") == {"a, µs": 20}


def test_an_undecided_commit_is_marked_and_is_not_the_next_baseline(tmp_path):
    for entry in (record(1, 10), record(2, 11, undecided=True)):
        history.add(tmp_path, entry)
    assert (tmp_path / "last-sound-commit").read_text() == "c1\n"
    assert "+10.0 %, too noisy to tell" in (tmp_path / "README.md").read_text()


def test_the_solvers_log_does_not_disturb_the_micro_benchmarks(binary, tmp_path):
    talkative = tmp_path / "sluice_micro_benchmarks"
    talkative.write_text(f'#!/bin/sh\necho "states:    on the device"\n'
                         f'exec "{binary.with_name(talkative.name)}" "$@" --benchmark_filter=access\n')
    talkative.chmod(0o755)
    assert set(sample_micro(tmp_path / "sluice", MICRO_ON_CPU)) == {POINTER_ACCESS, VECTOR_ACCESS}


def test_a_record_says_what_was_measured_on_what(binary, tmp_path):
    subprocess.run([sys.executable, "-m", "sluice_tools.benchmark", f"--sluice={binary}", "--rounds=1",
                    f"--output={tmp_path / 'a.json'}", "--cases", "example_2d", "micro"],
                   cwd=runs.REPOSITORY / "utilities", env={**os.environ, "PYTHONPATH": str(runs.REPOSITORY / "python")},
                   check=True)
    written = json.loads((tmp_path / "a.json").read_text())
    assert {"compiler", "Kokkos", "Trilinos"} <= set(written["versions"]) and written["hardware"]
    assert {"example_2d, ns per particle-step", "micro search::list, µs", "micro access::host_pointer, µs",
            POINTER_ACCESS, VECTOR_ACCESS} <= set(written["figures"])
