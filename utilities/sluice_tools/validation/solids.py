"""The cases of solids, alone and in water. docs/validation.md describes them."""
import numpy as np

from sluice.curves import Curve, Panel
from sluice.tables import Table
from sluice_tools.validation.study import Figure, Folders, Study, Verdict


def swing_of(curve: Curve) -> dict[str, float]:
    """Mean and amplitude are of the last two seconds, as Turek & Hron give them."""
    late = curve.y[curve.x >= 8]
    mean, k = (late.max() + late.min()) / 2, np.arange(len(curve.y) - 1)
    k = k[(curve.y[k] >= mean) & (curve.y[k + 1] < mean)]
    falls = curve.x[k] + (mean - curve.y[k]) / (curve.y[k + 1] - curve.y[k]) * (curve.x[k + 1] - curve.x[k])
    return {"mean": mean, "amplitude": np.ptp(late) / 2, "frequency": (len(falls) - 1) / (falls[-1] - falls[0])}


def judge_beam(folders: Folders) -> Verdict:
    data, figures, panels = folders.reference("turek_hron_csm3"), [], []
    for axis in "xy":
        computed = folders.curve("swinging_beam", "tip", f"disp{axis}")
        reference = Curve("Turek & Hron", data.numbers("t_s"), data.numbers(f"u{axis}_m"))
        for name, value in swing_of(computed).items():
            figures.append(Figure(f"u{axis}: error of the {name}, %", 100 * (value / swing_of(reference)[name] - 1),
                                  (-2, 2)))
        panels.append(Panel("t (s)", f"displacement of the tip in {axis} (m)", [computed], [reference]))
    return figures, {"swinging-beam": panels}


def judge_necking(folders: Folders) -> Verdict:
    data, of_quarter = folders.reference("necking_bar"), folders.curve("necking_bar", "grip", "reactz")
    computed = Curve("sluice", 7 * of_quarter.x, -4 * of_quarter.y / 1000)
    reference = Curve("Cardiff and others", data.numbers("end_displacement_mm"), data.numbers("force_kN"))
    figures = [Figure("peak force, kN", computed.y.max()),
               Figure("its error, %", 100 * (computed.y.max() / reference.y.max() - 1), (-2, 2))]
    return figures, {"necking-bar": [Panel("travel of one end (mm)", "force (kN)", [computed], [reference])]}


def judge_deflection(folders: Folders, name: str, references: list[Curve], bounds: tuple[float, float]) -> Verdict:
    tip = folders.curve(name, "tip", "dispx")
    figures = [Figure("peak deflection, mm", 1000 * tip.y.max(), bounds), Figure("its time, s", tip.x[tip.y.argmax()])]
    panel = Panel("t (s)", "deflection of the tip (m)", [tip], references, x_range=(0, tip.x.max()))
    return figures, {name.replace("_", "-"): [panel]}


def curves_by_series(data: Table, column: str) -> list[Curve]:
    return [Curve(name, rows.numbers("t_s"), rows.numbers(column)) for name, rows in data.parted_by("series").items()]


def judge_gate(folders: Folders) -> Verdict:
    data = folders.reference("elastic_gate").where("component", "x")
    return judge_deflection(folders, "elastic_gate", curves_by_series(data, "u_m"), (38, 47))


def judge_post(folders: Folders) -> Verdict:
    data = folders.reference("elastic_obstacle")
    return judge_deflection(folders, "elastic_post", curves_by_series(data, "ux_m"), (42, 51))


STUDIES = [Study(name, {name: {}}, judge) for name, judge in [
    ("swinging_beam", judge_beam), ("necking_bar", judge_necking), ("elastic_gate", judge_gate),
    ("elastic_post", judge_post)]]
