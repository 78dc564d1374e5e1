"""What physics demands of solids that touch or are tied, over pairs of their features. A small block meets a larger
one, or a wall; their Young's modulus is 100 and their density 1, in whatever units."""
import numpy as np
import pytest

from cases import function, probe
from laws.sampling import pairwise, sampled
from laws.test_solids import along_axes, assert_agree, vectors
from sluice_tools.meshes import Mesh, box
from solid_cases import SOLID, gauge

FEATURES = {"element": ["8", "8 fbar", "8 eas_mild", "20", "27"], "scheme": ["Statics", "GenAlpha", "CentrDiff"],
            "joint": ["smooth", "rough", "named", "tied", "wall"], "solver": ["Automatic", "Device"]}


def cases(count, where=lambda case: True):
    def is_supported(case):
        return where(case) and (case["scheme"], case["solver"]) != ("CentrDiff", "Device")

    return pytest.mark.parametrize("case", sampled(pairwise(FEATURES, is_supported), count))


def is_free(case):
    return case["scheme"] != "Statics" and case["joint"] != "wall"


def blocks(case, length=1.0, time=1.0, density=1.0, steps=12):
    """In dynamics the upper block hits the lower obliquely. In statics its top is pushed that way."""
    width, *technology = case["element"].split()
    count = 2 if width == "8" else 1
    mesh = Mesh(int(width))
    mesh.add("upper", box(length * np.array([0.2, 0.1, 0]), length * np.array([0.9, 0.7, 0.5])),
             [count + 1, count, count])
    if case["joint"] != "wall":
        mesh.add("lower", box(length * np.array([0, 0, -0.5]), length * np.array([1, 1, 0])), [count] * 3)
        mesh.name("master", lambda x, y, z: z == 0, "lower").name("bottom", lambda x, y, z: z < -0.49 * length)
    mesh.name("upper", lambda x, y, z: z >= 0, "upper").name("slave", lambda x, y, z: z == 0, "upper")
    mesh.name("top", lambda x, y, z: z > 0.49 * length).name("all", lambda x, y, z: z < length)
    options = f"MAT 1 TECH {technology[0] if technology else 'none'}"
    steps = 2 if case["scheme"] == "Statics" else steps
    own = {SOLID: {"DYNAMICTYPE": case["scheme"], "MAXTIME": 0.3 * time, "TIMESTEP": 0.3 * time / steps,
                   "LINEAR_METHOD": case["solver"]},
           "MATERIALS": [{"MAT": 1, "MAT_Struct_StVenantKirchhoff": {"YOUNG": 100 * density * (length / time)**2,
                                                                     "NUE": 0.3, "DENS": density}}],
           **mesh.sections(upper=options, lower=options), "IO/RUNTIME VTK OUTPUT": {"INTERVAL_STEPS": 0},
           "PROBES": [gauge("upper", along_axes("contact"), VOLUME=mesh["upper"]),
                      gauge("top", along_axes("react"), SURFACE=mesh["top"]),
                      gauge("all", along_axes("contact"), VOLUME=mesh["all"]),
                      gauge("whole", [*along_axes("momentum"), *along_axes("angular_momentum"), "total_energy"])]}
    if case["joint"] == "wall":
        own["CONTACT WALLS"] = [{"BOX": {"LOWER": [0, 0, 0], "UPPER": [length, length, 0],
                                         "FRICTION_COEFFICIENT": 0.2}}]
    elif case["joint"] in ("named", "tied"):
        kind, keys = ("COUPLING", {}) if case["joint"] == "tied" else ("CONTACT", {"FrCoeffOrBound": 0.2})
        own[f"DESIGN SURF MORTAR {kind} CONDITIONS 3D"] = [{"E": mesh[side], "Side": side, **keys}
                                                           for side in ("slave", "master")]
    elif case["joint"] == "rough":
        own["CONTACT DYNAMIC"] = {"FRICTION_COEFFICIENT": 0.2}
    if case["scheme"] == "Statics":
        own["FUNCT1"] = function(f"t / {time!r}")
        own["DESIGN SURF DIRICH CONDITIONS"] = [{"E": mesh["top"], "VAL": [0.05 * length, 0, -0.02 * length],
                                                 "FUNCT": 1}]
        own["DESIGN SURF DIRICH CONDITIONS"] += [{"E": mesh["bottom"]}] if case["joint"] != "wall" else []
    else:
        own["FUNCT1"] = function(*(repr(speed * length / time) for speed in (0.1, 0.03, -0.1)))
        own["DESIGN VOL INITIAL FIELD CONDITIONS"] = [{"E": mesh["upper"], "FIELD": "Velocity", "FUNCT": 1}]
    return own


def force_on_upper(result):
    return vectors(probe(result, "upper"), "contact")


@cases(6, is_free)
def test_a_collision_keeps_the_momenta_and_gains_no_energy(sluice, case):
    result = sluice(blocks(case, steps=60))
    whole, force = probe(result, "whole"), force_on_upper(result)
    assert force[:, 2].max() > 0.05 and np.abs(vectors(probe(result, "all"), "contact")).max() < 1e-12
    assert_agree(vectors(whole, "momentum"), 0.21 * np.array([0.1, 0.03, -0.1]), 1e-7)
    assert_agree(vectors(whole, "angular_momentum"), vectors(whole, "angular_momentum")[0], 5e-3)
    assert whole["total_energy"].max() < 1.02 * whole["total_energy"][0]


@cases(6, lambda case: case["joint"] != "tied")
def test_contact_only_pushes_and_friction_keeps_to_its_cone(sluice, case):
    force = force_on_upper(sluice(blocks(case)))
    friction = 0 if case["joint"] == "smooth" else 0.2
    tilt = 0.015  # of the deformed surface
    assert force[:, 2].min() >= 0 and force[:, 2].max() > 0.05
    assert np.all(np.hypot(force[:, 0], force[:, 1]) <= (friction + tilt) * force[:, 2])
    assert force[:, 0].sum() <= -(friction / 2 - tilt) * force[:, 2].sum()


@cases(4, lambda case: case["scheme"] == "Statics")
def test_the_support_bears_what_the_contact_exerts(sluice, case):
    result = sluice(blocks(case))
    assert_agree(vectors(probe(result, "top"), "react"), force_on_upper(result), 1e-6)


@cases(4)
def test_the_units_do_not_matter(sluice, case):
    length, time, density = 3e-4, 7e-2, 2e3
    assert_agree(force_on_upper(sluice(blocks(case, length, time, density))) / (density * length**4 / time**2),
                 force_on_upper(sluice(blocks(case))), 1e-4)


@cases(6)
def test_ranks_a_restart_and_the_check_of_memory_change_nothing(sluice, case):
    own = blocks(case)
    middle = own[SOLID]["RESTARTEVERY"] = 1 if case["scheme"] == "Statics" else 3
    whole = sluice(own, prefix="a")
    continued = sluice(own, f"--restart={middle}", "--check-memory", prefix="a", ranks=3)
    assert_agree(force_on_upper(continued), force_on_upper(whole), 1e-4)
    if case["scheme"] == "CentrDiff":
        assert continued.report["state_hash"] == whole.report["state_hash"]
        assert sluice(own, "--threads=2", "--check-memory").report["loop_transfer_bytes"] == 0
