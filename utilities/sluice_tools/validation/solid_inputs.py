"""Parts of the inputs of solids."""
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

Input = dict[str, Any]
SOLID = "STRUCTURAL DYNAMIC"
STATICS = {SOLID: {"DYNAMICTYPE": "Statics"}}


def hooke(young: float, poisson: float, density: float = 1, **more: float) -> Input:
    return {"MATERIALS": [{"MAT": 1, "MAT_Struct_StVenantKirchhoff": {"YOUNG": young, "NUE": poisson, "DENS": density,
                                                                      **more}}]}


def held(number: int, axes: str) -> Input:
    return {"E": number, "ONOFF": [int(axis in axes) for axis in "xyz"]}


def function(*components: str) -> list[Input]:
    return [{"COMPONENT": k, "SYMBOLIC_FUNCTION_OF_SPACE_TIME": text} for k, text in enumerate(components)]


def gauge(name: str, quantities: str, field: str = "STRUCTURE", **address: object) -> Input:
    return {field: {"NAME": name, "QUANTITIES": quantities, **address}}


def writer(cases: Mapping[str, Callable[[], Input]]) -> Callable[[str, Path], Path]:
    def write(name: str, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{name}-input.json"
        path.write_text(json.dumps(cases[name](), indent=1))
        return path

    return write
