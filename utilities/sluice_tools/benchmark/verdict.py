"""Tells a regression from noise.

Samples of all cases and binaries are interleaved, so that a bad minute hits them alike. Against a baseline, a case is
sampled until the ratios of its rounds say for each figure whether it is slower or not. Against records there are no
such pairs. Other work only ever slows a run, so there the best sample counts, and one that looks bad gets more tries.
"""
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from sluice_tools.benchmark.measure import POINTER_ACCESS, VECTOR_ACCESS, Figures

TOLERANCE = 0.08
SLOWDOWN = 0.15  # what must not be missed
# High, since dozens of figures are weighed in every round, and real noise is flatter than the model.
ODDS_TO_CLEAR, ODDS_TO_FLAG = 1e3, 1e5
LEAST_NOISE = 0.002  # for figures that never vary, such as bytes
FEWEST_ROUNDS_TO_FLAG = 8
PATIENCE_WITH_BASELINE, PATIENCE_WITH_RECORDS = 20, 5  # times the usual rounds


class Finding(Enum):
    SOUND = auto()
    REGRESSION = auto()
    UNDECIDED = auto()


def weigh(log_ratios: Sequence[float]) -> Finding:
    """A sequential likelihood-ratio test. A median above the tolerance must rule out that nothing has changed, and one
    below it must rule out SLOWDOWN. The noise is taken as Laplace's, so that a disturbed sample weighs little."""
    median = statistics.median(log_ratios)

    def misfit(centre: float) -> float:
        return sum(abs(ratio - centre) + LEAST_NOISE for ratio in log_ratios)

    def rules_out(change: float, odds: float) -> bool:
        return (len(log_ratios) - 1) * math.log(misfit(math.log1p(change)) / misfit(median)) > math.log(odds)

    if median <= math.log1p(TOLERANCE):
        return Finding.SOUND if rules_out(SLOWDOWN, ODDS_TO_CLEAR) else Finding.UNDECIDED
    is_certain = len(log_ratios) >= FEWEST_ROUNDS_TO_FLAG and rules_out(0, ODDS_TO_FLAG)
    return Finding.REGRESSION if is_certain else Finding.UNDECIDED


@dataclass
class Series:
    """The samples of one case on one binary."""
    take: Callable[[], Figures]
    rounds: list[Figures] = field(default_factory=list)

    def extend(self) -> None:
        self.rounds.append(self.take())

    def samples(self) -> dict[str, list[float]]:
        names = dict.fromkeys(name for figures in self.rounds for name in figures)
        return {name: [figures[name] for figures in self.rounds if name in figures] for name in names}

    def best(self) -> Figures:
        return {name: min(values) for name, values in self.samples().items()}


@dataclass
class Contest:
    """One case. The reference of a figure is the baseline's if there is one, else the recorded one."""
    own: Series
    recorded: Figures
    baseline: Series | None = None
    peer: Series | None = None

    def references(self) -> Figures:
        known = self.baseline.best() if self.baseline else self.recorded
        return {name: known[name] for name in self.own.samples() if name in known}

    def log_ratios(self, baseline: Series) -> dict[str, list[float]]:
        """Round by round. A region so short that most rounds leave it out is not judged."""
        pairs = list(zip(self.own.rounds, baseline.rounds))
        ratios = {name: [math.log(own[name] / other[name]) for own, other in pairs if name in own and name in other]
                  for name in self.own.samples()}
        return {name: values for name, values in ratios.items() if 2 * len(values) > len(pairs)}

    def changes(self) -> Figures:
        if self.baseline:
            return {name: math.expm1(statistics.median(values))
                    for name, values in self.log_ratios(self.baseline).items()}
        best = self.own.best()
        return {name: best[name] / reference - 1 for name, reference in self.references().items()}

    def findings(self) -> dict[str, Finding]:
        if self.baseline:
            found = {name: weigh(values) for name, values in self.log_ratios(self.baseline).items()}
        else:
            found = {name: Finding.REGRESSION if change > TOLERANCE else Finding.SOUND
                     for name, change in self.changes().items()}
        best = self.own.best()
        # The order of linking alone moves such a short loop by 15 %, so it only has to keep up with the vector's.
        return found | {name: Finding.SOUND for name in (POINTER_ACCESS, VECTOR_ACCESS)
                        if name in found and best[name] <= best[VECTOR_ACCESS]}

    def figures_found(self, finding: Finding) -> list[str]:
        return [name for name, found in self.findings().items() if found is finding]

    def wants_more(self, rounds: int) -> bool:
        taken = len(self.own.rounds)
        if taken < rounds:
            return True
        found = self.findings().values()
        if not self.baseline:
            return Finding.REGRESSION in found and taken < PATIENCE_WITH_RECORDS * rounds
        is_open = Finding.UNDECIDED in found and Finding.REGRESSION not in found
        return is_open and taken < PATIENCE_WITH_BASELINE * rounds


def hold(contests: Sequence[Contest], rounds: int, on_round: Callable[[int], None] = lambda _: None) -> None:
    number = 0
    while running := [contest for contest in contests if contest.wants_more(rounds)]:
        number += 1
        on_round(number)
        for contest in running:
            pair = (contest.own, contest.baseline) if number % 2 else (contest.baseline, contest.own)
            for series in (*pair, contest.peer if number <= rounds else None):
                if series:
                    series.extend()
