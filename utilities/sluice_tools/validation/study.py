"""What a validation case consists of."""
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sluice.curves import Curve, Panel
from sluice.tables import Numbers, Table, read_table

SPACING = "PARTICLE DYNAMIC/SPH:INITIALPARTICLESPACING"
GRAVITY = 9.81


@dataclass(frozen=True)
class Figure:
    """A result, with the bounds that it must keep if it is a check."""
    name: str
    value: float
    bounds: tuple[float, float] | None = None

    def holds(self) -> bool:
        return self.bounds is None or self.bounds[0] <= self.value <= self.bounds[1]

    def of(self, run: str) -> "Figure":
        return Figure(f"{run}: {self.name}", self.value, self.bounds)


def error_of(name: str, value: float, expected: float, percent: float) -> Figure:
    return Figure(f"error of the {name}, %", 100 * (value / expected - 1), (-percent, percent))


@dataclass(frozen=True)
class Folders:
    results: Path
    data: Path

    def probe(self, run: str, name: str) -> Table:
        return read_table(self.results / f"{run}-probe-{name}.csv")

    def curve(self, run: str, name: str, column: str, label: str = "sluice") -> Curve:
        table = self.probe(run, name)
        return Curve(label, table.numbers("time"), table.numbers(column))

    def last(self, run: str, name: str, column: str) -> float:
        return float(self.probe(run, name).numbers(column)[-1])

    def samples(self, run: str, name: str, *columns: str) -> list[Numbers]:
        """Each column of a probe, with a row for each time and in it the points of the line."""
        table = self.probe(run, name)
        return [table.numbers(column).reshape(len(set(table.words("step"))), -1) for column in columns]

    def last_profile(self, run: str, name: str, along: str, column: str, label: str = "sluice") -> Curve:
        places, values = self.samples(run, name, along, column)
        return Curve(label, places[-1], values[-1])

    def report(self, run: str) -> dict[str, Any]:
        return dict(json.loads((self.results / f"{run}.json").read_text()))

    def reference(self, name: str) -> Table:
        return read_table(self.data / f"{name}.csv")


Verdict = tuple[list[Figure], dict[str, list[Panel]]]  # the plots are by the name of their file


@dataclass(frozen=True)
class Study:
    name: str
    runs: Mapping[str, Mapping[str, object]]  # the settings, by prefix
    judge: Callable[[Folders], Verdict]
    needs_data: bool = True
    folder: str = "validation"  # of its input file
    source: str | None = None  # the name of that file, if it is not its own
    write_input: Callable[[str, Path], Path] | None = None  # or it makes the file of a prefix in a folder
    tables: tuple[str, ...] = ()  # files of the reference data that such an input expects beside it
