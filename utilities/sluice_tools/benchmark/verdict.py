"""Tells a regression from noise.

Other work on a machine only ever slows a run, so the best of several samples stands for a figure. Samples of all cases
and binaries are interleaved, so that a bad minute hits them alike. A figure that looks worse than its reference is
sampled further before it counts.
"""
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sluice_tools.benchmark.measure import Figures

TOLERANCE = 0.08
PATIENCE = 5  # a suspect is sampled up to this many times as often as the others


@dataclass
class Series:
    """The samples of one case on one binary."""
    take: Callable[[], Figures]
    samples: dict[str, list[float]] = field(default_factory=dict)

    def extend(self) -> None:
        for name, value in self.take().items():
            self.samples.setdefault(name, []).append(value)

    def best(self) -> Figures:
        return {name: min(values) for name, values in self.samples.items()}


@dataclass
class Contest:
    """One case. The reference of a figure is the baseline's if there is one, else the recorded one."""
    own: Series
    recorded: Figures
    baseline: Series | None = None
    peer: Series | None = None

    def references(self) -> Figures:
        known = self.baseline.best() if self.baseline else self.recorded
        return {name: known[name] for name in self.own.samples if name in known}

    def regressions(self) -> list[str]:
        best = self.own.best()
        return [name for name, reference in self.references().items() if best[name] > (1 + TOLERANCE) * reference]


def hold(contests: Sequence[Contest], rounds: int, on_round: Callable[[int], None] = lambda _: None) -> None:
    for number in range(PATIENCE * rounds):
        undecided = [contest for contest in contests if number < rounds or contest.regressions()]
        if not undecided:
            return
        on_round(number + 1)
        for contest in undecided:
            for series in (contest.own, contest.baseline, contest.peer if number < rounds else None):
                if series:
                    series.extend()
