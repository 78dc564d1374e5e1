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
def sluice(binary, tmp_path):
    """Runs a case, given as a path or a dictionary, under a fresh prefix."""
    numbers = itertools.count()

    def run(case, *options, status=0, prefix=None):
        name = f"run{next(numbers)}"
        if isinstance(case, dict):
            path = tmp_path / f"{name}.4C.json"
            path.write_text(json.dumps(case, indent=1))
            case = path
        return runs.run([binary], case, tmp_path / "output" / (prefix or name), options, status, timeout=300)

    return run
