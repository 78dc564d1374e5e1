"""Reads the VTK files that sluice writes. It is no reader of the format at large."""
import base64
import html
import re
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]

_DATA_ARRAY = re.compile(rb'<DataArray type="(\w+)" Name="([^"]+)" NumberOfComponents="(\d+)" format="(\w+)">')


def read_piece(path: Path) -> Arrays:
    """The arrays of one .vtu file, with the coordinates as 'Points'."""
    contents = path.read_bytes()
    arrays = {}
    for match in _DATA_ARRAY.finditer(contents):
        kind, name, components, encoding = (html.unescape(group.decode()) for group in match.groups())
        body = contents[match.end():contents.index(b"<", match.end())]
        if encoding == "ascii":
            values = np.array(body.split(), dtype=kind.lower())
        else:
            values = np.frombuffer(base64.b64decode(body), dtype=kind.lower(), offset=8)
        arrays[name] = values if components == "1" else values.reshape(-1, int(components))
    return arrays


def _read_image(path: Path) -> Arrays:
    """The cells of a .pvti file with x running fastest, and their centres as 'Points'."""
    def corners(extent: str) -> NDArray[Any]:
        return np.array(extent.split(), dtype=int).reshape(3, 2)[::-1]

    image = next(ElementTree.parse(path).iter("PImageData"))
    first, end = corners(image.attrib["WholeExtent"]).T
    origin, spacing = (np.array(image.attrib[name].split(), dtype=float) for name in ("Origin", "Spacing"))
    arrays = {"Points": origin + spacing * (np.moveaxis(np.indices(end - first), 0, -1) + first + 0.5)[..., ::-1]}
    for piece in image.iter("Piece"):
        place = tuple(slice(*ends) for ends in corners(piece.attrib["Extent"]) - first[:, None])
        for name, values in read_piece(path.parent / piece.attrib["Source"]).items():
            part = arrays.setdefault(name, np.empty((*(end - first), *values.shape[1:])))[place]
            part[...] = values.reshape(part.shape)
    return {name: values.reshape(-1, *values.shape[3:]) for name, values in arrays.items()}


def read_step(path: Path) -> Arrays:
    """The arrays of all pieces that a .pvtu or .pvti file lists. Particles are ordered by identifier, and have no
    cells."""
    if path.suffix == ".pvti":
        return _read_image(path)
    pieces = [read_piece(path.parent / piece.attrib["Source"]) for piece in ElementTree.parse(path).iter("Piece")]
    points = corners = 0
    for piece in pieces:
        piece["connectivity"], piece["offsets"] = piece["connectivity"] + points, piece["offsets"] + corners
        points, corners = points + len(piece["Points"]), corners + len(piece["connectivity"])
    arrays = {name: np.concatenate([piece[name] for piece in pieces if name in piece]) for name in pieces[0]}
    if "globalid" not in arrays or corners != points:
        return arrays
    order = np.argsort(arrays["globalid"])
    return {name: values[order] for name, values in arrays.items() if name not in ("connectivity", "offsets")}


def list_steps(collection: Path) -> list[tuple[float, Path]]:
    """Time and .pvtu file of every step of a .pvd file."""
    return [(float(step.attrib["timestep"]), collection.parent / step.attrib["file"])
            for step in ElementTree.parse(collection).iter("DataSet")]
