"""The command `sluice` of the wheel."""
import signal
import sys

from sluice.compiled import require_core


def main() -> int:
    require_core()
    from sluice import _core
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would see it only after the set-up
    return _core.command_line(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
