"""Small input files for the tests, as dictionaries."""
from sluice_tools import runs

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


def flow(shapes, domain, spacing, steps, time_step, material, dimension=2, **sph):
    """One fluid with Adami's walls."""
    case = free_particles([], steps, time_step, domain, INTERACTION="SPH",
                          PHASE_TO_DYNLOADBALFAC="phase1 1 boundaryphase 1",
                          PHASE_TO_MATERIAL_ID="phase1 1 boundaryphase 2")
    case["PROBLEM TYPE"]["NUMERICS"] = "Corrected"
    case[SPH] = {"KERNEL": "WendlandC2", "KERNEL_SPACE_DIM": f"Kernel{dimension}D", "INITIALPARTICLESPACING": spacing,
                 "DENSITYEVALUATION": "DensityIntegration", "BOUNDARYPARTICLEFORMULATION": "AdamiBoundaryFormulation",
                 **sph}
    wall = {key: material[key] for key in ("INITRADIUS_IN_SPACINGS", "INITDENSITY")}
    case["MATERIALS"] = [{"MAT": 1, "MAT_ParticleSPHFluid": material}, {"MAT": 2, "MAT_ParticleSPHBoundary": wall}]
    case["PARTICLE GEOMETRY"] = shapes
    return case


def coarse_dam_break(steps, **dynamic):
    """Options that make the example quick."""
    settings = {"TIMESTEP": 4e-4, "NUMSTEP": steps, "RESULTSEVERY": steps, **dynamic}
    return runs.assignments({f"{SPH}:INITIALPARTICLESPACING": 0.08,
                             **{f"{DYNAMIC}:{key}": value for key, value in settings.items()}})
