"""The states of a running simulation, as arrays that share its memory."""
from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sluice.errors import InputError

if TYPE_CHECKING:
    from sluice import _core


class WritableArrays:
    """Those that have been handed out. Once writing to one has no effect, it is made to raise an error."""

    def __init__(self) -> None:
        self._arrays: list[tuple[str, weakref.ref[NDArray[Any]]]] = []

    def add(self, state: str, array: NDArray[Any]) -> None:
        self._arrays.append((state, weakref.ref(array)))

    def freeze(self, state: str | None = None) -> None:
        for name, reference in self._arrays:
            array = reference()
            if array is not None and state in (None, name):
                array.flags.writeable = False
        self._arrays = [entry for entry in self._arrays if state not in (None, entry[0])]


class Particles:
    """This rank's particles of one phase. Their order changes from step to step, and the state 'id' tells them apart.

    An array shares the simulation's memory until that goes on. From then on it keeps the values that it had.
    """

    def __init__(self, run: _core.Run, phase: str, writable: WritableArrays) -> None:
        run.count_of(phase)  # which refuses an unknown one
        self.phase = phase
        self._run = run
        self._writable = writable

    def __len__(self) -> int:
        return self._run.count_of(self.phase)

    def __repr__(self) -> str:
        return f"<{len(self)} particles of {self.phase} with {', '.join(self.states)}>"

    @property
    def states(self) -> list[str]:
        return self._run.states_of(self.phase)

    def __getitem__(self, state: str) -> NDArray[Any]:
        """Read-only, with a row for each particle. On a GPU it is copied to the host if it has changed."""
        values = self._run.state(self.phase, state, False, False)
        return np.broadcast_to(values, len(self)) if isinstance(values, float) else np.asarray(values)

    def __setitem__(self, state: str, values: ArrayLike) -> None:
        self.writable(state)[...] = values

    def writable(self, state: str) -> NDArray[Any]:
        """The next step starts from what is written here."""
        array: NDArray[Any] = self._run.state(self.phase, state, True, False)
        self._writable.add(state, array)
        return array

    def on_device(self, state: str, writable: bool = False) -> Any:
        """The side that kernels use, for `from_dlpack` of CuPy or PyTorch. Without a GPU, numpy's takes it."""
        self._writable.freeze(state)
        values = self._run.state(self.phase, state, writable, True)
        if isinstance(values, float):
            raise InputError(f"'{state}' is {values} for all of {self.phase}, and so has no array on the device")
        return values


class Solid:
    """This rank's nodes: their 'position' at rest, 'displacement', 'velocity' and 'acceleration', all read-only."""

    def __init__(self, run: _core.Run) -> None:
        self._run = run

    def __getitem__(self, state: str) -> NDArray[np.float64]:
        return np.asarray(self._run.state_of_solid(state, False))

    def on_device(self, state: str) -> Any:
        return self._run.state_of_solid(state, True)
