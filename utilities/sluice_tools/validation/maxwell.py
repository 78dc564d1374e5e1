"""Electromagnetic waves and the heat that they give, against closed forms."""
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from sluice.tables import Numbers
from sluice_tools.validation import maxwell_theory as theory
from sluice_tools.validation.maxwell_cases import CASES, GUIDE_HEIGHT, GUIDE_WIDTH, OVEN, write
from sluice_tools.validation.study import Figure, Folders, Study, Verdict

WATER = theory.conducting(OVEN, 77, 1.25)


def within(name: str, errors: Any, bound: float) -> Figure:
    """The largest of the errors, with its sign."""
    return Figure(name, float(max(np.ravel(errors), key=abs)), (-bound, bound))


def percent(name: str, values: Any, exact: Any, bound: float) -> Figure:
    return within(f"{name}, %", 100 * (values / np.asarray(exact) - 1), bound)


def columns(folders: Folders, run: str, probe: str, *names: str) -> list[Numbers]:
    table = folders.probe(f"maxwell_{run}", probe)
    return [table.numbers(name) for name in names]


def judge_cavity(folders: Folders) -> list[Figure]:
    [found] = columns(folders, "cavity", "modes", "frequency")
    exact = [theory.cavity_on_grid(mode, (0.1, 0.08, 0.06), 0.005, 0.5)
             for mode in ((1, 1, 0), (1, 0, 1), (0, 1, 1), (1, 1, 1))]
    if len(found) != len(exact):
        return [Figure("number of modes", len(found), (len(exact), len(exact)))]
    return [within("four frequencies, relative to the grid's own", found / exact - 1, 1e-5)]


def judge_slab(run: str, permittivity: Callable[[Numbers], Any], thickness: float, bound: float,
               folders: Folders) -> list[Figure]:
    frequency, *found = columns(folders, run, "power", "frequency", "reflectance", "transmittance")
    exact = theory.slab(frequency, permittivity(frequency), thickness)
    return [within(name, found[k] - exact[k], bound) for k, name in enumerate(("reflectance", "transmittance"))]


def judge_lossy_slab(folders: Folders) -> list[Figure]:
    permittivity = theory.conducting(OVEN, 50, 2)
    power = folders.report("maxwell_lossy_slab")["power"]
    depth, heat = columns(folders, "lossy_slab", "heat", "x", "heat")
    exact = 2 / 2 * abs(1e3 * theory.field_in_slab(OVEN, permittivity, 0.02, depth))**2
    return [percent("absorbed power", power["absorbed"],
                    (1 - sum(theory.slab(OVEN, permittivity, 0.02))) * 1e6 / (2 * theory.IMPEDANCE), 1),
            within("heat by depth, % of its peak", 100 * (heat - exact) / exact.max(), 1),
            within("heat against the fluxes, relative", power["imbalance"] / power["absorbed"], 1e-3)]


def judge_sphere(run: str, medium: tuple[float, float], radius: float, bounds: tuple[float, float],
                 folders: Folders) -> list[Figure]:
    names = ("scattering_cross_section", "absorption_cross_section")
    frequencies, *found = columns(folders, run, "power", "frequency", *names)
    exact = np.pi * radius**2 * np.array([theory.mie(f, theory.conducting(f, *medium), radius) for f in frequencies]).T
    return [percent(name.replace("_", " "), found[k], exact[k], bounds[k]) for k, name in enumerate(names)]


def judge_long_sphere(folders: Folders) -> list[Figure]:
    [size] = np.abs(columns(folders, "long_sphere", "inside", "electric_z"))
    return [Figure("field in the last half of 100 000 steps, over its peak", size[len(size) // 2:].max() / size.max(),
                   (0, 1e-4))]


def load_in_guide() -> tuple[Numbers, Numbers]:
    reflected, transmitted = theory.slab(OVEN, WATER, 0.02, 1e-3 * GUIDE_WIDTH)
    return reflected, 1 - reflected - transmitted


def judge_load(folders: Folders) -> list[Figure]:
    reflected, absorbed = columns(folders, "load", "power", "reflectance", "absorptance")
    return [within("reflectance", reflected - load_in_guide()[0], 0.008),
            percent("absorptance", absorbed, load_in_guide()[1], 2.5)]


def judge_heated(run: str, folders: Folders) -> list[Figure]:
    time, mean = columns(folders, run, "load", "time", "temperature_mean")
    rate, capacity = (mean[-1] - mean[0]) / time[-1], 1000 * 4180 * 0.02 * 1e-3 * GUIDE_WIDTH
    absorbed = folders.report(f"maxwell_{run}")["power"]["absorbed"]
    return [percent("rise of the mean temperature", rate, 1e3 * load_in_guide()[1] / (capacity * 1e-3 * GUIDE_HEIGHT),
                    2.5),
            within("heat gained against the grid's, relative", capacity * rate / absorbed - 1, 1e-6)]


def judge_layer(folders: Folders) -> list[Figure]:
    figures = []
    for probe in ("side", "corner"):
        [near], [far] = (columns(folders, run, probe, "electric_z") for run in ("layer", "layer_far_off"))
        figures.append(Figure(f"echo at the {probe}, dB", 20 * np.log10(abs(near - far).max() / abs(far).max()),
                              (-np.inf, -75)))
    return figures


def judge_rod(folders: Folders) -> list[Figure]:
    exact = np.array(theory.rod_mode(5, 3, 0.01, 1.355e10))
    errors = []
    for cells in (2, 4, 8):
        modes = np.array(columns(folders, f"rod_{cells}", "modes", "frequency", "quality")).T
        errors.append(100 * (modes[abs(modes[:, 0] - exact[0]).argmin()] / exact - 1))
    orders = np.log2(abs(errors[0] / errors[2])) / 2
    return [figure for k, (name, bound) in enumerate((("frequency", 0.08), ("Q", 1.5)))
            for figure in (Figure(f"{name} at 0.5 mm, %", errors[0][k]), Figure(f"{name} at 0.25 mm, %", errors[1][k]),
                           within(f"{name} at 0.125 mm, %", errors[2][k], bound),
                           Figure(f"order of the {name}", orders[k], (1.5, np.inf)))]


# These two have no closed form. Their values are extrapolated from three grids of a solver in the frequency domain.
def judge_bend(folders: Folders) -> list[Figure]:
    [found] = columns(folders, "bend", "power", "transmittance")
    return [within("transmittance", found - [0.8500, 0.8564, 0.7957], 0.001)]


def judge_post(folders: Folders) -> list[Figure]:
    found = np.ravel(columns(folders, "post", "power", "reflectance", "transmittance", "absorptance"))
    return [within("reflectance, transmittance and absorptance", found - [0.612, 0.027, 0.361], 0.012)]


JUDGES: dict[str, Callable[[Folders], list[Figure]]] = {
    "cavity": judge_cavity,
    "slab": partial(judge_slab, "slab", lambda _: 4, 0.0303, 0.0025),
    "lossy_slab": judge_lossy_slab,
    "debye": partial(judge_slab, "debye", lambda f: 5.2 + 73.16 / (1 - 2j * np.pi * f * 8.27e-12), 0.01, 0.0025),
    "drude": partial(judge_slab, "drude", lambda f: 1 - 1.37e16**2 / (2 * np.pi * f * (2 * np.pi * f + 1e14j)), 3e-8,
                     5e-4),
    "sphere": partial(judge_sphere, "sphere", (4, 0.1), 0.02, (2.5, 2.5)),
    "water_sphere": partial(judge_sphere, "water_sphere", (77, 1.25), 0.015, (8, 4)),
    "long_sphere": judge_long_sphere, "load": judge_load,
    "heated_liquid": partial(judge_heated, "heated_liquid"), "heated_solid": partial(judge_heated, "heated_solid"),
    "layer": judge_layer, "rod": judge_rod, "bend": judge_bend, "post": judge_post}


def judge(folders: Folders) -> Verdict:
    return [Figure(f"{name}: {figure.name}", figure.value, figure.bounds)
            for name, of_case in JUDGES.items() for figure in of_case(folders)], {}


STUDIES = [Study("maxwell", {f"maxwell_{name}": {} for name in CASES}, judge, needs_data=False, write_input=write)]
