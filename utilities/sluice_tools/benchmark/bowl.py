"""The bowl of the examples in any number of facets."""
from pathlib import Path

import numpy as np

SEMI_AXES = np.array([500.0, 400.0, 400.0])
FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])


def write_bowl(path: Path, facets: int) -> None:
    """A binary STL file of an ellipsoid: the sides of a cube, cut into about so many triangles and blown up."""
    cuts = round((facets / 12) ** 0.5)
    ticks = np.tan(np.pi / 4 * (2 * np.arange(cuts + 1) - cuts) / cuts)
    ticks[[0, -1]] = -1, 1  # exactly, so that the sides share their nodes
    u, v = np.meshgrid(ticks, ticks, indexing="ij")
    triangles = []
    for axis in range(3):
        for sign in (-1, 1):
            nodes = np.roll(np.stack([np.full_like(u, sign), sign * u, v], axis=-1), axis, axis=-1)
            nodes = SEMI_AXES * nodes / np.linalg.norm(nodes, axis=-1, keepdims=True)
            a, b, c, d = nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]
            triangles += [np.stack(corners, axis=2).reshape(-1, 3, 3) for corners in ((a, b, c), (a, c, d))]
    table = np.zeros(12 * cuts**2, FACET)
    table["corners"] = np.concatenate(triangles)
    path.write_bytes(bytes(80) + len(table).to_bytes(4, "little") + table.tobytes())
