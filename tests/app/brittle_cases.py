"""Small cases of peridynamic bodies, in units in which the spacing, the density and the modulus are near 1."""
from cases import DYNAMIC, box

PD, GEOMETRY = "PARTICLE DYNAMIC/PD", "PARTICLE GEOMETRY"


def brittle(number=1, **keys):
    return {"MAT": number, "MAT_ParticlePD": {"INITDENSITY": 1, "YOUNG": 1, **keys}}


def bodies(shapes, end, settings=None, **material):
    return {DYNAMIC: {"MAXTIME": end}, PD: {"PERIDYNAMIC_GRID_SPACING": 1, **(settings or {})},
            "MATERIALS": [brittle(**material)], GEOMETRY: shapes, "PROBES": [{"TOTALS": {"NAME": "all", "EVERY": 2}}]}


def impact(depth=0, speed=0.05, end=60, **material):
    """A block hits the middle of a beam, a little askew."""
    return bodies([box([0, -12, 0], [5, 12, depth], NAME="beam"),
                   box([-7, -2, 0], [-1, 3, depth], NAME="block", VELOCITY=[speed, 0.1 * speed, 0])], end, **material)
