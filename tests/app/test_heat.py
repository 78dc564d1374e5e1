"""Heat and interfaces: against a second opinion, against closed forms, and with bad input."""
import itertools

import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, errors_in, flow, fluid, function, line, probe
from grain_cases import compatible
from reference_thermal import Reference
from sluice import vtk
from sluice_tools import runs
from thermal_cases import LIQUID, heat, melt_pool, phases, solid

HEAT = {"TEMPERATUREEVALUATION": "TemperatureIntegration", "TEMPERATUREGRADIENT": True, "HEATSOURCE_FUNCT": 3,
        "HEATSOURCETYPE": "VolumeHeatSource"}
INTERFACE = {
    "SURFACETENSIONFORMULATION": "ContinuumSurfaceForce", "SURFACETENSIONCOEFFICIENT": 2, "SURFACETENSIONREFTEMP": 3,
    "SURFACETENSIONMINIMUM": 1.9, "STATICCONTACTANGLE": 50, "TRIPLEPOINTNORMAL_CORR_CF_LOW": 0.02,
    "TRIPLEPOINTNORMAL_CORR_CF_UP": 0.2, "VAPOR_RECOIL": True, "VAPOR_RECOIL_BOILINGTEMPERATURE": 3.2,
    "VAPOR_RECOIL_PFAC": 4, "VAPOR_RECOIL_TFAC": 9, "VAPOR_HEATLOSS": True, "VAPOR_HEATLOSS_LATENTHEAT": 2,
    "VAPOR_HEATLOSS_ENTHALPY_REFTEMP": 1, "VAPOR_HEATLOSS_PFAC": 0.3, "VAPOR_HEATLOSS_TFAC": 0.7,
    "INTERFACE_VISCOSITY": True, "INTERFACE_VISCOSITY_LIQUIDGAS": 0.5, "INTERFACE_VISCOSITY_SOLIDLIQUID": 0.2,
    "BARRIER_FORCE": True, "BARRIER_FORCE_DISTANCE": 0.09, "BARRIER_FORCE_TEMPSCALE": 0.2,
    "BARRIER_FORCE_STIFF_HEAVY": 3, "BARRIER_FORCE_DAMP_HEAVY": 2, "BARRIER_FORCE_STIFF_GAS": 1,
    "BARRIER_FORCE_DAMP_GAS": 0.5, "TRANS_REF_TEMPERATURE": 2.7, "TRANS_DT_WETTING": 0.6, "TRANS_DT_CURVATURE": 0.3,
    "TRANS_DT_SURFACETENSION": 0.4, "TRANS_DT_MARANGONI": 0.5, "TRANS_DT_INTVISC": 0.7, "TRANS_DT_BARRIER": 0.8}
MATERIALS = {
    "phase1": fluid(INITDENSITY=3, BULK_MODULUS=50, **heat(0, 2, THERMALABSORPTIVITY=0.7)),
    "phase2": fluid(INITDENSITY=1, BULK_MODULUS=30, INITRADIUS_IN_SPACINGS=2.6, **heat(0, 0.3, THERMALCAPACITY=4)),
    "boundaryphase": solid(INITDENSITY=2, **heat(0, 0)),
    "rigidphase": solid(INITDENSITY=4, INITRADIUS_IN_SPACINGS=2.8, **heat(0, 5, THERMALABSORPTIVITY=0.4))}


def four_phases(dimension, kernel, precision, **sph):
    """Jumbled particles, with a step so short that they stay where they are."""
    case = phases(flow([], (-1, -1, -1, 2, 2, 2), 0.1, 1, 1e-9, fluid(), dimension, KERNEL=kernel,
                       DENSITYEVALUATION="DensitySummation", **HEAT, **sph), **MATERIALS)
    random = np.random.default_rng(dimension)
    for cell in itertools.product(range(9), range(9), range(5 if dimension == 3 else 1)):
        phase = list(MATERIALS)[2 * (cell[1] < 3) + (cell[0] + cell[1] / 3 > 5)]
        case["PARTICLES"].append(line(0.1 * (cell + random.uniform(-0.15, 0.15, 3) * [1, 1, dimension == 3]), phase))
    case[DYNAMIC].update(PRECISION=precision)
    case[CONDITIONS] = {"INITIAL_TEMP_FIELD": dict.fromkeys(MATERIALS, 1),
                        "INITIAL_VELOCITY_FIELD": dict.fromkeys(MATERIALS, 2)}
    return {**case, "FUNCT1": function("3 + sin(5 * x + 3 * y - 2 * z - 3)"), "FUNCT3": function("50 * (1 + x)"),
            "FUNCT2": function("sin(7 * y)", "cos(5 * x)", "0")}


def states_at(result, output):
    return {phase: vtk.read_step(runs.list_steps(result.prefix, phase)[output][1]) for phase in MATERIALS}


def joined(states, name, like):
    return np.concatenate([state.get(name, np.zeros((len(state["Points"]), *like.shape[1:])))
                           for state in states.values()])


@pytest.mark.parametrize("precision, tolerance", [("Double", 1e-10), ("Mixed", 2e-3)])
@pytest.mark.parametrize("dimension, kernel, slope", [(2, "QuinticSpline", -0.3), (2, "WendlandC2", 0.3),
                                                      (3, "CubicSpline", -0.3)])
def test_every_term_equals_the_second_opinion(sluice, dimension, kernel, slope, precision, tolerance):
    case = four_phases(dimension, kernel, precision, SURFACETENSIONTEMPFAC=slope, **INTERFACE)
    result, without = sluice(case), sluice(four_phases(dimension, kernel, precision))
    start = states_at(result, 0)
    reference = Reference(case[SPH], MATERIALS, start)

    def compare(found, expected, least_tolerance=0):
        assert np.abs(expected).max() > 1
        np.testing.assert_allclose(found, expected, atol=max(tolerance, least_tolerance) * np.abs(expected).max())

    for name, expected in (("colorfield gradient", reference.colour), ("curvature", reference.curvature()[:, 0]),
                           ("temperature gradient", reference.gradient())):
        compare(joined(start, name, expected), expected)
    terms = [reference.surface_acceleration(), reference.viscous_acceleration(), reference.barrier_acceleration()]
    compare(joined(start, "acceleration", terms[0]) - joined(states_at(without, 0), "acceleration", terms[0]),
            sum(terms) * reference.fluid)
    rate = reference.heating_rate(lambda x: 50 * (1 + x[:, 0]))
    compare((joined(states_at(result, 1), "temperature", rate) - reference.t[:, 0]) / 1e-9, rate, 1e-6)


def block(steps, **sph):
    """Water at rest beside a solid, with nothing around them."""
    shapes = [box([0, 0, 0], [0.5, 0.3, 0]), box([0.5, 0, 0], [1, 0.3, 0], PHASE="rigidphase")]
    case = flow(shapes, (-1, -1, -1, 2, 1, 1), 0.05, steps, 1e-3, fluid(),
                TEMPERATUREEVALUATION="TemperatureIntegration", **sph)
    return phases(case, phase1=fluid(**LIQUID, **heat(1, 0.1)),
                  rigidphase=solid(INITDENSITY=3, **heat(5, 0.4, THERMALABSORPTIVITY=0.5 if sph else 0)))


def test_conduction_keeps_the_heat_and_a_source_adds_its_power(sluice):
    case = block(200, HEATSOURCETYPE="VolumeHeatSource", HEATSOURCE_FUNCT=1)
    case["FUNCT1"] = function("8")
    case["PROBES"] = [{"TOTALS": {"NAME": "water"}}, {"TOTALS": {"NAME": "solid", "PHASE": "rigidphase"}},
                      {"POINT": {"NAME": "inside", "AT": [0.9, 0.15, 0], "FIELDS": "temperature"}}]
    result = sluice(case)
    water, stone = (probe(result, name) for name in ("water", "solid"))
    np.testing.assert_allclose(water["thermal_energy"] + stone["thermal_energy"],
                               0.15 * (1 + 15 + 0.5 * 8 * water["time"]), rtol=1e-9)
    assert water["thermal_energy"][-1] > 1.5 * water["thermal_energy"][0]
    assert probe(result, "inside")["temperature"][0] == pytest.approx(5)


def test_a_temperature_condition_follows_the_particles_from_where_they_started(sluice):
    case = block(100)
    case["MATERIALS"][1]["MAT_ParticleSPHBoundary"]["THERMALCONDUCTIVITY"] = 0
    case[CONDITIONS] = {"TEMPERATURE_BOUNDARY_CONDITION": "rigidphase 1",
                        "DIRICHLET_BOUNDARY_CONDITION": "rigidphase 2"}
    case.update(FUNCT1=function("x + 10 * t"), FUNCT2=function("2 * t", "0", "0"))
    stone = sluice(case).final("rigidphase")
    np.testing.assert_allclose(stone["temperature"], stone["Points"][:, 0] - 0.2 + 1)


def test_check_names_the_limits_on_the_step(sluice):
    stdout = sluice(melt_pool(1), "--check").stdout
    h = 0.06
    assert f"heat conduction {0.125 * h**2 / 0.05:.3g}" in stdout
    assert f"surface tension {0.25 * np.sqrt(0.75 * h**3 / (2 * np.pi * 0.05)):.3g}" in stdout


def test_a_step_too_long_for_conduction_is_divided_or_ends_as_a_blow_up(sluice):
    case = block(150)
    case["MATERIALS"][1]["MAT_ParticleSPHBoundary"]["THERMALCONDUCTIVITY"] = 100
    stone = sluice(case).final("rigidphase")["temperature"]
    assert 1 < stone.min() and stone.max() < 5
    result = sluice(compatible(case), "--set", f"{DYNAMIC}:NUMSTEP=2000", status=3)
    assert "temperature" in result.stderr and "stable step" in result.stderr


@pytest.mark.parametrize("setting, words", [
    (f"{SPH}:TEMPERATUREGRADIENT=false", "SURFACETENSIONTEMPFAC: needs TEMPERATUREGRADIENT"),
    (f"{SPH}:SURFACETENSIONCOEFFICIENT=0", "needs a value above 0"),
    (f"{SPH}:SURFACETENSIONFORMULATION=NoSurfaceTension", "VAPOR_HEATLOSS: needs SURFACETENSIONFORMULATION"),
    (f"{SPH}:HEATSOURCE_FUNCT=5", "FUNCT5"),
    (f"{SPH}:SURFACETENSION_RAMP_FUNCT=1", "a function of time alone"),
    (f"{SPH}:PHASECHANGEDEFINITION=rigidphase phase1 density 1", "'rigidphase' has no density to test"),
    (f"{SPH}:PHASECHANGEDEFINITION=phase1 phase1 temperature 1", "two different phases"),
    (f"{SPH}:PHASECHANGEDEFINITION=rigidphase phase1 1700", "<phase below> <phase above>"),
    ("MATERIALS:2:MAT_ParticleSPHBoundary:THERMALABSORPTIVITY=1", "cannot absorb heat"),
    ("MATERIALS:1:MAT_ParticleSPHFluid:THERMALCAPACITY=0", "every material needs a value above 0"),
])
def test_what_cannot_work_is_refused_by_name(sluice, setting, words):
    assert any(words in error for error in errors_in(sluice(melt_pool(1), "--set", setting, status=2)))


@pytest.mark.parametrize("key, value", [("BARRIER_FORCE", True), ("STATICCONTACTANGLE", 30),
                                        ("PHASECHANGEDEFINITION", "rigidphase phase1 temperature 1")])
def test_a_key_of_a_feature_that_is_off_gets_a_warning(sluice, key, value):
    case = block(1)
    case[SPH].update({key: value, "PHASECHANGETYPE": "NoPhaseChange"})
    assert any(key in text and "has no effect" in text for text in sluice(case).stderr.splitlines())
