"""The cases of grains. docs/validation.md describes them."""
import numpy as np

from sluice.curves import Curve, Panel
from sluice_tools.validation.study import GRAVITY, Figure, Folders, Study, Verdict

DIAMETER = 0.004
OPENINGS_IN_MILLIMETRES = (24, 32, 40)
CORE_VOLUME = 0.05**3
SETTLED, STEADY_FROM = 0.35, 0.5


def judge_hopper(folders: Folders) -> Verdict:
    """Beverloo's law is Q = C rho_bulk sqrt(g) (D - k d)^(5/2), so Q^(2/5) is a straight line over D."""
    openings = np.array(OPENINGS_IN_MILLIMETRES) / 1000
    contents, rates, densities = [], [], []
    for opening in OPENINGS_IN_MILLIMETRES:
        content = folders.curve(f"hopper_{opening}", "content", "mass", f"opening {opening} mm")
        steady = content.x >= STEADY_FROM
        contents.append(content)
        rates.append(-np.polyfit(content.x[steady], content.y[steady], 1)[0])
        core = folders.curve(f"hopper_{opening}", "core", "mass")
        densities.append(np.interp(SETTLED, core.x, core.y) / CORE_VOLUME)
    scale = np.mean(densities) * np.sqrt(GRAVITY)
    slope, intercept = np.polyfit(openings, np.array(rates)**0.4, 1)
    fitted = (slope * openings + intercept)**2.5
    usual = 0.58 * scale * (openings - 1.5 * DIAMETER)**2.5
    figures = [Figure("bulk density, kg/m3", float(np.mean(densities))),
               Figure("fitted C", float(slope**2.5 / scale), (0.5, 0.7)),
               Figure("fitted k", float(-intercept / slope / DIAMETER), (1, 2))]
    for opening, rate, on_fit, on_usual in zip(OPENINGS_IN_MILLIMETRES, rates, fitted, usual):
        figures += [Figure(f"{opening} mm: discharge, kg/s", rate),
                    Figure(f"{opening} mm: off the fit, %", 100 * (rate / on_fit - 1), (-3, 3)),
                    Figure(f"{opening} mm: off the law with C = 0.58 and k = 1.5, %", 100 * (rate / on_usual - 1))]
    sizes = np.linspace(0.02, 0.042, 50)
    law = Curve("Beverloo, C = 0.58, k = 1.5", 1000 * sizes, 0.58 * scale * (sizes - 1.5 * DIAMETER)**2.5)
    measured = Curve("sluice", 1000 * openings, np.array(rates))
    return figures, {"hopper": [Panel("t (s)", "mass in the silo (kg)", contents),
                                Panel("opening (mm)", "discharge (kg/s)", [law], [measured])]}


STUDIES = [
    Study("hopper", {f"hopper_{opening}": {"PARTICLE WALLS:0:STL:SCALE": opening / 1000}
                     for opening in OPENINGS_IN_MILLIMETRES}, judge_hopper, needs_data=False, folder="examples"),
]
