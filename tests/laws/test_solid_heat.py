"""What physics demands of heat in a mesh and of its modes, over pairs of their features. The body is the unit cube."""
import numpy as np
import pytest

from cases import columns_of, function, probe
from laws.sampling import pairwise, sampled
from laws.test_solids import assert_agree
from solid_cases import SOLID, cube, gauge
from solid_heat_cases import HEAT, conductor, thermometer

CELLS = ["HEX8", "HEX20", "HEX27", "TET4", "TET10", "WEDGE6", "PYRAMID5"]
FEATURES = {"cell": CELLS, "scheme": ["GenAlpha", "OneStepTheta"], "lumped": [False, True], "solid": [False, True]}
cases = pytest.mark.parametrize("case", sampled(pairwise(FEATURES), 7))


def body(case, **dynamic):
    """Its capacity is 3, and its conductivity 2."""
    mesh = cube(case["cell"], 2, "")
    solid = [{"MAT": 9, "MAT_Struct_StVenantKirchhoff": {"YOUNG": 100, "NUE": 0.3, "DENS": 1, "THEXPANS": 1e-3,
                                                         "INITTEMP": 0}}]
    own = {HEAT: {"DYNAMICTYPE": case["scheme"], "LUMPCAPA": case["lumped"], "MAXTIME": 1, "NUMSTEP": 10, **dynamic},
           "MATERIALS": [conductor(2, 3, 1), *solid] if case["solid"] else [conductor(2, 3, 9)], **mesh,
           "PROBES": [thermometer("corner", AT=[1, 1, 1]), thermometer("whole", "heat_content")]}
    if case["solid"]:
        return {**own, "DESIGN SURF ROBIN SPRING DASHPOT CONDITIONS": [{"E": 1, "STIFF": 1e-6}]}
    own["THERMO ELEMENTS"] = [line.replace("SOLID", "THERMO") for line in own.pop("STRUCTURE ELEMENTS")]
    return own


@cases
def test_the_heat_that_enters_is_stored(sluice, case):
    own = {**body(case), "FUNCT1": function("x"), "DESIGN SURF THERMO NEUMANN CONDITIONS": [{"E": 1, "POWER": 5}],
           "DESIGN VOL THERMO NEUMANN CONDITIONS": [{"E": 1, "VAL": 4, "FUNCT": 1}]}
    found = probe(sluice(own), "whole")
    assert_agree(found["heat_content"], 7 * found["time"], 1e-8)


@cases
def test_a_linear_temperature_is_steady(sluice, case):
    own = {**body(case, INITFUNCNO=1), "FUNCT1": function("1 + x + 2 * y - z"),
           "DESIGN SURF THERMO DIRICH CONDITIONS": [{"E": 1, "VAL": 1, "FUNCT": 1}]}
    own["PROBES"] = [thermometer("middle", AT=[0.5, 0.5, 0.5]), thermometer("skin", "heat_flow", SURFACE=1)]
    result = sluice(own)
    assert_agree(probe(result, "middle")["temp"], 2, 1e-9)
    assert np.abs(probe(result, "skin")["heat_flow"]).max() < 1e-8


@cases
def test_a_body_takes_the_temperature_of_its_surroundings_and_expands_without_stress(sluice, case):
    own = body({**case, "scheme": "GenAlpha"}, MAXTIME=20, NUMSTEP=20, ABSOLUTE_ZERO=-10, STEFAN_BOLTZMANN=1e-3)
    own["DESIGN THERMO CONVECTION SURF CONDITIONS"] = [{"E": 1, "coeff": 3, "surtemp": 8}]
    own["DESIGN THERMO RADIATION SURF CONDITIONS"] = [{"E": 1, "EMISSIVITY": 0.5, "surtemp": 8}]
    own["PROBES"] += [gauge("solid", "dispx von_mises_stress", AT=[1, 1, 1])] if case["solid"] else []
    result = sluice(own)
    assert probe(result, "corner")["temp"][-1] == pytest.approx(8, rel=1e-7)
    if case["solid"]:
        found = probe(result, "solid")
        assert found["dispx"][-1] == pytest.approx(4e-3, rel=1e-5) and found["von_mises_stress"][-1] < 1e-6


@pytest.mark.parametrize("case", sampled(pairwise(FEATURES), 3))
def test_ranks_a_restart_and_the_check_of_memory_change_nothing(sluice, case):
    own = {**body(case, RESTARTEVERY=4, INITFUNCNO=1), "FUNCT1": function("x * y"),
           "DESIGN THERMO CONVECTION SURF CONDITIONS": [{"E": 1, "coeff": 3, "surtemp": 8}]}
    whole = sluice(own, prefix="a")
    continued = sluice(own, "--restart=4", "--check-memory", prefix="a", ranks=3)
    assert_agree(probe(continued, "corner")["temp"], probe(whole, "corner")["temp"], 1e-8)


@pytest.mark.parametrize("cell, solver, ranks", [(cell, ["Automatic", "Device"][k % 2], [None, None, 3][k % 3])
                                                 for k, cell in enumerate(CELLS)])
def test_the_modes_of_a_free_body_have_its_mass_and_scale_with_its_units(sluice, cell, solver, ranks):
    def modes(size, young, **keys):
        case = {SOLID: {"LINEAR_METHOD": solver}, "NATURAL FREQUENCIES": {"COUNT": 8},
                "MATERIALS": [{"MAT": 9, "MAT_Struct_StVenantKirchhoff": {"YOUNG": young, "NUE": 0.3, "DENS": 2}}],
                **cube(cell, 2, "", lambda x: size * x * [3, 1, 0.8])}
        return columns_of(sluice(case, "--check-memory", **keys), "frequencies")

    found = modes(1, 100)
    assert not found["frequency"][:6].any() and found["frequency"][6] > 0
    for axis in "xyz":
        assert found[f"effective_mass_{axis}"][:6].sum() == pytest.approx(4.8, rel=1e-6)
    assert_agree(modes(1e-3, 4e8, ranks=ranks)["frequency"], 2e6 * found["frequency"], 1e-5)
