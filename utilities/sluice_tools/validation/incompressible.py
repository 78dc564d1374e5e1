"""The column and the still water by PCISPH, each beside a weakly compressible run of the same density error."""
from dataclasses import dataclass

import numpy as np

from sluice import vtk
from sluice_tools import runs
from sluice_tools.validation import flows
from sluice_tools.validation.study import SPACING, Figure, Folders, Study, Verdict

FLUID = "MATERIALS:0:MAT_ParticleSPHFluid"
OUTPUT = {"PARTICLE DYNAMIC:RESULT_FIELDS": "pressure density"}
COLUMN = {**OUTPUT, "PARTICLE DYNAMIC:RESULTS_INTERVAL": 0.035}


@dataclass(frozen=True)
class Fluid:
    """The runs are to differ in the pressure alone, so they all state their sound speed and their friction."""
    bulk_modulus: float
    artificial_viscosity: float

    def stiffer_by(self, factor: float) -> dict[str, object]:
        """The viscosity stays."""
        return {"PARTICLE DYNAMIC/SPH:BOUNDARYPARTICLEINTERACTION": "NoSlipBoundaryParticle",
                f"{FLUID}:BULK_MODULUS": factor * self.bulk_modulus,
                f"{FLUID}:ARTIFICIAL_VISCOSITY": self.artificial_viscosity / factor**0.5}

    def by_pcisph(self) -> dict[str, object]:
        """With a quarter of the sound speed, which now only scales the damping."""
        return {"PARTICLE DYNAMIC/SPH:PRESSURE_SOLVER": "PCISPH", **self.stiffer_by(1 / 16)}


OF_COLUMN, OF_STILL_WATER = Fluid(7.85e6, 0.02), Fluid(1.57e6, 0.05)


def density_error(folders: Folders, run: str) -> float:
    """The mean over the particles in per cent, at the worst of the written steps."""
    states = (vtk.read_step(path) for _, path in runs.list_steps(folders.results / run))
    return max(100 * float(np.abs(state["density"] / flows.DENSITY - 1).mean()) for state in states)


def compare(folders: Folders, run: str, weakly_compressible: str) -> list[Figure]:
    own, other = folders.report(run), folders.report(weakly_compressible)
    own_error, other_error = density_error(folders, run), density_error(folders, weakly_compressible)
    return [Figure(f"{run}: mean density error, %", own_error, (0, 0.1)),
            Figure("the same, weakly compressible", other_error, (0.9 * own_error, 1.1 * own_error)),
            Figure("steps that missed the tolerance", own["iterations"]["unconverged_steps"], (0, 0)),
            Figure("iterations a step", own["iterations"]["pressure"] / own["steps"]),
            Figure("ratio of the steps", other["steps"] / own["steps"], (5, np.inf)),
            Figure("seconds of the step loop", own["loop_seconds"]),
            Figure("the same, weakly compressible", other["loop_seconds"])]


def judge_column(folders: Folders) -> Verdict:
    figures, plots = flows.judge_column(folders, "column_pcisph")
    for resolution in flows.COLUMN_RESOLUTIONS:
        figures += compare(folders, f"column_pcisph_{resolution}", f"column_compressible_{resolution}")
    return figures, plots


def judge_still_water(folders: Folders) -> Verdict:
    figures, plots = flows.judge_still_water(folders, "still_water_pcisph")
    return figures + compare(folders, "still_water_pcisph", "still_water_compressible"), plots


STUDIES = [
    Study("collapsing_column_pcisph",
          {f"column_{name}_{n}": {SPACING: 1 / n, **COLUMN, **settings} for n in flows.COLUMN_RESOLUTIONS
           for name, settings in (("pcisph", OF_COLUMN.by_pcisph()), ("compressible", OF_COLUMN.stiffer_by(1.43)))},
          judge_column, source="collapsing_column"),
    Study("still_water_pcisph",
          {"still_water_pcisph": {**OUTPUT, **OF_STILL_WATER.by_pcisph()},
           "still_water_compressible": {**OUTPUT, **OF_STILL_WATER.stiffer_by(1.06)}},
          judge_still_water, needs_data=False, source="still_water"),
]
