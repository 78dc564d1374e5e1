"""A front of cubic autocatalysis, whose speed and shape have closed forms."""
import numpy as np

from sluice.curves import Curve, Panel
from sluice_tools.validation.study import SPACING, Figure, Folders, Study, Verdict

SPACINGS = {"front_coarse": 0.25, "front_fine": 0.125}
SPEED, WIDTH, DENSITY = 1, 2, 1


def judge(folders: Folders) -> Verdict:
    figures, fronts = [], []
    for run, spacing in SPACINGS.items():
        totals = folders.probe(run, "all")
        time, product = totals.numbers("time"), totals.numbers("amount_of_B")
        late = time > time[-1] / 2
        speed = np.polyfit(time[late], product[late], 1)[0] / (WIDTH * DENSITY)
        both = product + totals.numbers("amount_of_A")
        figures += [Figure(f"spacing {spacing}: error of the speed, %", 100 * (speed / SPEED - 1), (-3, 3)),
                    Figure(f"spacing {spacing}: relative change of A + B", np.ptp(both) / both[0], (0, 1e-13))]
        fronts.append(folders.last_profile(run, "line", "x", "B", f"sluice, spacing {spacing}"))
    x = fronts[0].x[::4]
    exact = Curve("exact", x, 1 / (1 + np.exp(x - 15 - SPEED * time[-1])))
    return figures, {"reaction-front": [Panel("x", "B at t = 20", fronts, [exact])]}


STUDIES = [Study("reaction_front", {run: {SPACING: spacing} for run, spacing in SPACINGS.items()}, judge,
                 needs_data=False)]
