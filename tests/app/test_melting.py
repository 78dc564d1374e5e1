"""Latent heat, buoyancy, free surfaces, beams, and the heat of mesh walls."""
import numpy as np
import pytest

from cases import DYNAMIC, SPH, box, errors_in, function, probe
from mixture_cases import GEOMETRY, WALLS, disc, flat, heat, liquid, short, solid, vessel
from sluice_tools.validation import melting

MELTS = {"PHASECHANGEDEFINITION": "rigidphase phase1 temperature 10", "LATENT_HEAT": 50}


def block(end, shapes, source="1000", **sph):
    material = solid(1, INITDENSITY=1000, THERMALABSORPTIVITY=0.5 if "HEATSOURCE_FUNCT" in sph else 0, **heat(2, 0, 0))
    for shape in shapes:
        next(iter(shape.values())).update(MAT=1, PHASE="rigidphase")
    case = short(end, 0.01, [material], shapes, TEMPERATUREEVALUATION="TemperatureIntegration", **sph)
    case[DYNAMIC]["TIMESTEP"] = end / 200
    case["PROBES"] = [{"TOTALS": {"NAME": "all", "PHASE": "rigidphase"}}]
    return {**case, "FUNCT1": function(source)}


def gained(result):
    energy = probe(result, "all")["thermal_energy"]
    return energy[-1] - energy[0]


@pytest.mark.parametrize("dose, span, temperature, fraction", [(10, 0, 5, 0), (45, 0, 10, 0.5), (90, 0, 15, 1),
                                                               (30.4, 4, 8 + 4 * 14.4 / 58, 14.4 / 58)])
def test_even_heating_stalls_at_the_melting_point(sluice, dose, span, temperature, fraction):
    case = block(1, [box([0, 0, 0], [0.04, 0.04, 0])], str(2000 * dose), HEATSOURCETYPE="VolumeHeatSource",
                 HEATSOURCE_FUNCT=1, MELTING_RANGE=span, **MELTS)
    case["MATERIALS"].append(liquid(2, DYNAMIC_VISCOSITY=1, THERMALABSORPTIVITY=0.5, **heat(4, 0, 0)))
    case[DYNAMIC]["PHASE_TO_MATERIAL_ID"] = {"phase1": 2}
    result = sluice(case)
    last = result.final("phase1" if fraction == 1 else "rigidphase")
    assert last["temperature"] == pytest.approx(temperature, rel=1e-6)
    assert last["melt fraction"] == pytest.approx(fraction, abs=1e-6)
    assert last["specific enthalpy"] == pytest.approx(dose, rel=1e-6)


def test_the_front_of_ice_follows_neumann(sluice):
    case = melting.freezing()
    case[DYNAMIC].update(MAXTIME=900, RESULTS_INTERVAL=900)
    case[GEOMETRY][0]["BOX"]["UPPER"][0] = 0.07
    result = sluice(case)
    frozen = sum((1 - result.final(phase)["melt fraction"]).sum() for phase in ("phase1", "rigidphase"))
    assert 5e-4 * frozen == pytest.approx(0.020363 / 2, rel=0.02)


def test_a_heated_cavity_carries_the_heat_of_de_vahl_davis(sluice):
    last = sluice(melting.cavity(3, 24)).final()
    assert 1 + np.mean(last["velocity"][:, 0] * last["temperature"].ravel()) == pytest.approx(1.118, rel=0.02)


@pytest.mark.parametrize("keys, flux", [({"SURFACE_HEAT_TRANSFER": 0.01}, 1),
                                        ({"SURFACE_EMISSIVITY": 0.5, "ABSOLUTE_ZERO": -100}, 0.5 * 5.670374e-8 * 15e8)])
@pytest.mark.parametrize("shape, area", [(lambda: disc([0, 0, 0], 0.16), 4 * np.pi * 0.16**2),
                                         (lambda: box([0, 0, 0], [0.6, 0.4, 0]), 2)])
def test_a_free_surface_takes_up_its_flux_times_its_area(sluice, keys, flux, shape, area):
    result = sluice(block(0.01, [shape()], AMBIENT_TEMPERATURE=100, **keys))
    assert gained(result) == pytest.approx(0.01 * flux * area, rel=0.05)


BEAM = {"HEATSOURCE_FUNCT": 1, "HEATSOURCE_DIRECTION": [0, 0, -1]}


def test_a_ball_takes_the_beam_over_its_outline_and_shades_the_plate(sluice):
    result = sluice(block(1, [box([-0.15, -0.15, -0.04], [0.15, 0.15, 0]), disc([0, 0, 0.15], 0.08)], **BEAM))
    last = result.final("rigidphase")
    (x, y, z), warming = last["Points"].T, last["temperature"].ravel()
    assert gained(result) == pytest.approx(500 * 0.09, rel=1e-9)
    assert 2e-3 * warming[z > 0].sum() == pytest.approx(500 * np.pi * 0.08**2, rel=0.05)
    assert not warming[(z < -0.01) | ((z < 0) & (np.hypot(x, y) < 0.07))].any()


def test_an_oblique_beam_gives_its_power_to_a_plate_that_is_turned(sluice):
    plate = box([-0.2, -0.2, -0.06], [0.2, 0.2, 0], ROTATE={"DEGREES": 30, "AXIS": [0, 0, 1]})
    spot = "1000 * exp(-((0.8 * x + 0.6 * z)^2 + y^2) / 0.04^2)"
    result = sluice(block(1, [plate], spot, HEATSOURCE_FUNCT=1, HEATSOURCE_DIRECTION=[0.6, 0, -0.8]))
    assert gained(result) == pytest.approx(500 * np.pi * 0.04**2, rel=1e-3)


def on_plate(case):
    case["MATERIALS"].append({"MAT": 9, "MAT_Fourier": {"CONDUCT": 5, "CAPA": 4000}})
    case["THERMO DOMAIN"] = {"bottom_corner_point": [-0.1, -0.1, -0.05], "top_corner_point": [0.1, 0.1, 0],
                             "subdivisions": [5, 5, 2], "elements": {"THERMO": {"MAT": 9}}}
    case["PROBES"].append({"THERMAL": {"NAME": "plate", "QUANTITIES": "heat_content", "EVERY": 10}})
    return case


@pytest.mark.parametrize("ranks", [None, 3])
def test_a_mesh_takes_what_misses_the_particles_and_what_they_conduct(sluice, ranks):
    case = on_plate(block(0.5, [box([-0.04, -0.04, 0], [0.04, 0.04, 0.04])], WALL_ABSORPTIVITY=0.25, **BEAM))
    case["MATERIALS"][0]["MAT_ParticleSPHBoundary"]["THERMALCONDUCTIVITY"] = 5
    result = sluice(case, ranks=ranks)
    by_beam = 0.5 * 500 * 0.08**2
    assert gained(result) < 0.9 * by_beam
    assert gained(result) + probe(result,
                                  "plate")["heat_content"][-1] == pytest.approx(by_beam + 125 * (0.04 - 0.08**2),
                                                                                rel=1e-5)


def test_a_drop_without_a_gas_has_the_pressure_of_laplace(sluice):
    case = flat(short(1, 0.01, [liquid(DYNAMIC_VISCOSITY=5)], [disc([0, 0, 0], 0.12)], SURFACETENSIONCOEFFICIENT=10))
    last = sluice(case).final()
    assert last["pressure"][np.hypot(*last["Points"][:, :2].T) < 0.08].mean() == pytest.approx(10 / 0.12, rel=0.1)


@pytest.mark.parametrize("angle", [60, 120])
def test_a_drop_meets_a_mesh_wall_at_its_angle(sluice, angle):
    case = short(5, 0.01, [liquid(DYNAMIC_VISCOSITY=5)], [box([-0.12, 0, 0], [0.12, 0.12, 0])],
                 SURFACETENSIONCOEFFICIENT=10, STATICCONTACTANGLE=angle)
    height = sluice({**case, WALLS: [box([-1, 0, -0.1], [1, 0, 0.1])]}).final()["Points"][:, 1].max() + 0.005
    theta = np.radians(angle)
    assert height == pytest.approx((1 - np.cos(theta)) * np.sqrt(0.0288 / (theta - np.sin(2 * theta) / 2)), rel=0.1)


def test_a_drop_of_thin_liquid_stays_whole_for_many_swings(sluice):
    case = short(16, 0.01, [liquid(DYNAMIC_VISCOSITY=0.01)], [box([-0.12, 0, 0], [0.12, 0.12, 0])],
                 SURFACETENSIONCOEFFICIENT=10)
    points = sluice(case).final()["Points"]
    assert np.linalg.norm(points - points.mean(axis=0), axis=1).max() < 1.4 * np.sqrt(0.0288 / np.pi)


def test_a_wall_without_a_material_does_not_take_that_of_a_hot_or_a_cold_one(sluice):
    walls = [box([x, 0, 0], [x + 0.03, 0.05, 0], PHASE="boundaryphase", **keys)
             for x, keys in ((-0.03, {"MAT": 2}), (0.1, {"MAT": 3}), (0.2, {}))]
    case = short(0.01, 0.01, [liquid(DYNAMIC_VISCOSITY=1, **heat(1, 1, 0)), solid(2, INITDENSITY=1000, **heat(1, 1, 1)),
                              solid(3, INITDENSITY=1000, **heat(1, 1, -1))], [box([0, 0, 0], [0.1, 0.05, 0]), *walls])
    assert "the other walls have different materials" in errors_in(sluice(case, status=2))[0]


@pytest.mark.parametrize("sph, words", [
    ({"LATENT_HEAT": 1}, "needs a PHASECHANGEDEFINITION"), ({"MELTING_RANGE": 1}, "needs a LATENT_HEAT"),
    ({"SURFACE_HEAT_TRANSFER": 1}, "AMBIENT_TEMPERATURE: is missing"),
    ({"SURFACE_EMISSIVITY": 1, "AMBIENT_TEMPERATURE": 0}, "ABSOLUTE_ZERO: is missing"),
    ({"WALL_ABSORPTIVITY": 1}, "needs mesh walls, and a beam"),
    ({"SUBTRACT_HYDROSTATIC_PRESSURE": True}, "the fluid does not fill a closed vessel")])
def test_bad_input_is_named(sluice, sph, words):
    case = short(0.01, 0.01, [liquid(DYNAMIC_VISCOSITY=1, **heat(1, 1, 0))],
                 [box([0, 0, 0], [0.1, 0.05, 0]), vessel(0.1, 0.1)],
                 (0, -10, 0))
    case[SPH].update(sph)
    assert words in errors_in(sluice(case, status=2))[0]
