"""The files of a run, as tables and arrays."""
import csv
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sluice import vtk
from sluice.errors import InputError

_NAMES = {"Points": "position", "globalid": "id", "structure": "solid", "particlewalls": "walls"}


class Frame(Mapping[str, NDArray[Any]]):
    """The arrays of one written step, from all ranks. They are read when they are first asked for."""

    def __init__(self, time: float, path: Path) -> None:
        self.time = time
        self.path = path
        self._loaded: vtk.Arrays | None = None

    def _arrays(self) -> vtk.Arrays:
        if self._loaded is None:
            self._loaded = {_NAMES.get(name, name.replace(" ", "_")): values
                            for name, values in vtk.read_step(self.path).items()}
        return self._loaded

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._arrays():
            raise KeyError(f"the frame has no array '{name}'; it has {', '.join(self._arrays())}")
        return self._arrays()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays())

    def __len__(self) -> int:
        return len(self._arrays())


class Results:
    """What one run has written."""

    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix

    def _files(self, pattern: str) -> dict[str, Path]:
        matches = ((re.fullmatch(re.escape(self.prefix.name) + pattern, path.name), path)
                   for path in sorted(self.prefix.parent.iterdir()))
        return {match[1]: path for match, path in matches if match}

    @property
    def probes(self) -> dict[str, dict[str, NDArray[np.float64]]]:
        """For each probe, its columns by their headings, as pandas.DataFrame takes them. An empty cell is NaN."""
        return {name: _read_probe(path) for name, path in self._files(r"-probe-(.+)\.csv").items()}

    def _collections(self) -> dict[str, Path]:
        others = self._files(r"-(structure|particlewalls|maxwell|"
                             r"(?:surface|failure|maxwell|(?:rigid)?particle-wall)-.+)\.pvd")
        return self._files(r"-particle-(\w+)-owned\.pvd") | {_NAMES.get(name, name): path
                                                             for name, path in others.items()}

    @property
    def series(self) -> list[str]:
        """What has frames: the phases, 'solid', 'walls', 'maxwell', and 'surface-' or 'maxwell-' with the name of
        such a probe."""
        return list(self._collections())

    def frames(self, series: str | None = None) -> list[Frame]:
        """In the order of time. The default is 'phase1', or without particles the solid or the electromagnetic
        field."""
        collections = self._collections()
        series = series or next((name for name in ("phase1", "solid", "maxwell") if name in collections), "phase1")
        if series not in collections:
            raise InputError(f"the run '{self.prefix}' has no frames of '{series}'; it has "
                             f"{', '.join(collections) or 'none'}")
        return [Frame(time, path) for time, path in vtk.list_steps(collections[series])]


def _read_probe(path: Path) -> dict[str, NDArray[np.float64]]:
    whole_lines = path.read_text(encoding="utf-8").split("\n")[:-1]  # a killed run may have left half a row
    headings, *rows = csv.reader(whole_lines)
    table = np.array([[cell or "nan" for cell in row] for row in rows], dtype=float).reshape(-1, len(headings))
    return dict(zip(headings, table.T))


def runs_under(prefix: Path) -> list[Path]:
    """The prefix and those of the runs that continued it, the newest last."""
    if not Path(f"{prefix}.run").is_file():
        known = sorted(path.stem for path in prefix.parent.glob("*.run"))
        raise InputError(f"no run has the prefix '{prefix}'" + (f"; that folder has {', '.join(known)}" * bool(known)))
    lists = Results(prefix)._files(r"-(\d+)\.run")
    return [prefix, *(path.with_suffix("") for _, path in sorted(lists.items(), key=lambda entry: int(entry[0]))
                      if path.read_bytes().startswith(b"continues "))]


def read(prefix: str | os.PathLike[str]) -> Results:
    """The results under a prefix such as 'output/dam', with all that its continuations have added."""
    return Results(runs_under(Path(prefix).absolute())[-1])
