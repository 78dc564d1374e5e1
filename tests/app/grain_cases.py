"""Small input files with grains, mesh walls and bodies, as dictionaries."""
import numpy as np

from cases import CONDITIONS, DYNAMIC, SPH, box, flow, fluid, free_particles, function, line, still_water

DEM = "PARTICLE DYNAMIC/DEM"
WALLS = "PARTICLE WALLS"
DENSITY = 1000
DAMPED = {"NORMALCONTACTLAW": "NormalLinearSpringDamp", "COEFF_RESTITUTION": 0.5}
FRICTION = {**DAMPED, "TANGENTIALCONTACTLAW": "TangentialLinSpringDamp", "FRICT_COEFF_TANG": 0.5, "POISSON_RATIO": 0.3}
ROLLING = {"ROLLINGCONTACTLAW": "RollingCoulomb", "FRICT_COEFF_ROLL": 0.1, "POISSON_RATIO": 0.3}
ADHESION = {"ADHESIONLAW": "AdhesionRegDMT", "ADHESION_DISTANCE": 0.005, "ADHESION_SURFACE_ENERGY": 2,
            "ADHESION_USE_MAX_CONTACT_FORCE": True}


def mass(radius):
    return 4 / 3 * np.pi * DENSITY * radius**3


def grain(position, radius=0.1, phase="phase1", extra=""):
    return line(position, phase, f"RAD {radius} {extra}")


def grains(lines, steps, time_step, velocities=(), walls=(), wall=None, gravity=(0, 0, 0), size=2, **dem):
    """`velocities` are those of phase1 and phase2, and `wall` is the material 2."""
    phases = " ".join(f"{phase} 1" for phase in sorted({"phase1", *(text.split()[1] for text in lines)}))
    case = free_particles(lines, steps, time_step, [-size] * 3 + [size] * 3, INTERACTION="DEM",
                          PHASE_TO_DYNLOADBALFAC=phases, PHASE_TO_MATERIAL_ID=phases,
                          GRAVITY_ACCELERATION=list(gravity), RIGID_BODY_MOTION="rigidphase" in phases)
    case["PROBLEM TYPE"]["RANDSEED"] = 3
    case[DEM] = {"INITIAL_RADIUS": "RadiusFromParticleInput", "MAX_RADIUS": 0.3, "NORMAL_STIFF": 1e5, **dem}
    case["MATERIALS"] = [{"MAT": 1, "MAT_ParticleDEM": {"INITRADIUS": 0.1, "INITDENSITY": DENSITY}},
                         {"MAT": 2, "MAT_ParticleWallDEM": wall or {"FRICT_COEFF_TANG": 0.5}}]
    case[WALLS] = list(walls)
    for k, velocity in enumerate(velocities):
        start(case, "INITIAL_VELOCITY_FIELD", f"phase{k + 1}", velocity)
    return case


def start(case, key, phase, vector):
    number = 1 + sum(name.startswith("FUNCT") for name in case)
    case[f"FUNCT{number}"] = function(*map(str, vector))
    case.setdefault(CONDITIONS, {}).setdefault(key, {})[phase] = number
    return case


def compatible(case):
    return {**case, "PROBLEM TYPE": {**case["PROBLEM TYPE"], "NUMERICS": "Compatible"}}


def floor(**keys):
    return box([-1.5, -1.5, 0], [1.5, 1.5, 0], **{"NAME": "floor", "MAT": 2, **keys})


def write_stl(path, triangles):
    facets = np.zeros(len(triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["corners"] = triangles
    path.write_bytes(bytes(80) + np.uint32(len(facets)).tobytes() + facets.tobytes())
    return str(path)


def plate(cells, half_width=1.5, jitter=0.0):
    """The triangles of a square at z = 0."""
    ticks = np.linspace(-half_width, half_width, cells + 1)
    nodes = np.stack([*np.meshgrid(ticks, ticks), np.zeros((cells + 1, cells + 1))], axis=-1)
    shifts = np.random.default_rng(1).uniform(-1, 1, (cells - 1, cells - 1, 2))
    nodes[1:-1, 1:-1, :2] += jitter * (ticks[1] - ticks[0]) * shifts
    a, b, c, d = nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]
    return np.concatenate([np.stack(corners, axis=2).reshape(-1, 3, 3) for corners in ((a, b, c), (a, c, d))])


def mixer(steps, **dynamic):
    """Sticky grains of many sizes and two bodies, between a floor that waves, a paddle of particles and one of
    facets. They pass a periodic side, and some fall off the floor and out of the domain."""
    waves = floor(UPPER=[1.5, 0.5, 0], MOTION={"FUNCT": 1})
    paddle = box([0.22, 0.3, 0.02], [0.58, 0.3, 0.3], NAME="paddle", MAT=2,
                 MOTION={"DEGREES": "400 * t", "AXIS": [0, 0, 1], "ABOUT": [0.4, 0.3, 0]})
    case = grains([], steps, 1.6e-4, walls=[waves, paddle], gravity=(6, 0, -10),
                  wall={"FRICT_COEFF_TANG": 0.5, "FRICT_COEFF_ROLL": 0.1, "ADHESION_SURFACE_ENERGY": 1},
                  INITIAL_RADIUS="LogNormalRadiusDistribution", RADIUSDISTRIBUTION_SIGMA=0.3, MIN_RADIUS=0.02,
                  MAX_RADIUS=0.05, NORMAL_STIFF=2e4, ADHESION_SURFACE_ENERGY_DISTRIBUTION="Normal",
                  ADHESION_SURFACE_ENERGY_DISTRIBUTION_STDDEV=1, **{**FRICTION, **ROLLING, **ADHESION})
    case["MATERIALS"][0]["MAT_ParticleDEM"]["INITRADIUS"] = 0.03
    case["FUNCT1"] = function("0", "0", "0.05 * y * sin(20 * t)")
    case["BINNING STRATEGY"] = {"DOMAINBOUNDINGBOX": [0, -0.2, -0.15, 0.8, 0.8, 1], "PERIODICONOFF": [1, 0, 0]}
    phases = "phase1 1 boundaryphase 1 rigidphase 1"
    case[DYNAMIC].update({"PHASE_TO_DYNLOADBALFAC": phases, "PHASE_TO_MATERIAL_ID": phases, "RESULTSEVERY": 0,
                          "RIGID_BODY_MOTION": True, **dynamic})
    case["PARTICLE GEOMETRY"] = [
        box([0, 0, 0], [0.8, 0.62, 0.3], SOLID_FRACTION=0.25),
        box([0, -0.06, 0], [0.78, 0, 0.24], PHASE="boundaryphase", NAME="pusher", MOTION={"SHIFT": [0, "0.2 * t", 0]}),
        box([0.55, 0.05, 0.1], [0.73, 0.17, 0.16], PHASE="rigidphase", NAME="brick"),
        box([0.1, 0.38, 0.02], [0.22, 0.44, 0.2], PHASE="rigidphase")]
    return start(case, "INITIAL_VELOCITY_FIELD", "phase1", (1, 0.5, -1))


def water_in_mesh(steps, dimension=2, **dynamic):
    """Still water, 0.4 wide and 0.3 deep, between mesh walls."""
    depth = 0.12 if dimension == 3 else 0
    case = flow([box([0, 0, 0], [0.4, 0.3, depth], HYDROSTATIC=True)], (-1, -1, -1, 1, 1, 1), 0.02, steps, 2e-4,
                fluid(BULK_MODULUS=1e6, ARTIFICIAL_VISCOSITY=0.2), dimension,
                BOUNDARYPARTICLEFORMULATION="NoBoundaryFormulation", WALLFORMULATION="VirtualParticleWallFormulation")
    case[DYNAMIC].update({"GRAVITY_ACCELERATION": "0 -10 0", "PHASE_TO_DYNLOADBALFAC": "phase1 1",
                          "PHASE_TO_MATERIAL_ID": "phase1 1", **dynamic})
    case[WALLS] = [box([0, 0, 0 if depth else -0.5], [0.4, 0.6, depth or 0.5], NAME="tank", OPEN=["y+"])]
    return case


def with_body(case, density, *shapes):
    """Adds bodies to a flow."""
    case["PARTICLE GEOMETRY"] += shapes
    case["MATERIALS"].append({"MAT": 9, "MAT_ParticleSPHBoundary": {"INITRADIUS_IN_SPACINGS": 3,
                                                                    "INITDENSITY": density}})
    case[DYNAMIC]["PHASE_TO_DYNLOADBALFAC"] += " rigidphase 1"
    case[DYNAMIC]["PHASE_TO_MATERIAL_ID"] += " rigidphase 9"
    case[DYNAMIC]["RIGID_BODY_MOTION"] = True
    case[SPH].update(BOUNDARYPARTICLEFORMULATION="AdamiBoundaryFormulation", RIGIDPARTICLECONTACTSTIFF=1e6,
                     RIGIDPARTICLECONTACTTYPE="ElasticRigidParticleContact", RIGIDPARTICLECONTACTDAMP=200)
    return case


def shaken_tank(steps, **dynamic):
    """A stone and a raft in water between moving mesh walls."""
    case = water_in_mesh(steps, **{"RESULTSEVERY": 0, **dynamic})
    case[WALLS][0]["BOX"]["MOTION"] = {"SHIFT": ["0.05 * (1 - cos(15 * t))", 0, 0]}
    return with_body(case, 1500, box([0, 0, 0], [0.08, 0.06, 0], PHASE="rigidphase"),
                     box([0.2, 0.26, 0], [0.34, 0.34, 0], PHASE="rigidphase"))


def floating_box(steps, density, **dynamic):
    case = still_water(steps, **dynamic)
    return with_body(case, density, box([0.1, 0.24, 0], [0.3, 0.36, 0], PHASE="rigidphase", NAME="box"))
