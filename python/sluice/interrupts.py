"""Keeps Ctrl-C from ending a step half-way, and a failure on one rank from leaving the others waiting."""
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType


@contextmanager
def deferred_interrupt() -> Iterator[Callable[[], bool]]:
    """Gives a function that tells whether any rank has been interrupted. The interrupt then takes effect at the end."""
    from sluice import _core
    usual = signal.getsignal(signal.SIGINT)
    received: list[int] = []

    def is_interrupted() -> bool:
        if _core.on_any_rank(bool(received)):
            agreed.append(True)
        return bool(agreed)

    agreed: list[bool] = []
    defers = callable(usual) and threading.current_thread() is threading.main_thread()
    if defers:
        signal.signal(signal.SIGINT, lambda number, frame: received.append(number))
    try:
        yield is_interrupted
    finally:
        if defers:
            signal.signal(signal.SIGINT, usual)
    if received or agreed:
        signal.raise_signal(signal.SIGINT)


def end_all_ranks(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    from sluice import _core
    _core.fail_on_all_ranks("".join(traceback.format_exception(kind, error, trace)), 1)


def guard_ranks() -> None:
    from sluice import _core
    if _core.rank_count() > 1 and sys.excepthook is sys.__excepthook__:
        sys.excepthook = end_all_ranks
