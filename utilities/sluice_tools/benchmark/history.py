"""A folder of records, one JSON file for each run, with a page and plots made from them."""
import json
import re
import statistics
from datetime import datetime
from pathlib import Path
from typing import Any

from sluice_tools.benchmark.measure import Figures

Record = dict[str, Any]


def load(folder: Path) -> list[Record]:
    return [json.loads(path.read_text()) for path in sorted(folder.glob("records/*.json"))]


def usual_figures(records: list[Record], hardware: str) -> Figures:
    """The medians of the last sound runs on this hardware, since a slowdown was last accepted."""
    values: dict[str, list[float]] = {}
    for record in records:
        if record["accepted"]:
            values.clear()
        if record["hardware"] == hardware and (record["accepted"] or not record["regressions"]):
            for name, value in record["figures"].items():
                values.setdefault(name, []).append(value)
    return {name: statistics.median(series[-8:]) for name, series in values.items()}


def describe_change(record: Record, name: str) -> str:
    if name not in record["changes"]:
        return ""
    change = f"{100 * record['changes'][name]:+.1f} %"
    if name in record["regressions"]:
        return f"**{change}, regression**"
    return f"{change}, too noisy to tell" if name in record["undecided"] else change


def table(record: Record) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in record["versions"].items())
    lines = [f"Commit {record['commit'][:10]}, {record['date']}, on {record['hardware']}; {versions}.", "",
             "| Figure | Best | M/s | Change | Times the peer's speed |", "|---|---:|---:|---:|---:|"]
    for name, value in record["figures"].items():
        peer = record["peer"].get(name)
        is_whole_step = name.endswith("-step") and "::" not in name
        cells = [name, f"{value:.4g}", f"{1000 / value:.4g}" if is_whole_step else "",
                 describe_change(record, name), f"{peer / value:.2f}" if peer else ""]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def draw(records: list[Record], name: str, path: Path) -> None:
    from matplotlib.figure import Figure  # not at the top, since only a history needs it

    figure = Figure(figsize=(7, 3), layout="constrained")
    axes = figure.subplots()
    for hardware in sorted({record["hardware"] for record in records if name in record["figures"]}):
        own = [record for record in records if record["hardware"] == hardware and name in record["figures"]]
        dates: list[Any] = [datetime.fromisoformat(record["date"]) for record in own]
        values = [record["figures"][name] for record in own]
        axes.plot(dates, values, ".-", label=hardware)
        axes.plot(dates, values, "rx", markevery=[name in record["regressions"] for record in own])
    axes.set(title=name, ylim=(0, 1.1 * axes.get_ylim()[1]))
    axes.legend(fontsize="small", loc="lower left")
    figure.autofmt_xdate()
    figure.savefig(path, dpi=80)


def add(folder: Path, record: Record) -> None:
    for part in ("records", "plots"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / "records" / f"{record['date'].replace(':', '')}.json").write_text(json.dumps(record, indent=1) + "\n")
    # An undecided commit must not become the baseline, or a slowdown in it would never be found.
    if record["accepted"] or not (record["regressions"] or record["undecided"]):
        (folder / "last-sound-commit").write_text(record["commit"] + "\n")
    records = load(folder)
    page = f"# Speed of sluice\n\n{table(record)}\n"
    for name in record["figures"]:
        picture = "plots/" + re.sub(r"\W+", "_", name, flags=re.ASCII) + ".png"
        draw(records, name, folder / picture)
        page += f"![{name}]({picture})\n"
    (folder / "README.md").write_text(page)
