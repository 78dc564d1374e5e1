"""Small input files with heat, interfaces, phase change and open boundaries."""
from cases import CONDITIONS, DYNAMIC, SPH, box, flow, fluid, function

OPEN = "PARTICLE DYNAMIC/OPEN BOUNDARIES"
LIQUID = {"INITDENSITY": 1, "BULK_MODULUS": 100, "DYNAMIC_VISCOSITY": 0.05}


def solid(**keys):
    return {"INITRADIUS_IN_SPACINGS": 3, "INITDENSITY": 1, **keys}


def heat(temperature=0, conductivity=0, **keys):
    return {"INITTEMPERATURE": temperature, "THERMALCAPACITY": 1, "THERMALCONDUCTIVITY": conductivity, **keys}


def phases(case, **materials):
    """Gives each phase a material of its own."""
    case[DYNAMIC]["PHASE_TO_DYNLOADBALFAC"] = dict.fromkeys(materials, 1)
    case[DYNAMIC]["PHASE_TO_MATERIAL_ID"] = {phase: k for k, phase in enumerate(materials, 1)}
    case["MATERIALS"] = [{"MAT": k, f"MAT_ParticleSPH{'Fluid' if 'EXPONENT' in keys else 'Boundary'}": keys}
                         for k, keys in enumerate(materials.values(), 1)]
    if not {"boundaryphase", "rigidphase"} & set(materials):
        del case[SPH]["BOUNDARYPARTICLEFORMULATION"]
    return case


def opening(kind, x, normal, lower=0, upper=0.5, **keys):
    return box([x, lower, 0], [x, upper, 0], kind, OUTWARD_NORMAL=[normal, 0, 0], **keys)


def plug_flow(steps, *openings, spacing=0.05, **dynamic):
    """A periodic strip of 1 by 0.5 that moves at the speed 1, by default from an inlet to an outlet."""
    shapes = [box([0, 0, 0], [1, 0.5, 0]), *(openings or [opening("INLET", 0, -1, SPEED=1), opening("OUTLET", 1, 1)])]
    water = fluid(**LIQUID)
    case = phases(flow(shapes, (-1, 0, -1, 2, 0.5, 1), spacing, steps, 1e-3, water),
                  phase1=water, dirichletphase=dict(water), neumannphase=dict(water))
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "0 1 0"
    case[CONDITIONS] = {"INITIAL_VELOCITY_FIELD": "phase1 1 neumannphase 1"}
    case["FUNCT1"] = function("1", "0", "0")
    case[DYNAMIC].update(dynamic)
    return case


def warm_junction(steps, **dynamic):
    """Two inlets of unlike warmth feed a channel. Its outlet layer ends outside the domain, so particles also leave."""
    shapes = [box([0, 0, 0], [1, 0.5, 0]), box([-0.2, 0, 0], [1.2, 0.5, 0], "TANK", OPEN=["x-", "x+"]),
              opening("INLET", 0, -1, upper=0.25, FUNCT=1), opening("INLET", 0, -1, lower=0.25, SPEED=0.6),
              opening("OUTLET", 1, 1)]
    water = fluid(**LIQUID, **heat(conductivity=0.01))
    case = flow(shapes, (-0.3, -0.3, -1, 1.14, 0.8, 1), 0.05, steps, 1e-3, water, DENSITY_DIFFUSION=0.1,
                TEMPERATUREEVALUATION="TemperatureIntegration", TEMPERATUREGRADIENT=True)
    case[CONDITIONS] = {"TEMPERATURE_BOUNDARY_CONDITION": "dirichletphase 2"}
    case.update(FUNCT1=function("0.5 + 3 * y * t"), FUNCT2=function("heaviside(y - 0.25)"))
    case[DYNAMIC].update({"RESULTSEVERY": 0, **dynamic})
    return phases(case, phase1=water, boundaryphase=solid(**heat()), dirichletphase=water, neumannphase=water)


def melt_pool(steps, **dynamic):
    """A moving beam melts a plate that is denser than its melt, with every term of the interface."""
    shapes = [box([0, -0.3, 0], [1, 0, 0], PHASE="rigidphase"), box([0, 0, 0], [1, 0.3, 0], PHASE="phase2"),
              box([0, -0.3, 0], [1, 0.3, 0], "TANK", OPEN=["x-", "x+"])]
    metal = heat(1, 0.05, THERMALABSORPTIVITY=1)
    case = flow(
        shapes, (0, -1, -1, 1, 1, 1), 0.04, steps, 5e-4, fluid(), DENSITYEVALUATION="DensitySummation",
        TEMPERATUREEVALUATION="TemperatureIntegration", TEMPERATUREGRADIENT=True, HEATSOURCETYPE="SurfaceHeatSource",
        HEATSOURCE_FUNCT=1, HEATSOURCE_DIRECTION=[0, -1, 0], PHASECHANGETYPE="TwoWayScalarPhaseChange",
        PHASECHANGEDEFINITION="rigidphase phase1 temperature 2 hysteresis 0.02",
        SURFACETENSIONFORMULATION="ContinuumSurfaceForce", SURFACETENSIONCOEFFICIENT=0.05, STATICCONTACTANGLE=70,
        SURFACETENSIONTEMPFAC=-0.005, SURFACETENSIONREFTEMP=2, TRANS_REF_TEMPERATURE=2, TRANS_DT_SURFACETENSION=0.1,
        VAPOR_RECOIL=True, VAPOR_RECOIL_BOILINGTEMPERATURE=3, VAPOR_RECOIL_PFAC=0.1, VAPOR_RECOIL_TFAC=10,
        VAPOR_HEATLOSS=True, VAPOR_HEATLOSS_LATENTHEAT=5, VAPOR_HEATLOSS_PFAC=1, VAPOR_HEATLOSS_TFAC=1,
        INTERFACE_VISCOSITY=True, INTERFACE_VISCOSITY_LIQUIDGAS=0.2, BARRIER_FORCE=True, BARRIER_FORCE_DISTANCE=0.036,
        BARRIER_FORCE_STIFF_HEAVY=10, BARRIER_FORCE_STIFF_GAS=5)
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "1 0 0"
    case["FUNCT1"] = function("8 * exp(-((x - 0.2 - 3 * t) / 0.15)^2)")
    case[DYNAMIC].update({"RESULTSEVERY": 0, **dynamic})
    common = {**LIQUID, "REFDENSFAC": 0.98}
    return phases(case, phase1=fluid(**common, **metal), phase2=fluid(**{**common, "INITDENSITY": 0.5}, **heat(1)),
                  boundaryphase=solid(**heat(1, 0.05)), rigidphase=solid(INITDENSITY=1.02, **metal))


def drifting_ice(steps, *bodies, **dynamic):
    """Cold bodies drift in water, across a periodic side. It freezes onto them, until a heat source melts them."""
    shapes = [*(bodies or [box([0.7, 0.1, 0], [0.9, 0.3, 0], PHASE="rigidphase", RIGIDCOLOR=3),
                           box([0.2, 0.5, 0], [0.5, 0.7, 0], PHASE="rigidphase", RIGIDCOLOR=7)]),
              box([0, 0, 0], [1, 1, 0])]
    case = flow(shapes, (0, 0, -1, 1, 1, 1), 0.05, steps, 1e-3, fluid(), TEMPERATUREEVALUATION="TemperatureIntegration",
                HEATSOURCETYPE="VolumeHeatSource", HEATSOURCE_FUNCT=2, PHASECHANGETYPE="TwoWayScalarPhaseChange",
                PHASECHANGEDEFINITION="rigidphase phase1 temperature 0")
    case["BINNING STRATEGY"].update(PERIODICONOFF="1 1 0", BIN_SIZE_LOWER_BOUND=0.2)
    case[CONDITIONS] = {"INITIAL_VELOCITY_FIELD": "phase1 1 rigidphase 1"}
    case.update(FUNCT1=function("1 + 0.3 * sin(2 * pi * y)", "0", "0"), FUNCT2=function("6 * heaviside(t - 0.2)"))
    case[DYNAMIC].update({"RIGID_BODY_MOTION": True, "RIGID_BODY_PHASECHANGE_RADIUS": 0.15, "RESULTSEVERY": 0,
                          **dynamic})
    return phases(case, phase1=fluid(**LIQUID, **heat(0.1, 0.02)),
                  rigidphase=solid(**heat(-1, 0.02, THERMALABSORPTIVITY=1)))
