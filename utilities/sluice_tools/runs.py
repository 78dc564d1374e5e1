"""Runs sluice and reads what it wrote."""
import json
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sluice import vtk

REPOSITORY = Path(__file__).resolve().parents[2]


def list_steps(prefix: Path, phase: str = "phase1") -> list[tuple[float, Path]]:
    """Time and .pvtu file of every step written for a phase."""
    return vtk.list_steps(Path(f"{prefix}-particle-{phase}-owned.pvd"))


class InputRefused(RuntimeError):
    """sluice ended with status 2."""


@dataclass
class Run:
    prefix: Path
    status: int
    stdout: str
    stderr: str
    report: dict[str, Any]

    def final(self, phase: str = "phase1") -> vtk.Arrays:
        return vtk.read_step(list_steps(self.prefix, phase)[-1][1])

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
