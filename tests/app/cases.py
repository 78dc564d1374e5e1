"""Small input files for the tests, as dictionaries."""
from pathlib import Path

from sluice_tools import runs
from sluice.tables import read_table

DYNAMIC = "PARTICLE DYNAMIC"
SPH = "PARTICLE DYNAMIC/SPH"
CONDITIONS = "PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS"
EXAMPLES = runs.REPOSITORY / "input_files/examples"
DAM_BREAK = EXAMPLES / "dam_break_2d.4C.yaml"


def function(*components):
    return [{"COMPONENT": k, "SYMBOLIC_FUNCTION_OF_SPACE_TIME": text} for k, text in enumerate(components)]


def line(position, phase="phase1", extra=""):
    return f"TYPE {phase} POS {' '.join(repr(float(x)) for x in position)} {extra}"


def box(lower, upper, kind="BOX", **keys):
    return {kind: {"LOWER": lower, "UPPER": upper, **keys}}


def fluid(**keys):
    return {"INITRADIUS_IN_SPACINGS": 3, "INITDENSITY": 1000, "BULK_MODULUS": 1e5, "EXPONENT": 1, "REFDENSFAC": 1,
            "BACKGROUNDPRESSURE": 0, "DYNAMIC_VISCOSITY": 0, "BULK_VISCOSITY": 0, "ARTIFICIAL_VISCOSITY": 0, **keys}


def free_particles(lines, steps, time_step, domain=(-1, -1, -1, 1, 1, 1), **dynamic):
    return {"PROBLEM TYPE": {"PROBLEMTYPE": "Particle"},
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": list(domain)},
            DYNAMIC: {"TIMESTEP": time_step, "NUMSTEP": steps, "MAXTIME": 1e9, "RESULTSEVERY": max(steps, 1),
                      "RESTARTEVERY": 0, "PHASE_TO_DYNLOADBALFAC": "phase1 1", **dynamic},
            "PARTICLES": lines}


def shapes_only(*shapes, steps=0, **dynamic):
    case = free_particles([], steps, 0.01, PHASE_TO_DYNLOADBALFAC="phase1 1 boundaryphase 1", **dynamic)
    return {**case, "PARTICLE GEOMETRY": list(shapes)}


def flow(shapes, domain, spacing, steps, time_step, material, dimension=2, **sph):
    """One fluid with Adami's walls, and with no term that the test does not ask for."""
    case = free_particles([], steps, time_step, domain, INTERACTION="SPH", PRECISION="Double",
                          DYNAMICTYPE="VelocityVerlet", PHASE_TO_DYNLOADBALFAC="phase1 1 boundaryphase 1",
                          PHASE_TO_MATERIAL_ID="phase1 1 boundaryphase 2")
    case[SPH] = {"KERNEL": "WendlandC2", "KERNEL_SPACE_DIM": f"Kernel{dimension}D", "INITIALPARTICLESPACING": spacing,
                 "DENSITYEVALUATION": "DensityIntegration", "BOUNDARYPARTICLEFORMULATION": "AdamiBoundaryFormulation",
                 "DENSITY_DIFFUSION": 0, "PARTICLE_SHIFTING": False, "MOMENTUMFORMULATION": "AdamiMomentumFormulation",
                 "BOUNDARYPARTICLEINTERACTION": "NoSlipBoundaryParticle", "BOUNDARYPARTICLESUCTION": True, **sph}
    wall = {key: material[key] for key in ("INITRADIUS_IN_SPACINGS", "INITDENSITY")}
    case["MATERIALS"] = [{"MAT": 1, "MAT_ParticleSPHFluid": material}, {"MAT": 2, "MAT_ParticleSPHBoundary": wall}]
    case["PARTICLE GEOMETRY"] = shapes
    return case


def clock_of(example):
    """The section that sets its steps. An example of modes leaves that out."""
    names = ("PASI DYNAMIC", DYNAMIC, "STRUCTURAL DYNAMIC", "THERMAL DYNAMIC", "MAXWELL DYNAMIC")
    return next((name for name in names if name in example.read_text()), "STRUCTURAL DYNAMIC")


def first_solve_in_brief(example):
    """Options for an example that solves an electromagnetic field before its first step."""
    return ["--set", "MAXWELL DYNAMIC:TOLERANCE=0.1"] if "MAXWELL HEATING" in example.read_text() else []


def coarse_dam_break(steps, **dynamic):
    """Options that make the example quick."""
    settings = {"TIMESTEP": 4e-4, "NUMSTEP": steps, "RESULTSEVERY": steps, "RESULTS_INTERVAL": 1e9, **dynamic}
    return runs.assignments({f"{SPH}:INITIALPARTICLESPACING": 0.08,
                             **{f"{DYNAMIC}:{key}": value for key, value in settings.items()}})


def sloshing(steps, **dynamic):
    """Water that collapses in a closed tank, with many list builds."""
    shapes = [box([0, 0, 0], [1, 2, 0]), box([0, 0, 0], [4, 3, 0], "TANK")]
    case = flow(shapes, (-1, -1, -1, 5, 4, 1), 0.08, steps, 4e-4,
                fluid(BULK_MODULUS=4e6, EXPONENT=7, ARTIFICIAL_VISCOSITY=0.1), BOUNDARYPARTICLESUCTION=False)
    case[DYNAMIC].update({"GRAVITY_ACCELERATION": "0 -10 0", "RESULTSEVERY": 0, **dynamic})
    return case


def sheared_layers(steps, **dynamic):
    """Two fluids under a moving lid, through periodic sides, with a transport velocity and a random start."""
    shapes = [box([0, 0, 0], [1, 0.4, 0]), box([0, 0.4, 0], [1, 0.8, 0], PHASE="phase2"),
              box([0, 0, 0], [1, 0.8, 0], "TANK", OPEN=["x-", "x+"])]
    material = fluid(DYNAMIC_VISCOSITY=50, BACKGROUNDPRESSURE=1e4)
    case = flow(shapes, (0, -1, -1, 1, 2, 1), 0.05, steps, 1e-3, material, KERNEL="QuinticSpline",
                DENSITYEVALUATION="DensityPredictCorrect", DENSITYCORRECTION="InteriorCorrection",
                TRANSPORTVELOCITYFORMULATION="StandardTransportVelocity")
    case["PROBLEM TYPE"]["RANDSEED"] = 7
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case["MATERIALS"].append({"MAT": 3, "MAT_ParticleSPHFluid": {**material, "INITDENSITY": 800}})
    case[DYNAMIC].update({"PHASE_TO_DYNLOADBALFAC": "phase1 1 phase2 1 boundaryphase 1", "RESULTSEVERY": 0,
                          "PHASE_TO_MATERIAL_ID": "phase1 1 phase2 3 boundaryphase 2",
                          "INITIAL_POSITION_AMPLITUDE": "0.002 0.002 0", **dynamic})
    case[CONDITIONS] = {"INITIAL_VELOCITY_FIELD": "phase1 1 phase2 1",
                        "DIRICHLET_BOUNDARY_CONDITION": "boundaryphase 2"}
    case["FUNCT1"] = function("1+y", "0.2*sin(2*pi*x)*sin(pi*y/0.8)", "0")
    case["FUNCT2"] = function("2*t*y", "0", "0")
    return case


def spilling(steps, **dynamic):
    """A block of water in 3D that slides off a plate, so that particles leave the domain."""
    shapes = [box([0, 0, 0], [0.5, 0.4, 0.3]), box([0, 0, -0.15], [0.4, 0.4, 0], PHASE="boundaryphase")]
    case = flow(shapes, (-0.1, -0.1, -0.2, 0.6, 0.5, 1), 0.05, steps, 1e-3, fluid(ARTIFICIAL_VISCOSITY=0.1),
                dimension=3, BOUNDARYPARTICLESUCTION=False)
    case[DYNAMIC].update({"GRAVITY_ACCELERATION": "5 0 -10", "DYNAMICTYPE": "SingleSweepVerlet", "RESULTSEVERY": 0,
                          **dynamic})
    return case


def still_water(steps, more_shapes=(), **dynamic):
    """0.4 wide and 0.3 deep."""
    shapes = [box([0, 0, 0], [0.4, 0.3, 0], HYDROSTATIC=True),
              box([0, 0, 0], [0.4, 0.5, 0], "TANK", NAME="tank", OPEN=["y+"]), *more_shapes]
    case = flow(shapes, (-1, -1, -1, 1, 1, 1), 0.02, steps, 2e-4, fluid(BULK_MODULUS=1e6, EXPONENT=7))
    case[DYNAMIC].update({"GRAVITY_ACCELERATION": "0 -10 0", **dynamic})
    return case


def wave_tank(steps, **dynamic):
    """A flap in smoothed water, with an adaptive step, every kind of probe and a picture."""
    swing = {"DEGREES": "-20 * (1 - cos(40 * t))", "AXIS": [0, 0, 1], "ABOUT": [0.1, 0, 0]}
    flap = box([0.08, 0.04, 0], [0.14, 0.4, 0], PHASE="boundaryphase", NAME="flap", MOTION=swing)
    case = still_water(steps, [flap], **{"ADAPTIVE_TIMESTEP": True, "DYNAMICTYPE": "SingleSweepVerlet", "TIMESTEP": 1,
                                         "RESULTSEVERY": 0, "RESULTS_INTERVAL": 0.02, "RESTARTEVERY": 115, **dynamic})
    case[SPH].update(DENSITY_DIFFUSION=0.1, BOUNDARYPARTICLESUCTION=False)
    probes = {"POINT": {"AT": [0.4, 0.1, 0], "FIELDS": "pressure speed"}, "HEIGHT": {"AT": [0.3, 0, 0]},
              "LINE": {"FROM": [0, 0.1, 0], "TO": [0.4, 0.4, 0], "POINTS": 7, "FIELDS": "velocity"},
              "FRONT": {"DIRECTION": [0, 1, 0]}, "FORCE": {"PART": "flap"}, "TOTALS": {},
              "SENSOR": {"AT": [0.4, 0.1, 0], "NORMAL": [-1, 0, 0]}, "FLOW": {"AT": [0.3, 0, 0], "NORMAL": [1, 0, 0]}}
    case["PROBES"] = [{kind: {"NAME": kind, "INTERVAL": 0.005, **keys}} for kind, keys in probes.items()]
    case["PICTURES"] = [{"NAME": "speed", "FIELD": "speed", "EVERY": 100, "SIZE": 300}]
    return case


def columns_of(result, name):
    table = read_table(Path(f"{result.prefix}-{name}.csv"))
    return {column: table.numbers(column) for column in table.headings}


def probe(result, name):
    return columns_of(result, f"probe-{name}")


def errors_in(result):
    return [line for line in result.stderr.splitlines() if line.startswith("error:")]
