"""The linear solver on the device, against the direct one and against closed forms."""
import numpy as np
import pytest

from cases import function, probe
from solid_cases import FIXED, SOLID, cantilever, cube, domain, elastic, gauge, plastic, structure

RUBBER = [{"MAT": 9, "MAT_ElastHyper": {"MATIDS": [1], "DENS": 1}},
          {"MAT": 1, "ELAST_CoupNeoHooke": {"YOUNG": 100, "NUE": 0.499}}]
PRESSURE = [{"E": 6, "TYPE": "orthopressure", "VAL": [-0.05, 0, 0]}]
TURNED = {"DESIGN SURF LOCSYS CONDITIONS": [{"E": 2, "ROTANGLE": [0, 0.3, 0]}],
          "DESIGN SURF DIRICH CONDITIONS": [*FIXED, {"E": 2, "ONOFF": [1, 0, 0], "VAL": [0.01, 0, 0]}]}

# The keys of the cantilever, and then whole sections.
VARIANTS = {
    "elastic": ({}, {}),
    "nearly_incompressible": ({}, {"MATERIALS": RUBBER}),
    "plastic": ({"material": plastic()}, {}),
    "pressure": ({}, {"DESIGN SURF NEUMANN CONDITIONS": PRESSURE}),
    "turned_support": ({"PREDICT": "TangDis"}, TURNED),
    "plane_strain": ({"PLANE_STRAIN": True}, {"DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "VAL": [0, 0.1, 0]}]}),
    "consistent_mass": ({"scheme": "GenAlpha", "LUMPMASS": False}, {}),
    "lumped_mass": ({"scheme": "OneStepTheta"}, {}),
    "damped": ({"scheme": "GenAlpha", "K_DAMP": 0.01}, {}),
}
CELLS = {"HEX8": (16, 4, 4), "HEX20": (6, 2, 2), "HEX27": (6, 2, 2)}


def bent(cell, variant, method):
    keys, sections = VARIANTS[variant]
    case = cantilever(2, **{"scheme": "Statics", **keys}, cells=CELLS[cell], options={"cell": cell},
                      LINEAR_METHOD=method)
    return {**case, **sections, "PROBES": [gauge("end", "dispy dispz", AT=[4, 0, 0])]}


def stays_on_device(result):
    return result.report["iterations"]["linear"] > 0 == result.report["iterations"]["linear_solves_on_host"]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("cell, ranks", [("HEX8", None), ("HEX20", 2), ("HEX27", None)])
def test_the_device_agrees_with_the_direct_solver(sluice, cell, ranks, variant):
    direct = sluice(bent(cell, variant, "Direct"))
    found = sluice(bent(cell, variant, "Device"), "--check-memory", ranks=ranks)
    assert stays_on_device(found)
    assert found.report["iterations"]["step_cuts"] == direct.report["iterations"]["step_cuts"]
    # With a wrong tangent Newton's method would still arrive, but later.
    assert found.report["iterations"]["newton"] <= direct.report["iterations"]["newton"] + 4
    name = "dispy" if variant == "plane_strain" else "dispz"
    np.testing.assert_allclose(probe(found, "end")[name], probe(direct, "end")[name], rtol=1e-7)


def beam(across, cell="HEX8", **dynamic):
    case = structure(domain([0, 0, 0], [4, 1, 1], [4 * across, across, across], cell, KINEM="linear"),
                     elastic(poisson=0),
                     **dynamic)
    return {**case, "DESIGN SURF DIRICH CONDITIONS": FIXED, "IO/RUNTIME VTK OUTPUT": {"INTERVAL_STEPS": 0},
            "DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "VAL": [0, 0, 1e-3]}],
            "PROBES": [gauge("end", "dispz", AT=[4, 0.5, 0.5])]}


@pytest.mark.parametrize("cell, counts", [("HEX8", (8, 18)), ("HEX27", (4, 9))])
def test_ten_times_the_unknowns_or_three_ranks_add_few_iterations(sluice, cell, counts):
    runs = [sluice(beam(across, cell, LINEAR_TOLERANCE=1e-8, NORMCOMBI_RESFDISP="Or"), ranks=ranks)
            for across, ranks in zip([*counts, counts[1]], (None, None, 3))]
    small, large, divided = (run.report["iterations"]["linear"] / run.report["iterations"]["linear_solves"]
                             for run in runs)
    assert all(map(stays_on_device, runs)) and small < 25 and large <= 1.5 * small and divided <= 1.5 * large
    timoshenko = 1e-3 * (4**3 / (3 * 100 / 12) + 4 / (5 / 6 * 50))
    assert [probe(run, "end")["dispz"][-1] for run in runs[1:]] == pytest.approx([timoshenko] * 2, rel=4e-3)


@pytest.mark.parametrize("cell, count", [("TET4", 12), ("TET10", 6)])
@pytest.mark.parametrize("ranks", [None, 3])
def test_warped_tetrahedra_pass_the_patch_test(sluice, cell, count, ranks):
    def warp(x):
        return x + 0.04 * np.prod(np.sin(np.pi * x), axis=1)[:, None] * np.sin(5 * x[:, ::-1])

    case = {**structure(cube(cell, count, "KINEM linear", warp)), "FUNCT1": function("0.01 * x", "0.02 * z", "0"),
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 1, "VAL": [1, 1, 1], "FUNCT": [1, 1, 1]}],
            "PROBES": [gauge(op, "stress_xx stress_yz", VOLUME=1, OP=op) for op in ("min", "max")]}
    result = sluice(case, ranks=ranks)
    assert stays_on_device(result)
    for op in ("min", "max"):
        assert [probe(result, op)[name][-1] for name in ("stress_xx", "stress_yz")] == pytest.approx([1.2, 0.8],
                                                                                                     rel=1e-3)


@pytest.mark.parametrize("cell, across", [("HEX8", 16), ("HEX27", 13)])
def test_nothing_of_the_fine_level_crosses_to_the_host(sluice, cell, across):
    """The coarsest matrix does, which is smaller here than one vector of the fine level."""
    count = across * (2 if cell == "HEX27" else 1)
    report = sluice(beam(across, cell), "--check-memory").report
    assert 0 < report["loop_transfer_bytes"] < 8 * 3 * (4 * count + 1) * (count + 1)**2


def test_a_preconditioner_serves_many_steps(sluice):
    counts = sluice(cantilever(10, "GenAlpha", cells=(20, 6, 6), TIMESTEP=0.02, LUMPMASS=False)).report["iterations"]
    assert counts["linear_solves_on_host"] == 0 and 5 * counts["linear_set_ups"] < counts["linear_solves"]


def test_threads_change_no_bit_and_a_restart_nothing_beyond_the_tolerances(sluice):
    def case(steps):
        return cantilever(steps, "Statics", plastic(), (10, 3, 3), {"cell": "HEX27"}, RESTARTEVERY=1)

    straight = sluice(case(3), "--threads=1")
    assert stays_on_device(straight)
    assert sluice(case(3), "--threads=2").report["state_hash"] == straight.report["state_hash"]
    sluice(case(2), ranks=3, prefix="a")
    continued = sluice(case(3), "--restart=2", ranks=2, prefix="a")
    np.testing.assert_allclose(probe(continued, "end")["dispz"], probe(straight, "end")["dispz"], rtol=1e-7)


@pytest.mark.parametrize("cell, cells, poisson", [("HEX8", [20, 10, 4], 0.4999999), ("HEX27", [10, 5, 2], 0.4999)])
def test_the_host_takes_over_where_the_device_fails(sluice, cell, cells, poisson):
    """A thin plate of flat elements that is all but incompressible."""
    def case(method):
        own = structure(domain([0, 0, 0], [1, 1, 0.02], cells, cell, KINEM="linear"), elastic(poisson=poisson),
                        LINEAR_METHOD=method, MAX_STEP_CUTS=0)
        return {**own, "DESIGN SURF DIRICH CONDITIONS": FIXED, "PROBES": [gauge("root", "reactz", SURFACE=1)],
                "DESIGN SURF NEUMANN CONDITIONS": [{"E": 2, "VAL": [0, 0, 1e-3]}]}

    assert "the linear solver stops" in sluice(case("Device"), status=3).stderr
    result = sluice(case("Automatic"))
    assert "the host takes over" in result.stdout
    assert probe(result, "root")["reactz"][-1] == pytest.approx(2e-5, rel=1e-3)


def test_parameters_for_trilinos_are_not_ignored(sluice, tmp_path):
    (tmp_path / "tuning.xml").write_text("<ParameterList></ParameterList>")
    case = beam(8, LINEAR_PARAMETERS="tuning.xml")
    assert "which LINEAR_METHOD: Device does not use" in sluice(case, "--set", f"{SOLID}:LINEAR_METHOD=Device",
                                                                status=2).stderr
    assert not stays_on_device(sluice(case))


@pytest.mark.parametrize("method", ["Device", "Direct"])
@pytest.mark.parametrize("section, value", [("DIRICH", -0.6), ("NEUMANN", 100)])
def test_a_large_load_that_is_there_from_the_start_is_brought_on_in_parts(sluice, method, section, value):
    """A cube of rubber between smooth plates, for which six iterations are too few."""
    case = {**structure(domain([0, 0, 0], [1, 1, 1], [2, 2, 2], "HEX27"), LINEAR_METHOD=method, MAXITER=6),
            "MATERIALS": RUBBER, "PROBES": [gauge("top", "dispz stress_zz", AT=[1, 1, 1])],
            "DESIGN SURF DIRICH CONDITIONS": [{"E": 2 * k + 1, "ONOFF": np.eye(3, dtype=int)[k].tolist()}
                                              for k in range(3)]}
    case.setdefault(f"DESIGN SURF {section} CONDITIONS", []).append({"E": 6, "ONOFF": [0, 0, 1], "VAL": [0, 0, value]})
    result = sluice(case)
    stretch, shear = 1 + probe(result, "top")["dispz"][-1], 100 / 2.998
    assert result.report["iterations"]["step_cuts"] > 0
    assert probe(result, "top")["stress_zz"][-1] == pytest.approx(shear * (stretch**2 - 1 / stretch), rel=0.02)
    assert (stretch - 1 if section == "DIRICH" else shear * (stretch - stretch**-2)) == pytest.approx(value, rel=0.02)
