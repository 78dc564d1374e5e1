"""Curves from probes and reference data, their distance, and their drawing."""
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from sluice.tables import Numbers


@dataclass
class Curve:
    label: str
    x: Numbers
    y: Numbers


@dataclass
class Panel:
    x_label: str
    y_label: str
    curves: list[Curve]
    references: list[Curve] = field(default_factory=list)
    title: str = ""
    x_range: tuple[float, float] | None = None


def differences(curve: Curve, reference: Curve) -> Numbers:
    """At the reference's points, where both have a value."""
    order = np.argsort(curve.x)
    gaps: Numbers = np.interp(reference.x, curve.x[order], curve.y[order], left=np.nan, right=np.nan) - reference.y
    return gaps[np.isfinite(gaps)]


def root_mean_square(values: Numbers) -> float:
    return float(np.sqrt(np.mean(values**2)))


def draw(panels: Sequence[Panel], path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    columns = min(len(panels), 2)
    rows = -(-len(panels) // columns)
    with matplotlib.rc_context({"text.parse_math": False}):  # a $ in a name stays a $
        figure = Figure(figsize=(7, 4.2) if len(panels) == 1 else (10, 3.2 * rows), layout="constrained")
        for number, panel in enumerate(panels):
            axes = figure.add_subplot(rows, columns, number + 1)
            lines = []
            for reference, marker in zip(panel.references, "os^vD" * len(panel.references)):
                is_sparse = len(reference.x) <= 60
                lines += axes.plot(reference.x, reference.y, marker if is_sparse else "-", color="0.25", linewidth=0.9,
                                   fillstyle="none", zorder=3 if is_sparse else 1)
            for curve in panel.curves:
                lines += axes.plot(curve.x, curve.y, linewidth=1.3)
            axes.set(xlabel=panel.x_label, ylabel=panel.y_label, title=panel.title)
            if panel.x_range:
                axes.set_xlim(panel.x_range)
            axes.grid(alpha=0.3)
            axes.legend(lines, [curve.label.lstrip("_") for curve in (*panel.references, *panel.curves)], fontsize=8)
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, dpi=110)
