"""Grains in bulk: very different sizes, heat, and the probes of packing, stress and repose."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, box, errors_in, line, probe
from grain_cases import DEM, WALLS

GEOMETRY, YOUNG, DENSITY = "PARTICLE GEOMETRY", 1e6, 1000
MODULUS = YOUNG / (2 * (1 - 0.3**2))


def grains(radius=1.0, number=1, **keys):
    return {"MAT": number, "MAT_ParticleDEM": {"INITRADIUS": radius, "INITDENSITY": DENSITY, "YOUNG": YOUNG, **keys}}


def listed(centres, radii, steps=0, **material):
    lines = [line(centre, extra=f"RAD {radius}") for centre,
             radius in zip(centres, np.broadcast_to(radii, len(centres)))]
    return {DYNAMIC: {"NUMSTEP": steps, "PHASE_TO_MATERIAL_ID": {"phase1": 1}}, "PARTICLES": lines,
            "MATERIALS": [grains(**material)]}


def periodic(case, *lengths):
    return {**case, "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [0, 0, 0, *lengths], "PERIODICONOFF": [1, 1, 1]}}


@pytest.mark.parametrize("is_periodic, ranks", [(False, None), (True, None), (True, 3)])
def test_the_search_finds_every_contact_among_very_different_sizes(sluice, is_periodic, ranks):
    generator, side = np.random.default_rng(3), 210
    radii = np.concatenate([[50, 30], np.geomspace(1.5, 20, 150), generator.uniform(0.7, 1, 2500)])
    centres = generator.uniform(0, side, (len(radii), 3))
    centres[0] = 60
    centres[-1200:] = centres[-1200:] / 5  # where the small ones meet each other
    case = listed(centres, radii)
    state = sluice(periodic(case, side, side, side) if is_periodic else case, ranks=ranks).final()
    offsets = centres[:, None] - centres
    offsets -= is_periodic * side * np.round(offsets / side)
    distances = np.linalg.norm(offsets, axis=2) + np.diag(np.full(len(radii), np.inf))
    overlaps = np.maximum(radii[:, None] + radii - distances, 0)
    pushes = 4 / 3 * MODULUS * np.sqrt(1 / (1 / radii[:, None] + 1 / radii)) * overlaps**1.5
    assert np.count_nonzero(overlaps[0]) > 64 and np.count_nonzero(overlaps[152:, 152:]) > 200
    assert state["force"] == pytest.approx(np.einsum("ij,ijk->ik", pushes / distances, offsets), rel=1e-9, abs=1e-3)


def test_a_boulder_in_sand_has_the_same_bits_on_ranks_and_after_a_restart(sluice):
    case = {DYNAMIC: {"NUMSTEP": 500, "RESTARTEVERY": 300}, DEM: {"COEFF_RESTITUTION": 0.3, "FRICT_COEFF_TANG": 0.5},
            "MATERIALS": [grains(), grains(30, 2), grains(3, 3)],
            GEOMETRY: [box([-30, -30, 0.5], [30, 30, 60.5], MAT=2, VELOCITY=[0.2, 0, -2]),
                       box([-30, -30, -10], [30, 30, 0], MAT=3, COUNT=15), box([-30, -30, -10], [30, 30, 0], MAT=1)]}
    whole = sluice(case, prefix="a")
    assert np.count_nonzero(whole.final("phase3")["velocity"][:, 2]) > 300
    assert sluice(case, "--restart=300", "--check-memory",
                  prefix="a").report["state_hash"] == whole.report["state_hash"]
    assert sluice(case, ranks=3).report["state_hash"] == whole.report["state_hash"]


def crystal(overlap, count=4, **material):
    """Spheres of radius 1 on a periodic cubic lattice."""
    pitch = 2 - overlap
    centres = pitch * (np.indices([count, 3, 3]).reshape(3, -1).T + 0.3)
    return periodic(listed(centres, 1, **material), count * pitch, 3 * pitch, 3 * pitch), pitch


def test_a_crystal_has_the_packing_and_the_stress_of_its_cell(sluice):
    case, pitch = crystal(0.01)
    region = {"LOWER": [0.77, 0, 0], "UPPER": [0.77 + 2 * pitch, 3 * pitch, 3 * pitch]}
    case["PROBES"] = [{kind: {"NAME": kind, **region}} for kind in ("PACKING", "STRESS")]
    result = sluice(case)
    assert probe(result, "PACKING")["solid_fraction"] == pytest.approx(4 * np.pi / 3 / pitch**3, rel=1e-4)
    assert probe(result, "PACKING")["contacts_per_grain"] == pytest.approx(6)
    stress, pressure = probe(result, "STRESS"), 4 / 3 * MODULUS * np.sqrt(0.5) * 0.01**1.5 / pitch**2
    assert [stress[name][0] for name in ("pressure", "stress_xx", "stress_zz", "stress_xy")] == pytest.approx(
        [pressure, -pressure, -pressure, 0], abs=1e-4 * pressure)


@pytest.mark.parametrize("clump", [{}, {"CLUMP": "it"}], ids=["spheres", "clumps"])
def test_the_stress_in_a_tilted_bed_bears_the_weight_above(sluice, clump):
    """Over the whole height, the mean stress is the force on each grain times its height, over the volume."""
    case = {DYNAMIC: {"MAXTIME": 0.7, "GRAVITY_ACCELERATION": [1, 0, -10], "VISCOUS_DAMPING": 5},
            "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [0, 0, -0.1, 0.1, 0.1, 0.5], "PERIODICONOFF": [1, 1, 0]},
            "MATERIALS": [grains(0.01, COEFF_RESTITUTION=0.2, FRICT_COEFF_TANG=0.6, FRICT_COEFF_ROLL=0.4)],
            "CLUMPS": [{"NAME": "it", "SPHERES": [[0, 0, 0, 1], [1.2, 0, 0, 1]]}],
            WALLS: [box([0, 0, 0], [0.1, 0.1, 0])],
            GEOMETRY: [box([0, 0, 0], [0.1, 0.1, 0.25], COUNT=110, **clump)],
            "PROBES": [{kind: {"NAME": kind, "LOWER": [0, 0, -0.05], "UPPER": [0.1, 0.1, 0.25], "EVERY": 100}}
                       for kind in ("STRESS", "PACKING")]}
    result = sluice(case)
    state, stress, packing = result.final(), probe(result, "STRESS"), probe(result, "PACKING")
    moment = state["mass"].ravel() @ state["Points"][:, 2] / 0.003
    assert [stress["stress_zz"][-5:].mean(), stress["stress_xz"][-5:].mean()] == pytest.approx([-10 * moment, moment],
                                                                                               abs=0.2 * moment)
    assert packing["solid_fraction"][-1] == pytest.approx(110 * 4 / 3 * np.pi * 1e-6 / 0.003, rel=1e-6)
    assert 3 < packing["contacts_per_grain"][-1] < 7


@pytest.mark.parametrize("direction, degrees", [(None, 25), (None, 38), ([0, -1, 0], 20)])
def test_the_angle_of_a_heap_that_is_cut_from_a_crystal(sluice, direction, degrees):
    sites = 1.99 * np.indices([41, 41, 16]).reshape(3, -1).T - [40, 40, 0]
    distance = np.hypot(*sites[:, :2].T) if direction is None else 20 - sites[:, 1] / 2
    slope = np.tan(np.radians(degrees)) * (1 if direction is None else 2)
    flying = [[0, 5 * k, 60] for k in range(5)]
    case = listed(np.vstack([sites[sites[:, 2] < slope * (38 - distance)], flying]), 1)
    case[DYNAMIC]["GRAVITY_ACCELERATION"] = [0, 0, -1]
    case["PROBES"] = [{"REPOSE": {"NAME": "heap", **({"DIRECTION": direction} if direction else {})}}]
    found = probe(sluice(case), "heap")
    assert found["angle"] == pytest.approx(degrees, abs=1) and found["height"] == pytest.approx(38 * slope + 1, abs=2)


@pytest.mark.parametrize("softening", [1, 27])
def test_a_wave_of_heat_decays_as_the_contacts_conduct(sluice, softening):
    case, pitch = crystal(0.02, 8, THERMALCAPACITY=2, THERMALCONDUCTIVITY=9000)
    case[DYNAMIC].update(NUMSTEP=200, TIMESTEP=0.005)
    case.update({CONDITIONS: {"INITIAL_TEMP_FIELD": {"phase1": 1}}, DEM: {"SOFTENING": softening},
                 "FUNCT1": [{"SYMBOLIC_FUNCTION_OF_SPACE_TIME": f"3 + sin(2 * pi * x / {8 * pitch})"}],
                 "PROBES": [{"TOTALS": {"NAME": "all"}}]})
    result = sluice(case)
    state, capacity = result.final(), 2 * DENSITY * 4 * np.pi / 3
    rate = 2 * 9000 * np.sqrt(0.01) / np.cbrt(softening) / capacity * (2 - 2 * np.cos(np.pi / 4))
    assert state["temperature"].ravel() == pytest.approx(
        3 + np.exp(-rate) * np.sin(2 * np.pi * state["Points"][:, 0] / (8 * pitch)), abs=1e-4)
    assert probe(result, "all")["thermal_energy"] == pytest.approx(72 * 3 * capacity, rel=1e-9)


@pytest.mark.parametrize("wall, resistivity", [({}, 1), ({"THERMALCONDUCTIVITY": 2e4}, 1.5), (None, 1.5)])
def test_a_grain_takes_the_temperature_of_the_wall_that_it_lies_on(sluice, wall, resistivity):
    mass, reduced = DENSITY * 4 * np.pi / 3, 0.5 if wall is None else 1
    overlap = (mass * 0.1 / (4 / 3 * MODULUS * np.sqrt(reduced)))**(2 / 3)
    case = listed([[0, 0, 1 - overlap]], 1, 400, THERMALCAPACITY=2, THERMALCONDUCTIVITY=1e4, INITTEMPERATURE=20)
    case[DYNAMIC].update(TIMESTEP=0.005, GRAVITY_ACCELERATION=[0, 0, -0.1])
    if wall is None:
        case["PARTICLES"].append(line([0, 0, -1], "boundaryphase", "RAD 1"))
        case[DYNAMIC]["PHASE_TO_MATERIAL_ID"]["boundaryphase"] = 2
        case["MATERIALS"].append(grains(1, 2, THERMALCONDUCTIVITY=2e4, INITTEMPERATURE=80))
    else:
        case["MATERIALS"].append({"MAT": 2, "MAT_ParticleWallDEM": {"TEMPERATURE": 80, **wall}})
        case[WALLS] = [box([-3, -3, 0], [3, 3, 0], MAT=2)]
    found = probe(sluice({**case, "PROBES": [{"TOTALS": {"NAME": "all"}}]}), "all")
    conductance = 4e4 * np.sqrt(reduced * overlap) / resistivity
    lag = 60 * np.exp(-conductance / (2 * mass) * found["time"])
    assert found["thermal_energy"] / (2 * mass) == pytest.approx(80 - lag, abs=0.03)
    assert found["heat_flow_from_walls"] == pytest.approx(conductance * lag, rel=3e-3)


@pytest.mark.parametrize("case, words", [
    (listed([[0, 0, 0]], 1, THERMALCONDUCTIVITY=1), "needs grains with a THERMALCAPACITY"),
    (listed([[0, 0, 0]], 1, THERMALCAPACITY=1), "THERMALCONDUCTIVITY: is missing"),
    ({**listed([[0, 0, 0]], 1), "PROBES": [{"STRESS": {"NAME": "s"}}]}, "needs the volume of a box"),
    ({**listed([[0, 0, 0]], 1), "PROBES": [{"REPOSE": {"NAME": "s"}}]}, "where up is")])
def test_bad_input_is_named(sluice, case, words):
    assert words in errors_in(sluice(case, status=2))[0]
