"""Contact and ties: what is chosen, mended and refused, and closed forms beyond those of the validation."""
import re

import numpy as np
import pytest

from cases import columns_of, errors_in, function, probe
from sluice_tools.meshes import Mesh, box
from solid_cases import cube, domain, elastic, gauge, grains_on_block, structure

CONTACT, WALLS, TIES = "CONTACT DYNAMIC", "CONTACT WALLS", "DESIGN SURF MORTAR COUPLING CONDITIONS 3D"


def stack(gap=0.0, move=0.0, scheme="Statics", **more):
    """Two unit cubes with the modulus 100. The top of the upper one is moved."""
    mesh = Mesh().add("lower", box([0, 0, 0], [1, 1, 1]), [2, 2, 2])
    mesh.add("upper", box([0, 0, 1 + gap], [1, 1, 2 + gap]), [3, 3, 2])
    mesh.name("bottom", lambda x, y, z: z == 0).name("top", lambda x, y, z: z > 1.99 + gap)
    mesh.name("master", lambda x, y, z: z == 1, "lower").name("slave", lambda x, y, z: z < 1.01 + gap, "upper")
    case = structure(mesh.sections(lower="MAT 9 KINEM linear", upper="MAT 9 KINEM linear"), elastic(100, 0),
                     scheme=scheme)
    return {**case, "DESIGN SURF DIRICH CONDITIONS": [{"E": 1}, {"E": 2, "VAL": [0, 0, move]}],
            "PROBES": [gauge("bottom", "reactx reactz", SURFACE=1)], **more}


def load_of(result, axis="z"):
    return -probe(result, "bottom")[f"react{axis}"][-1]


def plate(height, **keys):
    return {"BOX": {"LOWER": [-5, -5, height], "UPPER": [5, 5, height], **keys}}


def test_a_body_that_is_moved_far_in_one_step_does_not_jump_through_another(sluice):
    assert load_of(sluice(stack(gap=3, move=-3.02))) == pytest.approx(1, rel=0.01)


def test_surfaces_part_freely(sluice):
    assert abs(load_of(sluice(stack(move=0.02)))) < 1e-9


def test_a_given_penalty_is_a_spring_in_series(sluice):
    assert load_of(sluice(stack(move=-0.03, **{CONTACT: {"PENALTYPARAM": 100}}))) == pytest.approx(1, rel=1e-6)


def test_a_small_overlap_is_mended_or_pressed(sluice):
    mended = sluice(stack(gap=-0.02))
    assert abs(load_of(mended)) < 1e-9 and "overlaps of up to 0.02" in mended.stdout
    assert load_of(sluice(stack(gap=-0.02, **{CONTACT: {"OVERLAP": "Press"}}))) == pytest.approx(1, rel=0.01)


@pytest.mark.parametrize("case, message", [
    (stack(gap=-0.08), "surfaces overlap by 0.08"),
    (stack(gap=-0.7), "has passed through"),
    (stack(gap=-1), "has passed through"),
    (stack(**{WALLS: [plate(0.4)]}), "the solid lies on both sides"),
    (stack(gap=0.4, **{TIES: [{"E": 3, "Side": "Master"}, {"E": 4, "Side": "Slave"}]}), "meets no face of its Master"),
    (stack(**{TIES: [{"E": 3, "Side": "Master"}]}), "interface 1 has no Slave"),
    (stack(**{CONTACT: {"FRICTION": "None", "FRICTION_COEFFICIENT": 0.1}}), "would have no effect"),
    (stack(**{CONTACT: {"SURFACES": "Named"}, "PROBES": [gauge("a", "contactz", NODE=1)]}), "nothing here can touch"),
])
def test_a_mistake_is_refused_by_its_cause(sluice, case, message):
    assert message in errors_in(sluice(case, status=2))[0]


def test_bodies_that_are_not_to_touch_may_overlap(sluice):
    assert load_of(sluice(stack(gap=-0.7, move=-0.1, **{CONTACT: {"SURFACES": "Named"}}))) == 0


@pytest.mark.parametrize("keys, shear", [({"FRICTION_COEFFICIENT": 0.1}, 0.1), ({"FRICTION": "Stick"}, None),
                                         ({"FRICTION": "Tresca", "FRICTION_COEFFICIENT": 0.03}, 0.03)])
def test_a_layer_that_is_dragged_over_a_wall_feels_its_law(sluice, keys, shear):
    case = structure(domain([0, 0, 0], [1, 1, 0.02], [4, 4, 1], KINEM="linear"), elastic(100, 0))
    case.update({CONTACT: keys, WALLS: [plate(0)], "PROBES": [gauge("top", "reactx reactz", SURFACE=6)],
                 "DESIGN SURF DIRICH CONDITIONS": [{"E": 6, "VAL": [2e-4, 0, -2.04e-4]}]})
    found = probe(sluice(case), "top")
    assert found["reactz"][-1] == pytest.approx(1, rel=1e-3)
    assert -found["reactx"][-1] == pytest.approx(shear or 0.01 / (1 / 50 + 1 / 500), rel=0.02)


@pytest.mark.parametrize("cell", ["TET4", "TET10", "WEDGE6", "PYRAMID5"])
def test_a_wall_that_moves_squeezes_any_cell_evenly(sluice, cell):
    case = structure(cube(cell, 2, "KINEM linear"), elastic(100, 0))
    case.update({WALLS: [plate(0), plate(1.5, MOTION={"SHIFT": [0, 0, "-0.51 * t"]})],
                 CONTACT: {"FRICTION_COEFFICIENT": 0.1},
                 "PROBES": [gauge(name, "stress_zz", VOLUME=1, OP=name) for name in ("min", "max")]})
    result = sluice(case)
    least, most = (probe(result, name)["stress_zz"][-1] for name in ("min", "max"))
    assert least == pytest.approx(most, rel=1e-6) and least == pytest.approx(-1, rel=0.025)


def test_a_tie_passes_a_pull_and_a_vibration(sluice):
    case = stack(move=0.02, **{TIES: [{"E": 3, "Side": "Master"}, {"E": 4, "Side": "Slave"}]})
    assert load_of(sluice(case)) == pytest.approx(-1, rel=0.005)
    mesh = Mesh(27).add("a", box([0, 0, 0], [1, 0.2, 0.2]), [4, 1, 1])
    mesh.add("b", box([1, 0, 0], [2, 0.2, 0.2]), [4, 2, 2])
    mesh.name("root", lambda x, y, z: x == 0).name("a", lambda x, y, z: x == 1, "a")
    mesh.name("b", lambda x, y, z: x == 1, "b")
    beam = {**structure(mesh.sections(a="MAT 9", b="MAT 9"), elastic(100, 0)), "NATURAL FREQUENCIES": {"COUNT": 1},
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 1}], TIES: [{"E": 2, "Side": "Master"}, {"E": 3, "Side": "Slave"}]}
    expected = 1.8751**2 / (2 * np.pi * 4) * (100 * 0.2**2 / 12)**0.5
    assert columns_of(sluice(beam), "frequencies")["frequency"][0] == pytest.approx(expected, rel=0.01)


def tongs(**more):
    """The tips of a U, which are 0.3 apart, are moved towards each other by 0.3 each."""
    mesh = Mesh().add("u", box([0, 0, 0], [0.3, 0.9, 0.3]), [1, 3, 1])
    for y in (0, 0.6):
        mesh.add("u", box([0.3, y, 0], [3, y + 0.3, 0.3]), [9, 1, 1])
    mesh.name("root", lambda x, y, z: x == 0)
    mesh.name("a", lambda x, y, z: (x > 2.9) & (y == 0)).name("b", lambda x, y, z: (x > 2.9) & (y > 0.89))
    return {**structure(mesh.sections(u="MAT 9 TECH eas_mild"), steps=4, time_step=0.25), "FUNCT1": function("t"),
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 1}], "PROBES": [gauge("tip", "dispy", AT=[3, 0.3, 0])],
            "DESIGN LINE NEUMANN CONDITIONS": [{"E": k, "FORCE": [0, sign * 3.2e-3, 0], "FUNCT": 1}
                                               for k, sign in ((2, 1), (3, -1))], **more}


def test_a_body_does_not_pass_through_itself_unnoticed(sluice):
    assert "has passed through itself" in sluice(tongs(), status=3).stderr
    assert probe(sluice(tongs(**{CONTACT: {"SURFACES": "Named"}})), "tip")["dispy"][-1] > 0.25
    assert probe(sluice(tongs(**{CONTACT: {}})), "tip")["dispy"][-1] == pytest.approx(0.15, abs=0.015)


def test_a_slender_leaf_presses_on_another_with_friction(sluice):
    """Beyond the gap each bears half of the load, and a beam gives way by 4 L³ / (E b h³)."""
    mesh = Mesh(27).add("upper", box([0, 0, 1.5], [100, 10, 2.5]), [9, 1, 1])
    mesh.add("lower", box([0, 0, 0], [100, 10, 1]), [8, 1, 1]).name("roots", lambda x, y, z: x == 0)
    for name in ("upper", "lower"):
        mesh.name(name, lambda x, y, z: x > 99.9, name)
    case = structure(mesh.sections(upper="MAT 9", lower="MAT 9"), elastic(2.1e5, 0))
    case.update({CONTACT: {"FRICTION_COEFFICIENT": 0.3}, "DESIGN SURF DIRICH CONDITIONS": [{"E": mesh["roots"]}],
                 "DESIGN SURF NEUMANN CONDITIONS": [{"E": mesh["upper"], "FORCE": [0, 0, -2]}],
                 "PROBES": [gauge("tip", "dispz", SURFACE=mesh["lower"], OP="mean")]})
    assert probe(sluice(case), "tip")["dispz"][-1] == pytest.approx(0.25 - 4e6 / 2.1e6, rel=0.02)


def test_a_press_fit_is_refused_if_its_facets_make_the_overlap(sluice):
    def ring(inner, outer):
        return lambda u, v, w: ((inner + (outer - inner) * u) * np.cos(v), (inner + (outer - inner) * u) * np.sin(v), w)

    mesh = Mesh().add("shaft", ring(10, 20.02), [2, 7, 1]).add("hub", ring(20, 30), [2, 9, 1])
    case = {**structure(mesh.sections(shaft="MAT 9", hub="MAT 9")), CONTACT: {"OVERLAP": "Press"}}
    assert "the facets are too coarse for this press fit" in errors_in(sluice(case, status=2))[0]


def test_contact_that_is_too_soft_ends_the_run(sluice):
    case = structure(domain([0, 0, 0], [1, 1, 1], [2, 2, 2]), steps=200, time_step=0.01, scheme="CentrDiff",
                     GRAVITY_ACCELERATION=[0, 0, -1])
    result = sluice({**case, WALLS: [plate(0)], CONTACT: {"PENALTYPARAM": 0.1}}, status=3)
    assert re.search("(is about to pass|has passed) through", result.stderr)


def test_a_coupled_solid_rebounds_from_a_wall_of_the_grains(sluice):
    case = grains_on_block(400, "explicit")
    free = probe(sluice(case), "block")["momentumz"]
    case["PARTICLE WALLS"] = [{"BOX": {"LOWER": [-1, -1, 0], "UPPER": [2, 2, 0], "MAT": 2}}]
    assert free[-1] < -0.05 and probe(sluice(case), "block")["momentumz"][-1] > -0.02
