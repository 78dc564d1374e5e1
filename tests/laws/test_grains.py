"""What physics demands of grains, bodies of grains and their walls, over pairs of features."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, box, columns_of, function, line, probe
from grain_cases import DEM, WALLS, plate, write_stl
from laws.sampling import pairwise, sampled
from sluice import vtk
from sluice_tools import runs

RADIUS, DENSITY, STIFFNESS, SIDE = 0.1, 1000, 1e6, 1.2
MASS = 4 / 3 * np.pi * DENSITY * RADIUS**3
STEP = 0.03 * np.sqrt(MASS / STIFFNESS)
MINDLIN = {"NORMALCONTACTLAW": "HertzMindlin", "COEFF_RESTITUTION": 0.7, "FRICT_COEFF_TANG": 0.4}
LAWS = {"elastic": {}, "hertz": {"NORMALCONTACTLAW": "NormalHertz"}, "damped": {"COEFF_RESTITUTION": 0.5},
        "tsuji": {"NORMALCONTACTLAW": "NormalTsuji", "COEFF_RESTITUTION": 0.5},
        "rough": {"COEFF_RESTITUTION": 0.7, "FRICT_COEFF_TANG": 0.4},
        "rolling": {"COEFF_RESTITUTION": 0.7, "FRICT_COEFF_TANG": 0.4, "FRICT_COEFF_ROLL": 0.1},
        "sticky": {"COEFF_RESTITUTION": 0.7, "FRICT_COEFF_TANG": 0.4, "ADHESION_SURFACE_ENERGY": 30},
        "mindlin": {**MINDLIN, "FRICT_COEFF_ROLL": 0.1, "FRICT_COEFF_TWIST": 0.05},
        "cohesive": {**MINDLIN, "ADHESION_SURFACE_ENERGY": 30}}
FEATURES = {"law": list(LAWS), "integrator": ["VelocityVerlet", "SemiImplicitEuler"],
            "wall": ["plate", "stl", "domain", "spheres"], "bodies": ["loose", "rigid"],
            "sides": ["open", "periodic"]}


def cases(count, is_supported=lambda case: True, **features):
    return pytest.mark.parametrize("features", sampled(pairwise({**FEATURES, **features}, is_supported), count))


def spheres(features, positions, steps, gravity=(0, 0, 0), length=1.0, time=1.0, weight=1.0):
    """With rigid bodies, the first four spheres form two. The last three arguments scale the units."""
    law = dict(LAWS[features["law"]])
    if "ADHESION_SURFACE_ENERGY" in law:
        law["ADHESION_SURFACE_ENERGY"] *= weight / time**2
    stiffness = STIFFNESS * weight / time**2 * ((0.05 * RADIUS * length)**-0.5 if "NORMALCONTACTLAW" in law else 1)
    # Against a wall, this modulus gives the same stiffness.
    law.update({"YOUNG_MODULUS": 1.365 * stiffness / np.sqrt(RADIUS * length)}
               if law.get("NORMALCONTACTLAW") == "HertzMindlin" else {"NORMAL_STIFF": stiffness})
    has_bodies = features["bodies"] == "rigid"
    lines = [line(length * x, "rigidphase", f"RIGIDCOLOR {k // 2}") if has_bodies and k < 4 else line(length * x)
             for k, x in enumerate(np.array(positions, float))]
    phases = {"phase1": 1, **({"rigidphase": 1} if has_bodies else {})}
    periodic = int(features["sides"] == "periodic")
    lower, upper = ([0, 0, -1], [SIDE, SIDE, 3]) if periodic else ([-3, -3, -1], [4, 4, 3])
    of_wall = {key: value for key, value in law.items() if key.startswith(("FRICT", "ADHESION"))}
    return {"PROBLEM TYPE": {"PROBLEMTYPE": "Particle"},
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [length * x for x in lower + upper],
                                 "PERIODICONOFF": [periodic, periodic, 0]},
            DYNAMIC: {"INTERACTION": "DEM", "DYNAMICTYPE": features["integrator"], "TIMESTEP": time * STEP,
                      "NUMSTEP": steps, "MAXTIME": 1e9, "RESULTSEVERY": steps, "RESTARTEVERY": 0,
                      "GRAVITY_ACCELERATION": [length / time**2 * g for g in gravity], "RIGID_BODY_MOTION": has_bodies,
                      "PHASE_TO_DYNLOADBALFAC": phases, "PHASE_TO_MATERIAL_ID": dict(phases)},
            DEM: law, "PARTICLES": lines, CONDITIONS: {},
            "MATERIALS": [{"MAT": 1, "MAT_ParticleDEM": {"INITRADIUS": length * RADIUS,
                                                         "INITDENSITY": DENSITY * weight / length**3}},
                          {"MAT": 2, "MAT_ParticleWallDEM": of_wall or {"FRICT_COEFF_TANG": 0}}]}


def add_floor(case, features, folder, length=1.0, **motion):
    """Its top is z = 0. Between periodic sides it is exactly one period wide."""
    lower, upper = (0, SIDE) if features["sides"] == "periodic" else (-SIDE, 2 * SIDE)
    keys = {"NAME": "floor", **({"MOTION": motion} if motion else {})}
    if features["wall"] == "plate":
        case[WALLS] = [box([length * lower] * 2 + [0], [length * upper] * 2 + [0], MAT=2, **keys)]
    elif features["wall"] == "stl":
        path = write_stl(folder / "floor.stl", plate(4, 0.5, 0.3) + [0.5, 0.5, 0])
        case[WALLS] = [{"STL": {"FILE": path, "SCALE": length * (upper - lower), "MAT": 2,
                                "TRANSLATE": [length * lower] * 2 + [0], **keys}}]
    elif features["wall"] == "domain":
        case["BINNING STRATEGY"]["DOMAINBOUNDINGBOX"][2] = -1e-12  # its walls stand this far inside
        case[DYNAMIC].update(PARTICLE_WALL_SOURCE="BoundingBox", PARTICLE_WALL_MAT=2)
    else:
        case["PARTICLE GEOMETRY"] = [box([length * lower] * 2 + [-2 * RADIUS * length], [length * upper] * 2 + [0],
                                         PHASE="boundaryphase", **keys)]
        for key in ("PHASE_TO_DYNLOADBALFAC", "PHASE_TO_MATERIAL_ID"):
            case[DYNAMIC][key]["boundaryphase"] = 1
    return case


def start(case, key, *components):
    number = 1 + sum(name.startswith("FUNCT") for name in case)
    case[f"FUNCT{number}"] = function(*map(str, components))
    case[CONDITIONS][key] = {phase: number for phase in moving_phases(case)}
    return case


def moving_phases(case):
    return [phase for phase in ("rigidphase", "phase1") if phase in case[DYNAMIC]["PHASE_TO_MATERIAL_ID"]]


def cluster(shift=(0, 0, 0)):
    """Twelve spheres that nearly touch, just above the floor."""
    sites = np.array([(x, y, z) for z in (0.115, 0.335) for y in (0.38, 0.6, 0.82) for x in (0.49, 0.71)])
    return sites + np.random.default_rng(5).uniform(-0.008, 0.008, sites.shape) + shift


def collide(case, drift=(0, 0, 0), middle=0.6, length=1.0, time=1.0):
    """The cluster contracts, swirls and falls. The field has the period of the domain."""
    x, y = (f"sin(2 * pi * ({name} / {length} - {centre}) / {SIDE})" for name, centre in (("x", middle), ("y", 0.6)))
    field = (f"-{x} + 0.4 * {y}", f"-{y} - 0.7 * {x}", f"-0.6 - 2 * z / {length} + 0.3 * {x}")
    return start(case, "INITIAL_VELOCITY_FIELD", *(f"({v} + {u}) * {length / time}" for v, u in zip(field, drift)))


def state_of(result, case, index=-1):
    """Of all spheres that move, in the order of the input."""
    parts = [vtk.read_step(runs.list_steps(result.prefix, phase)[index][1]) for phase in moving_phases(case)]
    return {name: np.concatenate([part.get(name, 0 * part["velocity"]) for part in parts])
            for name in ("Points", "velocity", "angular velocity", "force", "moment")}


def momenta(result, case, index):
    state = state_of(result, case, index)
    if case[DYNAMIC]["RIGID_BODY_MOTION"]:
        bodies = columns_of(result, "rigid-bodies")
        spins = np.stack([bodies[f"angular_velocity_{axis}"] for axis in "xyz"], axis=1).reshape(-1, 2, 3)
        state["angular velocity"][:4] = np.repeat(spins[index], 2, axis=0)
    angular = np.cross(state["Points"], state["velocity"]) + 0.4 * RADIUS**2 * state["angular velocity"]
    return state["velocity"].sum(0), angular.sum(0)


def assert_same_motion(first, second, tolerance=1e-6):
    assert first["velocity"] == pytest.approx(second["velocity"], abs=tolerance)
    assert first["angular velocity"] == pytest.approx(second["angular velocity"], abs=tolerance / RADIUS)


@cases(4, lambda case: case["law"] not in ("elastic", "hertz", "cohesive"))
def test_rest_stays_rest(sluice, tmp_path, features):
    """Spheres stand on the floor, over the centres of the spheres that it may be made of."""
    overlap = MASS * 10 / STIFFNESS
    if features["law"] in ("tsuji", "mindlin"):
        is_softer = (features["law"], features["wall"]) == ("mindlin", "spheres")
        overlap = (overlap * np.sqrt((0.1 if is_softer else 0.05) * RADIUS))**(2 / 3)
    if features["law"] == "sticky":
        overlap += 4 * np.pi * 30 * RADIUS / (2 if features["wall"] == "spheres" else 1) / STIFFNESS
    positions = [(x, y, RADIUS - overlap) for y in (0.1, 0.5, 0.9) for x in (0.3, 0.7)]
    case = add_floor(spheres(features, positions, 1500, (0, 0, -10)), features, tmp_path)
    state = state_of(sluice(case), case)
    assert state["Points"] == pytest.approx(np.array(positions), abs=1e-8) and np.abs(state["velocity"]).max() < 1e-7


@cases(6, wall=["none"])
def test_collisions_keep_momentum_and_angular_momentum(sluice, features):
    case = collide(spheres(features, cluster(), 1200))
    result = sluice(case)
    (linear, angular), (linear_after, angular_after) = (momenta(result, case, index) for index in (0, -1))
    assert np.abs(state_of(result, case)["velocity"] - state_of(result, case, 0)["velocity"]).max() > 0.3
    assert linear_after == pytest.approx(linear, abs=1e-10) and angular_after == pytest.approx(angular, abs=1e-6)


@cases(6, lambda case: case["law"] not in ("sticky", "cohesive"))
def test_energy_is_kept_or_only_lost_and_nothing_passes_the_floor(sluice, tmp_path, features):
    case = collide(add_floor(spheres(features, cluster(), 6000, (0, 0, -10)), features, tmp_path), drift=(2, 1, 0))
    case[DEM]["WRITE_PARTICLE_ENERGY"] = True
    case[DYNAMIC]["RESULTSEVERY"] = 200
    result = sluice(case)
    energy = sum(values for name, values in columns_of(result, "particle-energy").items() if name.endswith("energy"))
    scale = 12 * MASS  # about the energy of the impacts
    assert (energy - np.minimum.accumulate(energy)).max() < 0.03 * scale
    assert (energy[0] - energy[-1] < 0.02 * scale) == (features["law"] in ("elastic", "hertz"))
    heights = state_of(result, case)["Points"][:, 2]
    assert len(heights) == 12 and heights.min() > (0.4 if features["wall"] == "spheres" else 0.9) * RADIUS


@cases(5, sides=["open"], law=["damped", "rough", "rolling", "sticky", "mindlin", "cohesive"])
def test_the_load_on_the_floor_is_the_reaction_to_that_on_the_grains(sluice, tmp_path, features):
    case = collide(add_floor(spheres(features, cluster(), 1500, (2, 1, -30)), features, tmp_path))
    case[DYNAMIC]["RESULTSEVERY"] = 100
    case["PROBES"] = [{"FORCE": {"NAME": "floor", "ABOUT": [0, 0, 0], "EVERY": 100,
                                 "PART": "BoundingBox" if features["wall"] == "domain" else "floor"}}]
    result = sluice(case)
    load = np.array(list(probe(result, "floor").values())[2:]).T
    assert np.abs(load).max() > 100
    for index, row in enumerate(load):
        state = state_of(result, case, index)
        torque = np.cross(state["Points"], state["force"]) + state["moment"]
        assert -row == pytest.approx([*state["force"].sum(0), *torque.sum(0)], abs=1e-5)


@cases(4)
def test_the_units_do_not_matter(sluice, tmp_path, features):
    def run(length, time, weight):
        case = spheres(features, cluster(), 800, (0, 0, -10), length, time, weight)
        state = state_of(sluice(collide(add_floor(case, features, tmp_path, length), length=length, time=time)), case)
        return {"velocity": state["velocity"] * time / length, "angular velocity": state["angular velocity"] * time}

    assert_same_motion(run(1e-4, 1e-3, 1e-11), run(1, 1, 1), 1e-4)


@cases(4, sides=["periodic"])
def test_neither_the_place_of_a_periodic_side_nor_the_output_matters(sluice, tmp_path, features):
    def run(shift, every):
        positions = cluster((shift, 0, 0))
        case = add_floor(spheres(features, positions, 1000, (0, 0, -10)), features, tmp_path)
        case[DYNAMIC]["RESULTSEVERY"] = every
        return state_of(sluice(collide(case, (5, 0, 0), 0.6 + shift)), case)

    in_the_middle = run(0, 1000)
    assert_same_motion(run(0.4, 1000), in_the_middle, 1e-4)
    assert_same_motion(run(0.4, 50), in_the_middle, 1e-4)


@cases(4, wall=["plate", "stl", "spheres"])
def test_a_uniform_motion_does_not_matter(sluice, tmp_path, features):
    def run(drift):
        motion = {"SHIFT": [f"{u} * t" for u in drift]} if any(drift) else {}
        case = add_floor(spheres(features, cluster(), 1000, (0, 0, -10)), features, tmp_path, **motion)
        state = state_of(sluice(collide(case, drift)), case)
        return {**state, "velocity": state["velocity"] - drift}

    assert_same_motion(run((30, -22, 9)), run((0, 0, 0)), 1e-4)


@cases(3, wall=["plate", "stl", "spheres"], sides=["open"], law=["rough", "rolling"])
def test_grains_that_turn_with_their_floor_stay_at_rest_on_it(sluice, tmp_path, features):
    """The floor tilts about the line through their centres, and weighs on them by its own adhesion."""
    positions = [(x, 0.5, RADIUS - 1e-4) for x in (-0.7, -0.3, 0.1, 0.5, 0.9)]
    case = spheres(features, positions, 1000)
    reduced_radius = RADIUS / (2 if features["wall"] == "spheres" else 1)
    adhesion = {"ADHESION_SURFACE_ENERGY": 1e-4 * STIFFNESS / (4 * np.pi * reduced_radius)}
    case[DEM].update(adhesion)
    case["MATERIALS"][1]["MAT_ParticleWallDEM"].update(adhesion)
    add_floor(case, features, tmp_path, DEGREES="2 * 180 / pi * t", AXIS=[1, 0, 0], ABOUT=list(positions[0]))
    state = state_of(sluice(start(case, "INITIAL_ANGULAR_VELOCITY_FIELD", 2, 0, 0)), case)
    assert state["angular velocity"] == pytest.approx(np.tile([2, 0, 0], (5, 1)), abs=2e-3)
    assert np.abs(state["velocity"]).max() < 2e-4


@cases(4, sides=["open"])
def test_the_step_matters_only_by_its_order(sluice, tmp_path, features):
    """The spheres are too far apart to meet, and each hits the floor once, obliquely."""
    def run(parts):
        positions = [(x, y, 0.104) for y in (0.1, 0.5, 0.9) for x in (0.3, 0.7)]
        case = add_floor(spheres(features, positions, 100 * parts), features, tmp_path)
        case[DYNAMIC]["TIMESTEP"] = 4 * STEP / parts
        return state_of(sluice(start(case, "INITIAL_VELOCITY_FIELD", 0.1, 0.3, -1)), case)

    finest = run(32)
    assert finest["velocity"][:, 2].min() > 0.4
    assert_same_motion(run(1), finest, 0.06)
    assert_same_motion(run(4), finest, 0.015)
