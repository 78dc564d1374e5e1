"""Small plane flows that leave every numerical key to sluice, built from a choice of features."""
import numpy as np

from cases import CONDITIONS, DYNAMIC, SPH, box, function
from sluice import vtk
from sluice_tools import runs

WIDTH, DEPTH, SPACING, DENSITY, GRAVITY = 0.24, 0.1, 0.01, 1000, 10
VISCOSITIES = {"water": 1e-3, "syrup": 2}
FEATURES = {"integrator": ["default", "VelocityVerlet", "SemiImplicitEuler", "PCISPH"], "fluid": list(VISCOSITIES),
            "wall": ["particles", "mesh"], "sides": ["closed", "periodic"], "inside": ["nothing", "plate", "float"],
            "carries": ["nothing", "heat", "species"]}


def is_supported(features):
    if features["integrator"] == "PCISPH":
        return features.get("wall") != "mesh" and features.get("inside", "nothing") == "nothing"
    if features["integrator"] == "FLIP":
        return features.get("wall") != "mesh" and features.get("inside") != "plate"
    return True


class Flow:
    """A case in units in which a metre, a second and a kilogram are the given numbers."""

    def __init__(self, features, duration, metre=1, second=1, kilogram=1):
        self.features, self.metre, self.second = features, metre, second
        self.density = DENSITY * kilogram / metre**3
        self.fluid = {"INITDENSITY": self.density,
                      "DYNAMIC_VISCOSITY": VISCOSITIES[features["fluid"]] * kilogram / metre / second}
        self.case = {"PROBLEM TYPE": {"PROBLEMTYPE": "Particle"},
                     "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": self.point(-1, -1, -1) + self.point(1, 1, 1)},
                     DYNAMIC: {"MAXTIME": duration * second, "RESULTS_INTERVAL": duration * second, "RESTARTEVERY": 0,
                               "PHASE_TO_DYNLOADBALFAC": {}, "PHASE_TO_MATERIAL_ID": {}},
                     SPH: {"INITIALPARTICLESPACING": SPACING * metre}, "MATERIALS": [], "PARTICLE GEOMETRY": [],
                     "PROBES": [{"TOTALS": {"NAME": "fluid"}}]}
        self.add_phase("phase1", "MAT_ParticleSPHFluid", self.fluid)
        if features["integrator"] in ("PCISPH", "FLIP"):
            self.case[SPH]["PRESSURE_SOLVER"] = features["integrator"]
        elif features["integrator"] != "default":
            self.case[DYNAMIC]["DYNAMICTYPE"] = features["integrator"]

    def point(self, x, y, z=0):
        return [self.metre * x, self.metre * y, self.metre * z]

    def add_phase(self, phase, kind, material):
        if self.features.get("carries") == "heat":
            material.update(THERMALCAPACITY=1, THERMALCONDUCTIVITY=(phase == "phase1") * 0.5)
        self.case["MATERIALS"].append({"MAT": len(self.case["MATERIALS"]) + 1, kind: material})
        self.case[DYNAMIC]["PHASE_TO_DYNLOADBALFAC"][phase] = 1
        self.case[DYNAMIC]["PHASE_TO_MATERIAL_ID"][phase] = len(self.case["MATERIALS"])

    def add_function(self, *components):
        """Of x and y in metres."""
        number = 1 + sum(section.startswith("FUNCT") for section in self.case)
        x, y = f"(x/{self.metre})", f"(y/{self.metre})"
        self.case[f"FUNCT{number}"] = function(*(text.replace("X", x).replace("Y", y) for text in components))
        return number

    def set_velocity(self, u, v, phase="phase1"):
        scale = self.metre / self.second
        fields = self.case.setdefault(CONDITIONS, {}).setdefault("INITIAL_VELOCITY_FIELD", {})
        fields[phase] = self.add_function(f"{scale}*({u})", f"{scale}*({v})", "0")

    def set_gravity(self, x, y):
        self.case[DYNAMIC]["GRAVITY_ACCELERATION"] = self.point(x / self.second**2, y / self.second**2)

    def make_periodic(self, left=0):
        self.case["BINNING STRATEGY"] = {"PERIODICONOFF": [1, 0, 0],
                                         "DOMAINBOUNDINGBOX": self.point(left, -1, -1) + self.point(left + WIDTH, 1, 1)}

    def add_vessel(self, height, open_sides, left=0):
        if self.features["wall"] == "mesh":
            self.case["PARTICLE WALLS"] = [box(self.point(left, 0, -0.1), self.point(left + WIDTH, height, 0.1),
                                               NAME="vessel", OPEN=[*open_sides, "z-", "z+"])]
        else:
            self.add_phase("boundaryphase", "MAT_ParticleSPHBoundary", {"INITDENSITY": 7.8 * self.density})
            self.case["PARTICLE GEOMETRY"].append(box(self.point(left, 0), self.point(left + WIDTH, height), "TANK",
                                                      NAME="vessel", OPEN=open_sides))
        self.case["PROBES"].append({"FORCE": {"NAME": "vessel", "PART": "vessel", "EVERY": 1}})

    def add_load(self, profile):
        """What the fluid carries, if anything."""
        if self.features["carries"] == "heat":
            self.case.setdefault(CONDITIONS, {})["INITIAL_TEMP_FIELD"] = {"phase1": self.add_function(profile)}
        if self.features["carries"] == "species":
            self.case["SPECIES"] = [{"NAME": "salt", "phase1": {"DIFFUSIVITY": 5e-4, "INITIAL": profile.lower()}}]


def pool(features, duration, **units):
    """Still water. A plate divides it, or a light box floats on it at its draught."""
    flow = Flow(features, duration, **units)
    flow.set_gravity(0, -GRAVITY)
    shapes = flow.case["PARTICLE GEOMETRY"]
    shapes.append(box(flow.point(0, 0), flow.point(WIDTH, DEPTH), HYDROSTATIC=True))
    is_periodic = features["sides"] == "periodic"
    if is_periodic:
        flow.make_periodic()
    flow.add_vessel(2 * DEPTH, ["y+", "x-", "x+"] if is_periodic else ["y+"])
    if features["inside"] == "plate":
        flow.case.setdefault("PARTICLE WALLS", []).extend(
            box(flow.point(x, -0.05, -0.1), flow.point(x, 2 * DEPTH, 0.1)) for x in (0.06, 0.18))
    if features["inside"] == "float":
        flow.add_phase("rigidphase", "MAT_ParticleSPHBoundary", {"INITDENSITY": flow.density / 10})
        shapes.append(box(flow.point(0.06, DEPTH - 0.01), flow.point(0.18, DEPTH + 0.09), PHASE="rigidphase",
                          NAME="box"))
        flow.case["PROBES"].append({"BODY": {"NAME": "box", "PART": "box"}})
    flow.add_load("heaviside(0.06 - fabs(X - 0.12))")
    return flow


def start_wave(flow, speed):
    """A standing wave of potential flow, whose nodes are at the walls and the plates."""
    k = (4 if flow.features["inside"] == "plate" else 2) * np.pi / WIDTH
    size = speed / np.cosh(k * DEPTH)
    flow.set_velocity(f"{size} * sin({k} * X) * cosh({k} * Y)", f"-{size} * cos({k} * X) * sinh({k} * Y)")


def channel(features, duration, left=0, drift=0, **units):
    """A closed periodic channel, whose fluid starts with half a sine wave over the speed of its walls."""
    flow = Flow(features, duration, **units)
    flow.case["PARTICLE GEOMETRY"].append(box(flow.point(left, 0), flow.point(left + WIDTH, DEPTH)))
    flow.make_periodic(left)
    flow.add_vessel(DEPTH, ["x-", "x+"], left)
    flow.set_velocity(f"{drift} + 0.1 * sin(pi * Y / {DEPTH})", "0")
    if drift:
        walls = flow.case["PARTICLE WALLS" if features["wall"] == "mesh" else "PARTICLE GEOMETRY"][-1]
        next(iter(walls.values()))["MOTION"] = {"SHIFT": [f"{drift} * t", 0, 0]}
    return flow


def ends(result, phase="phase1"):
    """The first and the last state."""
    steps = runs.list_steps(result.prefix, phase)
    return vtk.read_step(steps[0][1]), vtk.read_step(steps[-1][1])


def speeds(state):
    return np.linalg.norm(state["velocity"], axis=1)
