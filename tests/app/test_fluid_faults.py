"""Plain inputs for fluids and coupling that once gave wrong results, held against the right ones."""
from pathlib import Path

import numpy as np
import pytest
import yaml

from cases import CONDITIONS, DYNAMIC, EXAMPLES, SPH, box, function, line, probe
from laws.fluid_cases import Flow
from sluice import vtk
from sluice_tools import runs
from solid_cases import PASI

FAULTS = Path(__file__).parent / "faults"


def fault(name):
    case = yaml.safe_load((FAULTS / f"{name}.yaml").read_text())
    case.pop("PICTURES", None)
    return case


def material(case, number=0):
    return next(value for key, value in case["MATERIALS"][number].items() if key != "MAT")


def without(mapping, *keys):
    for key in keys:
        del mapping[key]


def test_a_dam_breaks_as_fast_as_with_the_tutorials_settings(sluice):
    assert probe(sluice(fault("dam_break_by_default")), "front")["front"][-1] == pytest.approx(2.74, rel=0.1)


def test_a_heavy_block_comes_to_rest_on_the_floor(sluice):
    block = probe(sluice(fault("block_in_tank")), "box")
    assert block["position_y"][-1] == pytest.approx(0.05, abs=0.015) and np.abs(block["velocity_y"][-10:]).max() < 0.02


@pytest.mark.parametrize("wall", ["particles", "mesh"])
def test_a_block_that_falls_on_its_corner_stays_above_a_dry_floor(sluice, wall):
    case = fault("block_in_tank")
    without(material(case), "BULK_MODULUS")
    case[DYNAMIC]["MAXTIME"] = 0.8
    case["PARTICLE GEOMETRY"][0] = box([0, 0, 0], [0.02, 0.02, 0])
    case["PARTICLE GEOMETRY"][2]["BOX"].update(ROTATE={"AXIS": [0, 0, 1], "DEGREES": 30, "ABOUT": [0.3, 0.16, 0]},
                                               TRANSLATE=[0, 0.4, 0])
    case[DYNAMIC]["RESULTS_INTERVAL"] = 0.02
    if wall == "mesh":
        del case["PARTICLE GEOMETRY"][1]
        case["PARTICLE WALLS"] = [box([0, 0, -0.05], [0.6, 0.7, 0.05], OPEN=["y+", "z-", "z+"])]
    steps = runs.list_steps(sluice(case).prefix, "rigidphase")
    lowest = min(vtk.read_step(path)["Points"][:, 1].min() for _, path in steps)
    assert -0.005 < lowest < 0.02


def test_a_run_goes_to_its_end_with_a_few_files(sluice):
    result = sluice(fault("run_to_maxtime"))
    times = [time for time, _ in runs.list_steps(result.prefix)]
    assert len(times) == 21 and times[-1] == pytest.approx(1)
    assert len(list(Path(f"{result.prefix}-restart").glob("step-*"))) <= 4


@pytest.mark.parametrize("is_asked_for", [True, False])
def test_water_rests_around_a_plate(sluice, is_asked_for):
    case = fault("wet_plate")
    case[DYNAMIC]["RESULTS_INTERVAL"] = 0.3
    if not is_asked_for:
        without(case[SPH], "WALLFORMULATION")
    result = sluice(case)
    assert np.linalg.norm(result.final()["velocity"], axis=1).max() < 0.03 and "warning" not in result.stderr


def test_a_plate_holds_two_levels_apart_and_probes_see_one_side(sluice):
    case = fault("wet_plate")
    without(case, "RESULT DESCRIPTION")
    without(case[SPH], "WALLFORMULATION")
    case["PARTICLE GEOMETRY"][:1] = [box([0, 0, 0], [0.1, 0.15, 0], HYDROSTATIC=True),
                                     box([0.1, 0, 0], [0.2, 0.07, 0], HYDROSTATIC=True)]
    case["PARTICLE WALLS"] = [box([0.1, -0.05, -0.05], [0.1, 0.2, 0.05], NAME="plate")]
    case["PROBES"] = [{"POINT": {"NAME": "low", "AT": [0.107, 0.035, 0], "FIELDS": "pressure"}},
                      {"SENSOR": {"NAME": "high", "AT": [0.1, 0.035, 0], "NORMAL": [-1, 0, 0]}},
                      {"HEIGHT": {"NAME": "level", "AT": [0.105, 0, 0]}}, {"FORCE": {"NAME": "plate", "PART": "plate"}}]
    result = sluice(case)
    assert probe(result, "low")["pressure"][-50:].mean() == pytest.approx(9810 * 0.035, rel=0.1)
    assert probe(result, "high")["pressure"][-50:].mean() == pytest.approx(9810 * 0.115, rel=0.1)
    assert probe(result, "level")["height"][-1] == pytest.approx(0.07, abs=0.005)
    assert probe(result, "plate")["force_x"][-50:].mean() == pytest.approx(9810 * (0.15**2 - 0.07**2) / 2, rel=0.07)


def test_walking_cells_is_refused_beside_a_wall_that_is_wet_behind(sluice):
    case = fault("wet_plate")
    case[DYNAMIC]["NEIGHBOUR_SEARCH"] = "Cells"
    assert "behind a mesh wall" in sluice(case, status=2).stderr


def test_poiseuille_flow_needs_no_artificial_viscosity(sluice):
    assert probe(sluice(fault("poiseuille")), "u")["velocity_x"][-1] == pytest.approx(0.0625, rel=0.05)


def test_a_cylinder_sinks_in_an_open_jar_of_syrup_at_faxens_speed(sluice):
    flow = Flow({"fluid": "syrup", "integrator": "default", "wall": "particles"}, 0.6)
    flow.fluid["DYNAMIC_VISCOSITY"] = 60
    flow.set_gravity(0, -10)
    flow.case["PARTICLE GEOMETRY"] += [
        box([0, 0, 0], [0.24, 0.56, 0], HYDROSTATIC=True),
        {"SPHERE": {"NAME": "rod", "PHASE": "rigidphase", "CENTER": [0.12, 0.32, 0], "RADIUS": 0.04}}]
    flow.add_vessel(0.6, ["y+"])
    flow.add_phase("rigidphase", "MAT_ParticleSPHBoundary", {"INITDENSITY": 3500})
    flow.case["PROBES"] = [{"BODY": {"NAME": "rod", "PART": "rod"}}]
    result = sluice(flow.case)
    rod, area = probe(result, "rod"), result.report["particles"]["rigidphase"] * 0.01**2
    k = np.sqrt(area / np.pi) / 0.12
    mobility = (-np.log(k) - 0.9157 + 1.7244 * k**2 - 1.7302 * k**4 + 2.4056 * k**6) / (4 * np.pi * 60)
    assert -rod["velocity_y"][rod["time"] > 0.3].mean() == pytest.approx(2500 * 10 * area * mobility, rel=0.1)


def test_the_stomach_has_the_viscosity_that_its_file_states(sluice):
    assert "viscosity 0.1, effective viscosity 0.1\n" in sluice(EXAMPLES / "peristalsis_3d.4C.yaml", "--check").stdout


@pytest.mark.parametrize("gas_density", [7.43, 743, 7430])
def test_a_beam_gives_its_power_whatever_the_gas(sluice, gas_density):
    case = fault("laser_power")
    material(case).update(INITDENSITY=gas_density, BULK_MODULUS=10 * gas_density, THERMALCONDUCTIVITY=0,
                          DYNAMIC_VISCOSITY=0)
    heat = probe(sluice(case), "t")["thermal_energy"]
    assert heat[-1] - heat[0] == pytest.approx(10, rel=0.02)


@pytest.mark.parametrize("direction", [[3, -4, 0], [0, -4, 3]])
def test_an_oblique_beam_heats_a_periodic_plate_by_the_cosine(sluice, direction):
    case = fault("laser_power")
    material(case).update(THERMALCONDUCTIVITY=0)
    case[SPH]["HEATSOURCE_DIRECTION"] = direction
    heat = probe(sluice(case), "t")["thermal_energy"]
    assert heat[-1] - heat[0] == pytest.approx(8, rel=0.02)


@pytest.mark.parametrize("has_suction", [False, True])
def test_a_light_box_rises_no_faster_than_its_added_mass_allows(sluice, has_suction):
    case = fault("light_body")
    case[SPH]["BOUNDARYPARTICLESUCTION"] = has_suction
    assert probe(sluice(case), "box")["velocity_y"].max() == pytest.approx(0.5, rel=0.15)


@pytest.mark.parametrize("solver", ["PCISPH", "WeaklyCompressible"])
def test_a_uniform_flow_is_no_blow_up(sluice, solver):
    case = fault("pcisph_translation")
    case[SPH]["PRESSURE_SOLVER"] = solver
    case["FUNCT1"] = function("16" if solver == "PCISPH" else "160", "0", "0")
    case[DYNAMIC].update(MAXTIME=0.05, RESULTS_INTERVAL=0.05)
    velocity = sluice(case).final()["velocity"]
    assert np.abs(velocity - velocity[0]).max() < 1e-3 and velocity[0, 0] >= 15.99


def test_pcisph_makes_steps_when_nothing_limits_them(sluice):
    case = fault("pcisph_translation")
    without(case, CONDITIONS)
    case[SPH]["DENSITY_DIFFUSION"] = 0
    case[DYNAMIC]["RESULTS_INTERVAL"] = 0.2
    assert runs.list_steps(sluice(case).prefix)[-1][0] == pytest.approx(0.2)


def test_a_pressure_asked_for_on_a_wall_is_the_one_that_it_feels(sluice):
    case = fault("dam_break_by_default")
    case["PARTICLE GEOMETRY"] = [box([0, 0, 0], [0.4, 0.4, 0]), box([0, 0, 0], [1, 0.7, 0], "TANK", OPEN=["y+"])]
    case[DYNAMIC]["MAXTIME"] = 0.6
    case["PROBES"] = [{"POINT": {"NAME": "point", "AT": [1, 0.06, 0], "FIELDS": "pressure"}},
                      {"SENSOR": {"NAME": "sensor", "AT": [1, 0.06, 0], "NORMAL": [-1, 0, 0]}}]
    result = sluice(case)
    felt = np.nanmax(probe(result, "sensor")["pressure"])
    assert felt > 2000 and np.nanmax(probe(result, "point")["pressure"]) == pytest.approx(felt, rel=0.03)


@pytest.mark.parametrize("technology, columns", [("fbar", 2), ("none", 4)])
def test_still_water_does_not_shake_a_baffle(sluice, technology, columns):
    case = fault("baffle_in_still_water")
    case["STRUCTURE DOMAIN"]["elements"]["SOLID"]["HEX8"]["TECH"] = technology
    case["STRUCTURE DOMAIN"]["subdivisions"][0] = columns
    assert probe(sluice(case), "t")["kinetic_energy"].max() < 0.02


def test_a_ringing_gate_does_not_push_itself(sluice):
    assert 0.7e-3 < probe(sluice(fault("iterated_gate")), "tip")["dispx"][-1] < 1.1e-3


def test_coupling_converges_alike_at_any_scale(sluice):
    cases = [fault("gate_small"), fault("gate_large")]
    small, large = (probe(sluice(case), "tip")["dispx"][-1] / case[SPH]["INITIALPARTICLESPACING"] for case in cases)
    assert small == pytest.approx(large, rel=1e-3)


def test_no_water_starts_inside_a_solid(sluice):
    case = fault("water_inside_solid")
    case[PASI]["NUMSTEP"] = 0
    assert sluice(case).report["particles"]["phase1"] == 710


def test_a_shape_that_lies_wholly_inside_a_solid_is_refused(sluice):
    case = fault("water_inside_solid")
    case[PASI]["NUMSTEP"] = 0
    case["PARTICLE GEOMETRY"].append({"BOX": {"LOWER": [0.24, 0.02, 0], "UPPER": [0.28, 0.08, 0]}})
    assert "wholly inside the solid" in sluice(case, status=2).stderr


@pytest.mark.parametrize("across", [0, 0.5])
@pytest.mark.parametrize("integrator", ["SingleSweepVerlet", "VelocityVerlet"])
def test_two_drops_of_spray_that_swing_through_each_other_do_not_pump_themselves_empty(sluice, integrator, across):
    case = {DYNAMIC: {"NUMSTEP": 12000, "DYNAMICTYPE": integrator, "PHASE_TO_MATERIAL_ID": {"phase1": 1}},
            SPH: {"INITIALPARTICLESPACING": 0.01, "KERNEL_SPACE_DIM": "Kernel2D", "BOUNDARYPARTICLESUCTION": False},
            CONDITIONS: {"INITIAL_VELOCITY_FIELD": {"phase1": 1}},
            "FUNCT1": function("600 * x", f"{600 * across} * x", "0"),
            "MATERIALS": [{"MAT": 1, "MAT_ParticleSPHFluid": {"INITDENSITY": 1000, "DYNAMIC_VISCOSITY": 1e-3,
                                                              "BULK_MODULUS": 4e5, "ARTIFICIAL_VISCOSITY": 0.007}}],
            "PARTICLES": [line([x, 0, 0]) for x in (-0.003, 0.003)]}
    last = sluice(case).final()
    assert last["density"] == pytest.approx(1000, rel=0.2)
