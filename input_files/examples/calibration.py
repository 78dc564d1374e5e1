"""A calibration: scipy finds the viscosity with which a film runs down a wall as fast as was measured.

The measurement here is Nusselt's mean speed g h^2 / (3 nu) for 2 Pa s, so the answer is known.
"""
import tempfile
from typing import Any

from scipy.optimize import brentq

import sluice

DENSITY, GRAVITY, THICKNESS = 1260, 9.81, 0.005
MEASURED_SPEED = GRAVITY * THICKNESS**2 * DENSITY / (3 * 2.0)


def film(viscosity: float) -> dict[str, Any]:
    piece = {"LOWER": [0, 0, 0], "UPPER": [THICKNESS, THICKNESS, 0]}
    return {"BINNING STRATEGY": {"PERIODICONOFF": [0, 1, 0]},
            "PARTICLE DYNAMIC": {"MAXTIME": 0.08, "GRAVITY_ACCELERATION": [0, -GRAVITY, 0]},
            "PARTICLE DYNAMIC/SPH": {"INITIALPARTICLESPACING": THICKNESS / 16},
            "MATERIALS": [{"MAT": 1, "MAT_ParticleSPHFluid": {"INITDENSITY": DENSITY, "DYNAMIC_VISCOSITY": viscosity}}],
            "PARTICLE GEOMETRY": [{"BOX": piece}, {"TANK": {**piece, "OPEN": ["x+", "y-", "y+"]}}]}


def mismatch(viscosity: float) -> float:
    with tempfile.TemporaryDirectory() as folder:
        simulation = sluice.Simulation(film(viscosity), f"{folder}/film", quiet=True)
        simulation.advance()
    speed = -float(simulation.particles()["velocity"][:, 1].mean())
    print(f"{viscosity:.3f} Pa s: {speed:.5f} m/s")
    return MEASURED_SPEED / speed - 1


print(f"viscosity: {brentq(mismatch, 1, 4, rtol=0.005):.3f} Pa s")
