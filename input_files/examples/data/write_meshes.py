"""Writes the .inp meshes and the screw, in millimetres but for the stomach.

PYTHONPATH=utilities:python python3 THIS_FILE
"""
import functools
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from sluice.tables import Numbers
from sluice_tools.meshes import Coordinates, Mesh, box

FOLDER = Path(__file__).parent


def quarter_tube(inner: float, outer: float, length: float, cells: list[int], width: int) -> Mesh:
    """Along z."""
    def place(u: Numbers, v: Numbers, w: Numbers) -> Coordinates:
        radius = inner + u * (outer - inner)
        return radius * np.cos(np.pi / 2 * v), radius * np.sin(np.pi / 2 * v), length * w

    mesh = Mesh(width).add("tube", place, cells)
    mesh.name("x", lambda x, y, z: x < 1e-9).name("y", lambda x, y, z: y < 1e-9)
    mesh.name("bottom", lambda x, y, z: z == 0).name("top", lambda x, y, z: z == length)
    return mesh.name("inside", lambda x, y, z: np.isclose(np.hypot(x, y), inner)).name(
        "outside", lambda x, y, z: np.isclose(np.hypot(x, y), outer))


def cord() -> Mesh:
    """A slice of a cord of radius 2.5, as a square core and four patches around it."""
    def rim(u: Numbers, v: Numbers, w: Numbers, side: int) -> Coordinates:
        point = ((1 - u) * (1 + 1j * (2 * v - 1)) + 2.5 * u * np.exp(1j * np.pi / 2 * (v - 0.5))) * 1j**side
        return point.real, point.imag, 0.3 * w

    mesh = Mesh().add("cord", box([-1, -1, 0], [1, 1, 0.3]), [12, 12, 1])
    for side in range(4):
        mesh.add("cord", functools.partial(rim, side=side), [6, 12, 1])
    return mesh


def write_stl(path: Path, title: str, quadrilaterals: ArrayLike) -> None:
    corners = np.array(quadrilaterals)[:, [[0, 1, 2], [0, 2, 3]]].reshape(-1, 3, 3)
    facets = np.zeros(len(corners), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["corners"] = corners
    path.write_bytes(f"{title}, in millimetres".encode().ljust(80) + len(facets).to_bytes(4,
                                                                                          "little") + facets.tobytes())


def stomach(bend: float = 70, straight: float = 50, wall: float = 3) -> Mesh:
    """A tube that comes down at x = -bend, and then turns about the y axis until it points up again.

    It also writes its hollow as a closed surface, for the meal to fill.
    """
    length = straight + bend * np.radians(170)

    def place(u: Numbers, v: Numbers, w: Numbers) -> Coordinates:
        turn, lift = np.maximum(w * length - straight, 0) / bend, np.maximum(straight - w * length, 0)
        radius = u * wall + 11 + 27 * np.cos(np.pi / 2 * np.abs(w - 0.2) / 0.8)**1.5
        outward, sideways = bend + radius * np.cos(2 * np.pi * v), radius * np.sin(2 * np.pi * v)
        return -outward * np.cos(turn), sideways, lift - outward * np.sin(turn)

    mesh = Mesh().add("wall", place, [1, np.linspace(0, 0.5, 11), 44]).add("wall", place,
                                                                           [1, np.linspace(0.5, 1, 11), 44])
    shares = np.stack(np.meshgrid([0, 1], np.arange(20) / 20, np.arange(45) / 44, indexing="ij")).reshape(3, -1)
    nodes = np.argmin(np.linalg.norm(np.array(place(*shares)).T[:, None] - mesh.points, axis=2), axis=1) + 1
    for name, is_in in (("inside", shares[0] == 0), ("outside", shares[0] == 1), ("ends", shares[2] % 1 == 0)):
        mesh.sets[name] = sorted(nodes[is_in].tolist())
    rings = np.array(mesh.points)[nodes[shares[0] == 0] - 1].reshape(20, 45, 3)
    sides = [[rings[k - 1, n], rings[k, n], rings[k, n + 1], rings[k - 1, n + 1]] for k in range(20) for n in range(44)]
    lids = [[rings[k - 2, n], rings[k - 1, n], rings[k, n], rings[:, n].mean(axis=0)][::1 if n else -1]
            for n in (0, 44) for k in range(0, 20, 2)]
    write_stl(FOLDER / "stomach.stl", "The hollow of a stomach", sides + lids)
    mesh.points = (np.array(mesh.points) / 1000).round(7).tolist()
    return mesh


def write_screw(path: Path, turns: int = 5, pitch: float = 40, shaft: float = 7, rim: float = 24) -> None:
    """A right-handed flight on its shaft, along x."""
    sectors = 24

    def point(radius: float, sector: int, x: float) -> list[float]:
        return [x, radius * np.cos(2 * np.pi * sector / sectors), radius * np.sin(2 * np.pi * sector / sectors)]

    flight = [[point(radius, k, pitch * k / sectors)
               for radius, k in ((shaft, n), (rim, n), (rim, n + 1), (shaft, n + 1))]
              for n in range(turns * sectors)]
    tube = [[point(shaft, k, x) for k, x in ((n, 0), (n + 1, 0), (n + 1, turns * pitch), (n, turns * pitch))]
            for n in range(sectors)]
    write_stl(path, "A screw", flight + tube)


write_screw(FOLDER / "screw.stl")
cord().write_inp(FOLDER / "cord.inp")
quarter_tube(14, 15.5, 50, [2, 8, 60], 8).write_inp(FOLDER / "can.inp")
quarter_tube(40, 50, 200, [3, 4, 16], 20).write_inp(FOLDER / "pipe.inp")
stomach().write_inp(FOLDER / "stomach.inp")
