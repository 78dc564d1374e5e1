"""Cases that state only their physics."""
from cases import DYNAMIC, SPH, box

GRAVITY = 9.81


def liquid(number=1, density=1000, viscosity=1e-3, **keys):
    return {"MAT": number, "MAT_ParticleSPHFluid": {"INITDENSITY": density, "DYNAMIC_VISCOSITY": viscosity, **keys}}


def water(*shapes, time=0.1, spacing=0.02, gravity=(0, -GRAVITY, 0), materials=None, **sections):
    return {DYNAMIC: {"MAXTIME": time, "GRAVITY_ACCELERATION": list(gravity)}, SPH: {"INITIALPARTICLESPACING": spacing},
            "MATERIALS": materials or [liquid()], "PARTICLE GEOMETRY": list(shapes), **sections}


def tank(width=0.4, height=0.4, **keys):
    return box([0, 0, 0], [width, height, 0], "TANK", OPEN=["y+"], **keys)


def pool(*more_shapes, **keys):
    """0.4 wide and 0.2 deep."""
    return water(box([0, 0, 0], [0.4, 0.2, 0]), tank(), *more_shapes, **keys)


def collapse(time=0.3, **keys):
    return water(box([0, 0, 0], [0.2, 0.3, 0]), tank(0.6), time=time, **keys)


def steel_block(size=(4, 1, 1), cells=(8, 2, 2), cell="HEX27", **sections):
    return {"MATERIALS": [{"MAT": 1, "MAT_Struct_StVenantKirchhoff": {"YOUNG": 2e11, "NUE": 0, "DENS": 8000}}],
            "STRUCTURE DOMAIN": {"bottom_corner_point": [0, 0, 0], "top_corner_point": list(size),
                                 "subdivisions": list(cells), "elements": {"SOLID": {cell: {"MAT": 1}}}}, **sections}


def pulled_bar(stress=1e6):
    """Explicit, and damped so that it comes to rest."""
    dynamic = {"DYNAMICTYPE": "CentrDiff", "MAXTIME": 0.01, "M_DAMP": 4000}
    return steel_block(cell="HEX8", **{"STRUCTURAL DYNAMIC": dynamic,
                                       "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "x-"}],
                                       "DESIGN SURF NEUMANN CONDITIONS": [{"NODE_SET_NAME": "x+",
                                                                           "VAL": [stress, 0, 0]}]})
