"""Runs sluice and reads what it wrote."""
import base64
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

REPOSITORY = Path(__file__).resolve().parents[2]
Arrays = dict[str, NDArray[Any]]

_DATA_ARRAY = re.compile(rb'<DataArray type="(\w+)" Name="([^"]+)" NumberOfComponents="(\d+)" format="(\w+)">')


def read_piece(path: Path) -> Arrays:
    """The point arrays of one .vtu file of sluice, with the coordinates as 'Points'."""
    contents = path.read_bytes()
    arrays = {}
    for match in _DATA_ARRAY.finditer(contents):
        kind, name, components, encoding = (group.decode() for group in match.groups())
        body = contents[match.end():contents.index(b"<", match.end())]
        if encoding == "ascii":
            values = np.array(body.split(), dtype=kind.lower())
        else:
            values = np.frombuffer(base64.b64decode(body), dtype=kind.lower(), offset=8)
        if name not in ("connectivity", "offsets"):
            arrays[name] = values if components == "1" else values.reshape(-1, int(components))
    return arrays


def read_step(path: Path) -> Arrays:
    """The arrays of all pieces that a .pvtu file lists, ordered by identifier."""
    pieces = [read_piece(path.parent / piece.attrib["Source"]) for piece in ElementTree.parse(path).iter("Piece")]
    arrays = {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
    order = np.argsort(arrays["globalid"])
    return {name: values[order] for name, values in arrays.items()}


def list_steps(prefix: Path, phase: str = "phase1") -> list[tuple[float, Path]]:
    """Time and .pvtu file of every step written for a phase."""
    collection = ElementTree.parse(f"{prefix}-particle-{phase}-owned.pvd")
    return [(float(step.attrib["timestep"]), prefix.parent / step.attrib["file"])
            for step in collection.iter("DataSet")]


class InputRefused(RuntimeError):
    """sluice ended with status 2."""


@dataclass
class Run:
    prefix: Path
    status: int
    stdout: str
    stderr: str
    report: dict[str, Any]

    def final(self, phase: str = "phase1") -> Arrays:
        return read_step(list_steps(self.prefix, phase)[-1][1])

    def fluid_particle_steps_per_second(self) -> float:
        return float(self.report["particles"]["phase1"] * self.report["steps"] / self.report["loop_seconds"])


def launcher(ranks: int) -> list[str]:
    """Starts any number of unbound ranks, also in a container. Only Open MPI reads the variables."""
    return ["env", "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
            "OMPI_MCA_rmaps_base_oversubscribe=1", "OMPI_MCA_hwloc_base_binding_policy=none",
            "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe", "PRTE_MCA_hwloc_default_binding_policy=none",
            os.environ.get("SLUICE_MPIEXEC") or "mpiexec", "-n", str(ranks)]


def assignments(settings: Mapping[str, object]) -> list[str]:
    return [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]


def run(command: Sequence[str | Path], source: Path, prefix: Path, options: Sequence[str] = (),
        expected_status: int | None = 0, timeout: float | None = None) -> Run:
    """`command` is the binary, behind its launcher if it has one."""
    with tempfile.NamedTemporaryFile("r", suffix=".json") as report:
        done = subprocess.run([*command, source, prefix, f"--report={report.name}", *options], text=True, check=False,
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
        values = json.loads(report.read() or "{}")
    if expected_status not in (None, done.returncode):
        kind = InputRefused if done.returncode == 2 else RuntimeError
        raise kind(f"sluice ended with status {done.returncode}:\n{done.stderr}")
    return Run(Path(values.get("prefix") or prefix), done.returncode, done.stdout, done.stderr, values)
