"""Draws probes of sluice over reference data, and prints how far apart they are.

A CURVE is FILE, FILE:Y or FILE:Y:X with the headings of columns. A heading may have a factor, as in 0.001*p1.
By default X is the time, the distance along a line, the frequency of a spectrum, or the first column of numbers, and
Y the next one. A column of words parts a file into several curves.
"""
import argparse
import sys
from pathlib import Path

import numpy as np

from sluice.curves import Curve, Panel, differences, draw, root_mean_square
from sluice.tables import Numbers, Table, TableError, read_table, to_number

LINE_COLUMNS = ["step", "time", "distance", "x", "y", "z"]


def scaled_column(table: Table, name: str) -> Numbers:
    factor, _, rest = name.partition("*")
    number = to_number(factor)
    return table.numbers(name) if number is None or not rest else number * table.numbers(rest)


def is_line_probe(table: Table) -> bool:
    return table.headings[:len(LINE_COLUMNS)] == LINE_COLUMNS


def is_spectrum(table: Table) -> bool:
    """A steady wave has one frequency, and its results go by the time."""
    return table.headings[:3] == ["step", "time", "frequency"] and len(set(table.words("frequency"))) > 1


def at_time(table: Table, time: float | None) -> Table:
    times = table.numbers("time")
    return table.where("step", table.words("step")[-1 if time is None else int(np.argmin(np.abs(times - time)))])


def default_columns(table: Table) -> list[str]:
    if is_line_probe(table):
        return [table.headings[len(LINE_COLUMNS)], "distance"]
    numeric = [name for name in table.headings if name and name != "step" and table.is_numeric(name)]
    if table.headings[:2] == ["step", "time"]:
        results = [name for name in numeric if name not in ("time", "frequency", "x", "y", "z", "input")]
        if results:
            return [results[0], "frequency" if is_spectrum(table) else "time"]
    if len(numeric) < 2:
        raise TableError(f"{table.path} has fewer than two columns of numbers")
    numeric.sort(key=lambda name: name.lower() not in ("time", "t"))
    return [numeric[1], numeric[0]]


def read_curves(request: str, time: float | None, names_run: bool = False) -> tuple[list[Curve], list[str]]:
    """The curves, and the names of Y and X."""
    file, *names = min((request.rsplit(":", count) for count in range(3)),
                       key=lambda parts: not Path(parts[0]).exists())
    table = read_table(Path(file))
    names += default_columns(table)[len(names):]
    run, _, probe = Path(file).stem.rpartition("-probe-")
    label = f"{run}, {probe}: {names[0]}" if names_run and run else f"{probe}: {names[0]}"
    if is_line_probe(table) or is_spectrum(table):
        table = at_time(table, time)
        label += f" at t = {table.numbers('time')[0]:g}"
    series = next((name for name in table.headings if name and not table.is_numeric(name)), None)
    parts = {label: table}
    if series is not None and len(set(table.words(series))) < len(table.rows):
        parts = table.parted_by(series)
    return [Curve(key, scaled_column(part, names[1]), scaled_column(part, names[0]))
            for key, part in parts.items()], names


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("sluice-plot", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("curves", nargs="+", metavar="CURVE")
    parser.add_argument("-r", "--reference", action="append", default=[], metavar="CURVE", help="may be repeated")
    parser.add_argument("-o", "--output", type=Path, help="a .png, .svg or .pdf file; default: beside the first file")
    parser.add_argument("--time", type=float, help="of a LINE probe; default: the last")
    parser.add_argument("--x-range", type=float, nargs=2, metavar=("FROM", "TO"))
    parser.add_argument("--x-label")
    parser.add_argument("--y-label")
    parser.add_argument("--title", default="")
    return parser.parse_args()


def print_distances(panel: Panel) -> None:
    for curve in panel.curves:
        for reference in panel.references:
            gaps = differences(curve, reference)
            distance = "no point in common"
            if len(gaps) > 0:
                distance = f"RMS {root_mean_square(gaps):.4g}, largest {np.abs(gaps).max():.4g}, at {len(gaps)} points"
            print(f"{curve.label} against {reference.label}: {distance}")


def main() -> int:
    arguments = parse_arguments()
    try:
        runs = {request.rpartition("-probe-")[0] for request in arguments.curves}
        computed = [read_curves(request, arguments.time, len(runs) > 1) for request in arguments.curves]
        references = [curve for request in arguments.reference for curve in read_curves(request, arguments.time)[0]]
        y_name, x_name = computed[0][1]
        panel = Panel(arguments.x_label or x_name, arguments.y_label or y_name,
                      [curve for curves, _ in computed for curve in curves], references, arguments.title,
                      arguments.x_range)
        output = arguments.output or Path(arguments.curves[0].rpartition(".")[0].partition(".csv:")[0] + ".png")
        draw([panel], output)
    except (TableError, OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except ModuleNotFoundError as error:
        print(f"error: plotting needs the Python package {error.name}", file=sys.stderr)
        return 3
    print_distances(panel)
    print(f"wrote {output}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
