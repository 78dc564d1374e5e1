"""The inputs of the study of contact. docs/validation.md describes them."""
import functools
from collections.abc import Callable

import numpy as np

from sluice.tables import Numbers
from sluice_tools.meshes import Coordinates, Mesh, box, graded
from sluice_tools.validation.solid_inputs import SOLID, STATICS, Input, function, gauge, held, hooke

RADIUS, MODULUS = 10, 1000 / (1 - 0.3**2)
LOADS = {"sphere": 4.63337, "cylinder": 10}
HALF_WIDTHS = {"sphere": (3 * LOADS["sphere"] * RADIUS / (4 * MODULUS))**(1 / 3),
               "cylinder": (4 * LOADS["cylinder"] * RADIUS / (np.pi * MODULUS))**0.5}
CELLS_IN_HALF_WIDTH = 10.5


def floor(size: float, **keys: object) -> Input:
    return {"CONTACT WALLS": [{"BOX": {"LOWER": [-size, -size, 0], "UPPER": [size, size, 0], **keys}}]}


def hertz(body: str) -> Input:
    """A quarter of the sphere's foot or half of the cylinder's, which nothing but the floor holds up."""
    width, height, size = 5, 8, HALF_WIDTHS[body] / CELLS_IN_HALF_WIDTH
    depth = width if body == "sphere" else size

    def place(u: Numbers, v: Numbers, w: Numbers) -> Coordinates:
        bottom = RADIUS - np.sqrt(RADIUS**2 - (width * u)**2 - (depth * v)**2 * (body == "sphere"))
        return width * u, depth * v, bottom + w * (height - bottom)

    across = graded(size, 13, width)
    mesh = Mesh().add("body", place, [across, across if body == "sphere" else 1, graded(size, 5, height)])
    mesh.name("x", lambda x, y, z: x == 0).name("top", lambda x, y, z: np.isclose(z, height))
    mesh.name("y", lambda x, y, z: (y == 0) | (body == "cylinder"))
    force = LOADS[body] * (1 / 4 if body == "sphere" else depth / 2)
    return {**STATICS, **hooke(1000, 0.3), **mesh.sections(body="MAT 1 KINEM linear"), **floor(20),
            "DESIGN SURF DIRICH CONDITIONS": [held(mesh["x"], "x"), held(mesh["y"], "y")],
            "DESIGN SURF NEUMANN CONDITIONS": [{"E": mesh["top"], "FORCE": [0, 0, -force]}]}


def patch(width: int) -> Input:
    mesh = Mesh(width).add("lower", box([0, 0, 0], [1, 1, 0.5]), [3, np.array([0, 0.3, 1]), 2])
    mesh.add("upper", box([0, 0, 0.5], [1, 1, 1]), [np.array([0, 0.2, 0.45, 0.8, 1]), 3, 2])
    mesh.name("bottom", lambda x, y, z: z == 0).name("top", lambda x, y, z: z == 1).name("all", lambda x, y, z: z < 2)
    return {**STATICS, **hooke(1e6, 0), **mesh.sections(lower="MAT 1 KINEM linear", upper="MAT 1 KINEM linear"),
            "DESIGN SURF DIRICH CONDITIONS": [{"E": mesh["bottom"]}, {"E": mesh["top"], "VAL": [0, 0, -0.01]}],
            "PROBES": [gauge(name, "stress_zz", VOLUME=mesh["all"], OP=name) for name in ("mean", "variance")]}


def slope(scheme: str, friction: float) -> Input:
    """The floor is level, and gravity leans by 30 degrees."""
    mesh = Mesh().add("block", box([0, 0, 0], [1, 1, 0.2]), [3, 3, 1]).name("all", lambda x, y, z: z < 2)
    return {SOLID: {"DYNAMICTYPE": scheme, "MAXTIME": 0.5, "GRAVITY_ACCELERATION": [9.81 / 2, 0, -9.81 * 0.75**0.5]},
            **hooke(1e9, 0.3, 1000), **mesh.sections(block="MAT 1"), **floor(5, FRICTION_COEFFICIENT=friction),
            "PROBES": [gauge("block", "dispx", VOLUME=mesh["all"], OP="mean")]}


def bars(scheme: str) -> Input:
    mesh = Mesh().add("left", box([-0.1 - 5e-6, 0, 0], [-5e-6, 1e-3, 1e-3]), [100, 1, 1])
    mesh.add("right", box([5e-6, 0, 0], [0.1 + 5e-6, 1e-3, 1e-3]), [100, 1, 1])
    mesh.name("left", lambda x, y, z: x < 0).name("right", lambda x, y, z: x > 0)
    return {SOLID: {"DYNAMICTYPE": scheme, "MAXTIME": 7e-5}, **hooke(2e11, 0, 8000),
            **mesh.sections(left="MAT 1", right="MAT 1"), "FUNCT1": function("-x / fabs(x)", "0", "0"),
            "DESIGN VOL INITIAL FIELD CONDITIONS": [{"E": mesh[bar], "FIELD": "Velocity", "FUNCT": 1}
                                                    for bar in ("left", "right")],
            "PROBES": [gauge("right", "contactx", VOLUME=mesh["right"]), gauge("both", "total_energy momentumx")]}


def taylor_bar(across: int = 6, along: int = 60) -> Input:
    """A quarter, as a square core and two patches around it."""
    radius, length, core = 3.2e-3, 32.4e-3, 1.6e-3

    def rim(u: Numbers, v: Numbers, w: Numbers, side: int) -> Coordinates:
        angle = np.pi / 4 * (v + side)
        x, y = (1 - 0.15 * v, 0.85 * v) if side == 0 else (0.85 * (1 - v), 0.85 + 0.15 * v)
        inner, outer = (1 - u) * core, u * radius
        return inner * x + outer * np.cos(angle), inner * y + outer * np.sin(angle), length * w

    mesh = Mesh().add("bar", lambda u, v, w: (core * u * (1 - 0.15 * v), core * v * (1 - 0.15 * u), length * w),
                      [across, across, along])
    for side in range(2):
        mesh.add("bar", functools.partial(rim, side=side), [across, across, along])
    mesh.name("x", lambda x, y, z: x < 1e-12).name("y", lambda x, y, z: y < 1e-12).name("all", lambda x, y, z: z < 1)
    copper = {"YOUNG": 117e9, "NUE": 0.35, "DENS": 8930, "YIELD": 4e8, "ISOHARD": 1e8}
    return {SOLID: {"DYNAMICTYPE": "CentrDiff", "MAXTIME": 8e-5}, **mesh.sections(bar="MAT 1 TECH fbar"), **floor(0.02),
            "MATERIALS": [{"MAT": 1, "MAT_Struct_ThermoPlasticHyperElast": copper}],
            "DESIGN SURF DIRICH CONDITIONS": [held(mesh["x"], "x"), held(mesh["y"], "y")],
            "FUNCT1": function("0", "0", "-227"),
            "DESIGN VOL INITIAL FIELD CONDITIONS": [{"E": mesh["all"], "FIELD": "Velocity", "FUNCT": 1}],
            "PROBES": [gauge("top", "dispz", AT=[0, 0, length]), gauge("foot", "dispx", AT=[radius, 0, 0]),
                       gauge("centre", "dispz", AT=[0, 0, 0])]}


SCHEMES = {"explicit": "CentrDiff", "implicit": "GenAlpha"}
CASES: dict[str, Callable[[], Input]] = {
    **{body: functools.partial(hertz, body) for body in LOADS},
    **{f"patch_hex{width}": functools.partial(patch, width) for width in (8, 20, 27)},
    **{f"{name}_{kind}": functools.partial(slope, scheme, friction) for kind, scheme in SCHEMES.items()
       for name, friction in (("sliding", 0.3), ("sticking", 0.7))},
    **{f"bars_{kind}": functools.partial(bars, scheme) for kind, scheme in SCHEMES.items()},
    "taylor_bar": taylor_bar}
