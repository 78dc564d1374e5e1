"""Takes one sample of each figure of a case. Every figure is a cost: the lower, the better."""
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from sluice_tools import runs
from sluice_tools.benchmark.blocks import write_blocks
from sluice_tools.benchmark.bowl import write_bowl
from sluice_tools.benchmark.cases import Case

Figures = dict[str, float]

STEP = "ns per particle-step"
SMALLEST_SHARE = 0.1  # of a step; shorter regions are left to the micro-benchmarks
VECTOR_ACCESS, POINTER_ACCESS = "micro access::std_vector, µs", "micro access::host_pointer, µs"


def sample_case(binary: Path, case: Case) -> tuple[Figures, int]:
    """Also returns the number of steps."""
    threads = [f"--threads={case.threads}"] if case.threads else []
    options = [*runs.assignments(case.settings), *case.options, *threads]
    with tempfile.TemporaryDirectory() as folder:
        if case.bowl_facets:
            write_bowl(Path(folder) / "bowl.stl", case.bowl_facets)
            options += runs.assignments({"PARTICLE WALLS:0:STL:FILE": Path(folder) / "bowl.stl"})
        if case.bracket_size:
            mesh = Path(folder) / "bracket.msh"
            subprocess.run(["gmsh", "-3", "-bin", "-clmax", str(case.bracket_size), "-o", mesh,
                            case.source.parent / "data/bracket.geo"], capture_output=True, check=True)
            options += runs.assignments({"STRUCTURE GEOMETRY:FILE": mesh})
        if case.blocks:
            mesh = write_blocks(Path(folder) / "blocks.inp", *case.blocks)
            options += runs.assignments({"STRUCTURE GEOMETRY:FILE": mesh})
        report = runs.run([binary], case.source, Path(folder) / "run", options).report
    if case.counted:
        unit, working = "particle", sum(report["particles"][phase] for phase in case.counted)
        stored = sum(report["particles"].values())
    else:
        unit = "element" if report["elements"] else "cell"
        working = stored = report[f"{unit}s"]
    per_second = 1e9 / (working * report["steps"])
    peak_bytes = report["peak_device_bytes"] or report["peak_host_bytes"]
    figures = {f"{case.name}, ns per {unit}-step": per_second * report["loop_seconds"],
               f"{case.name}, bytes per {unit}": peak_bytes / stored}
    for region, seconds in report["timers"].items():
        if seconds > SMALLEST_SHARE * report["loop_seconds"] or region in case.regions:
            figures[f"{case.name} {region}, ns per {unit}-step"] = per_second * seconds
    return figures, report["steps"]


def sample_micro(binary: Path, case: Case) -> Figures:
    """The best repetition of each micro-benchmark."""
    assignments = [f"{key}={value}" for key, value in case.settings.items()]
    environment = {**os.environ, **({"OMP_NUM_THREADS": str(case.threads)} if case.threads else {})}
    with tempfile.NamedTemporaryFile("r", suffix=".json") as results:  # standard output also has the solver's log
        subprocess.run([binary.with_name("sluice_micro_benchmarks"), case.source, *assignments,
                        f"--benchmark_out={results.name}", "--benchmark_out_format=json", "--benchmark_min_time=0.05"],
                       env=environment, capture_output=True, text=True, check=True)
        entries = json.load(results)["benchmarks"]
    figures: Figures = {}
    for entry in entries:
        if entry["run_type"] == "iteration":
            name = f"micro {entry['name'].split('/')[0]}, µs"
            figures[name] = min(figures.get(name, math.inf), entry["real_time"] / 1000)
    return figures


@dataclass(frozen=True)
class Peer:
    """DualSPHysics 5.4, in its fastest variant."""
    binary: Path
    case_writer: Path  # called with --dp SPACING --variant dbc PREFIX
    on_gpu: bool

    def sample(self, case: Case, steps: int) -> Figures:
        threads = case.threads or len(os.sched_getaffinity(0))
        hardware = ["-gpu"] if self.on_gpu else ["-cpu", f"-ompthreads:{threads}"]
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, self.case_writer, "--dp", str(case.peer_spacing), "--variant", "dbc",
                            f"{folder}/case"], capture_output=True, check=True)
            log = subprocess.run([self.binary, f"{folder}/case", f"{folder}/out", *hardware, "-cellmode:half",
                                  "-sv:none", "-svtimers:0", f"-nsteps:{steps}"], capture_output=True, text=True,
                                 check=True, env={**os.environ, "OMP_PROC_BIND": "true"}).stdout

        def number(label: str) -> float:
            found = re.search(rf"^{label}\W+([\d,.]+)", log, re.M)
            if found is None:
                raise RuntimeError(f"the peer's log has no '{label}':\n{log[-2000:]}")
            return float(found[1].replace(",", ""))

        return {f"{case.name}, {STEP}": 1e9 / (number("CaseNfluid") * number("Steps per second"))}
