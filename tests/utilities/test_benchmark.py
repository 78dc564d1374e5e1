"""The logic of utilities/benchmark, on made-up samples: no test here depends on a clock."""
import json
import random
import subprocess
import sys

import pytest

from sluice_tools import runs
from sluice_tools.benchmark import history, verdict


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
        assert contest.regressions() == expected, seed


def test_a_suspect_is_sampled_until_the_machine_is_quiet():
    costs = iter([2] * 9 + [1])
    suspect = verdict.Contest(verdict.Series(lambda: {"a": next(costs)}), {"a": 1})
    sound = verdict.Contest(verdict.Series(lambda: {"b": 1}), {"b": 1})
    verdict.hold([suspect, sound], 3)
    assert suspect.regressions() == [] and len(suspect.own.samples["a"]) == 10 and len(sound.own.samples["b"]) == 3


def record(day, value, hardware="A", regressed=False, accepted=False):
    return {"commit": f"c{day}", "date": f"2030-01-{day:02}T00:00:00+00:00", "hardware": hardware, "versions": {},
            "figures": {"a, µs": value}, "references": {}, "peer": {}, "regressions": ["a, µs"] if regressed else [],
            "accepted": accepted}


def test_the_history_forgets_regressions_and_other_hardware_until_one_is_accepted(tmp_path):
    for entry in (record(1, 10), record(2, 50, hardware="B"), record(3, 12), record(4, 20, regressed=True)):
        history.add(tmp_path, entry)
    assert history.usual_figures(history.load(tmp_path), "A") == {"a, µs": 11}
    assert (tmp_path / "last-sound-commit").read_text() == "c3\n"
    [plot] = tmp_path.glob("plots/*.png")
    assert "regression" in (tmp_path / "README.md").read_text() and plot.name in (tmp_path / "README.md").read_text()
    history.add(tmp_path, record(5, 20, regressed=True, accepted=True))
    assert history.usual_figures(history.load(tmp_path), "A") == {"a, µs": 20}


def test_a_record_says_what_was_measured_on_what(binary, tmp_path):
    subprocess.run([sys.executable, "-m", "sluice_tools.benchmark", f"--sluice={binary}", "--rounds=1",
                    f"--output={tmp_path / 'a.json'}", "--cases", "example_2d", "micro"],
                   cwd=runs.REPOSITORY / "utilities", check=True)
    written = json.loads((tmp_path / "a.json").read_text())
    assert {"compiler", "Kokkos", "Trilinos"} <= set(written["versions"]) and written["hardware"]
    assert {"example_2d, ns per particle-step", "micro search::list, µs",
            "micro access::host_pointer, µs"} <= set(written["figures"])
