"""Fibres, active stress, viscosity and elastic supports, against closed forms."""
import numpy as np
import pytest

from cases import errors_in, function, probe
from solid_cases import SOLID, cube, domain, elastic, gauge, structure

SPRINGS = "DESIGN SURF ROBIN SPRING DASHPOT CONDITIONS"
STRETCHES = np.array([1.3, 0.8, 1.1])
A, B = np.array([3, 0, 4]) / 5, np.array([0, 1, 0.])
TURNED = np.array([0, np.sin(0.5), np.cos(0.5)])
KEYS = {"K1": 3, "K2": 2}


def tissue(summand, options="FIBER1 3 0 4 FIBER2 0 2 0", more=(), steps=1, time_step=1, stretches=STRETCHES):
    """The matrix is so soft that it does not count."""
    return {**structure(cube("HEX8", 1, options), steps=steps, time_step=time_step),
            "MATERIALS": [{"MAT": 9, "MAT_ViscoElastHyper": {"MATIDS": [1, 2], "DENS": 1}},
                          {"MAT": 1, "ELAST_CoupSVK": {"YOUNG": 1e-12}}, {"MAT": 2, **summand}, *more],
            "IO": {"STRUCT_STRESS": "2PK"}, "FUNCT2": function("3", "0", "4"), "FUNCT3": function("t < 1.001"),
            "FUNCT1": function(*(f"{stretch - 1} * {axis}" for stretch, axis in zip(stretches, "xyz"))),
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 1, "VAL": [1, 1, 1], "FUNCT": 1}],
            "PROBES": [gauge("all", "internal_energy stress_xx stress_yy stress_zz", AT=[0, 0, 0])]}


def w(x, k1=3, k2=2):
    return k1 / (2 * k2) * (np.exp(k2 * x**2) - 1)


def invariant(s, a, b=None):
    return (a * s**2) @ (a if b is None else b)


FRAME = "RAD 1 0 0 AXI 0 3 0 CIR 0 0 2"
FIBRES = {
    "stretched": ("CoupAnisoExpo", KEYS, None, lambda s: w(invariant(s, A) - 1)),
    "shortened": ("CoupAnisoExpo", {**KEYS, "FIBER_ID": 2, "K1COMP": 1, "K2COMP": 4}, None,
                  lambda s: w(invariant(s, B) - 1, 1, 4)),
    "by a function": ("CoupAnisoExpo", {**KEYS, "FIBER_FUNCT": 2}, "", lambda s: w(invariant(s, A) - 1)),
    "by an angle": ("CoupAnisoExpo", {**KEYS, "INIT": 0, "GAMMA": np.degrees(0.5)}, "",
                    lambda s: w(invariant(s, TURNED) - 1)),
    "by a frame": ("CoupAnisoExpo", {**KEYS, "GAMMA": np.degrees(0.5)}, FRAME, lambda s: w(invariant(s, TURNED) - 1)),
    "dispersed": ("IsoAnisoExpo", {**KEYS, "STR_TENS_ID": 3}, None,
                  lambda s: w((0.1 * (s**2).sum() + 0.7 * invariant(s, A)) / s.prod()**(2 / 3) - 1)),
    "shear": ("CoupAnisoExpoShear", {**KEYS, "K1COMP": 0}, "FIBER1 3 0 4 FIBER2 1 0 0",
              lambda s: w(invariant(s, A, np.eye(3)[0]) - 0.6)),
    "two families": ("CoupAnisoExpoTwoCoup", {"A4": 3, "B4": 2, "A6": 1, "B6": 4, "A8": 5, "B8": 1}, None,
                     lambda s: w(invariant(s, A) - 1) + w(invariant(s, B) - 1, 1, 4)),
    "two in a frame": ("CoupAnisoExpoTwoCoup", {"A4": 0, "B4": 0, "A6": 0, "B6": 0, "A8": 3, "B8": 2,
                                                "GAMMA": np.degrees(0.5)}, FRAME,
                       lambda s: w(invariant(s, TURNED, TURNED * [1, -1, 1]) - np.cos(1))),
}


@pytest.mark.parametrize("name", FIBRES)
def test_the_stress_of_fibres_is_the_derivative_of_their_energy(sluice, name):
    law, keys, options, energy = FIBRES[name]
    tensor = {"MAT": 3, "ELAST_StructuralTensor": {"STRATEGY": "DispersedTransverselyIsotropic", "C1": 0.1}}
    case = tissue({f"ELAST_{law}": keys}, *([] if options is None else [options]), more=[tensor])
    found = [values[-1] for values in list(probe(sluice(case), "all").values())[2:]]
    slopes = [energy(STRETCHES + 1e-20j * direction).imag * 1e20 for direction in np.eye(3)]
    assert found == pytest.approx([energy(STRETCHES), *(slopes / STRETCHES)], rel=1e-7, abs=1e-10)


@pytest.mark.parametrize("keys, options, message", [
    (KEYS, "", "element 1 has no FIBER1"), ({**KEYS, "FIBER_ID": 2}, "FIBER1 1 0 0", "has no FIBER2"),
    (KEYS, "FIBER1 0 0 0", "without a direction"), (KEYS, "CIR 1 0 0", "only a part of the frame"),
    (KEYS, "FIBER1 1 0", "expected three numbers"), ({**KEYS, "INIT": 3}, "", "is no FNODE"),
    ({**KEYS, "STR_TENS_ID": 1}, "FIBER1 1 0 0", "is no ELAST_StructuralTensor")])
def test_fibres_that_are_not_there_are_refused(sluice, keys, options, message):
    assert message in errors_in(sluice(tissue({"ELAST_CoupAnisoExpo": keys}, options), status=2))[0]


@pytest.mark.parametrize("keys, share", [
    ({}, 1), ({"STRAIN_DEPENDENCY": True, "LAMBDA_LOWER": 0.5, "LAMBDA_UPPER": 1.5}, 4 * 0.8 * 0.2)])
def test_a_held_muscle_rises_and_decays_exponentially(sluice, keys, share):
    muscle = {"SIGMA": 7, "TAUC0": 1, "MAX_ACTIVATION": 2, "MIN_ACTIVATION": -3, "SOURCE_ACTIVATION": 3, **keys}
    case = tissue({"ELAST_AnisoActiveStress_Evolution": muscle}, "FIBER1 1 0 0", steps=400, time_step=0.005)
    found = probe(sluice(case), "all")
    time = found["time"][1:]
    expected = (7 * share + (1 - 7 * share) * np.exp(-2 * np.minimum(time, 1))) * np.exp(-3 * np.maximum(time - 1, 0))
    assert found["stress_xx"][1:] == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("rule", ["OneStepTheta", "ExponentialTimeDiscretization"])
def test_a_maxwell_branch_relaxes_exponentially_also_over_a_restart(sluice, rule):
    more = [{"MAT": 3, "VISCO_GeneralizedMaxwellBranch": {"TAU": 0.5, "MATID": 4}},
            {"MAT": 4, "ELAST_CoupSVK": {"YOUNG": 2}}]
    case = tissue({"VISCO_GeneralizedMaxwell": {"MATIDS": [3], "SOLVE": rule}}, "", more, 50, 0.02)
    case[SOLID]["RESTARTEVERY"] = 20
    sluice(case, prefix="a")
    found = probe(sluice(case, "--restart=20", prefix="a"), "all")
    assert found["stress_xx"][1:] == pytest.approx(0.69 * np.exp(-(found["time"][1:] - 0.01) / 0.5), rel=1e-3)


@pytest.mark.parametrize("scheme", ["Statics", "CentrDiff"])
def test_a_bar_with_a_dashpot_creeps_as_kelvins_body(sluice, scheme):
    case = structure(domain([0, 0, 0], [0.1, 0.1, 0.1], [1, 1, 1], KINEM="linear"), steps=200, time_step=0.005,
                     scheme=scheme)
    case.update({"MATERIALS": [{"MAT": 9, "MAT_ViscoElastHyper": {"MATIDS": [1, 2], "DENS": 1}},
                               {"MAT": 1, "ELAST_CoupSVK": {"YOUNG": 10}}, {"MAT": 2, "VISCO_CoupMyocard": {"N": 5}}],
                 "DESIGN SURF DIRICH CONDITIONS": [{"E": 1}],
                 "DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "VAL": [1, 0, 0]}],
                 "PROBES": [gauge("end", "dispx", AT=[0.1, 0, 0])]})
    found = probe(sluice(case), "end")
    assert found["dispx"] == pytest.approx(0.01 * (1 - np.exp(-2 * found["time"])), abs=5e-5)


@pytest.mark.parametrize("scheme", ["GenAlpha", "CentrDiff"])
def test_a_block_on_springs_and_dashpots_is_an_oscillator(sluice, scheme):
    case = structure(domain([0, 0, 0], [1, 1, 1], [1, 1, 1]), elastic(1e5), 200, 0.01, scheme,
                     GRAVITY_ACCELERATION=[0, 0, -1])
    case[SPRINGS] = [{"E": 5, "DIRECTION": "refsurfnormal", "STIFF": 25, "VISCO": 2}]
    found = probe(sluice({**case, "PROBES": [gauge("foot", "dispz", AT=[0, 0, 0])]}), "foot")
    time, rate = found["time"], 24**0.5
    swing = np.exp(-time) * (np.cos(rate * time) + np.sin(rate * time) / rate)
    assert found["dispz"] == pytest.approx(-0.04 * (1 - swing), abs=2e-4)


def test_stiff_springs_shorten_an_explicit_step(sluice):
    case = structure(domain([0, 0, 0], [1, 1, 1], [1, 1, 1]), elastic(100, 0), 100, 0.05, "CentrDiff", M_DAMP=20,
                     GRAVITY_ACCELERATION=[0, 0, -1])
    case.update({SPRINGS: [{"E": 5, "STIFF": 1e5}], "PROBES": [gauge("top", "dispz", AT=[0, 0, 1])]})
    assert probe(sluice(case), "top")["dispz"][-1] == pytest.approx(-0.005, rel=0.02)


def test_springs_alone_hold_a_static_body_only_where_they_act(sluice):
    case = {**structure(domain([0, 0, 0], [1, 1, 1], [2, 2, 2]), GRAVITY_ACCELERATION=[0, 0, -1]),
            "PROBES": [gauge("foot", "dispz", SURFACE=5, OP="mean")]}
    assert probe(sluice({**case, SPRINGS: [{"E": 5, "STIFF": 2}]}), "foot")["dispz"][-1] == pytest.approx(-0.5,
                                                                                                          rel=1e-3)
    assert "move in x" in sluice({**case, SPRINGS: [{"E": 5, "STIFF": [0, 2, 2]}]}, status=3).stderr
