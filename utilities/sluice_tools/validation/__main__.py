"""Reruns the validation cases and prints their error figures. The exit status is 1 if one is out of bounds."""
import argparse
import json
import shlex
import shutil
import sys
from pathlib import Path

from sluice_tools import runs
from sluice.curves import draw
from sluice.tables import TableError
from sluice_tools.validation import (closed_forms, contact, flip, flows, fracture, grains, impacts, incompressible,
                                     maxwell, melting, nafems, reactions, rheology, slurry, solids, waves)
from sluice_tools.validation.study import Folders, Study

MODULES = (flows, incompressible, flip, grains, impacts, fracture, closed_forms, reactions, solids, contact, nafems,
           maxwell, rheology, slurry, melting, waves)
STUDIES = [study for module in MODULES for study in module.STUDIES]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utilities/validate", description=__doc__)
    names = [study.name for study in STUDIES]
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(names)}; default: all")
    parser.add_argument("--sluice", default=str(runs.REPOSITORY / "build/default/sluice"),
                        help="the binary, behind its launcher if it has one")
    parser.add_argument("--data", type=Path, default=runs.REPOSITORY.parent / "shared/validation",
                        help="the folder with the reference data")
    parser.add_argument("--results", type=Path, default=Path("output/validation"))
    parser.add_argument("--plots", type=Path, help="default: among the results")
    parser.add_argument("--no-run", action="store_true", help="judge the results that are there")
    parser.add_argument("--no-plots", action="store_true", help="for a machine without matplotlib")
    arguments = parser.parse_args()
    for name in set(arguments.cases) - set(names):
        parser.error(f"there is no case '{name}'")
    return arguments


def run(study: Study, command: str, results: Path, data: Path) -> None:
    results.mkdir(parents=True, exist_ok=True)
    for name in study.tables:
        shutil.copyfile(data / name, results / name)
    for prefix, settings in study.runs.items():
        print(f"running {prefix}", flush=True)
        source = runs.REPOSITORY / f"input_files/{study.folder}/{study.source or study.name}.4C.yaml"
        if study.write_input:
            source = study.write_input(prefix, results)
        done = runs.run(shlex.split(command), source, results / prefix, runs.assignments(settings))
        (results / f"{prefix}.json").write_text(json.dumps(done.report, indent=1))


def judge(study: Study, arguments: argparse.Namespace) -> bool:
    if study.needs_data and not arguments.data.is_dir():
        print(f"{study.name}: not judged, since there is no reference data; name its folder with --data")
        return False
    figures, plots = study.judge(Folders(arguments.results, arguments.data))
    print(study.name)
    for figure in figures:
        verdict = "holds" if figure.holds() else "FAILS"
        bounds = f"{verdict} [{figure.bounds[0]:.3g}, {figure.bounds[1]:.3g}]" if figure.bounds else ""
        print(f"  {figure.name:<68}{figure.value:>12.{7 if figure.value > 1e3 else 3}g}  {bounds}", flush=True)
    for name, panels in plots.items():
        if not arguments.no_plots:
            draw(panels, (arguments.plots or arguments.results) / f"{name}.png")
    return all(figure.holds() for figure in figures)


def main() -> int:
    arguments = parse_arguments()
    verdicts = []
    for study in STUDIES:
        if arguments.cases and study.name not in arguments.cases:
            continue
        try:
            if not arguments.no_run:
                run(study, arguments.sluice, arguments.results, arguments.data)
            verdicts.append(judge(study, arguments))
        except (TableError, OSError, RuntimeError) as error:
            print(f"error: {study.name}: {error}", file=sys.stderr)
            verdicts.append(False)
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
