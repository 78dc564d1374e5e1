"""A run that a script advances."""
from __future__ import annotations

import itertools
import json
import math
import operator
import os
import warnings
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from sluice.compiled import require_core
from sluice.errors import InputError, InputWarning, RunError
from sluice.interrupts import deferred_interrupt, guard_ranks
from sluice.results import Results
from sluice.states import Particles, Solid, WritableArrays

if TYPE_CHECKING:
    from sluice import _core

PathLike = str | os.PathLike[str]
#: From the particles of a phase and the time: the force on each, one force for all, or None.
Force = Callable[[Particles, float], Any]

_under_way: weakref.WeakValueDictionary[Path, Simulation] = weakref.WeakValueDictionary()


def _as_json(value: object) -> str:
    def plain(item: object) -> object:
        if isinstance(item, (np.ndarray, np.generic)):
            return item.tolist()
        if isinstance(item, os.PathLike):
            return os.fspath(item)
        if isinstance(item, Mapping):
            return dict(item)
        raise InputError(f"a case cannot hold {item!r}; expected numbers, strings, paths, lists, arrays and dicts")

    return json.dumps(value, default=plain, ensure_ascii=False)


def _usual_prefix(file: Path | None, is_continued: bool) -> Path:
    """That of the command line, unless another simulation of this process is writing there."""
    first = Path("output") / (file.stem.removesuffix(".4C") if file else "case")
    candidates = itertools.chain([first], (Path(f"{first}_{number}") for number in itertools.count(2)))
    return next(prefix for prefix in candidates if is_continued or prefix.absolute() not in _under_way)


def _for_core(force: Force, writable: WritableArrays) -> Callable[[_core.Run, str, float], object]:
    def call(run: _core.Run, phase: str, time: float) -> object:
        particles = Particles(run, phase, writable)
        result = force(particles, time)
        is_on_gpu = hasattr(result, "__dlpack_device__") and result.__dlpack_device__()[0] != 1
        if result is None or is_on_gpu:
            return result
        forces = np.asarray(result, dtype=float)
        if forces.shape not in ((3,), (len(particles), 3)):
            raise ValueError(f"the force on {phase} must have the shape (3,) or ({len(particles)}, 3), "
                             f"and has {forces.shape}")
        if not np.isfinite(forces).all():
            raise ValueError(f"the force on {phase} is not finite at t = {time:g}")
        return np.ascontiguousarray(np.broadcast_to(forces, (len(particles), 3)))

    return call


class Simulation:
    """One run of a case, which is a file or a dict of the same sections. It writes the same files as the command line.

    `overrides` maps 'SECTION:KEY' to a value, as --set does. `restart`, `restart_from`, `device_memory` (in bytes) and
    `check_memory` are the options of those names. `force` is called in every step for each phase that can move.
    """

    def __init__(self, case: PathLike | Mapping[str, Any], prefix: PathLike | None = None, *,
                 overrides: Mapping[str, Any] | None = None, force: Force | None = None,
                 restart: int | Literal["last_possible"] | None = None, restart_from: PathLike | None = None,
                 device_memory: int | None = None, check_memory: bool = False, quiet: bool = False) -> None:
        require_core()
        from sluice import _core
        if restart not in (None, "last_possible") and not (isinstance(restart, (int, np.integer)) and restart >= 0):
            raise InputError(f"restart: expected a step or 'last_possible', found {restart!r}")
        file = None if isinstance(case, Mapping) else Path(case)
        options = _core.Options()
        options.prefix = _usual_prefix(file, restart is not None) if prefix is None else Path(prefix)
        if prefix is not None and os.fspath(prefix).endswith("/"):
            options.prefix /= _usual_prefix(file, True).name
        if options.prefix.absolute() in _under_way:
            raise InputError(f"another simulation of this script is still writing under '{options.prefix}'; call its "
                             "finish(), or give another prefix")
        options.restarts_from_last = restart == "last_possible"
        options.restart_step = None if restart is None or restart == "last_possible" else int(restart)
        options.restart_from = None if restart_from is None else Path(restart_from)
        options.device_memory = device_memory
        options.check_memory = check_memory
        assignments = [f"{key}={_as_json(value)}" for key, value in (overrides or {}).items()]

        self._prefix = options.prefix.absolute()
        self._quiet = quiet
        self._writable = WritableArrays()
        self._report: dict[str, Any] | None = None
        self._run = _core.Run()
        guard_ranks()
        with self._working():
            self._run.open(file, "" if file else _as_json(case), assignments, options,
                           _for_core(force, self._writable) if force else None)
            self._run.wait_for_output()
        self._prefix = self._run.prefix.absolute()
        _under_way[self._prefix] = self

    @property
    def time(self) -> float:
        return self._run.time

    @property
    def step(self) -> int:
        return self._run.step

    @property
    def is_finished(self) -> bool:
        return self._report is not None or self._run.is_at_end

    @property
    def prefix(self) -> Path:
        """The start of the names of its files."""
        return self._prefix

    @property
    def results(self) -> Results:
        """What it has written so far."""
        return Results(self._prefix)

    @property
    def phases(self) -> list[str]:
        return self._run.phases()

    def particles(self, phase: str = "phase1") -> Particles:
        return Particles(self._run, str(phase), self._writable)

    @property
    def solid(self) -> Solid:
        return Solid(self._run)

    def advance(self, *, until: float | None = None, steps: int | None = None,
                callback: Callable[[Simulation], object] | None = None) -> None:
        """Goes on to the first step that reaches the time, or by so many steps, or else to the end.

        The steps are those of an unbroken run. `callback` is called after each. Ctrl-C takes effect between two steps,
        and the run can go on afterwards.
        """
        if until is not None and (math.isnan(until) or until > self._run.end_time * (1 + 1e-9)):
            raise InputError(f"until: {until:g} lies beyond the end of the run; raise MAXTIME from "
                             f"{self._run.end_time:g}")
        if steps is not None and operator.index(steps) < 0:
            raise InputError(f"steps: expected an integer from 0, found {steps}")
        last_step = math.inf if steps is None else self.step + steps
        last_time = math.inf if until is None else until - 1e-9 * abs(until)
        if self._report is not None and self._report["stopped_by"]:
            raise RunError("this simulation is finished; go on in a new one, with restart='last_possible'")
        with self._working() as is_interrupted:
            while not self.is_finished and self.step < last_step and self.time < last_time and not is_interrupted():
                self._writable.freeze()
                self._run.advance()
                self._pass_on_messages()
                if callback is not None:
                    callback(self)
            if self.is_finished:
                self.finish()
            else:
                self._writable.freeze()
                self._run.wait_for_output()

    def run(self) -> Results:
        """Advances to the end."""
        self.advance()
        return self.results

    def finish(self) -> dict[str, Any]:
        """Ends the run, with a restart if that is before its time, and returns the report of --report."""
        if self._report is None:
            with self._working():
                self._writable.freeze()
                self._report = dict(json.loads(self._run.finish()))
                _under_way.pop(self._prefix, None)
        return self._report

    def probe(self, name: str) -> dict[str, Any]:
        """What a probe has last written, by column. An empty cell is NaN, and a LINE has an array in each."""
        readings = self._run.readings()
        if name not in readings:
            raise InputError(f"the run has no probe '{name}'; it has {', '.join(readings) or 'none'}")
        reading = readings[name]
        rows = np.array(reading.rows or [[None] * len(reading.columns)], dtype=float)
        values = rows[0].tolist() if len(rows) == 1 else list(rows.T)
        return {"step": reading.step, "time": reading.time, **dict(zip(reading.columns, values))}

    def steer(self, part: str, velocity: ArrayLike = (0, 0, 0), degrees_per_second: float = 0) -> None:
        """From now on, a part with MOTION: {STEERED: true} shifts and turns at these rates. All ranks must call it."""
        rates = np.append(np.asarray(velocity, dtype=float), degrees_per_second)
        if rates.shape != (4,) or not np.isfinite(rates).all():
            raise InputError(f"steer: expected a finite velocity of 3 components and a finite turn, found {rates}")
        self._run.steer(part, rates.tolist())

    def __enter__(self) -> Simulation:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if kind is None or issubclass(kind, KeyboardInterrupt):
            self.finish()

    @contextmanager
    def _working(self) -> Iterator[Callable[[], bool]]:
        with deferred_interrupt() as is_interrupted:
            try:
                yield is_interrupted
            finally:
                if self._run.has_failed and _under_way.get(self._prefix) is self:
                    del _under_way[self._prefix]
                self._pass_on_messages()

    def _pass_on_messages(self) -> None:
        for line, is_warning in self._run.take_messages():
            if is_warning:
                warnings.warn(line, InputWarning, stacklevel=5)
            elif not self._quiet:
                print(line, flush=True)
