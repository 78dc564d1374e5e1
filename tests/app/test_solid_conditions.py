"""Where loads, supports and walls act, and what the supports feel."""
import numpy as np
import pytest

from cases import errors_in, function, probe
from solid_cases import FAULTS, FIXED, SOLID, cube, domain, elastic, gauge, grains_on_block, structure

COMPATIBLE = ("--set", "PROBLEM TYPE:NUMERICS=Compatible")


def last(result, name, quantity):
    return probe(result, name)[quantity][-1]


def test_a_load_takes_the_faces_that_the_mesh_names(sluice):
    assert last(sluice(FAULTS / "skin_load.yaml"), "root", "reactx") == pytest.approx(9)
    assert last(sluice(FAULTS / "skin_load.yaml", *COMPATIBLE), "root", "reactx") > 17


def carried(sluice, mesh, kind, number):
    """The force of a unit load on a body that is held everywhere."""
    case = {**structure(mesh), "DESIGN VOL DIRICH CONDITIONS": FIXED, "PROBES": [gauge("all", "reactx", VOLUME=1)],
            f"DESIGN {kind} NEUMANN CONDITIONS": [{"E": number, "ONOFF": [1, 0, 0], "VAL": [1, 0, 0]}]}
    return last(sluice(case), "all", "reactx")


@pytest.mark.parametrize("cell", ["HEX8", "HEX20", "HEX27"])
def test_sides_and_edges_of_a_thin_box_do_not_bring_what_lies_between_them(sluice, cell):
    mesh = domain([0, 0, 0], [3, 2, 1], [3, 2, 1], cell)
    mesh["DSURF-NODE TOPOLOGY"] = ["SIDE structure z- DSURFACE 1", "SIDE structure z+ DSURFACE 1"]
    mesh["DLINE-NODE TOPOLOGY"] = ["EDGE structure y- z- DLINE 1", "EDGE structure y- z+ DLINE 1"]
    assert carried(sluice, mesh, "SURF", 1) == pytest.approx(12)
    assert carried(sluice, mesh, "LINE", 1) == pytest.approx(6)


@pytest.mark.parametrize("cell, count", [("TET4", 1), ("TET4", 2), ("TET10", 1)])
def test_bare_nodes_stand_for_outer_faces(sluice, cell, count):
    assert carried(sluice, cube(cell, count, "KINEM linear"), "SURF", 1) == pytest.approx(6)


@pytest.mark.parametrize("numerics, faces", [("Corrected", 8), ("Compatible", 20)])
def test_a_wetted_wall_has_only_the_sides_that_are_named(sluice, numerics, faces):
    case = grains_on_block(0, "explicit")
    case["PROBLEM TYPE"]["NUMERICS"] = numerics
    case["DSURF-NODE TOPOLOGY"] = ["SIDE structure z- DSURFACE 6", "SIDE structure z+ DSURFACE 6"]
    case["RESULT DESCRIPTION"] = [{"PARTICLEWALL": {"DIS": "particlewalls", "SPECIAL": True, "QUANTITY": "nwalleles",
                                                    "VALUE": faces, "TOLERANCE": 0.1}}]
    assert sluice(case).report["results"][0]["value"] == faces


def test_a_support_on_an_edge_adds_to_that_of_its_face(sluice):
    result = sluice(FAULTS / "edge_support.yaml")
    assert last(result, "r", "von_mises_stress") == pytest.approx(1e8) and last(result, "r", "dispx") == 0
    assert last(sluice(FAULTS / "edge_support.yaml", *COMPATIBLE), "r", "von_mises_stress") > 3e8


def test_the_lower_dimension_gives_the_value_of_a_component_that_both_hold(sluice):
    case = {**structure(domain([0, 0, 0], [1, 1, 1], [1, 1, 1])), "PROBES": [gauge("a", "dispx dispy", POINT=1)],
            "DNODE-NODE TOPOLOGY": ["CORNER structure x- y- z- DNODE 1"],
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 1, 1], "VAL": [0.01, 0.02, 0]}],
            "DESIGN POINT DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 0, 0], "VAL": [0.03, 0, 0]}]}
    result = sluice(case)
    assert [last(result, "a", name) for name in ("dispx", "dispy")] == [0.03, 0.02]


def test_a_frame_does_not_turn_the_support_of_a_neighbouring_face(sluice):
    case = {**structure(domain([0, 0, 0], [1, 1, 1], [2, 2, 1])), "PROBES": [gauge("a", "dispx", SURFACE=1, OP="max")],
            "DESIGN SURF LOCSYS CONDITIONS": [{"E": 3, "ROTANGLE": [0, 0, 0.5]}],
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 0, 0]}, {"E": 5, "ONOFF": [0, 0, 1]},
                                              {"E": 3, "ONOFF": [0, 1, 0]}],
            "DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "ONOFF": [1, 0, 0], "VAL": [1, 0, 0]}]}
    assert "is ambiguous at node 1" in sluice(case, status=2).stderr
    case.update({"DLINE-NODE TOPOLOGY": ["EDGE structure x- y- DLINE 1"],
                 "DESIGN LINE DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 1, 0]}]})
    assert last(sluice(case), "a", "dispx") == 0


@pytest.mark.parametrize("settings", [[], [f"{SOLID}/GENALPHA:RHO_INF=0.5"], [f"{SOLID}:DYNAMICTYPE=OneStepTheta"]])
def test_a_reaction_is_that_of_the_end_of_the_step(sluice, settings):
    options = [word for setting in settings for word in ("--set", setting)]
    assert sluice(FAULTS / "dynamic_reaction.yaml", *options).report["results"][1]["value"] == pytest.approx(10)
    assert sluice(FAULTS / "dynamic_reaction.yaml", *options, *COMPATIBLE, status=1).report["results"][1]["value"] < 9.5


@pytest.mark.parametrize("lumps", [False, True])
def test_a_support_that_shakes_a_mass_feels_its_inertia(sluice, lumps):
    case = structure(domain([0, 0, 0], [1, 1, 1], [1, 1, 1]), elastic(density=3), 200, 0.05, "GenAlpha", LUMPMASS=lumps)
    case.update({"DESIGN VOL DIRICH CONDITIONS": [{"E": 1, "ONOFF": [1, 1, 1], "VAL": [1, 0, 0], "FUNCT": [1, 0, 0]}],
                 "FUNCT1": function("sin(2 * t + 1)"), "PROBES": [gauge("all", "reactx", VOLUME=1)]})
    found = probe(sluice(case), "all")
    np.testing.assert_allclose(found["reactx"], 12 * np.sin(2 * found["time"] + 1), atol=1e-9)


def test_a_body_that_statics_has_bent_is_let_go_from_rest(sluice):
    case = structure(domain([0, 0, 0], [1, 0.2, 0.2], [8, 1, 1], KINEM="linear"), elastic(poisson=0), 2, 0.5,
                     PREDICT="ConstVel", RESTARTEVERY=2)
    case.update({"DESIGN SURF DIRICH CONDITIONS": FIXED, "FUNCT1": function("t"),
                 "PROBES": [gauge("all", "total_energy")]})
    sluice({**case, "DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "ONOFF": [1, 0, 0], "VAL": [1, 0, 0],
                                                        "FUNCT": [1, 0, 0]}]}, prefix="a")
    case[SOLID].update(DYNAMICTYPE="GenAlpha", TIMESTEP=0.02, NUMSTEP=20)
    np.testing.assert_allclose(probe(sluice(case, "--restart=2", prefix="a"), "all")["total_energy"][2:], 0.04 / 200)


@pytest.mark.parametrize("settings, words", [
    ([], "THERMAL DYNAMIC: would have no effect"),
    (["THERMAL DYNAMIC={}"], "CTE: needs a temperature"),
    (["THERMAL DYNAMIC={}", "IO:STRUCT_STRES=Cauchy"], "did you mean 'STRUCT_STRESS'"),
    (["IO/RUNTIME VTK OUTPUT:INTERVAL_STEP=1"], "did you mean 'INTERVAL_STEPS'"),
    (["IO/RUNTIME VTK OUTPUT/STRUCTURE:VELOCTY=true"], "did you mean 'VELOCITY'"),
    (["IO/RUNTIME VTK OUTPUT/STRUCTUR={}"], "unknown section"),
    (["SCALAR TRANSPORT DYNAMIC:TIMESTEP=1"], "'SCALAR TRANSPORT DYNAMIC' is not supported"),
    (["PASI DYNAMIC:TIMESTEP=1"], "PASI DYNAMIC: would have no effect"),
    (["PARTICLES=[TYPE phase1 POS 0 0 0]"], "PARTICLES: would have no effect"),
])
def test_what_would_change_the_result_is_not_passed_over(sluice, settings, words):
    result = sluice(FAULTS / "heated_bar.yaml", *[word for own in settings for word in ("--set", own)], status=2)
    assert any(words in error for error in errors_in(result))


def test_the_keys_of_4c_are_accepted_at_their_defaults_and_only_there(sluice):
    defaults = dict(line.split(": ") for line in (FAULTS / "structural_defaults.txt").read_text().splitlines()[1:])
    options = [word for key, value in defaults.items() for word in ("--set", f"{SOLID}:{key}={value}")]
    others = ["--set", f"{SOLID}/TIMEADAPTIVITY={{KIND: None, SIZERATIOSCALE: 0.9}}",
              "--set", "STRUCTURE DOMAIN:elements:SOLID:HEX8:PRESTRESS_TECH=none"]
    assert sluice(FAULTS / "keys_at_defaults.yaml", *options, *others).stderr == ""
    changed = [word for key, value in defaults.items()
               for word in ("--set", f"{SOLID}:{key}={dict(False_='true', True_='false').get(value + '_', 7)}")]
    errors = errors_in(sluice(FAULTS / "keys_at_defaults.yaml", *changed, status=2))
    assert errors and all("is not supported" in error or "expected one of" in error for error in errors[:10])


@pytest.mark.parametrize("kind, number", [("POINT", 1), ("LINE", 1), ("SURF", 2), ("VOL", 1)])
def test_a_total_force_reaches_the_support_whatever_the_size_of_its_set(sluice, kind, number):
    case = {**structure(domain([0, 0, 0], [3, 0.5, 2], [3, 2, 2], "HEX20", KINEM="linear")),
            "FUNCT1": function("2 * t"),
            "DNODE-NODE TOPOLOGY": [f"CORNER structure x+ y+ {side} DNODE 1" for side in ("z-", "z+")],
            "DLINE-NODE TOPOLOGY": ["EDGE structure x+ y- DLINE 1"], "DESIGN SURF DIRICH CONDITIONS": FIXED,
            f"DESIGN {kind} NEUMANN CONDITIONS": [{"E": number, "FORCE": [1, 0, -3], "FUNCT": 1}],
            "PROBES": [gauge("root", "reactx reactz", SURFACE=1)]}
    found = probe(sluice(case, ranks=3), "root")
    assert [found["reactx"][-1], found["reactz"][-1]] == pytest.approx([2, -6])


def test_gravity_and_a_pressure_squeeze_a_column(sluice):
    case = structure(domain([0, 0, 0], [1, 1, 2], [1, 1, 4], KINEM="linear"), elastic(1e9, 0, 3),
                     GRAVITY_ACCELERATION=[0, 0, -10])
    case.update({"DESIGN SURF DIRICH CONDITIONS": [{"E": 5}],
                 "DESIGN SURF NEUMANN CONDITIONS": [{"E": 6, "PRESSURE": 7}],
                 "PROBES": [gauge("top", "dispz", AT=[0, 0, 2])]})
    assert probe(sluice(case, ranks=2), "top")["dispz"][-1] == pytest.approx(-(7 * 2 + 30 * 2**2 / 2) / 1e9)
    for other in ({"VAL": [1, 0, 0]}, {"FORCE": [1, 0, 0]}):
        case["DESIGN SURF NEUMANN CONDITIONS"] = [{"E": 6, "PRESSURE": 7, **other}]
        assert "does not go with" in sluice(case, status=2).stderr
