import itertools
import json
import os
from pathlib import Path

import pytest

from sluice_tools import runs


@pytest.fixture
def binary():
    return Path(os.environ.get("SLUICE", runs.REPOSITORY / "build/default/sluice")).resolve()


@pytest.fixture
def write_case(tmp_path):
    """The path of a case that is given as a path or a dictionary."""
    numbers = itertools.count()

    def write(case):
        if not isinstance(case, dict):
            return case
        path = tmp_path / f"case{next(numbers)}.4C.json"
        path.write_text(json.dumps(case, indent=1))
        return path

    return write


@pytest.fixture
def sluice(binary, write_case, tmp_path):
    """Runs a case, by default without a launcher and under a fresh prefix."""
    numbers = itertools.count()

    def run(case, *options, status=0, prefix=None, ranks=None, wrapper=()):
        command = [*(runs.launcher(ranks) if ranks else []), *wrapper, binary]
        result = runs.run(command, write_case(case), tmp_path / "output" / (prefix or f"run{next(numbers)}"), options,
                          None, timeout=1200 if os.environ.get("SLUICE_ALL_LAWS") else 300)
        if "built without Trilinos" in result.stderr:
            pytest.skip("this solver needs Trilinos")
        assert status in (None, result.status), f"sluice ended with status {result.status}:\n{result.stderr}"
        return result

    return run
