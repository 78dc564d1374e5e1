"""Heat in a mesh and natural frequencies, against closed forms beyond those of the validation."""
import numpy as np
import pytest

from cases import columns_of, errors_in, function, probe
from sluice import vtk
from sluice_tools.validation import maxwell_theory as theory
from solid_cases import SOLID, domain, elastic, gauge, plastic, structure
from solid_heat_cases import HEAT, conductor, slab, thermometer

HELD, RADIATION = "DESIGN SURF THERMO DIRICH CONDITIONS", "DESIGN THERMO RADIATION SURF CONDITIONS"
MODES = "NATURAL FREQUENCIES"


def side(name, **keys):
    return {"NODE_SET_NAME": name, **keys}


def test_a_source_gives_a_parabola_and_leaves_where_the_temperature_is_held(sluice):
    case = slab([2, 1, 1], [2, 1, 1], conductor([4, 9, 9]), DYNAMICTYPE="Statics")
    case.update({HELD: [side("x-", VAL=10)], "DVOL-NODE TOPOLOGY": ["VOLUME structure DVOL 1"],
                 "DESIGN VOL NEUMANN CONDITIONS": [{"E": 1, "NUMDOF": 1, "ONOFF": [1], "VAL": [6], "FUNCT": [None]}],
                 "PROBES": [thermometer("cold", "heat_flow", NODE_SET_NAME="x-")], "PICTURES": [{"NAME": "a"}]})
    result = sluice(case)
    arrays = vtk.read_step(vtk.list_steps(result.prefix.with_name(f"{result.prefix.name}-thermo.pvd"))[-1][1])
    x = arrays["Points"][:, 0]
    assert arrays["temperature"] == pytest.approx(10 + 1.5 * (2 * x - x**2 / 2))
    assert probe(result, "cold")["heat_flow"][-1] == pytest.approx(-12)


def test_a_thin_plate_radiates_by_the_fourth_power(sluice):
    case = slab([1e-3, 1, 1], [1, 1, 1], conductor(1e4, 1e6), MAXTIME=50, INITIAL_TEMPERATURE=726.85,
                ABSOLUTE_ZERO=-273.15)
    case.update({RADIATION: [side("x+", EMISSIVITY=0.5, surtemp=-273.15)], "PROBES": [thermometer("plate", NODE=1)]})
    found = probe(sluice(case), "plate")
    assert found["temp"] + 273.15 == pytest.approx((1e-9 + 1.5 * 5.670374e-11 * found["time"])**(-1 / 3), rel=1e-4)


def test_steady_radiation_is_found_from_absolute_zero(sluice):
    case = slab([1e-3, 1, 1], [1, 1, 1], conductor(1e4), DYNAMICTYPE="Statics", ABSOLUTE_ZERO=0)
    case.update({RADIATION: [side("x+", EMISSIVITY=1, surtemp=0)], "PROBES": [thermometer("plate", AT=[1, 0, 0])],
                 "DESIGN SURF NEUMANN CONDITIONS": [side("x-", VAL=1361)]})
    assert probe(sluice(case), "plate")["temp"][-1] == pytest.approx((1361 / 5.670374419e-8)**0.25)


@pytest.mark.parametrize("scheme",
                         [{}, {f"{HEAT}/GENALPHA": {"RHO_INF": 0.5}}, {f"{HEAT}/ONESTEPTHETA": {"THETA": 0.5}}])
def test_the_schemes_are_of_the_second_order(sluice, scheme):
    def error(steps):
        case = slab([1e-3, 1, 1], [1, 1, 1], conductor(1e4, 1e3), MAXTIME=1, NUMSTEP=steps, INITIAL_TEMPERATURE=1)
        case.update({"DESIGN THERMO CONVECTION SURF CONDITIONS": [side("x+", coeff=1, surtemp=0)],
                     "PROBES": [thermometer("plate", NODE=1)], **scheme})
        return probe(sluice(case), "plate")["temp"][-1] - np.exp(-1)

    assert error(20) / error(40) == pytest.approx(4, rel=0.15)


def bar(material, steps=1, **keys):
    """Its sides x-, y- and z- slide."""
    case = structure(domain([0, 0, 0], [1, 1, 1], [1, 1, 1], **keys), material, steps, 1 / steps)
    case["MATERIALS"].append(conductor(1, 0.01))
    return {**case, "PROBLEM TYPE": {}, HEAT: {"INITIAL_TEMPERATURE": 20},
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 2 * k + 1, "ONOFF": np.eye(3)[k].tolist()} for k in range(3)],
            "PROBES": [gauge("end", "stress_xx plastic_strain", AT=[1, 1, 1]), thermometer("heat", AT=[1, 1, 1])]}


def test_a_held_bar_has_the_stress_of_its_modulus_at_that_temperature(sluice):
    case = bar({"MAT_Struct_ThermoStVenantK": {"YOUNGNUM": 2, "YOUNG": [200, -1], "NUE": 0.3, "DENS": 1,
                                               "THEXPANS": 1e-3,
                                               "INITTEMP": 20}}, KINEM="linear")
    case["DESIGN SURF DIRICH CONDITIONS"].append({"E": 2, "ONOFF": [1, 0, 0]})
    case["DESIGN VOL THERMO DIRICH CONDITIONS"] = [{"E": 1, "VAL": 50}]
    assert probe(sluice(case), "end")["stress_xx"][-1] == pytest.approx(-150 * 0.03)


@pytest.mark.parametrize("law, softening", [("MAT_Struct_PlasticLinElast", 0), ("MAT_Struct_PlasticNlnLogNeoHooke", 0),
                                            ("MAT_Struct_ThermoPlasticHyperElast", 0.02)])
def test_plastic_work_warms_a_bar_and_softens_it(sluice, law, softening):
    keys = {"YIELDSOFT": softening} if softening else {}
    case = bar(plastic(law, YOUNG=1e4, ISOHARD=0, **keys), 200, KINEM="linear" if "Lin" in law else "nonlinear")
    case["DESIGN SURF DIRICH CONDITIONS"].append({"E": 2, "ONOFF": [1, 0, 0], "VAL": [0.2, 0, 0], "FUNCT": 1})
    result = sluice({**case, "FUNCT1": function("t")})
    adiabatic = 0.9 * probe(result, "end")["plastic_strain"][-1] / 0.01
    rise = -np.expm1(-softening * adiabatic) / softening if softening else adiabatic
    assert adiabatic > 15 and probe(result, "heat")["temp"][-1] - 20 == pytest.approx(rise, rel=0.01)
    assert probe(result, "end")["stress_xx"][-1] == pytest.approx(1 - softening * rise, rel=0.01)


@pytest.mark.parametrize("ranks", [None, 2])
def test_a_slab_in_a_waveguide_stores_what_it_absorbs(sluice, ranks):
    case = slab([0.02, 0.086, 0.008], [4, 6, 1], conductor(0.5, 4e6, MEDIUM=2), MAXTIME=2, NUMSTEP=4, RESTARTEVERY=2)
    case["MATERIALS"].append({"MAT": 2, "MAT_Dielectric": {"PERMITTIVITY": 9, "LOSS_FACTOR": 2}})
    case.update({"MAXWELL DYNAMIC": {"FREQUENCY": 2.45e9, "LOWER": [-0.03, 0, 0], "UPPER": [0.04, 0.086, 0.008],
                                     "SPACING": 0.002, "METAL": ["y", "z"]},
                 "MAXWELL SOURCES": [{"TE10": {"SIDE": "x-", "POWER": 100}}], "PROBES": [thermometer("all",
                                                                                                     "heat_content")]})
    result = sluice(case, "--check-memory", ranks=ranks, prefix="a")
    expected = 100 * (1 - sum(theory.slab(2.45e9, 9 + 2j, 0.02, 0.086)))
    assert result.report["power"]["load"] == pytest.approx(expected, rel=0.02)
    stored = probe(sluice(case, "--restart=2", prefix="a"), "all")["heat_content"][-1]
    assert stored == pytest.approx(2 * result.report["power"]["load"], rel=1e-6)
    case["MAXWELL DYNAMIC"]["UPPER"][0] = -0.004
    assert "the mesh lies outside the field" in errors_in(sluice(case, ranks=ranks, status=2))[0]


@pytest.mark.parametrize("change, message", [
    ({HEAT: {"DYNAMICTYPE": "Statics"}}, "has no steady temperature"),
    ({RADIATION: [side("x+", EMISSIVITY=1, surtemp=20)]}, "ABSOLUTE_ZERO: is missing"),
    ({"MATERIALS": [conductor(1, 0)]}, "CAPA"),
    ({"MATERIALS": [conductor([1, 1, -1], 1)]}, "above 0 in every direction"),
    ({HELD: [side("x-", VAL=[1, 2, 3])]}, "only one component"),
    ({HEAT: {"INITFUNCNO": 1, "INITIALFIELD": "zero_field"}}, "need each other")])
def test_a_mistake_is_refused_by_its_cause(sluice, change, message):
    assert message in errors_in(sluice({**slab([1, 1, 1], [1, 1, 1], conductor(1, 1)), **change}, status=2))[0]


def column(force):
    """A cantilever of 1 x 0.03 x 0.02, whose Euler load is 1."""
    case = structure(domain([0, 0, 0], [1, 0.03, 0.02], [12, 1, 1], "HEX27"), elastic(4 / np.pi**2 / 2e-8, 0))
    return {**case, MODES: {"COUNT": 2}, "DESIGN SURF DIRICH CONDITIONS": [{"E": 1}],
            **({"DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "FORCE": [-force, 0, 0]}]} if force else {})}


def test_a_column_rings_lower_under_its_load_and_not_at_all_at_eulers(sluice):
    free, nearly, past = (columns_of(sluice(column(force)), "frequencies")["frequency"] for force in (0, 0.98, 1.02))
    first = 1.8751**2 / (2 * np.pi) * (4 / np.pi**2 / 6e-4)**0.5
    assert free == pytest.approx([first, 1.5 * first], rel=0.003)
    assert 0.1 * first < nearly[0] < 0.2 * first and past[0] < 0


def test_modes_can_be_checked_and_be_added_to_a_finished_run(sluice):
    case = column(0.5)
    case[SOLID]["RESTARTEVERY"] = 1
    expected = columns_of(sluice(case, prefix="a"), "frequencies")["frequency"][1]
    case["RESULT DESCRIPTION"] = [{"STRUCTURE": {"QUANTITY": "frequency", "MODE": 2, "VALUE": expected,
                                                 "TOLERANCE": 1e-4}}]
    result = sluice(case, "--restart=1", prefix="a")
    assert result.report["steps"] == 0 and result.report["results"][0]["value"] == pytest.approx(expected)


def test_the_modes_of_a_loaded_solid_are_refused_with_linear_kinematics(sluice):
    case = structure(domain([0, 0, 0], [1, 0.1, 0.1], [4, 1, 1], KINEM="linear"))
    case.update({"NATURAL FREQUENCIES": {"COUNT": 1}, "DESIGN SURF DIRICH CONDITIONS": [{"NODE_SET_NAME": "x-"}],
                 "DESIGN SURF NEUMANN CONDITIONS": [{"NODE_SET_NAME": "x+", "FORCE": [-1e-3, 0, 0]}]})
    assert "need KINEM: nonlinear" in errors_in(sluice(case, status=2))[0]
