"""What physics demands of a solid, over pairs of its features. The body is a cube whose side, density and Young's
modulus are 1, 1 and 100, in whatever units."""
import numpy as np
import pytest

from cases import function, probe
from laws.sampling import pairwise, sampled
from solid_cases import SOLID, gauge, unit_cube

FEATURES = {
    "element": ["HEX8", "HEX8 fbar", "HEX8 eas_mild", "HEX20", "HEX27", "TET4", "TET10", "HEX8 eas_full",
                "HEX8 shell_eas_ans", "WEDGE6", "WEDGE6 shell_eas_ans", "PYRAMID5"],
    "material": ["linear", "kirchhoff", "rubber", "ogden", "small_plastic", "hencky", "simo", "fibres", "viscous"],
    "scheme": ["Statics", "GenAlpha", "dissipative", "OneStepTheta", "lumped", "consistent"],
    "load": ["point", "skin", "volume", "pressure", "support", "total"],
    "damping": ["undamped", "by_mass", "by_stiffness"],
    "solver": ["Automatic", "Device"],
}
LINEAR = ("linear", "small_plastic")
ELASTIC = ("linear", "kirchhoff", "rubber", "ogden", "fibres")
EXPLICIT = ("lumped", "consistent")
DURATION = 0.4  # about one period of the clamped cube
RAMP = "(1 - cos(5 * {t})) / 2"


def is_supported(case):
    return not ((("fbar" in case["element"] or "shell" in case["element"]) and case["material"] in LINEAR)
                or (case["solver"] == "Device" and case["scheme"] in EXPLICIT)
                or (case["scheme"] == "Statics" and case.get("damping", "undamped") != "undamped"))


def cases(count, where=lambda case: True, without=()):
    features = {name: values for name, values in FEATURES.items() if name not in without}
    return pytest.mark.parametrize("case", sampled(pairwise(features, lambda c: is_supported(c) and where(c)), count))


def is_dynamic(case):
    return case["scheme"] != "Statics"


def along_axes(quantity):
    return [quantity + axis for axis in "xyz"]


def vectors(table, quantity):
    return np.column_stack([table[name] for name in along_axes(quantity)])


class Cube:
    """The input of a case, in units in which the side, the unit of time and the density have the given values."""

    def __init__(self, case, length=1.0, time=1.0, density=1.0):
        self.case, self.length, self.time, self.density = case, length, time, density
        self.stress = density * (length / time)**2

    def mesh(self):
        """Its surfaces are the side x = 0, the opposite one, and the whole skin."""
        cell, *technology = self.case["element"].split()
        count = 2 if cell in ("HEX8", "TET4", "WEDGE6") else 1
        points, elements = unit_cube(cell, count)
        kinematics = "linear" if self.case["material"] in LINEAR else "nonlinear"
        options = f"MAT 1 KINEM {kinematics} TECH {technology[0] if technology else 'none'} FIBER1 1 2 0"

        def records(word, *chosen):
            return [f"NODE {k + 1} {word} {number}" for number, marks in enumerate(chosen, 1)
                    for k in np.flatnonzero(marks)]

        return {"NODE COORDS": [f"NODE {k} COORD {x!r} {y!r} {z!r}"
                                for k, (x, y, z) in enumerate((self.length * points).tolist(), 1)],
                "STRUCTURE ELEMENTS": [f"{k} SOLID {cell} {' '.join(str(n + 1) for n in nodes)} {options}"
                                       for k, nodes in enumerate(elements, 1)],
                "DNODE-NODE TOPOLOGY": records("DNODE", points.min(axis=1) == 1),
                "DSURF-NODE TOPOLOGY": records("DSURFACE", points[:, 0] == 0, points[:, 0] == 1,
                                               (points % 1 == 0).any(axis=1)),
                "DVOL-NODE TOPOLOGY": records("DVOL", np.ones(len(points)))}

    def materials(self):
        elastic = {"YOUNG": 100 * self.stress, "NUE": 0.3}
        hooke = {**elastic, "DENS": self.density}
        plastic = {**hooke, "YIELD": 0.1 * self.stress, "ISOHARD": 30 * self.stress}
        law = {"rubber": {"MAT_ElastHyper": {"MATIDS": [2], "DENS": self.density}},
               "ogden": {"MAT_ElastHyper": {"MATIDS": [3, 4], "DENS": self.density}},
               "fibres": {"MAT_ElastHyper": {"MATIDS": [2, 5], "DENS": self.density}},
               "viscous": {"MAT_ViscoElastHyper": {"MATIDS": [2, 6, 8], "DENS": self.density}},
               "small_plastic": {"MAT_Struct_PlasticLinElast": plastic},
               "hencky": {"MAT_Struct_PlasticNlnLogNeoHooke": plastic},
               "simo": {"MAT_Struct_ThermoPlasticHyperElast": plastic}}
        return [{"MAT": 1, **law.get(self.case["material"], {"MAT_Struct_StVenantKirchhoff": hooke})},
                {"MAT": 2, "ELAST_CoupNeoHooke": elastic},
                {"MAT": 3, "ELAST_IsoOgden": {"MUE": 38 * self.stress, "ALPHA": 5}},
                {"MAT": 4, "ELAST_VolOgden": {"KAPPA": 83 * self.stress, "BETA": 2}},
                {"MAT": 5, "ELAST_CoupAnisoExpo": {"K1": 10 * self.stress, "K2": 5, "K1COMP": 10 * self.stress}},
                {"MAT": 6, "VISCO_GeneralizedMaxwell": {"MATIDS": [7]}},
                {"MAT": 7, "VISCO_GeneralizedMaxwellBranch": {"TAU": 0.1 * self.time, "MATID": 3}},
                {"MAT": 8, "VISCO_CoupMyocard": {"N": 0.1 * self.stress * self.time}}]

    def free(self, steps=40):
        scheme = self.case["scheme"]
        dynamic = {"TIMESTEP": DURATION * self.time / steps, "MAXTIME": DURATION * self.time,
                   **({"DYNAMICTYPE": "CentrDiff", "LUMPMASS": scheme == "lumped"} if scheme in EXPLICIT else
                      {"DYNAMICTYPE": "GenAlpha" if scheme == "dissipative" else scheme,
                       "LINEAR_METHOD": self.case["solver"]}),
                   **{"by_mass": {"M_DAMP": 2 / self.time},
                      "by_stiffness": {"K_DAMP": 1e-3 * self.time}}.get(self.case.get("damping"), {})}
        return {"PROBLEM TYPE": {"PROBLEMTYPE": "Structure"}, SOLID: dynamic, "MATERIALS": self.materials(),
                f"{SOLID}/GENALPHA": {"RHO_INF": 0.7 if scheme == "dissipative" else 1}, **self.mesh(),
                "IO/RUNTIME VTK OUTPUT": {"INTERVAL_STEPS": 0},
                "PROBES": [gauge("corner", along_axes("disp"), POINT=1)]}

    def clamped(self, steps=40):
        case = {**self.free(steps), "DESIGN SURF DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 1, 1]}]}
        case["PROBES"].append(gauge("all", along_axes("react") + along_axes("momentum"), VOLUME=1))
        return case

    def loaded(self, steps=40):
        case = {**self.clamped(steps), "FUNCT1": function(RAMP.format(t=f"t / {self.time!r}"))}
        kind = self.case["load"]
        if kind == "support":
            case["DESIGN SURF DIRICH CONDITIONS"].append(
                {"E": 2, "ONOFF": [0, 0, 1], "VAL": [0, 0, 0.02 * self.length], "FUNCT": [0, 0, 1]})
        elif kind == "pressure":
            case["DESIGN SURF NEUMANN CONDITIONS"] = [{"E": 2, "ONOFF": [1, 0, 0], "VAL": [-0.3 * self.stress, 0, 0],
                                                       "FUNCT": [1, 0, 0], "TYPE": "orthopressure"}]
        elif kind == "total":
            case["DESIGN SURF NEUMANN CONDITIONS"] = [
                {"E": 3, "FORCE": list(self.stress * self.length**2 * self.total_load()), "FUNCT": 1}]
        else:
            section, number, per_stress = {"point": ("POINT", 1, self.length**2), "skin": ("SURF", 3, 1 / 6),
                                           "volume": ("VOL", 1, 1 / self.length)}[kind]
            case[f"DESIGN {section} NEUMANN CONDITIONS"] = [
                {"E": number, "ONOFF": [1, 1, 1], "VAL": list(self.stress * per_stress * self.total_load()),
                 "FUNCT": [1, 1, 1]}]
        return case

    def total_load(self):
        return np.array({"support": [0, 0, 0], "pressure": [-0.3, 0, 0]}.get(self.case["load"], [0.1, 0.02, 0.05]))


def starting_with(case, *velocity):
    return {**case, "FUNCT2": function(*velocity),
            "DESIGN VOL INITIAL FIELD CONDITIONS": [{"E": 1, "FIELD": "Velocity", "FUNCT": 2}]}


def path_of_corner(result):
    return vectors(probe(result, "corner"), "disp")


def assert_agree(found, expected, share):
    assert np.abs(expected).max() > 0 and np.abs(found - expected).max() <= share * np.abs(expected).max()


@cases(5, without=["load"])
def test_rest_stays_rest(sluice, case):
    result = sluice(Cube(case).clamped(10))
    assert np.abs(path_of_corner(result)).max() < 1e-13
    assert np.abs(vectors(probe(result, "all"), "react")).max() < 1e-11


@cases(8, is_dynamic, without=["load"])
def test_a_free_body_keeps_its_momenta_and_gains_no_energy(sluice, case):
    """It flies, spins and pulses."""
    own = starting_with(Cube(case).free(80), "0.03 + 0.1 * (x - y)", "0.1 * x - 0.05 * y", "0.02 + 0.025 * z")
    own["PROBES"] = [gauge("all", along_axes("momentum") + along_axes("angular_momentum") + ["total_energy"])]
    found = probe(sluice(own), "all")
    momentum, spin, energy = vectors(found, "momentum"), vectors(found, "angular_momentum"), found["total_energy"]
    decay = np.exp(-2 * found["time"] if case["damping"] == "by_mass" else 0 * found["time"])[:, None]
    assert_agree(momentum, decay * [0.03, 0.025, 0.0325], 5e-3 if case["damping"] == "by_mass" else 1e-8)
    # Linear kinematics and the damping by the stiffness at rest do not see that the body has turned.
    is_exact = case["material"] not in LINEAR and case["damping"] == "undamped"
    assert_agree(spin, decay * spin[0], 0.03 if not is_exact else 1e-10 if case["scheme"] in EXPLICIT else 1e-3)
    assert energy.max() < 1.02 * energy[0]
    if case["material"] in ELASTIC and case["damping"] == "undamped" and case["scheme"] != "dissipative":
        assert_agree(energy, energy[0], 0.02 if case["scheme"] in EXPLICIT else 1e-3)


@cases(12, lambda case: case["damping"] != "by_mass")
def test_loads_equal_reactions_and_the_change_of_momentum(sluice, case):
    cube = Cube(case)
    # With numerical damping the accelerations, and so the inertia in a reaction, are only of first order.
    steps = 160 if case["scheme"] == "dissipative" else 80 if is_dynamic(case) else 4
    found = probe(sluice(cube.loaded(steps)), "all")
    time, reaction = found["time"], vectors(found, "react")
    load = np.outer((1 - np.cos(5 * time)) / 2, cube.total_load())
    # A pressure acts on the face as it has grown and turned.
    share = 0.02 if case["load"] == "pressure" else 5e-3 if is_dynamic(case) else 1e-8
    scale = 0.1 if case["load"] == "support" else np.abs(load).max()
    if not is_dynamic(case):
        assert np.abs(reaction - load).max() < share * scale
        return
    net = load - reaction
    impulse = np.cumsum((net[1:] + net[:-1]) / 2 * np.diff(time)[:, None], axis=0)
    assert np.abs(impulse - vectors(found, "momentum")[1:]).max() < share * scale * DURATION / 5


@cases(6)
def test_the_units_do_not_matter(sluice, case):
    expected = sluice(Cube(case).loaded(10))
    for units in ((3e-7, 7e-2, 2e3), (2e3, 3e-4, 5e4)):
        cube = Cube(case, *units)
        result = sluice(cube.loaded(10))
        assert_agree(path_of_corner(result) / cube.length, path_of_corner(expected), 1e-6)
        assert_agree(vectors(probe(result, "all"), "react") / (cube.stress * cube.length**2) + 0.1,
                     vectors(probe(expected, "all"), "react") + 0.1, 1e-6)


@cases(4)
def test_output_does_not_change_the_result(sluice, case):
    quiet = {**Cube(case).loaded(10), "PROBES": []}
    busy = {**Cube(case).loaded(10), "IO/RUNTIME VTK OUTPUT": {"INTERVAL_STEPS": 3}}
    busy[SOLID]["RESTARTEVERY"] = 4
    assert sluice(busy).report["state_hash"] == sluice(quiet).report["state_hash"]


@cases(5, lambda case: is_dynamic(case) and case["damping"] != "by_mass" and case["load"] != "support")
def test_a_uniform_motion_does_not_matter(sluice, case):
    moving = starting_with(Cube(case).loaded(20), "7", "-3", "5")
    moving["FUNCT3"] = function("t")
    moving["DESIGN SURF DIRICH CONDITIONS"][0].update(VAL=[7, -3, 5], FUNCT=[3, 3, 3])
    found, expected = sluice(moving), sluice(Cube(case).loaded(20))
    travel = np.outer(probe(found, "corner")["time"], [7, -3, 5])
    assert_agree(path_of_corner(found) - travel, path_of_corner(expected), 1e-5)  # the table has ten digits
    assert_agree(vectors(probe(found, "all"), "react"), vectors(probe(expected, "all"), "react"), 1e-6)


@cases(5)
def test_the_step_matters_only_by_its_order(sluice, case):
    """Plastic flow and explicit damping are of the first order, and an explicit step that is too long is divided."""
    coarse, middle, fine = (path_of_corner(sluice(Cube(case).loaded(steps)))[::steps // 10] for steps in (10, 40, 160))
    errors = [np.abs(path - fine).max() / np.abs(fine).max() for path in (coarse, middle)]
    assert errors[0] < 0.1 and errors[1] < max(errors[0] / 3, 0.01)
