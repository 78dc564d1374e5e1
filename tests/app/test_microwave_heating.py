"""Particles as the load of an electromagnetic field."""
import subprocess

import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, function, probe
from sluice_tools.validation import maxwell_theory as theory
from sluice_tools.validation.maxwell_cases import OVEN
from wave_cases import BRINE, HEATING, MAXWELL, METAL, SHAPES, SOURCES, ball, block, changed, heated, plane_wave, waves

SLAB = block([0], [20, 86], MAT=10)
FALLING_LOSS = {"PERMITTIVITY": 9, "TEMPERATURES": [0, 100], "LOSS_FACTOR": [3, 0.5]}


def absorptance(permittivity, thickness=0.02):
    return 1 - sum(theory.slab(OVEN, permittivity, thickness, 0.086))


def heat_of(result):
    return (result.final()["temperature"] - 20).sum() * 4000 * 1000 * 2e-3**2


def moving(case, *velocity):
    return {**case, CONDITIONS: {"INITIAL_VELOCITY_FIELD": {"phase1": 1}}, "FUNCT1": function(*velocity)}


@pytest.mark.parametrize("front", [0, 0.7, 1])
@pytest.mark.parametrize("cell", [1e-3, 2e-3])
def test_a_slab_absorbs_the_same_wherever_it_lies_on_the_grid(sluice, front, cell):
    result = sluice(changed(heated([block([front], [front + 20, 86], MAT=10)], steps=1), SPACING=cell))
    assert result.report["power"]["load"] == pytest.approx(1e4 * absorptance(9 + 2j), rel=0.02)


def test_each_particle_gets_the_heat_of_its_place(sluice):
    final = sluice(changed(heated([SLAB], steps=1), SPACING=1e-3)).final()
    x, y = final["Points"].T[:2]
    wavenumber = np.sqrt((9 + 2j) * (2 * np.pi * OVEN / theory.LIGHT)**2 - (np.pi / 0.086)**2)
    outside = np.sqrt((2 * np.pi * OVEN / theory.LIGHT)**2 - (np.pi / 0.086)**2)
    depth = wavenumber * (x - 0.02)
    exact = abs((np.cos(depth) + 1j * outside / wavenumber * np.sin(depth)) * np.sin(np.pi * y / 0.086))**2
    power = final["microwave power"]
    assert abs(power / power.sum() - exact / exact.sum()).max() < 0.06 * (exact / exact.sum()).max()


def test_a_sphere_of_water_absorbs_as_mie_says(sluice):
    water = {"PERMITTIVITY": 77, "CONDUCTIVITY": 1.25}
    case = heated([ball([0, 0, 0], 15, MAT=10)], [water], steps=0, INITIALPARTICLESPACING=5e-4,
                  KERNEL_SPACE_DIM="Kernel3D")
    field = waves([-17] * 3, [17] * 3, [plane_wave()], SPACING=1e-3)
    case = {**case, **{name: field[name] for name in (MAXWELL, SOURCES)}}
    exact = theory.mie(OVEN, theory.conducting(OVEN, 77, 1.25), 0.015)[1] * np.pi * 0.015**2 / (2 * theory.IMPEDANCE)
    assert sluice(changed(case, DYNAMIC, TIMESTEP=1e-5)).report["power"]["load"] == pytest.approx(exact, rel=0.04)


def test_the_field_follows_the_temperature(sluice):
    """So much conduction keeps the slab at one temperature, which then obeys an equation of its own."""
    case = changed(heated([SLAB], [FALLING_LOSS], power=5e6, steps=200, PRESSURE_SOLVER="FLIP"), DYNAMIC, TIMESTEP=5e-4)
    case["MATERIALS"][1]["MAT_ParticleSPHFluid"]["THERMALCONDUCTIVITY"] = 1e6
    result, temperature = sluice(case), 20
    for _ in range(1000):
        temperature += 1e-4 * 5e6 * absorptance(9 + 1j * (3 - 0.025 * temperature)) / (4e6 * 0.02 * 0.086)
    assert temperature > 45
    assert probe(result, "liquid")["temperature_mean"][-1] - 20 == pytest.approx(temperature - 20, rel=0.025)
    assert 8 < result.report["iterations"]["maxwell_solves"] < 20


def test_the_field_follows_a_load_that_moves(sluice):
    """In front of a short, the field of a thin and faint load is the standing wave."""
    case = changed(heated([block([0], [8, 86], MAT=10)], [{"LOSS_FACTOR": 0.01}], steps=90), METAL=["y", "x+"])
    table = probe(sluice(changed(moving(case, "0.4", "0", "0"), HEATING, CHANGE=0.2)), "power")
    along = np.sqrt((2 * np.pi * OVEN / theory.LIGHT)**2 - (np.pi / 0.086)**2)
    exact = 1 - np.sinc(along * 0.008 / np.pi) * np.cos(2 * along * (0.046 - 0.4 * table["time"]))
    assert abs(table["absorbed"] / table["absorbed"][0] - exact / exact[0]).max() < 0.05


def test_what_melts_takes_the_medium_of_its_new_phase(sluice):
    case = heated([block([0], [20, 86], MAT=11, PHASE="rigidphase"), block([0, -30], [10, -20], MAT=10)],
                  [BRINE, {"PERMITTIVITY": 3, "LOSS_FACTOR": 0.1}], power=1,
                  loads=[{"MAT": 10, "MEDIUM": 1}, {"MAT": 11, "MEDIUM": 2}],
                  PHASECHANGEDEFINITION="rigidphase phase1 temperature 30")
    case = {**case, CONDITIONS: {"TEMPERATURE_BOUNDARY_CONDITION": {"rigidphase": 1}},
            "FUNCT1": function("20 + 2000 * t")}
    found = probe(sluice(changed(case, DYNAMIC, NUMSTEP=40)), "power")["absorptance"]
    assert [found[0], found[-1]] == pytest.approx([absorptance(3 + 0.1j), absorptance(9 + 2j)], rel=0.02)


def test_a_fixed_shape_keeps_its_own_share(sluice):
    result = sluice({**heated([block([0], [10, 86], MAT=10)]), SHAPES: [block([10], [20, 86])]})
    power = result.report["power"]
    assert 0.2 * power["absorbed"] < power["load"] < 0.8 * power["absorbed"]
    assert heat_of(result) == pytest.approx(0.02 * power["load"], rel=1e-6)


@pytest.mark.parametrize("solver", [{}, {"PRESSURE_SOLVER": "FLIP"}])
def test_the_bits_are_the_same_on_any_threads_and_ranks_and_over_a_restart(sluice, solver):
    case = moving(heated([ball([10, 40], 14, MAT=10)], [FALLING_LOSS], power=1e6, steps=12, **solver), "0.2", "0.1",
                  "0")
    case = changed(changed(changed(case, DYNAMIC, RESTARTEVERY=5), HEATING, CHANGE=0.08), TOLERANCE=0.1,
                   SPACING=0.086 / 20)
    first, checked = sluice(case), sluice(case, "--check-memory")
    assert checked.report["loop_transfer_bytes"] == 0 and first.report["iterations"]["maxwell_solves"] > 2
    continuation = ("--restart=5", f"--restartfrom={first.prefix}")
    for other in (checked, sluice(case, "--threads=2"), sluice(case, ranks=3),
                  sluice(case, *continuation, "--check-memory", ranks=2)):
        assert other.report["state_hash"] == first.report["state_hash"]
        assert other.report["power"] == first.report["power"]


def without_conduction():
    case = heated([SLAB])
    case["MATERIALS"][1]["MAT_ParticleSPHFluid"] = {"INITDENSITY": 1000, "DYNAMIC_VISCOSITY": 1e-3}
    return {**case, "PROBES": []}


REFUSALS = {
    "phase1 has no temperature": (2, without_conduction()),
    "gives rigidphase no MEDIUM": (2, heated([SLAB, block([30], [40, 20], MAT=11, PHASE="rigidphase")])),
    "particles cannot be metal": (2, heated([SLAB], [METAL])),
    "has this material": (2, heated([SLAB], loads=[{"MAT": 1, "MEDIUM": 1}])),
    "wavelength in the medium": (2, heated([SLAB], [{"PERMITTIVITY": 77}])),
    "the particles have 3 dimensions": (2, heated([block([0], [10, 10, 10], MAT=10)], KERNEL_SPACE_DIM="Kernel3D")),
    "belongs into PARTICLE DYNAMIC": (2, changed(heated([SLAB]), MAXTIME=1)),
    "MAXWELL HEATING": (2, {name: keys for name, keys in heated([SLAB]).items() if name != HEATING}),
    "has the temperature 20": (2, heated([SLAB], [{**FALLING_LOSS, "TEMPERATURES": [273, 373]}])),
    "the table gives no permittivity": (3, heated([SLAB], [FALLING_LOSS], power=1e8)),
    "is too coarse for the load": (2, changed(heated([block([1, 41], [2, 42], MAT=10)], INITIALPARTICLESPACING=5e-4),
                                              SPACING=0.086 / 18)),
    "has reached the side": (3, heated([block([-40], [0, 86], MAT=10)])),
    "gets its heat only once": (3, changed(moving(heated([SLAB]), "1", "0", "0"), DYNAMIC, TIMESTEP=0.01)),
}


@pytest.mark.parametrize("words", REFUSALS)
def test_what_cannot_be_right_is_refused_by_name(sluice, words):
    status, case = REFUSALS[words]
    assert words in sluice(case, status=status).stderr


def test_a_load_that_comes_in_later_and_is_too_small_for_the_grid_is_refused(sluice):
    case = moving(heated([block([1, -9], [2, -8], MAT=10)], steps=100, INITIALPARTICLESPACING=5e-4), "0", "0.5", "0")
    case = {**changed(case, SPACING=0.086 / 18), "BINNING STRATEGY": {"DOMAINBOUNDINGBOX": [-0.1] * 3 + [0.1] * 3}}
    assert "is too coarse for the load" in sluice(case, status=2).stderr


def test_a_load_outside_the_field_is_named(sluice):
    assert "no load has taken any heat" in sluice(heated([block([0, 100], [10, 110], MAT=10)], steps=2)).stderr


def test_the_default_cells_resolve_a_load_that_is_far_smaller_than_the_wave(sluice):
    """Along a thin rod the field is that of the wave."""
    case = heated([block([0, 0], [2, 2], MAT=10)], [{"PERMITTIVITY": 2, "LOSS_FACTOR": 1}], steps=1,
                  INITIALPARTICLESPACING=5e-4)
    field = waves([-5, -5], [7, 7], [plane_wave(AMPLITUDE=1e3)])
    result = sluice({**case, **{name: field[name] for name in (MAXWELL, SOURCES)}})
    assert result.report["power"]["load"] == pytest.approx(np.pi * OVEN * theory.EPSILON0 * 1e6 * 0.002**2, rel=0.02)


def test_a_medium_beside_another_keeps_its_own_heat(sluice):
    case = heated([block([0], [10, 86], MAT=10), block([10], [20, 86], MAT=11, PHASE="rigidphase")],
                  [{"PERMITTIVITY": 9, "LOSS_FACTOR": 0.001}, {"PERMITTIVITY": 9, "LOSS_FACTOR": 0.1}], steps=1,
                  loads=[{"MAT": 10, "MEDIUM": 1}, {"MAT": 11, "MEDIUM": 2}])
    result = sluice(changed(changed(case, DYNAMIC, RIGID_BODY_MOTION=False), LOWER=[-0.021, 0, 0]))
    halves = [result.final(phase)["microwave power"].sum() for phase in ("phase1", "rigidphase")]
    wavenumber, outside = (np.sqrt(value * (2 * np.pi * OVEN / theory.LIGHT)**2 - (np.pi / 0.086)**2)
                           for value in (9, 1))
    depth = wavenumber * np.linspace(-0.02, 0, 1000).reshape(2, -1)
    squares = (np.cos(depth)**2 + (outside / wavenumber * np.sin(depth))**2).sum(axis=1)
    assert halves[0] / halves[1] == pytest.approx(0.01 * squares[0] / squares[1], rel=0.05)


def test_a_signal_stops_a_solve_and_the_continuation_completes_it(sluice, binary, write_case, tmp_path):
    """The field is solved in every step, and that takes nearly all the time."""
    case = changed(heated([SLAB], [FALLING_LOSS], power=1e6, steps=30), HEATING, CHANGE=1e-9)
    case = {**changed(case, SPACING=1e-3), "IO": {"STDOUTEVERY": 1}}
    with subprocess.Popen([binary, write_case(case), tmp_path / "cut"], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as run:
        next(line for line in run.stdout if line.startswith("step "))
        run.terminate()
        assert "stopped by SIGTERM" in run.communicate()[1]
    continued = sluice(case, "--restart=last_possible", f"--restartfrom={tmp_path / 'cut'}")
    assert continued.report["steps"] > 0 and continued.report["state_hash"] == sluice(case).report["state_hash"]
