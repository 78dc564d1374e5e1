"""Meshes of hexahedra, made of patches that are images of the unit cube."""
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sluice.tables import Numbers

Coordinates = Sequence[ArrayLike]
Mapping = Callable[[Numbers, Numbers, Numbers], Coordinates]
Test = Callable[[Numbers, Numbers, Numbers], ArrayLike]

CORNERS = np.array([[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0], [0, 0, 2], [2, 0, 2], [2, 2, 2], [0, 2, 2]])
MIDDLES = "01 12 23 30 04 15 26 37 45 56 67 74 02 05 16 27 34 46 06".split()
NODES = np.array([*CORNERS, *((CORNERS[int(ends[0])] + CORNERS[int(ends[1])]) // 2 for ends in MIDDLES)])


def box(lower: Sequence[float], upper: Sequence[float]) -> Mapping:
    return lambda *shares: [low + share * (high - low) for share, low, high in zip(shares, lower, upper)]


def graded(fine: float, fine_count: int, length: float, growth: float = 1.35) -> Numbers:
    """Ticks from 0 to 1 for a length that begins with so many equal cells."""
    ticks = list(fine * np.arange(fine_count + 1))
    while ticks[-1] + 1.5 * growth * (ticks[-1] - ticks[-2]) < length:
        ticks.append(ticks[-1] + growth * (ticks[-1] - ticks[-2]))
    return np.array([tick / length for tick in [*ticks, length]])


@dataclass
class Mesh:
    width: int = 8  # the nodes of a cell
    points: list[list[float]] = field(default_factory=list)
    bodies: dict[str, list[list[int]]] = field(default_factory=dict)  # their cells, by nodes from 1
    sets: dict[str, list[int]] = field(default_factory=dict)
    numbers: dict[tuple[object, ...], int] = field(default_factory=dict)

    def add(self, body: str, mapping: Mapping, cells: Sequence[int | Numbers]) -> "Mesh":
        """Each direction has a count of cells, or their ticks. Patches of one body share the nodes that coincide."""
        ticks = [np.linspace(0, 1, own + 1) if isinstance(own, int) else own for own in cells]
        halves = [np.interp(np.arange(2 * len(own) - 1) / 2, np.arange(len(own)), own) for own in ticks]
        lattice = np.stack(np.broadcast_arrays(*mapping(*np.meshgrid(*halves, indexing="ij"))), axis=-1)
        firsts = 2 * np.indices([len(own) - 1 for own in ticks]).reshape(3, -1, 1)
        places = np.ravel_multi_index(tuple(firsts + NODES[:self.width].T[:, None]), lattice.shape[:3])
        used, inverse = np.unique(places, return_inverse=True)
        points = lattice.reshape(-1, 3)[used]
        keys = np.round(points + 1.234e-11, 9).tolist()  # the shift keeps round numbers off the rounding's edge
        numbers = np.array([self.numbers.setdefault((body, *key), len(self.numbers) + 1) for key in keys])
        self.points += points[numbers > len(self.points)].tolist()
        self.bodies.setdefault(body, []).extend(numbers[inverse].reshape(places.shape).tolist())
        return self

    def name(self, name: str, test: Test, body: str | None = None) -> "Mesh":
        """A set of the nodes whose coordinates pass the test."""
        chosen = np.flatnonzero(test(*np.transpose(self.points))) + 1
        self.sets[name] = (chosen if body is None else np.intersect1d(chosen, self.bodies[body])).tolist()
        return self

    def write_inp(self, path: Path) -> Path:
        """For HEX8 or HEX20, in the format of Abaqus."""
        def rows(numbers: Sequence[int]) -> str:
            return ",\n".join(", ".join(map(str, numbers[k:k + 16])) for k in range(0, len(numbers), 16))

        order = [*range(12), *range(16, 20), *range(12, 16)][:self.width]
        lines = ["*NODE", *(f"{k}, {x:.13g}, {y:.13g}, {z:.13g}" for k, (x, y, z) in enumerate(self.points, 1))]
        count = itertools.count(1)
        for body, cells in self.bodies.items():
            lines += [f"*ELEMENT, TYPE=C3D{self.width}, ELSET={body}",
                      *(rows([next(count), *(cell[k] for k in order)]) for cell in cells)]
        for name, nodes in self.sets.items():
            lines += [f"*NSET, NSET={name}", rows(nodes)]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n")
        return path

    def sections(self, **options: str) -> dict[str, Any]:
        """As lines, with the options of each body. A set has the same number in every topology section."""
        cells = [(body, cell) for body, own in self.bodies.items() for cell in own]
        return {"NODE COORDS": [f"NODE {k} COORD {' '.join(map(repr, x))}" for k, x in enumerate(self.points, 1)],
                "STRUCTURE ELEMENTS": [f"{k} SOLID HEX{self.width} {' '.join(map(str, cell))} {options[body]}"
                                       for k, (body, cell) in enumerate(cells, 1)],
                **{f"{section}-NODE TOPOLOGY": [f"NODE {node} {word} {self[name]}" for name, nodes in self.sets.items()
                                                for node in nodes]
                   for section, word in (("DLINE", "DLINE"), ("DSURF", "DSURFACE"), ("DVOL", "DVOL"))}}

    def __getitem__(self, name: str) -> int:
        return list(self.sets).index(name) + 1
