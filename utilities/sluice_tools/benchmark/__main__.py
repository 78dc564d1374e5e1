"""Times sluice and compares with earlier runs. Exit status: 0 fine, 1 a regression, 2 it could not be measured."""
import argparse
import json
import os
import platform
import re
import subprocess
import sys
from datetime import datetime, timezone
from pathlib import Path

from sluice_tools import runs
from sluice_tools.benchmark import cases, history, measure, verdict
from sluice_tools.benchmark.cases import Case
from sluice_tools.benchmark.measure import Figures


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("utilities/benchmark", description=__doc__)
    parser.add_argument("--sluice", type=Path, required=True, help="with sluice_micro_benchmarks beside it")
    parser.add_argument("--cases", nargs="+", metavar="NAME", help="default: all for this backend, and 'micro'")
    parser.add_argument("--rounds", type=int, help="samples of each figure; default: 7 on a CPU, 2 on a GPU")
    parser.add_argument("--output", type=Path, help="writes the record as JSON")
    parser.add_argument("--history", type=Path, help="compares with the records in this folder, and adds to them")
    parser.add_argument("--baseline", type=Path, help="compares with this earlier binary in place of the records")
    parser.add_argument("--accept", action="store_true", help="takes a slowdown as the new normal")
    parser.add_argument("--peer", type=Path, help="a binary of DualSPHysics 5.4, to be timed as well")
    parser.add_argument("--peer-case-writer", type=Path, help="the script that writes the peer's input",
                        default=runs.REPOSITORY.parent / "shared/peers/dualsphysics_case.py")
    args = parser.parse_args()
    if args.rounds is not None and args.rounds < 1:
        parser.error("--rounds must be at least 1")
    if args.peer and not args.peer_case_writer.is_file():
        parser.error("--peer needs --peer-case-writer")
    return args


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def current_commit() -> str:
    try:
        return output_of("git", "-C", runs.REPOSITORY, "rev-parse", "HEAD")
    except (OSError, subprocess.CalledProcessError):
        return "unknown"


def describe_hardware(on_gpu: bool) -> str:
    if on_gpu:
        return output_of("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").splitlines()[0]
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    return f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}"


def make_contest(case: Case, args: argparse.Namespace, on_gpu: bool, recorded: Figures) -> verdict.Contest:
    steps = 0

    def sample(binary: Path) -> Figures:
        nonlocal steps
        if case.name == "micro":
            return measure.sample_micro(binary, case)
        figures, steps = measure.sample_case(binary, case)
        return figures

    def sample_baseline() -> Figures:
        try:
            return sample(args.baseline.resolve())
        except runs.InputRefused:  # the case is newer than the baseline
            return {}

    contest = verdict.Contest(verdict.Series(lambda: sample(args.sluice.resolve())), recorded)
    if args.baseline:
        contest.baseline = verdict.Series(sample_baseline)
    if args.peer and case.peer_spacing:
        peer = measure.Peer(args.peer.resolve(), args.peer_case_writer, on_gpu)
        contest.peer = verdict.Series(lambda: peer.sample(case, steps))
    return contest


def choose_cases(names: list[str] | None, on_gpu: bool) -> list[Case]:
    known = {case.name: case for case in ([*cases.ON_GPU, cases.MICRO_ON_GPU] if on_gpu else
                                          [*cases.ON_CPU, cases.MICRO_ON_CPU])}
    if unknown := set(names or []) - set(known):
        raise RuntimeError(f"no case {', '.join(sorted(unknown))}; this backend has {', '.join(known)}")
    return [known[name] for name in names or known]


def benchmark(args: argparse.Namespace) -> int:
    versions = dict(re.findall(r"^(\w+):? (.*)", output_of(args.sluice.resolve(), "--version"), re.M))
    on_gpu = "CUDA" in versions["backends"]
    hardware = describe_hardware(on_gpu)
    recorded = history.usual_figures(history.load(args.history), hardware) if args.history else {}
    contests = [make_contest(case, args, on_gpu, recorded) for case in choose_cases(args.cases, on_gpu)]
    rounds = args.rounds or (2 if on_gpu else 7)
    verdict.hold(contests, rounds, lambda number: print(f"round {number}", file=sys.stderr))

    record: history.Record = {
        "commit": current_commit(), "date": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        "hardware": hardware, "versions": versions, "accepted": args.accept,
        "figures": {name: value for c in contests for name, value in c.own.best().items()},
        "samples": {name: values for c in contests for name, values in c.own.samples().items()},
        "references": {name: value for c in contests for name, value in c.references().items()},
        "peer": {name: value for c in contests if c.peer for name, value in c.peer.best().items()},
        "changes": {name: value for c in contests for name, value in c.changes().items()},
        "undecided": [name for c in contests for name in c.figures_found(verdict.Finding.UNDECIDED)],
        "regressions": [name for c in contests for name in c.figures_found(verdict.Finding.REGRESSION)]}
    print(history.table(record), flush=True)
    if args.output:
        args.output.write_text(json.dumps(record, indent=1) + "\n")
    if args.history:
        history.add(args.history, record)
    return 1 if record["regressions"] and not args.accept else 0


def main() -> int:
    try:
        return benchmark(parse_arguments())
    except (OSError, RuntimeError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", getattr(error, "stderr", None) or "", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
