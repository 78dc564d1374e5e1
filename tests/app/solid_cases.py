"""Small input files with solids."""
import itertools
from pathlib import Path

import numpy as np

from cases import DYNAMIC, SPH, box, flow, fluid, free_particles, function, line

FAULTS = Path(__file__).parent / "faults"
SOLID = "STRUCTURAL DYNAMIC"
PASI = "PASI DYNAMIC"
FIXED = [{"E": 1, "ONOFF": [1, 1, 1]}]
SIDES = [f"SIDE structure {side} DSURFACE {k}" for k, side in enumerate(("x-", "x+", "y-", "y+", "z-", "z+"), 1)]


def elastic(young=100, poisson=0.25, density=1):
    return {"MAT_Struct_StVenantKirchhoff": {"YOUNG": young, "NUE": poisson, "DENS": density}}


def plastic(law="MAT_Struct_ThermoPlasticHyperElast", **keys):
    return {law: {"YOUNG": 100, "NUE": 0.25, "DENS": 1, "YIELD": 1, "ISOHARD": 5, **keys}}


def domain(lower, upper, cells, cell="HEX8", **options):
    """Its sides are the surfaces 1 to 6, in the order of SIDES."""
    return {"STRUCTURE DOMAIN": {"bottom_corner_point": lower, "top_corner_point": upper, "subdivisions": cells,
                                 "elements": {"SOLID": {cell: {"MAT": 9, "KINEM": "nonlinear", **options}}}},
            "DSURF-NODE TOPOLOGY": list(SIDES), "DVOL-NODE TOPOLOGY": ["VOLUME structure DVOL 1"]}


def structure(mesh, material=None, steps=1, time_step=1, scheme="Statics", **dynamic):
    return {"PROBLEM TYPE": {"PROBLEMTYPE": "Structure"},
            SOLID: {"DYNAMICTYPE": scheme, "NUMSTEP": steps, "TIMESTEP": time_step, "MAXTIME": 1e9, **dynamic},
            "IO": {"STRUCT_STRESS": "Cauchy", "STRUCT_STRAIN": "GL"},
            "MATERIALS": [{"MAT": 9, **(material or elastic())}], **mesh}


def gauge(name, quantities, **address):
    return {"STRUCTURE": {"NAME": name, "QUANTITIES": quantities, **address}}


def with_fields(case):
    return {**case, "IO/RUNTIME VTK OUTPUT": {"INTERVAL_STEPS": case[SOLID]["NUMSTEP"]},
            "IO/RUNTIME VTK OUTPUT/STRUCTURE": {"OUTPUT_STRUCTURE": True, "DISPLACEMENT": True,
                                                "STRESS_STRAIN": True}}


def cantilever(steps, scheme="CentrDiff", material=None, cells=(8, 2, 2), options=None, **dynamic):
    """It is clamped at x = 0, and a load on its end bends it far."""
    case = structure(domain([0, 0, 0], [4, 1, 1], list(cells), **(options or {})), material, steps,
                     0.01 if scheme == "CentrDiff" else 0.2, scheme, **{"LUMPMASS": True, **dynamic})
    return {**case, "DESIGN SURF DIRICH CONDITIONS": FIXED, "FUNCT1": function("1 - exp(-t)"),
            "DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "ONOFF": [0, 0, 1], "VAL": [0, 0, 0.2], "FUNCT": [0, 0, 1]}],
            "PROBES": [gauge("end", "dispz", AT=[4, 0, 0])]}


def tetrahedra(count, is_quadratic):
    """The unit cube, as six tetrahedra in each of its cells: positions, and the nodes of the elements from 0."""
    numbers, elements = {}, []
    for cell, axes in itertools.product(itertools.product(range(count), repeat=3), itertools.permutations(range(3))):
        corners = list(2 * (cell + np.cumsum([[0, 0, 0], *np.eye(3, dtype=int)[list(axes)]], axis=0)))
        if np.linalg.det(corners[1:] - corners[0]) < 0:
            corners[1], corners[2] = corners[2], corners[1]
        edges = [(0, 1), (1, 2), (2, 0), (0, 3), (1, 3), (2, 3)] if is_quadratic else []
        points = corners + [(corners[a] + corners[b]) // 2 for a, b in edges]
        elements.append([numbers.setdefault(tuple(point), len(numbers)) for point in points])
    return np.array(list(numbers)) / (2 * count), elements


def hexahedra(count, nodes):
    corners = np.array([[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0], [0, 0, 2], [2, 0, 2], [2, 2, 2], [0, 2, 2]])
    pairs = "01 12 23 30 04 15 26 37 45 56 67 74 02 05 16 27 34 46 06".split()
    points = [*corners, *((corners[int(a)] + corners[int(b)]) // 2 for a, b in pairs)][:nodes]
    numbers = {}
    elements = [[numbers.setdefault(tuple(2 * np.array(cell) + point), len(numbers)) for point in points]
                for cell in itertools.product(range(count), repeat=3)]
    return np.array(list(numbers)) / (2 * count), elements


def split_hexahedra(count, cell):
    points, cells = hexahedra(count, 8)
    if cell == "WEDGE6":
        return points, [[nodes[k] for k in part] for nodes in cells
                        for part in ([0, 1, 2, 4, 5, 6], [0, 2, 3, 4, 6, 7])]
    bases = [[0, 1, 2, 3], [0, 4, 5, 1], [1, 5, 6, 2], [2, 6, 7, 3], [0, 3, 7, 4], [4, 7, 6, 5]]
    return (np.vstack([points, points[cells].mean(axis=1)]),
            [[*(nodes[k] for k in base), apex] for apex, nodes in enumerate(cells, len(points)) for base in bases])


def unit_cube(cell, count):
    if cell in ("WEDGE6", "PYRAMID5"):
        return split_hexahedra(count, cell)
    return tetrahedra(count, cell == "TET10") if "TET" in cell else hexahedra(count, int(cell[3:]))


def cube(cell, count, options, warp=lambda x: x):
    """As lines. Surface 1 is its whole boundary."""
    points, elements = unit_cube(cell, count)
    return {"NODE COORDS": [f"NODE {k} COORD {' '.join(map(repr, x))}" for k, x in enumerate(warp(points).tolist(), 1)],
            "STRUCTURE ELEMENTS": [f"{k} SOLID {cell} {' '.join(str(n + 1) for n in nodes)} MAT 9 {options}"
                                   for k, nodes in enumerate(elements, 1)],
            "DSURF-NODE TOPOLOGY": [f"NODE {k} DSURFACE 1" for k, x in enumerate(points, 1) if {0, 1} & set(x)],
            "DVOL-NODE TOPOLOGY": [f"NODE {k + 1} DVOL 1" for k in range(len(points))]}


def couple(case, mesh, material, steps, time_step, method, surfaces, wall_material=-1, **solid):
    case["PROBLEM TYPE"] = {"PROBLEMTYPE": "Particle_Structure_Interaction"}
    case[DYNAMIC].update(PARTICLE_WALL_SOURCE="DiscretCondition", PARTICLE_WALL_MOVING=True, PARTICLE_WALL_LOADED=True)
    case[PASI] = {"COUPLING": method if method == "explicit" else f"partitioned_{method}", "TIMESTEP": time_step,
                  "NUMSTEP": steps, "MAXTIME": 1e9, "RESULTSEVERY": 0, "RESTARTEVERY": 0}
    if "twoway" in method:
        case[PASI].update(CONVTOLRELATIVEFORCE=1e-11, ITEMAX=100)
    case[SOLID] = {**({"DYNAMICTYPE": "CentrDiff", "LUMPMASS": True} if method == "explicit" else {}), **solid}
    case["MATERIALS"].append({"MAT": 9, **material})
    return {**case, **mesh, "DESIGN SURFACE PARTICLE WALL": [{"E": k, "MAT": wall_material} for k in surfaces]}


def grains_on_block(steps, method):
    """Rough grains and a rigid body hit a free block obliquely."""
    lines = [line([x, 0.5, 0.61]) for x in (0.2, 0.405)] + [line([0.8, y, 0.615], "rigidphase") for y in (0.35, 0.55)]
    case = free_particles(lines, steps, 1, (-2, -2, -2, 3, 3, 3), INTERACTION="DEM", RIGID_BODY_MOTION=True,
                          PHASE_TO_DYNLOADBALFAC="phase1 1 rigidphase 1", PHASE_TO_MATERIAL_ID="phase1 1 rigidphase 1")
    case["PARTICLE DYNAMIC/DEM"] = {
        "NORMALCONTACTLAW": "NormalLinearSpring", "TANGENTIALCONTACTLAW": "TangentialLinSpringDamp",
        "NORMAL_STIFF": 200,
        "MIN_RADIUS": 0.1, "MAX_RADIUS": 0.1, "FRICT_COEFF_TANG": 0.5, "POISSON_RATIO": 0.3, "COEFF_RESTITUTION": 1}
    case["PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS"] = {"INITIAL_VELOCITY_FIELD": "phase1 1 rigidphase 1"}
    case["FUNCT1"] = function("0.3", "0.1", "-1")
    case["MATERIALS"] = [{"MAT": 1, "MAT_ParticleDEM": {"INITRADIUS": 0.1, "INITDENSITY": 10}},
                         {"MAT": 2, "MAT_ParticleWallDEM": {"FRICT_COEFF_TANG": 0.5}}]
    case["PROBES"] = [gauge("block", "momentumx momentumy momentumz")]
    return couple(case, domain([0, 0, 0], [1, 1, 0.5], [2, 2, 1]), elastic(300), steps, 2e-3, method, [6], 2)


def water_on_slab(steps, method, depth=0.1):
    """A plane tank whose floor is soft."""
    shapes = [box([0, 0, 0], [0.4, 0.2, 0], HYDROSTATIC=True),
              box([0, -0.1, 0], [0.4, 0.4, 0], "TANK", NAME="sides", OPEN=["y-", "y+"])]
    case = flow(shapes, (-1, -1, -1, 1, 1, 1), 0.025, steps, 1, fluid(BULK_MODULUS=2e5, ARTIFICIAL_VISCOSITY=0.5),
                WALLFORMULATION="VirtualParticleWallFormulation",
                BOUNDARYPARTICLEINTERACTION="FreeSlipBoundaryParticle")
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = "0 -10 0"
    case[SPH]["DENSITY_DIFFUSION"] = 0.1
    mesh = domain([0, -0.1, -depth / 2], [0.4, 0, depth / 2], [4, 2, 1])
    case = couple(case, mesh, elastic(2e5, 0, 5000), steps, 4e-4, method, [4], PLANE_STRAIN=True, DAMPING="Rayleigh",
                  M_DAMP=100, K_DAMP=0)
    case["DESIGN SURF DIRICH CONDITIONS"] = [{"E": 3, "ONOFF": [1, 1, 1]}]
    return {**case, "PROBES": [gauge("floor", "dispy", SURFACE=4, OP="mean"), gauge("foot", "reacty", SURFACE=3),
                               {"FORCE": {"NAME": "sides", "PART": "sides", "EVERY": 1}}]}


def without_walls(case):
    """Leaves the water of that case on its slab, without the tank."""
    case["PARTICLE GEOMETRY"] = case["PARTICLE GEOMETRY"][:1]
    case[DYNAMIC]["PHASE_TO_DYNLOADBALFAC"] = case[DYNAMIC]["PHASE_TO_MATERIAL_ID"] = "phase1 1"
    del case[SPH]["BOUNDARYPARTICLEFORMULATION"]
    return case
