"""Two blocks on each other, whose meshes do not match."""
from pathlib import Path

import numpy as np

from sluice_tools.meshes import Mesh, box


def write_blocks(path: Path, across: int, crown: float) -> Path:
    """The lower has so many cells across. The foot of the upper rises by `crown` towards two of its sides."""
    fewer = round(5 * across / 6)
    mesh = Mesh().add("lower", box([-0.6, -0.6, -0.6], [0.6, 0.6, 0]), [across, across, across // 2])
    mesh.add("upper", lambda u, v, w: (u - 0.49, v - 0.49, 0.5 * w + crown * (1 - w) * (2 * u - 1)**2),
             [fewer - 1, fewer - 1, fewer // 2])
    mesh.name("bottom", lambda x, y, z: np.isclose(z, -0.6)).name("top", lambda x, y, z: np.isclose(z, 0.5))
    return mesh.write_inp(path)
