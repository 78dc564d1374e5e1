"""Checks that the folders of src form layers, and that only the models themselves know which models there are."""
import graphlib
import re
import sys
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

INCLUDE = re.compile(r'^#include "([^"]+)"', re.M)
# Each module may include those before it, apart from the other fields.
MODULES = ["linalg", "core", "solvers", "grid", "particle", "solid", "maxwell", "coupling", "app"]
FIELDS = {"particle", "solid", "maxwell"}
MATTER = re.compile(r'\b(sph|dem)::|"(SPH|DEM)"|"particle/models/(fluid|grains)/')
KNOWS_MATTER = re.compile(r"particle/models/(fluid|grains|slurry)/|app/catalogue\.cpp")


def includes_of(texts: Mapping[str, str]) -> list[tuple[PurePosixPath, PurePosixPath]]:
    return [(PurePosixPath(path), PurePosixPath(included))
            for path, text in sorted(texts.items()) for included in INCLUDE.findall(text)]


def find_circle(texts: Mapping[str, str]) -> list[str]:
    """The includes that make up one circle between folders, or none."""
    example = {(file.parent, header.parent): f"{file} includes {header}"
               for file, header in includes_of(texts) if file.parent != header.parent}
    sorter: graphlib.TopologicalSorter[PurePosixPath] = graphlib.TopologicalSorter()
    for upper, lower in example:
        sorter.add(lower, upper)
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        folders = error.args[1]
        return [f"in a circle of folders: {example[pair]}" for pair in zip(folders, folders[1:])]
    return []


def find_faults(texts: Mapping[str, str]) -> list[str]:
    """`texts` has the contents of all sources and headers, by their path within src."""
    faults = find_circle(texts)
    for file, header in includes_of(texts):
        own, other = file.parts[0], header.parts[0]
        if MODULES.index(other) > MODULES.index(own) or (own != other and {own, other} <= FIELDS):
            faults.append(f"{file} includes {header}, which is not below it")
        if file.parts[:2] == ("particle", "engine") and header.parts[:2] == ("particle", "models"):
            faults.append(f"{file} includes {header}, but the engine has no physics")
    for path, text in sorted(texts.items()):
        if not KNOWS_MATTER.match(path) and (found := MATTER.search(re.sub(r'"\w+::[\w:]+"|//.*', "", text))):
            faults.append(f"{path} names {found[0]}, which only that model's folder may do")
    return faults


def main() -> None:
    source = Path(__file__).resolve().parents[2] / "src"
    faults = find_faults({str(path.relative_to(source)): path.read_text() for path in source.rglob("*.[ch]pp")})
    sys.exit("\n".join(f"error: {fault}" for fault in faults) or None)


if __name__ == "__main__":
    main()
