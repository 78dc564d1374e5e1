"""Small electromagnetic cases. Lengths are in millimetres."""
from cases import DYNAMIC, SPH, probe
from sluice_tools.validation.maxwell_cases import OVEN, POWER, metres, region

MAXWELL, SHAPES, SOURCES, HEATING = "MAXWELL DYNAMIC", "MAXWELL GEOMETRY", "MAXWELL SOURCES", "MAXWELL HEATING"
METAL = None


def medium(number, keys):
    return {"MAT": number, "MAT_Metal": {}} if keys is METAL else {"MAT": number, "MAT_Dielectric": keys}


def waves(lower, upper, sources, shapes=(), media=(), probes=(POWER,), **keys):
    signal = {} if "BAND" in keys else {"FREQUENCY": OVEN}
    return {MAXWELL: {**region(lower, upper), **signal, **keys}, SOURCES: list(sources), SHAPES: list(shapes),
            "MATERIALS": [medium(k + 1, own) for k, own in enumerate(media)], "PROBES": list(probes)}


def changed(case, section=MAXWELL, **keys):
    return {**case, section: {**case[section], **keys}}


def block(lower, upper, **keys):
    return {"BOX": {**region(lower, upper), **keys}}


def ball(centre, radius, **keys):
    return {"SPHERE": {"CENTER": metres(*centre), "RADIUS": 1e-3 * radius, **keys}}


def current(at, direction=(0, 0, 1), **keys):
    return {"POINT": {"AT": metres(*at), "DIRECTION": list(direction), **keys}}


def plane_wave(side="x-", polarisation=(0, 0, 1), **keys):
    return {"PLANE_WAVE": {"SIDE": side, "POLARIZATION": list(polarisation), **keys}}


def port(side="x-", **keys):
    return {"TE10": {"SIDE": side, **keys}}


def spectrum(name, at, **keys):
    return {"EM_SPECTRUM": {"NAME": name, "AT": metres(*at), **keys}}


def phasor(result, name, component="electric_z"):
    table = probe(result, name)
    return table[f"{component}_real"] + 1j * table[f"{component}_imaginary"]


THERMAL = {"INITDENSITY": 1000, "INITTEMPERATURE": 20, "THERMALCAPACITY": 4000, "THERMALCONDUCTIVITY": 0.6}
BRINE = {"PERMITTIVITY": 9, "LOSS_FACTOR": 2}


def heated(particles, media=(BRINE,), power=1e4, steps=20, loads=({"MAT": 10, "MEDIUM": 1},), **sph):
    """A weightless liquid in a flat guide. Its material is 10, and that of a solid 11."""
    case = waves([-20], [50, 86], [port(POWER=power)], media=media, METAL="y", SPACING=2e-3,
                 probes=[{"EM_POWER": {"NAME": "power", "EVERY": 1}},
                         {"STATISTICS": {"NAME": "liquid", "FIELDS": ["temperature", "microwave_power"], "EVERY": 1}}])
    case["MATERIALS"].append({"MAT": 10, "MAT_ParticleSPHFluid": {**THERMAL, "DYNAMIC_VISCOSITY": 1e-3}})
    if any(shape.get("MAT") == 11 for entry in particles for shape in entry.values()):
        case["MATERIALS"].append({"MAT": 11, "MAT_ParticleSPHBoundary": THERMAL})
    return {**case, DYNAMIC: {"NUMSTEP": steps, "TIMESTEP": 1e-3},
            SPH: {"INITIALPARTICLESPACING": 2e-3, "KERNEL_SPACE_DIM": "Kernel2D", **sph},
            "PARTICLE GEOMETRY": list(particles), HEATING: {"LOADS": list(loads)}}
