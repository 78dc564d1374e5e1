"""Runs simulations of sluice, and reads their results. Reading and plotting work without the compiled module."""
from pathlib import Path

from sluice.errors import InputError, InputWarning, RunError
from sluice.results import Frame, Results, read
from sluice.simulation import Simulation
from sluice.states import Particles, Solid

__all__ = ["EXAMPLES", "Frame", "InputError", "InputWarning", "Particles", "Results", "RunError", "Simulation", "Solid",
           "read"]

_HOME = Path(__file__).resolve().parent
#: The folder of the example files, in a wheel or in a checkout.
EXAMPLES = _HOME / "examples" if (_HOME / "examples").is_dir() else _HOME.parents[1] / "input_files/examples"
