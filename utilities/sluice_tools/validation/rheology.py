"""Plane channels of fluids whose viscosity varies, against the integrals of their laws. See docs/validation.md."""
import functools
from collections.abc import Callable

import numpy as np

from sluice.tables import Numbers
from sluice_tools.validation.fluid_inputs import DYNAMIC, GEOMETRY, SPH, Case, box, liquid, state, study_of, until
from sluice_tools.validation.solid_inputs import Input
from sluice_tools.validation.study import Figure, Folders

HALF_WIDTH, FORCE = 0.05, 100
Stress = Callable[[Numbers], Numbers]
BINGHAM = {"BINGHAM": {"YIELD_STRESS": 2, "PLASTIC_VISCOSITY": 1}}
# The keys of each law, its stress by the shear rate, and its bound in per cent.
LAWS: dict[str, tuple[Input, Stress, float]] = {
    "newtonian": ({"VISCOSITY_EXPRESSION": "1"}, lambda rate: rate, 2),
    "power_0.5": ({"POWER_LAW": {"CONSISTENCY": 2, "INDEX": 0.5}}, lambda rate: 2 * rate**0.5, 2),
    "power_1.5": ({"POWER_LAW": {"CONSISTENCY": 0.5, "INDEX": 1.5}}, lambda rate: 0.5 * rate**1.5, 2),
    "bingham": (BINGHAM, lambda rate: 2 + rate, 4),
    "bingham_m10": ({**BINGHAM, "REGULARISATION_TIME": 10}, lambda rate: rate - 2 * np.expm1(-10 * rate), 4),
    "bingham_m100": ({**BINGHAM, "REGULARISATION_TIME": 100}, lambda rate: rate - 2 * np.expm1(-100 * rate), 4),
    "herschel_bulkley": ({"HERSCHEL_BULKLEY": {"YIELD_STRESS": 2, "CONSISTENCY": 1, "INDEX": 0.5}},
                         lambda rate: 2 + rate**0.5, 4),
    "carreau": ({"CARREAU": {"ZERO_SHEAR_VISCOSITY": 2, "INFINITE_SHEAR_VISCOSITY": 0.1, "TIME_CONSTANT": 1,
                             "INDEX": 0.5}}, lambda rate: rate * (0.1 + 1.9 * (1 + rate**2)**-0.25), 2)}


def profile(stress: Stress, places: Numbers) -> Numbers:
    """The stress is the force times the distance from the middle, whatever the law."""
    rates, y = np.geomspace(1e-9, 1e3, 20000), np.linspace(0, HALF_WIDTH, 4001)
    shear = np.interp(FORCE * y, stress(rates), rates)
    gained = np.concatenate([[0], np.cumsum((shear[1:] + shear[:-1]) / 2 * np.diff(y))])
    return np.asarray(np.interp(abs(places), y, gained[-1] - gained))


def channel(law: Input, across: int, end: float = 20) -> Input:
    spacing = 2 * HALF_WIDTH / across
    lower, upper = [0, -HALF_WIDTH, 0], [8 * spacing, HALF_WIDTH, 0]
    return {DYNAMIC: until(end, [FORCE / 1000, 0, 0]), SPH: {"INITIALPARTICLESPACING": spacing},
            "BINNING STRATEGY": {"PERIODICONOFF": [1, 0, 0]}, "MATERIALS": [liquid(**law)],
            GEOMETRY: [box(lower, upper), box(lower, upper, "TANK", OPEN=["x-", "x+"])]}


def error(stress: Stress, folders: Folders, run: str) -> float:
    last = state(folders, run)
    gaps = last["velocity"][:, 0] - profile(stress, last["Points"][:, 1])
    return float(100 * np.sqrt(np.mean(gaps**2)) / profile(stress, np.zeros(1))[0])


def judge(name: str, folders: Folders, run: str) -> list[Figure]:
    _, stress, bound = LAWS[name]
    fine, coarse = error(stress, folders, run), error(stress, folders, f"{run}_coarse")
    return [Figure("RMS error, % of the highest speed", fine, (0, bound)),
            Figure("the same over that at half the resolution", fine / coarse, (0, 1))]


CASES = {f"{name}{suffix}": Case(functools.partial(channel, law[0], across), verdict)
         for name, law in LAWS.items()
         for suffix, across, verdict in (("_coarse", 20, lambda folders, run: []),
                                         ("", 40, functools.partial(judge, name)))}
STUDIES = [study_of("rheology", CASES, needs_data=False)]
