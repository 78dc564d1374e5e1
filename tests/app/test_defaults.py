"""What keys that are left out become, and what happens when that proves too little."""
import re

import numpy as np
import pytest

from cases import DYNAMIC, SPH, box, errors_in, probe
from grain_cases import write_stl
from laws.fluid_cases import DENSITY, DEPTH, GRAVITY, SPACING, VISCOSITIES, WIDTH, Flow, channel, ends, pool, speeds
from sluice import vtk
from sluice_tools import runs
from test_sets import corners

PLAIN = {"integrator": "default", "fluid": "water", "wall": "particles", "sides": "closed", "inside": "nothing",
         "carries": "nothing"}


def number_after(words, result):
    return float(re.search(words + r" ([-+.\de]+)", result.stdout)[1])


def test_the_log_lists_the_choices_and_writing_them_changes_nothing(sluice):
    flow = pool(PLAIN, 0.02)
    result = sluice(flow.case)
    for choice in ("KERNEL: WendlandC2", "DYNAMICTYPE: SingleSweepVerlet", "PRECISION: Mixed",
                   "BOUNDARYPARTICLESUCTION: false"):
        assert choice in result.stdout
    assert number_after("speed of sound", result) == pytest.approx(20 * (GRAVITY * DEPTH)**0.5, rel=0.01)
    flow.case[SPH].update(KERNEL="WendlandC2", BOUNDARYPARTICLESUCTION=False)
    written = sluice(flow.case)
    assert written.report["state_hash"] == result.report["state_hash"] and "KERNEL: " not in written.stdout


@pytest.mark.parametrize("viscosity", [1e-3, 0.2])
def test_a_wave_of_shear_decays_by_the_effective_viscosity_of_the_log(sluice, viscosity):
    flow = Flow(PLAIN, 2)
    flow.fluid.update(DYNAMIC_VISCOSITY=viscosity)
    flow.case["BINNING STRATEGY"] = {"DOMAINBOUNDINGBOX": [0, 0, -1, WIDTH, WIDTH, 1], "PERIODICONOFF": [1, 1, 0]}
    flow.case["PARTICLE GEOMETRY"].append(box([0, 0, 0], [WIDTH, WIDTH, 0]))
    flow.set_velocity(f"0.5 * sin(2 * pi * Y / {WIDTH})", "0")
    result = sluice(flow.case)
    energy = probe(result, "fluid")["kinetic_energy"]
    measured = DENSITY * np.log(energy[0] / energy[-1]) / (2 * 2 * (2 * np.pi / WIDTH)**2)
    assert measured == pytest.approx(number_after("effective viscosity", result), rel=0.2)
    assert (number_after("effective viscosity", result) == viscosity) == (viscosity == 0.2)


def test_a_film_runs_down_a_slope_as_nusselt_found(sluice):
    flow = pool({**PLAIN, "sides": "periodic"}, 0.6)
    flow.fluid["DYNAMIC_VISCOSITY"] = 50
    flow.set_gravity(3, -GRAVITY)
    flow.case["PARTICLE GEOMETRY"][0]["BOX"]["HYDROSTATIC"] = False
    assert ends(sluice(flow.case))[1]["velocity"][:, 0].mean() == pytest.approx(3 * DEPTH**2 / (3 * 0.05), rel=0.03)


def test_a_stirred_vessel_keeps_its_pressure(sluice):
    """Shifting takes disorder out, and must take its density along."""
    flow = Flow({**PLAIN, "fluid": "syrup"}, 2)
    flow.case["PARTICLE GEOMETRY"].append(box([0, 0, 0], [WIDTH, WIDTH, 0]))
    flow.add_vessel(WIDTH, [])
    flow.set_velocity(f"heaviside(Y - {WIDTH})", "0", "boundaryphase")
    assert abs(np.median(ends(sluice(flow.case))[1]["pressure"])) < DENSITY * 1**2


def squirt(duration):
    """A slow piston drives the water out through a slit, far faster than anything that the file gives."""
    flow = Flow(PLAIN, duration)
    flow.add_vessel(0.2, ["x-", "x+"], left=-0.08)
    flow.case["PARTICLE GEOMETRY"] += [
        box([0, 0, 0], [0.12, 0.2, 0]), box([0.12, 0.03, 0], [0.15, 0.2, 0], PHASE="boundaryphase"),
        box([-0.03, 0, 0], [0, 0.2, 0], PHASE="boundaryphase", MOTION={"SHIFT": ["0.1 * t", 0, 0]})]
    flow.case["PROBES"].append({"TOTALS": {"NAME": "behind", "LOWER": [0.15, -1, -1], "UPPER": [1, 1, 1]}})
    return flow


def test_a_flow_that_outruns_its_sound_gets_a_faster_one_and_stays_incompressible(sluice):
    result = sluice(squirt(0.5).case)
    assert "sound:     raised" in result.stdout
    assert np.abs(ends(result)[1]["density"] / DENSITY - 1).mean() < 0.01


def test_a_continuation_keeps_the_raised_sound_even_without_its_shapes(sluice):
    flow = squirt(0.5)
    flow.case[DYNAMIC].update(RESTARTEVERY=400)
    whole = sluice(flow.case, prefix="whole")
    step = whole.report["steps"] // 400 * 400
    continued = sluice(flow.case, f"--restartfrom={whole.prefix}", f"--restart={step}", ranks=2)
    assert number_after("speed of sound", continued) > 1.4 * number_after("speed of sound", whole)
    assert continued.report["state_hash"] == whole.report["state_hash"]


def test_a_liquid_that_is_squeezed_with_no_way_out_ends_the_run(sluice):
    flow = Flow(PLAIN, 0.5)
    flow.add_vessel(0.06, [], left=-0.18)
    flow.case["PARTICLE GEOMETRY"] += [
        box([0, 0, 0], [0.06, 0.06, 0]),
        box([-0.03, 0, 0], [0, 0.06, 0], PHASE="boundaryphase", MOTION={"SHIFT": ["0.1 * t", 0, 0]})]
    assert "no way out" in sluice(flow.case, status=3).stderr


@pytest.mark.parametrize("integrator", ["default", "PCISPH"])
def test_a_step_that_is_too_long_is_made_in_parts(sluice, integrator):
    flow = channel({**PLAIN, "fluid": "syrup", "integrator": integrator}, 0.5)
    flow.case[DYNAMIC].update(TIMESTEP=0.05)
    result = sluice(flow.case)
    first, last = ends(result)
    assert result.report["steps"] == 10 and "sub-steps" in result.stdout
    decay = np.exp(-VISCOSITIES["syrup"] / DENSITY * (np.pi / DEPTH)**2 * 0.5)
    assert last["velocity"][:, 0].mean() == pytest.approx(decay * first["velocity"][:, 0].mean(), rel=0.04)
    flow.case[DYNAMIC].update(TIMESTEP=50)
    assert "more than 1000" in sluice(flow.case, status=2).stderr


def test_a_number_of_steps_alone_ends_the_run_and_its_last_step_is_written(sluice):
    flow = pool(PLAIN, 1)
    flow.case[DYNAMIC] = {**{key: value for key, value in flow.case[DYNAMIC].items() if key[:3] in ("PHA", "GRA")},
                          "NUMSTEP": 47}
    result = sluice(flow.case)
    steps = runs.list_steps(result.prefix)
    assert result.report["steps"] == 47 and len(steps) <= 21 and "00047" in steps[-1][1].name


def test_random_starts_are_the_same_in_every_run(sluice):
    flow = pool(PLAIN, 0.001)
    flow.case[DYNAMIC]["INITIAL_POSITION_AMPLITUDE"] = [SPACING / 10, SPACING / 10, 0]
    assert sluice(flow.case).report["state_hash"] == sluice(flow.case).report["state_hash"]


@pytest.mark.parametrize("lower, upper, status", [(-0.015, 1, 2), (-1, 0.05, 2), (-1, 0.15, 0)])
def test_only_particles_that_do_not_matter_may_start_outside(sluice, lower, upper, status):
    flow = pool(PLAIN, 0.001)
    flow.case["BINNING STRATEGY"]["DOMAINBOUNDINGBOX"] = [-1, lower, -1, 1, upper, 1]
    assert ("would be lost" in sluice(flow.case, status=status).stderr) == (status == 2)


def test_4cs_numerics_ask_for_the_keys_that_it_has_no_default_for(sluice):
    flow = pool(PLAIN, 0.001)
    flow.case["PROBLEM TYPE"]["NUMERICS"] = "Compatible"
    flow.case[DYNAMIC]["INTERACTION"] = "SPH"
    assert any("'BULK_MODULUS' is missing" in error for error in errors_in(sluice(flow.case, status=2)))


def add_gas(flow, density):
    flow.add_phase("phase2", "MAT_ParticleSPHFluid", {"INITDENSITY": density, "DYNAMIC_VISCOSITY": 1.8e-5})


@pytest.mark.parametrize("wall", ["particles", "mesh"])
@pytest.mark.parametrize("density, duration", [(1.2, 0.04), (100, 0.4)])
def test_water_rests_under_a_gas(sluice, wall, density, duration):
    flow = Flow({"fluid": "water", "integrator": "default", "wall": wall}, duration)
    add_gas(flow, density)
    flow.set_gravity(0, -10)
    flow.case["PARTICLE GEOMETRY"] += [
        box([0, 0, 0], [0.24, 0.06, 0], HYDROSTATIC=True, SURFACE_PRESSURE=0.6 * density),
        box([0, 0.06, 0], [0.24, 0.12, 0], HYDROSTATIC=True, PHASE="phase2")]
    flow.add_vessel(0.12, [])
    result = sluice(flow.case)
    # Where the interface meets a wall, the pressure is off by a part of the weight of one particle.
    assert max(speeds(result.final(phase)).max() for phase in ("phase1", "phase2")) < 0.3 * (GRAVITY * SPACING)**0.5
    assert -probe(result, "vessel")["force_y"][-3000:].mean() == pytest.approx(0.144 * (1000 + density), rel=0.03)


def test_a_dam_breaks_under_air_in_a_closed_box_and_gains_no_energy(sluice):
    flow = Flow({"fluid": "water", "integrator": "default", "wall": "particles"}, 0.3)
    flow.case[DYNAMIC]["RESULTS_INTERVAL"] = 0.15
    add_gas(flow, 1.2)
    flow.set_gravity(0, -10)
    flow.case["PARTICLE GEOMETRY"] += [box([0, 0, 0], [0.05, 0.08, 0]), box([0, 0, 0], [0.24, 0.1, 0], PHASE="phase2")]
    flow.add_vessel(0.1, [])
    result = sluice(flow.case)
    front = vtk.read_step(runs.list_steps(result.prefix, "phase1")[1][1])["Points"][:, 0].max()
    assert 0.1 < front < 0.05 + 2 * 0.8**0.5 * 0.15 and "raised" not in result.stdout
    energy = probe(result, "fluid")["total_energy"]
    assert energy.max() < 1.01 * energy[0] and energy[-1] < 0.9 * energy[0]


def test_a_drop_of_water_in_a_gas_has_laplaces_pressure(sluice):
    flow = Flow({"fluid": "water", "integrator": "default", "wall": "particles"}, 20)
    add_gas(flow, 100)
    flow.fluid["DYNAMIC_VISCOSITY"] = 0
    flow.case[SPH]["SURFACETENSIONCOEFFICIENT"] = 0.072
    flow.case["PARTICLE GEOMETRY"] += [{"SPHERE": {"CENTER": [0.12, 0.12, 0], "RADIUS": 0.08}},
                                       box([0, 0, 0], [0.24, 0.24, 0], PHASE="phase2")]
    flow.add_vessel(0.24, [])
    result = sluice(flow.case)
    drop, gas = (np.median(result.final(phase)["pressure"]) for phase in ("phase1", "phase2"))
    assert drop - gas == pytest.approx(0.072 / 0.08, rel=0.15)


def test_the_pressure_in_a_turning_vessel_does_not_climb(sluice):
    flow = Flow({"fluid": "syrup", "integrator": "default", "wall": "mesh"}, 2)
    flow.case["PARTICLE GEOMETRY"].append(box([0, 0, 0], [0.24, 0.24, 0]))
    flow.add_vessel(0.24, [])
    turn = {"DEGREES": "180 * t", "AXIS": [0, 0, 1], "ABOUT": [0.12, 0.12, 0]}
    flow.case["PARTICLE WALLS"][0]["BOX"]["MOTION"] = turn
    flow.set_velocity("pi * (0.12 - Y)", "pi * (X - 0.12)")
    assert abs(sluice(flow.case).final()["pressure"].mean()) < 1000 * (np.pi * 0.12)**2 / 2


def test_a_pressure_that_all_outlets_share_is_refused(sluice):
    flow = Flow({"fluid": "syrup", "integrator": "default", "wall": "particles"}, 0.01)
    flow.add_phase("neumannphase", "MAT_ParticleSPHFluid", flow.fluid)
    flow.add_vessel(0.1, ["x-", "x+"])
    flow.case["PARTICLE GEOMETRY"] += [box([0.04, 0, 0], [0.2, 0.1, 0]), *(
        box([x, 0, 0], [x, 0.1, 0], "OUTLET", OUTWARD_NORMAL=[normal, 0, 0], PRESSURE=101325 + 5 * normal)
        for x, normal in ((0.04, -1), (0.2, 1)))]
    assert "all outlets share a pressure of 101320" in sluice(flow.case, status=2).stderr


@pytest.mark.parametrize("width", [0.08, 0.1, 0.2])
@pytest.mark.parametrize("height, verdict", [(0.3, "with"), (0.16, "without")])
def test_mesh_walls_beside_a_free_surface_do_not_hide_it(sluice, width, height, verdict):
    case = corners(grains=False)
    case["PARTICLE GEOMETRY"][0]["BOX"]["UPPER"] = [0.2, width, 0.16]
    case["PARTICLE WALLS"] = [box([0, 0, 0], [0.2, width, height], NAME="tank")]
    assert f", {verdict} a free surface" in sluice(case, "--check").stdout


def still_water(lower, upper, spacing, **keys):
    return {"PROBLEM TYPE": {"PROBLEMTYPE": "Particle"}, "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [-1] * 3 + [1] * 3},
            DYNAMIC: {"MAXTIME": 0.3, "GRAVITY_ACCELERATION": [0, -9.81, 0]}, SPH: {"INITIALPARTICLESPACING": spacing},
            "MATERIALS": [{"MAT": 1, "MAT_ParticleSPHFluid": {"INITDENSITY": 1000, "DYNAMIC_VISCOSITY": 1e-3}}],
            "PARTICLE GEOMETRY": [box(lower, upper, MAT=1, HYDROSTATIC=True, **keys)],
            "PROBES": [{"TOTALS": {"NAME": "all"}}]}


@pytest.mark.parametrize("wall, gap", [("particles", 1), ("particles", 2), ("mesh", 0.25), ("mesh", 1), ("mesh", 3)])
def test_still_water_stays_still_in_a_nearly_full_vessel(sluice, wall, gap):
    height = 0.2 + 0.02 * gap
    case = still_water([0, 0, 0], [0.3, 0.2, 0], 0.02)
    if wall == "mesh":
        case["PARTICLE WALLS"] = [box([0, 0, -0.5], [0.3, height, 0.5])]
    else:
        case["MATERIALS"].append({"MAT": 2, "MAT_ParticleSPHBoundary": {"INITDENSITY": 1000}})
        case["PARTICLE GEOMETRY"].append(box([0, 0, 0], [0.3, height, 0], "TANK", MAT=2))
    totals = probe(sluice(case), "all")
    assert totals["kinetic_energy"].max() < 1e-3 * totals["potential_energy"][0]


def test_water_that_fills_a_round_mesh_vessel_settles(sluice, tmp_path):
    rim = [0.15 * np.array([np.cos(angle), np.sin(angle), 0]) for angle in np.linspace(0, 2 * np.pi, 65)]
    up = np.array([0, 0, 0.5])
    tube = [face for a, b in zip(rim, rim[1:]) for face in ([a - up, b - up, b + up], [a - up, b + up, a + up])]
    inside = {"CYLINDER": {"FROM": [0, 0, -0.5], "TO": [0, 0, 0.5], "RADIUS": 0.15}}
    case = still_water([-0.2, -0.2, 0], [0.2, 0.2, 0], 0.01, WITHIN=inside)
    case["PARTICLE WALLS"] = [{"STL": {"FILE": write_stl(tmp_path / "tube.stl", tube)}}]
    totals = probe(sluice(case), "all")
    # All that can turn into motion is what the water loses as it sinks into gaps of half a spacing.
    assert totals["kinetic_energy"].max() < totals["mass"][0] * 9.81 * 0.01
