"""The summands of a hyperelastic solid, against the derivatives of their energies."""
import numpy as np
import pytest

from cases import errors_in, function, probe
from solid_cases import FIXED, SOLID, cube, domain, gauge, structure

# The keys, and the energy by the invariants, the volume, the isochoric invariants and the isochoric stretches.
SUMMANDS = {
    "CoupNeoHooke": ({"YOUNG": 5, "NUE": 0.25}, lambda s: s.i1 - 3 + 2 * (1 / s.j - 1)),
    "CoupSVK": ({"YOUNG": 5, "NUE": 0.25}, lambda s: s.green.sum()**2 + 2 * (s.green**2).sum()),
    "CoupLogNeoHooke": ({"MODE": "YN", "C1": 5, "C2": 0.25}, lambda s: s.i1 - 3 - 2 * np.log(s.j) + np.log(s.j)**2),
    "CoupMooneyRivlin": ({"C1": 1, "C2": 2, "C3": 3},
                         lambda s: s.i1 - 3 + 2 * (s.i2 - 3) - 10 * np.log(s.j) + 3 * (s.j - 1)**2),
    "Coup1Pow": ({"C": 2, "D": 3}, lambda s: 2 * (s.i1 - 3)**3),
    "Coup2Pow": ({"C": 2, "D": 2}, lambda s: 2 * (s.i2 - 3)**2),
    "IsoMooneyRivlin": ({"C1": 1, "C2": 2}, lambda s: s.b1 - 3 + 2 * (s.b2 - 3)),
    "IsoYeoh": ({"C1": 1, "C2": -2, "C3": 3}, lambda s: np.polyval([3, -2, 1, 0], s.b1 - 3)),
    "Iso1Pow": ({"C": 2, "D": 2}, lambda s: 2 * (s.b1 - 3)**2),
    "Iso2Pow": ({"C": 2, "D": 3}, lambda s: 2 * (s.b2 - 3)**3),
    "IsoExpoPow": ({"K1": 4, "K2": 2, "C": 2}, lambda s: np.exp(2 * (s.b1 - 3)**2) - 1),
    "IsoOgden": ({"MUE": 9, "ALPHA": -3}, lambda s: 2 * ((s.stretches**-3).sum() - 3)),
    "VolOgden": ({"KAPPA": 9, "BETA": 3}, lambda s: 3 * np.log(s.j) + s.j**-3 - 1),
    "VolPenalty": ({"EPSILON": 2, "GAMMA": 3}, lambda s: 2 * (s.j**3 + s.j**-3 - 2)),
}
BASE = {"IsoNeoHooke": {"MUE": 2}, "VolSussmanBathe": {"KAPPA": 4}}


class State:
    def __init__(self, stretches):
        squares = stretches**2
        self.green, self.j = (squares - 1) / 2, stretches.prod()
        self.i1, self.i2 = squares.sum(), squares @ np.roll(squares, 1)
        self.b1, self.b2 = self.i1 / self.j**(2 / 3), self.i2 / self.j**(4 / 3)
        self.stretches = stretches / self.j**(1 / 3)


def materials(*summands):
    return [{"MAT": 9, "MAT_ElastHyper": {"MATIDS": list(range(1, len(summands) + 1)), "DENS": 1}},
            *({"MAT": k, f"ELAST_{name}": keys} for k, (name, keys) in enumerate(summands, 1))]


@pytest.mark.parametrize("name", SUMMANDS)
def test_the_stress_is_the_derivative_of_the_energy(sluice, name):
    keys, own_energy = SUMMANDS[name]
    stretches = np.array([1.4, 0.7, 1.1])

    def energy(values):
        state = State(values)
        return own_energy(state) + state.b1 - 3 + 2 * (state.j - 1)**2

    case = {**structure(cube("HEX8", 1, "KINEM nonlinear")), "MATERIALS": materials((name, keys), *BASE.items()),
            "FUNCT1": function("0.4 * x", "-0.3 * y", "0.1 * z"),
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 1, "VAL": [1, 1, 1], "FUNCT": 1}],
            "PROBES": [gauge("all", "internal_energy stress_xx stress_yy stress_zz", AT=[0, 0, 0])]}
    found = [values[-1] for values in list(probe(sluice(case), "all").values())[2:]]
    slopes = [energy(stretches + 1e-20j * direction).imag * 1e20 for direction in np.eye(3)]
    assert found == pytest.approx([energy(stretches), *(stretches * slopes / stretches.prod())], rel=1e-8)


@pytest.mark.parametrize("summand, words", [(("IsoNeoHooke", {"MUE": 1}), "do not resist a change of volume"),
                                            (("VolSussmanBathe", {"KAPPA": 1}), "a small change of shape"),
                                            (("CoupLogNeoHooke", {"MODE": "YN", "C1": 1, "C2": 0.5}), "less than 0.5"),
                                            (("Coup1Pow", {"C": 1, "D": 1}), "from 2 to")])
def test_a_law_that_cannot_stand_is_refused_by_its_cause(sluice, summand, words):
    case = {**structure(cube("HEX8", 1, "")), "MATERIALS": materials(summand), "DESIGN SURF DIRICH CONDITIONS": FIXED}
    assert any(words in error for error in errors_in(sluice(case, status=2)))


def test_an_explicit_step_follows_a_tissue_that_grows_a_hundred_times_as_stiff(sluice):
    case = {**structure(domain([0, 0, 0], [1, 1, 1], [3, 3, 3])),
            "MATERIALS": materials(("IsoExpoPow", {"K1": 1, "K2": 10, "C": 1}), ("VolSussmanBathe", {"KAPPA": 20})),
            "FUNCT1": function("(1 - cos(pi * t / 40)) / 2"),
            "DESIGN SURF DIRICH CONDITIONS": [*({"E": 2 * k + 1, "ONOFF": np.eye(3, dtype=int)[k].tolist()}
                                                for k in range(3)),
                                              {"E": 6, "ONOFF": [0, 0, 1], "VAL": [0, 0, 0.8], "FUNCT": 1}],
            "PROBES": [gauge("top", "reactz", SURFACE=6)]}
    static = probe(sluice({**case, SOLID: {"DYNAMICTYPE": "Statics", "MAXTIME": 40}}), "top")["reactz"][-1]
    explicit = {**case, SOLID: {"DYNAMICTYPE": "CentrDiff", "MAXTIME": 40, "M_DAMP": 0.5}}
    result = sluice(explicit)
    assert probe(result, "top")["reactz"][-1] == pytest.approx(static, rel=0.01)
    assert sluice(explicit, "--check-memory", ranks=2).report["state_hash"] == result.report["state_hash"]
