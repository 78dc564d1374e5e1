"""Benchmarks of NAFEMS (1990) and of MacNeal & Harder (1985). docs/validation.md describes them."""
import functools
from collections.abc import Callable

import numpy as np

from sluice.tables import Numbers, read_table
from sluice_tools.meshes import Coordinates, Mesh
from sluice_tools.validation.solid_inputs import SOLID, STATICS, Input, function, gauge, held, hooke, writer
from sluice_tools.validation.study import Figure, Folders, Study, Verdict, error_of

LINEAR, SHELL = "MAT 1 KINEM linear", "MAT 1 TECH shell_eas_ans"
SMALL = 1e-4  # a share of the load under which a shell stays linear
FREQUENCIES = [44.623, 130.03, 162.70, 246.05, 379.90, 391.44]


def with_symmetry(mesh: Mesh) -> list[Input]:
    mesh.name("x", lambda x, y, z: np.abs(x) < 1e-9).name("y", lambda x, y, z: np.abs(y) < 1e-9)
    return [held(mesh["x"], "x"), held(mesh["y"], "y")]


def thick_plate() -> Input:
    mesh = Mesh(27).add("plate", lambda u, v, w: ((2 + 1.25 * u) * np.cos(np.pi / 2 * v),
                                                  (1 + 1.75 * u) * np.sin(np.pi / 2 * v), 0.6 * w - 0.3), [16, 24, 8])
    symmetry = with_symmetry(mesh)
    mesh.name("rim", lambda x, y, z: np.hypot(x / 3.25, y / 2.75) > 1 - 1e-9).name("top", lambda x, y, z: z > 0.299)
    mesh.name("line", lambda x, y, z: (np.hypot(x / 3.25, y / 2.75) > 1 - 1e-9) & (np.abs(z) < 1e-9))
    return {**STATICS, **hooke(2.1e11, 0.3), **mesh.sections(plate=LINEAR),
            "DESIGN SURF DIRICH CONDITIONS": [*symmetry, held(mesh["rim"], "xy")],
            "DESIGN LINE DIRICH CONDITIONS": [held(mesh["line"], "z")],
            "DESIGN SURF NEUMANN CONDITIONS": [{"E": mesh["top"], "VAL": [0, 0, -1e6]}],
            "PROBES": [gauge("point", "stress_yy", AT=[2, 0, 0.3])]}


def heated_vessel() -> Input:
    q = 0.5**0.5

    def outline(share: Numbers, part: int) -> tuple[Numbers | float, ...]:
        """Radius and height, inside and outside."""
        if part == 0:
            outer = np.arcsin(q / 1.4) * share
            return np.cos(np.pi / 4 * share), np.sin(np.pi / 4 * share), 1.4 * np.cos(outer), 1.4 * np.sin(outer)
        height = q + (0.69 * share if part == 1 else 0.69 + 0.4 * share)
        return q, height, 1 + (1.46**0.5 - 1) * (1 - share) * (part == 1), height

    def place(u: Numbers, v: Numbers, w: Numbers, part: int) -> Coordinates:
        inner_radius, inner_height, outer_radius, outer_height = outline(w, part)
        radius = (1 - u) * inner_radius + u * outer_radius
        return radius * np.cos(np.pi / 2 * v), radius * np.sin(np.pi / 2 * v), (1 - u) * inner_height + u * outer_height

    mesh = Mesh(27)
    for part, count in enumerate((8, 5, 3)):
        mesh.add("vessel", functools.partial(place, part=part), [4, 6, count])
    symmetry = with_symmetry(mesh)
    mesh.name("ends", lambda x, y, z: (z < 1e-9) | (z > q + 1.09 - 1e-9)).name("all", lambda x, y, z: z < 9)
    materials = hooke(2.1e11, 0.3, THEXPANS=2.3e-4, INITTEMP=0)["MATERIALS"]
    return {"THERMAL DYNAMIC": {"DYNAMICTYPE": "Statics"}, **mesh.sections(vessel=LINEAR),
            "MATERIALS": [*materials, {"MAT": 2, "MAT_Fourier": {"CONDUCT": 1}}],
            "FUNCT1": function("sqrt(x^2 + y^2) + z"),
            "DESIGN SURF DIRICH CONDITIONS": [*symmetry, held(mesh["ends"], "z")],
            "DESIGN VOL THERMO DIRICH CONDITIONS": [{"E": mesh["all"], "VAL": 1, "FUNCT": 1}],
            "PROBES": [gauge("point", "stress_zz", AT=[1, 0, 0])]}


def tapered_membrane() -> Input:
    mesh = Mesh(27).add("sheet", lambda u, v, w: (10 * u, (2.5 - 2 * u) * (2 * v - 1), 0.05 * (w - 0.5)), [16, 8, 1])
    mesh.name("root", lambda x, y, z: x == 0).name("middle", lambda x, y, z: z == 0)
    return {**hooke(2e11, 0.3, 8000), **mesh.sections(sheet=LINEAR), "NATURAL FREQUENCIES": {"COUNT": 6},
            "DESIGN SURF DIRICH CONDITIONS": [held(mesh["root"], "xy"), held(mesh["middle"], "z")]}


def conductor(size: list[float], cells: list[int], conductivity: float, capacity: float, point: list[float]) -> Input:
    return {"THERMO DOMAIN": {"bottom_corner_point": [0, 0, 0], "top_corner_point": size, "subdivisions": cells,
                              "elements": {"THERMO": {"MAT": 1}}},
            "MATERIALS": [{"MAT": 1, "MAT_Fourier": {"CONDUCT": conductivity, "CAPA": capacity}}],
            "PROBES": [gauge("point", "temp", "THERMAL", AT=point)]}


def warming_bar() -> Input:
    return {"THERMAL DYNAMIC": {"MAXTIME": 32}, "FUNCT1": function("sin(pi * t / 40)"),
            **conductor([0.1, 0.01, 0.01], [10, 1, 1], 35, 7200 * 440.5, [0.08, 0, 0]),
            "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "x-", "VAL": 0},
                                              {"NODE_SET_NAME": "x+", "VAL": 100, "FUNCT": 1}]}


def cooled_plate() -> Input:
    return {"THERMAL DYNAMIC": {"DYNAMICTYPE": "Statics"},
            **conductor([0.6, 1, 0.05], [12, 20, 1], 52, 0, [0.6, 0.2, 0]),
            "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "y-", "VAL": 100}],
            "DESIGN THERMO CONVECTION SURF CONDITIONS": [{"NODE_SET_NAME": side, "coeff": 750, "surtemp": 0}
                                                         for side in ("x+", "y+")]}


def barrel(radius: float, thickness: float, length: float, degrees: float, count: int) -> tuple[Mesh, list[Input]]:
    """From the crown and the middle to a diaphragm."""
    def place(u: Numbers, v: Numbers, w: Numbers) -> Coordinates:
        own = radius + thickness * (w - 0.5)
        return own * np.sin(np.radians(degrees) * u), length * v, own * np.cos(np.radians(degrees) * u)

    mesh = Mesh().add("shell", place, [count, count, 1])
    symmetry = with_symmetry(mesh)
    return mesh, [*symmetry, held(mesh.name("end", lambda x, y, z: y == length)["end"], "xz")]


def roof() -> Input:
    mesh, supports = barrel(25, 0.25, 25, 40, 16)
    mesh.name("edge", lambda x, y, z: (y == 0) & np.isclose(np.arctan2(x, z), np.radians(40)))
    return {SOLID: {"DYNAMICTYPE": "Statics", "GRAVITY_ACCELERATION": [0, 0, -SMALL]}, **hooke(4.32e8, 0, 360),
            **mesh.sections(shell=SHELL), "DESIGN SURF DIRICH CONDITIONS": supports,
            "PROBES": [gauge("point", "dispz", LINE=mesh["edge"], OP="mean")]}


def pinched_cylinder() -> Input:
    mesh, supports = barrel(300, 3, 300, 90, 32)
    mesh.name("z", lambda x, y, z: z < 1e-9).name("pinch", lambda x, y, z: (x == 0) & (y == 0))
    return {**STATICS, **hooke(3e6, 0.3), **mesh.sections(shell=SHELL),
            "DESIGN SURF DIRICH CONDITIONS": [*supports, held(mesh["z"], "z")],
            "DESIGN LINE NEUMANN CONDITIONS": [{"E": mesh["pinch"], "FORCE": [0, 0, -0.25]}],
            "PROBES": [gauge("point", "dispz", LINE=mesh["pinch"], OP="mean")]}


CASES: dict[str, Callable[[], Input]] = {
    "LE10": thick_plate, "LE11": heated_vessel, "FV32": tapered_membrane, "T3": warming_bar, "T4": cooled_plate,
    "roof": roof, "pinched_cylinder": pinched_cylinder}


def judge_case(folders: Folders, run: str) -> list[Figure]:
    if run == "FV32":
        found = read_table(folders.results / "FV32-frequencies.csv").numbers("frequency")
        return [error_of(f"frequency {k + 1}", found[k], expected, 1) for k, expected in enumerate(FREQUENCIES)]
    if run in ("T3", "T4"):
        return [Figure("error of the temperature, K",
                       folders.last(run, "point", "temp") - {"T3": 36.603, "T4": 18.254}[run], (-0.1, 0.1))]
    column, expected, bound = {"LE10": ("stress_yy", -5.38e6, 2), "LE11": ("stress_zz", -105e6, 3),
                               "roof": ("dispz", -0.3024 * SMALL, 2), "pinched_cylinder": ("dispz", -1.8248e-5, 3)}[run]
    return [error_of(column, folders.last(run, "point", column), expected, bound)]


def judge(folders: Folders) -> Verdict:
    return [figure.of(run) for run in CASES for figure in judge_case(folders, run)], {}


STUDIES = [Study("nafems", dict.fromkeys(CASES, {}), judge, needs_data=False, write_input=writer(CASES))]
