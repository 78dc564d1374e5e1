"""Short inputs of fluids that leave all numerics to sluice."""
from cases import DYNAMIC, SPH, box
from sluice_tools.validation.fluid_inputs import GEOMETRY, WALLS, liquid, solid
from sluice_tools.validation.melting import heat

__all__ = ["GEOMETRY", "WALLS", "heat", "liquid", "solid"]
CARREAU = {"CARREAU": {"ZERO_SHEAR_VISCOSITY": 20, "TIME_CONSTANT": 1, "INDEX": 0.5}}


def short(end, spacing, materials, shapes, gravity=(0, 0, 0), periodic=None, **sph):
    case = {DYNAMIC: {"MAXTIME": end, "GRAVITY_ACCELERATION": list(gravity), "RESULTS_INTERVAL": end,
                      "RESTARTEVERY": 0},
            SPH: {"INITIALPARTICLESPACING": spacing, **sph}, "MATERIALS": materials, GEOMETRY: shapes,
            "PROBES": [{"TOTALS": {"NAME": "all"}}]}
    return {**case, "BINNING STRATEGY": {"PERIODICONOFF": periodic}} if periodic else case


def disc(centre, radius, **keys):
    return {"SPHERE": {"CENTER": centre, "RADIUS": radius, **keys}}


def flat(case):
    """For one without a box."""
    case[SPH]["KERNEL_SPACE_DIM"] = "Kernel2D"
    return case


def vessel(width, height, **keys):
    return box([0, 0, 0], [width, height, 0], "TANK", **keys)


def beads(number=2, radius=5e-4, **keys):
    return {"MAT": number, "MAT_ParticleDEM": {"INITRADIUS": radius, "INITDENSITY": 2500, "YOUNG": 1e5,
                                               "COEFF_RESTITUTION": 0.5, **keys}}
