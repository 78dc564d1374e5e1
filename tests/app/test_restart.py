"""Restarts, signals, and what happens to the results of earlier runs."""
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import h5py
import numpy as np
import pytest
import yaml

from cases import CONDITIONS, DYNAMIC, SPH, errors_in, function, probe, sheared_layers, sloshing, spilling
from grain_cases import DAMPED, floor, grain, grains
from sluice import vtk
from sluice_tools import runs

FIXTURES = Path(__file__).parent / "restarts"


def restarts_under(prefix):
    return sorted(prefix.parent.glob(f"{prefix.name}*-restart/step-*[0-9]"))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.mark.parametrize("precision", ["Double", "Mixed"])
@pytest.mark.parametrize("case", [sloshing, sheared_layers, spilling])
def test_a_run_continued_on_other_ranks_has_the_same_bits(sluice, case, precision):
    def settings(steps):
        return case(steps, PRECISION=precision, RESTARTEVERY=133)

    straight = sluice(settings(500))
    sluice(settings(150), ranks=2, prefix="a")
    sluice(settings(400), "--restart=133", "--check-memory", ranks=3, prefix="a")
    continued = sluice(settings(500), "--restart=last_possible", prefix="a")
    assert continued.report["steps"] == 500 - 399 and continued.prefix.name == "a-2"
    assert continued.report["state_hash"] == straight.report["state_hash"]
    assert continued.stderr == straight.stderr, "the count of departures goes on"


@pytest.mark.parametrize("seed", range(20))
def test_a_run_killed_at_any_moment_continues_to_the_same_hash(sluice, binary, write_case, tmp_path, seed):
    """So many restarts are written that most kills hit one."""
    case = write_case(sloshing(300, RESTARTEVERY=5, RESULTSEVERY=20))
    straight = sluice(case)
    moment = random.Random(seed)
    prefix = tmp_path / "output/killed"
    with subprocess.Popen([binary, case, prefix], stdout=subprocess.DEVNULL) as process:
        wait_until(prefix.with_suffix(".run").exists)
        written = max(0, moment.randrange(-5, 40))
        wait_until(lambda: len(restarts_under(prefix)) >= written)
        time.sleep(moment.uniform(0, 0.004))
        process.kill()
    continued = sluice(case, "--restart=last_possible", prefix="killed", ranks=2 if seed % 5 == 0 else None)
    assert continued.report["state_hash"] == straight.report["state_hash"]
    assert [t for t, _ in runs.list_steps(continued.prefix)] == [t for t, _ in runs.list_steps(straight.prefix)]
    assert all(len(vtk.read_step(path)["globalid"]) == 325 for _, path in runs.list_steps(continued.prefix))


@pytest.mark.parametrize("name, ranks", [("SIGINT", None), ("SIGTERM", None), ("SIGUSR1", None), ("SIGUSR1", 2)])
def test_a_signal_finishes_the_step_and_writes_a_restart(sluice, binary, write_case, tmp_path, name, ranks):
    prefix = tmp_path / "output/stopped"
    command = [*(runs.launcher(ranks) if ranks else []), binary, write_case(sheared_layers(10**8)), prefix,
               "--set", "IO:STDOUTEVERY=50"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        next(text for text in process.stdout if text.startswith("step "))
        process.send_signal(getattr(signal, name))
        assert f"stopped by {name}" in process.communicate(timeout=60)[1] and process.returncode == 0
    [restart] = restarts_under(prefix)
    case = sheared_layers(int(restart.name.removeprefix("step-")) + 100)
    continued = sluice(case, "--restart=last_possible", prefix="stopped").report
    assert continued["steps"] == 100 and continued["state_hash"] == sluice(case).report["state_hash"]


def test_a_continuation_lists_the_earlier_steps_also_from_another_folder(sluice):
    case = sloshing(40, RESULTSEVERY=10, RESTARTEVERY=20)
    first = sluice(case, prefix="first")
    second = sluice(case, "restart=20", f"--restartfrom={first.prefix}", prefix="deeper/second")
    assert [time for time, path in runs.list_steps(second.prefix) if path.exists()] == \
        [time for time, _ in runs.list_steps(first.prefix)]


def frames_of(result):
    return np.array([vtk.read_step(path)["Points"] for _, path in runs.list_steps(result.prefix)])


@pytest.mark.parametrize("base, replaced", [("a & b", "a & b"), ("a", "a-1")])
def test_a_branch_keeps_its_history_when_its_base_is_run_again(sluice, base, replaced):
    case = sloshing(40, RESULTSEVERY=10, RESTARTEVERY=10)
    first = sluice(case, prefix=base, ranks=2)
    sluice(case, "--restart=10", prefix=base)
    branch = sluice(case, "--restart=30", f"--restartfrom={first.prefix}", prefix="branch")
    expected = frames_of(first)
    sluice(sloshing(40, RESULTSEVERY=10, GRAVITY_ACCELERATION="10 0 0"), prefix=replaced)
    np.testing.assert_array_equal(frames_of(branch), expected)


def test_a_restart_follows_the_newest_run_and_not_an_abandoned_one(sluice):
    def case(steps, gravity="10 0 0"):
        return sloshing(steps, RESTARTEVERY=10, GRAVITY_ACCELERATION=gravity)

    def state(result):
        return result.report["state_hash"]

    first = sluice(case(30, "0 -10 0"), prefix="a")
    turned = sluice(case(25), "--restart=10", prefix="a")
    assert state(sluice(case(25), "--restart=20", prefix="a")) == state(turned)
    assert sluice(case(25), "--restart=last_possible", prefix="a").report["steps"] == 5
    [error] = errors_in(sluice(case(40), "--restart=30", prefix="a", status=2))
    assert f"steps 10, 20. An abandoned run has one, which --restartfrom={first.prefix}-restart takes" in error
    resumed = sluice(case(30, "0 -10 0"), "--restart=20", f"--restartfrom={first.prefix}-restart", prefix="b")
    assert state(resumed) == state(first)


def test_a_branch_without_a_restart_of_its_own_does_not_start_over(sluice):
    base = sluice(sloshing(10, RESTARTEVERY=10))
    sluice(sloshing(15), "--restart=10", f"--restartfrom={base.prefix}", prefix="branch")
    assert "--restartfrom" in sluice(sloshing(20), "--restart=last_possible", prefix="branch", status=2).stderr


def test_a_continuation_keeps_the_numerics_of_its_run(sluice):
    def case(steps, numerics=None):
        settings = sheared_layers(steps, RESTARTEVERY=5, DYNAMICTYPE="VelocityVerlet", PRECISION="Double")
        settings["PROBLEM TYPE"].update({"NUMERICS": numerics} if numerics else {})
        return settings

    hashes = set()
    for numerics, other in (("Compatible", "Corrected"), ("Corrected", "Compatible")):
        expected = sluice(case(15, numerics)).report["state_hash"]
        sluice(case(5, numerics), prefix=numerics)
        sluice(case(10), "--restart=5", prefix=numerics)
        continued = sluice(case(15), "--restart=10", prefix=numerics)
        assert continued.report["state_hash"] == expected and f"{numerics}; kept from the restart" in continued.stdout
        [error] = errors_in(sluice(case(15, other), "--restart=10", prefix=numerics, status=2))
        assert "PROBLEM TYPE:NUMERICS" in error and f"began with {numerics}" in error
        hashes.add(expected)
    assert len(hashes) == 2


@pytest.mark.parametrize("folder, step", [("version-4", 62), ("version-4-solid", 22)])
@pytest.mark.parametrize("numerics", [None, "Compatible", "Corrected"])
def test_a_restart_of_format_4_gets_the_numerics_that_its_release_gave_the_input(sluice, folder, step, numerics):
    case = yaml.safe_load((FIXTURES / folder / "case.4C.yaml").read_text())
    del case["PROBLEM TYPE"]["NUMERICS"], case["RESULT DESCRIPTION"]
    case["PROBLEM TYPE"].update({"NUMERICS": numerics} if numerics else {})
    case["PASI DYNAMIC" if "solid" in folder else DYNAMIC].update(NUMSTEP=step, RESTARTEVERY=step)
    result = sluice(case, "--restart=last_possible", f"--restartfrom={FIXTURES / folder / 'run'}")
    with h5py.File(restarts_under(result.prefix)[0] / "part-0.h5") as file:
        switches = set(file["numerics"])
    assert "fluid_defaults" in switches and ("quintic_constant" in switches) == (numerics != "Corrected")


def test_a_moved_probe_starts_a_new_table_and_one_that_is_spelt_otherwise_goes_on(sluice):
    def case(steps, moved, kept):
        probes = [{"POINT": {"NAME": "moved", "AT": moved, "FIELDS": "pressure", "EVERY": 5}},
                  {"POINT": {"NAME": "kept", "EVERY": 5, **kept}}]
        return {**sloshing(steps, RESTARTEVERY=10), "PROBES": probes}

    sluice(case(10, [0.5, 0.3, 0], {"AT": [0.5, 1, 0], "FIELDS": ["pressure"]}), prefix="a")
    continued = sluice(case(20, [0.5, 0.6, 0], {"fields": "Pressure", "AT": ".5 1.0 0", "EVERY": 10}), "--restart=10",
                       prefix="a")
    assert list(probe(continued, "moved")["step"]) == [15, 20] and "a-probe-moved.csv" in continued.stderr
    assert list(probe(continued, "kept")["step"]) == [0, 5, 10, 20]


def test_the_input_can_ask_for_a_restart_and_change_the_scheme(sluice):
    verlet = sluice(sloshing(200, RESTARTEVERY=100, RESULTSEVERY=200), prefix="a")
    case = sloshing(200, DYNAMICTYPE="SingleSweepVerlet", PRECISION="Mixed", RESULTSEVERY=200)
    case["PROBLEM TYPE"]["RESTART"] = 100
    del case["PARTICLE GEOMETRY"]
    changed = sluice(case, prefix="a")
    assert changed.report["steps"] == 100
    np.testing.assert_allclose(changed.final()["Points"], verlet.final()["Points"], atol=1e-3)


def test_a_second_run_moves_the_first_one_aside_and_leaves_strangers_alone(sluice):
    case = sloshing(20, RESULTSEVERY=10, RESTARTEVERY=10)
    stranger = sluice(sloshing(40, RESTARTEVERY=40), prefix="a-1")
    first = sluice(case, prefix="a").final()
    assert sluice(case, "--restart=last_possible", prefix="a").report["prefix"].endswith("a-2")
    second = sluice(sloshing(5, RESULTSEVERY=5), prefix="a")
    assert "moved to" in second.stderr and "a-earlier-1" in second.stderr
    shelved = runs.list_steps(second.prefix.parent / "a-earlier-1/a-2")[-1][1]
    np.testing.assert_array_equal(vtk.read_step(shelved)["Points"], first["Points"])
    assert restarts_under(second.prefix) == restarts_under(stranger.prefix) != []


@pytest.mark.parametrize("options, ending", [([], ""), (["--restart=10"], "-1")])
def test_two_runs_cannot_write_under_one_prefix_at_once(sluice, binary, write_case, options, ending):
    prefix = sluice(sloshing(10, RESTARTEVERY=10), prefix="busy").prefix
    with subprocess.Popen([binary, write_case(sloshing(10**8, RESTARTEVERY=1000)), prefix, "--threads=1", *options],
                          stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(Path(f"{prefix}{ending}-restart/step-01000").exists)
            for second in ([], ["--restart=1000"], ["--restart=last_possible"]):
                assert "another run is writing" in sluice(sloshing(1), *second, prefix="busy", status=2).stderr
        finally:
            process.kill()


def flip_bit(path, offset):
    contents = bytearray(path.read_bytes())
    contents[offset] ^= 16
    path.write_bytes(contents)


def flip_a_position(part):
    with h5py.File(part) as file:
        offset = file["particles/phase1/position"].id.get_chunk_info(0).byte_offset
    flip_bit(part, offset + 100)


def set_version(part, version):
    with h5py.File(part, "r+") as file:
        file["format version"][0] = version


def add_switch(part):
    with h5py.File(part, "r+") as file:
        file["numerics/of_tomorrow"] = [[1]]


@pytest.mark.parametrize("number, damage, words", [
    (1, flip_a_position, "part-1.h5' is damaged: 'particles/phase1/position' fails its checksum"),
    (0, lambda part: part.write_bytes(part.read_bytes()[:-500]), "part-0.h5' is damaged"),
    (1, Path.unlink, "part-1.h5' is damaged: it is missing"),
    (1, lambda part: shutil.copy(part.parents[1] / "step-00010/part-1.h5", part), "a part of another restart"),
    (0, lambda part: set_version(part, 99), "has format version 99"),
    (0, lambda part: set_version(part, 3), "has format version 3"),
    (0, add_switch, "unknown switch 'of_tomorrow'"),
])
def test_a_bad_restart_is_refused_by_name(sluice, number, damage, words):
    case = sloshing(20, RESTARTEVERY=10)
    prefix = sluice(case, prefix="a", ranks=2).prefix
    damage(restarts_under(prefix)[-1] / f"part-{number}.h5")
    [error] = errors_in(sluice(case, "--restart=last_possible", prefix="a", status=2, ranks=2))
    assert words in error and not list(prefix.parent.glob("a-1*"))


def test_no_flipped_bit_changes_a_continued_run_unnoticed(sluice):
    case = sloshing(12, RESTARTEVERY=10)
    straight = sluice(case, prefix="a")
    part = restarts_under(straight.prefix)[0] / "part-0.h5"
    statuses = set()
    for offset in random.Random(0).sample(range(part.stat().st_size), 60):
        flip_bit(part, offset)
        result = sluice(case, "--restart=10", f"--restartfrom={straight.prefix}", status=None)
        flip_bit(part, offset)
        statuses.add(result.status)
        assert "is damaged" in result.stderr or result.report["state_hash"] == straight.report["state_hash"]
    assert 2 in statuses


@pytest.mark.parametrize("change, words", [
    (lambda case: case["MATERIALS"][0]["MAT_ParticleSPHFluid"].update(INITDENSITY=900), "the mass of phase1"),
    (lambda case: case[SPH].update(INITIALPARTICLESPACING=0.1), "began with 325 particles of phase1"),
    (lambda case: case["BINNING STRATEGY"].update(DOMAINBOUNDINGBOX="-1 -1 -1 2 4 1"), "outside DOMAINBOUNDINGBOX"),
    (lambda case: case.update({CONDITIONS: {"DIRICHLET_BOUNDARY_CONDITION": "boundaryphase 1"},
                               "FUNCT1": function("t", "0", "0")}), "needs the state 'reference position'"),
    (lambda case: (case.pop("PARTICLE GEOMETRY"), case[DYNAMIC].update(PHASE_TO_DYNLOADBALFAC="boundaryphase 1")),
     "particles of 'phase1'"),
    (lambda case: case["PARTICLE GEOMETRY"][1]["TANK"].update(TRANSLATE=[0.08, 0, 0]), "the TANK of line"),
    (lambda case: case["PARTICLE GEOMETRY"][0]["BOX"].update(UPPER=[2, 1, 0]), "the BOX of line"),
    (lambda case: case["PARTICLE GEOMETRY"].reverse(), "the TANK of line"),
    (lambda case: case[SPH].update(INITIALPARTICLESPACING=8e-5), "defines at least"),
])
def test_a_restart_that_does_not_fit_the_input_is_refused_by_name(sluice, change, words):
    case = sloshing(10, RESTARTEVERY=10)
    sluice(case, prefix="a")
    change(case)
    [error] = errors_in(sluice(case, "--restart=10", prefix="a", status=2))
    assert "does not fit the input" in error and words in error


@pytest.mark.parametrize("change, words", [("MATERIALS:0:MAT_ParticleDEM:INITDENSITY=7", "the density of phase1"),
                                           ("MATERIALS:0:MAT_ParticleDEM:INITRADIUS=0.09", "the radius of phase1"),
                                           ("PARTICLES:0=TYPE phase1 POS 1 0 0.5 RAD 0.1", "PARTICLES is not as in")])
def test_grains_cannot_be_changed_by_a_continuation(sluice, change, words):
    case = grains([grain([0, 0, 0.5])], 10, 1e-4)
    case[DYNAMIC]["RESTARTEVERY"] = 10
    sluice(case, prefix="a")
    assert words in sluice(case, "--restart=10", "--set", change, prefix="a", status=2).stderr


def test_a_mesh_wall_can_be_moved_by_a_continuation(sluice):
    def case(steps, height):
        settings = grains([grain([0, 0, 0.1])], steps, 1e-4, walls=[floor(TRANSLATE=[0, 0, height])],
                          gravity=(0, 0, -10), **DAMPED)
        settings[DYNAMIC]["RESTARTEVERY"] = 100
        return settings

    sluice(case(100, 0), prefix="a")
    lowered = sluice(case(5000, -0.05), "--restart=100", prefix="a")
    assert lowered.final()["Points"][0, 2] == pytest.approx(0.05, abs=2e-3)


@pytest.mark.parametrize("corner", [[1, 1, 0.6], [2, 1, 0.5]])
def test_a_solid_of_another_size_is_refused(sluice, corner):
    case = yaml.safe_load((FIXTURES / "version-4-solid/case.4C.yaml").read_text())
    case = {key: case[key] for key in ("MATERIALS", "STRUCTURE DOMAIN")}
    case["PROBLEM TYPE"] = {"PROBLEMTYPE": "Structure"}
    case["STRUCTURAL DYNAMIC"] = {"DYNAMICTYPE": "GenAlpha", "TIMESTEP": 0.01, "NUMSTEP": 2, "RESTARTEVERY": 1}
    sluice(case, prefix="a")
    case["STRUCTURE DOMAIN"]["top_corner_point"] = corner
    assert "another mesh, in which node" in sluice(case, "--restart=1", prefix="a", status=2).stderr


@pytest.mark.parametrize("options, prefix, words", [
    (["--restart=15"], "a", "has restarts of the steps 10, 20"),
    (["--restart=last_possible"], "typo", "no run has written under"),
    (["--restart=soon"], "a", "expected a step or last_possible"),
    (["--restartfrom=a"], "b", "--restartfrom needs --restart"),
])
def test_a_restart_that_is_not_there(sluice, options, prefix, words):
    sluice(sloshing(20, RESTARTEVERY=10), prefix="a")
    assert words in sluice(sloshing(20), *options, prefix=prefix, status=2).stderr


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("version-*")), ids=lambda folder: folder.name)
def test_a_restart_of_each_format_version_continues_to_the_values_of_its_input(sluice, folder):
    result = sluice(folder / "case.4C.yaml", "--restart=last_possible", f"--restartfrom={folder / 'run'}")
    assert result.report["steps"] > 0 and len(result.report["results"]) >= 3


def test_the_format_that_is_written_has_a_fixture(sluice):
    with h5py.File(restarts_under(sluice(sloshing(1, RESTARTEVERY=1)).prefix)[0] / "part-0.h5") as file:
        assert (FIXTURES / f"version-{file['format version'][0, 0]}").is_dir()
