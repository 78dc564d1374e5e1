"""The package sluice, against the command line and against closed forms."""
import gc
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import sluice as package
from cases import DYNAMIC, EXAMPLES, box, errors_in, free_particles, line
from short_cases import GRAVITY, collapse, liquid, pool, pulled_bar, tank, water
from sluice import InputError, InputWarning, RunError, Simulation
from sluice_tools import runs


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch, binary):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(binary.parent / "python"))
    monkeypatch.setattr(package, "__path__", [*package.__path__, str(binary.parent / "python/sluice")])


def run_script(*command, launcher=(), status=0):
    done = subprocess.run([*launcher, sys.executable, *command], text=True, capture_output=True, timeout=250)
    assert (done.returncode == 0) == (status == 0), done.stderr
    return done.stdout + done.stderr * (status != 0)


def by_id(particles, state):
    return particles[state][np.argsort(particles["id"])]


@pytest.mark.parametrize("check_memory", [False, True])
def test_a_run_in_pieces_that_is_looked_at_has_the_hash_of_the_command_line(sluice, check_memory):
    case = collapse(PROBES=[{"HEIGHT": {"NAME": "gauge", "AT": [0.1, 0, 0]}}])
    expected = sluice(case)
    simulation = Simulation(case, check_memory=check_memory, force=lambda particles, time: None)
    kept = []
    for until in (0.0137, 0.1, 0.21):
        simulation.advance(until=until)
        assert until <= simulation.time * (1 + 1e-9) < until + 1e-3
        kept += [simulation.particles()[state] for state in simulation.particles().states]
        kept += [simulation.particles().writable("velocity"), simulation.particles().on_device("density")]
        simulation.advance(steps=3)
    results = simulation.run()
    assert simulation.finish()["state_hash"] == expected.report["state_hash"]
    np.testing.assert_array_equal(by_id(simulation.particles(), "position"), expected.final()["Points"])
    assert simulation.probe("gauge")["height"] == pytest.approx(results.probes["gauge"]["height"][-1], rel=1e-9)


def test_an_array_is_no_copy_and_later_a_snapshot_that_can_harm_nothing(sluice):
    simulation = Simulation(collapse(), quiet=True)
    particles = simulation.particles()
    assert np.shares_memory(particles["velocity"], particles.writable("velocity"))
    with pytest.raises(ValueError, match="read-only"):
        particles["velocity"][0] = 1
    old, stale = particles["position"], particles.writable("velocity")
    values, part = old.copy(), stale[:, 0]
    simulation.advance(steps=200)
    with pytest.raises(ValueError, match="read-only"):
        stale[:] = np.nan
    part[:] = np.nan
    simulation.advance()
    assert simulation.finish()["state_hash"] == sluice(collapse()).report["state_hash"]
    del simulation, particles
    gc.collect()
    np.testing.assert_array_equal(old, values)


def test_written_states_take_effect_on_either_side():
    simulation = Simulation(water(box([0, 0, 0], [0.2, 0.2, 0]), time=0.2), check_memory=True)
    drop = simulation.particles()
    simulation.advance(steps=5)
    drop.writable("position")[:] += [30, 0, 0]
    drop.writable("velocity")[:, 0] = 1
    start = simulation.time
    simulation.advance()
    np.testing.assert_allclose(drop["position"].mean(axis=0), [30.1 + 0.2 - start, 0.1 - GRAVITY * 0.02, 0], atol=1e-6)


@pytest.mark.parametrize("name", ["numpy", "cupy", "torch"])
def test_a_library_reads_writes_and_pushes_on_the_side_of_the_kernels(name):
    library = pytest.importorskip(name)
    case = water(box([0.4, -0.1, 0], [0.6, 0.1, 0]), time=0.5, gravity=(0, 0, 0), materials=[liquid(BULK_MODULUS=1e6)])
    probe = Simulation(case).particles()
    if (probe.on_device("position").__dlpack_device__()[0] == 1) != (name == "numpy"):
        pytest.skip(f"{name} is not on the side of this build's kernels")
    mass = float(probe["mass"][0])

    def spring(particles, time):
        position = library.from_dlpack(particles.on_device("position"))
        return -16 * mass * (0 * position + position.mean(0))

    simulation = Simulation(case, "pushed", force=spring)
    velocity = library.from_dlpack(simulation.particles().on_device("velocity", writable=True))
    velocity[:, 1] = 2
    simulation.advance(steps=1)
    velocity[:] = np.nan
    simulation.advance()
    np.testing.assert_allclose(simulation.particles()["position"].mean(axis=0), [0.5 * np.cos(2), 0.5 * np.sin(2), 0],
                               atol=1e-4)
    report = simulation.finish()
    del simulation
    gc.collect()
    assert bool(library.isnan(velocity).all())
    assert report["loop_transfer_bytes"] == 0


def test_a_written_density_gives_its_pressure_and_a_nan_is_refused():
    simulation = Simulation(water(box([0, 0, 0], [0.4, 0.4, 0]), gravity=(0, 0, 0),
                                  materials=[liquid(BULK_MODULUS=1e6, EXPONENT=1)]))
    simulation.particles()["density"] = np.nan
    with pytest.raises(InputError, match="the density that was written for phase1 is not finite"):
        simulation.advance(steps=1)
    simulation.particles()["density"] = 1030
    simulation.advance(steps=0)
    np.testing.assert_allclose(simulation.particles()["pressure"], 3e4)


def test_a_run_that_was_finished_early_says_how_to_go_on_and_a_lost_force_is_refused():
    simulation = Simulation(pool(), "pool", force=lambda particles, time: None)
    with pytest.raises(InputError, match="call its finish"):
        Simulation(pool(), "pool")
    simulation.advance(steps=3)
    assert simulation.finish()["stopped_by"] == "script"
    with pytest.raises(RunError, match="last_possible"):
        simulation.advance()
    with pytest.raises(InputError, match="a script added a force"):
        Simulation(pool(), "pool", restart="last_possible")
    assert Simulation(pool(), "pool", restart="last_possible", force=lambda particles, time: None).step == 3


@pytest.mark.parametrize("matter", ["points", "fluid", "grains", "body"])
def test_a_spring_from_a_script_gives_a_harmonic_motion(matter):
    case = water(box([0.4, -0.1, 0], [0.6, 0.1, 0]), time=0.5, gravity=(0, 0, 0), materials=[liquid(BULK_MODULUS=1e6)])
    if matter == "points":
        case = free_particles([line([0.5, 0, 0])], 1000, 5e-4)
    if matter == "grains":
        case = {DYNAMIC: {"MAXTIME": 0.5}, f"{DYNAMIC}/DEM": {"NORMAL_STIFF": 1e4},
                "MATERIALS": [{"MAT": 1, "MAT_ParticleDEM": {"INITRADIUS": 0.01, "INITDENSITY": 2500}}],
                "PARTICLE GEOMETRY": [box([0.49, 0, 0], [0.51, 0.02, 0.02])]}
    if matter == "body":
        case["MATERIALS"].append({"MAT": 2, "MAT_ParticleSPHBoundary": {"INITDENSITY": 700}})
        case["PARTICLE GEOMETRY"] = [box([0.4, -0.1, 0], [0.6, 0.1, 0], PHASE="rigidphase"),
                                     box([0.4, 1, 0], [0.6, 1.1, 0])]
    phase = "rigidphase" if matter == "body" else "phase1"

    def spring(particles, time):
        mass = particles["mass"][:, None] if "mass" in particles.states else 1
        return mass * np.array([-16 * particles["position"][:, 0].mean(), 0, 0]) if particles.phase == phase else None

    simulation = Simulation(case, force=spring, check_memory=True)
    simulation.advance()
    assert simulation.particles(phase)["position"][:, 0].mean() == pytest.approx(0.5 * np.cos(2), abs=1e-4)


def test_a_steered_tank_moves_as_told_and_keeps_that_over_a_restart():
    case = water(box([0, 0, 0], [0.4, 0.2, 0]), tank(NAME="tub/1", MOTION={"STEERED": True}), time=0.3)

    def begin(prefix):
        simulation = Simulation(case, prefix)
        start = by_id(simulation.particles("boundaryphase"), "position")
        simulation.advance(until=0.1)
        simulation.steer("tub/1", velocity=[0.2, 0, 0])
        return simulation, start + [0.2 * (0.3 - simulation.time), 0, 0]

    whole, expected = begin("whole")
    whole.advance()
    np.testing.assert_allclose(by_id(whole.particles("boundaryphase"), "position"), expected, atol=1e-12)
    with begin("parts")[0] as first:
        first.advance(steps=77)
    second = Simulation(case, "parts", restart="last_possible")
    second.advance()
    assert second.finish()["state_hash"] == whole.finish()["state_hash"]
    assert package.read("parts").frames()[-1].time == pytest.approx(0.3)


def test_ctrl_c_stops_between_steps_also_from_within_a_force(sluice):
    def interrupt(particles, time):
        if time > 0.05 and not sent:
            sent.append(os.kill(os.getpid(), signal.SIGINT))

    sent = []
    simulation = Simulation(collapse(), force=interrupt)
    with pytest.raises(KeyboardInterrupt):
        simulation.advance()
    assert 0.05 < simulation.time < 0.051
    simulation.advance()
    assert simulation.finish()["state_hash"] == sluice(collapse()).report["state_hash"]


def test_mistakes_and_failures_have_the_text_of_the_command_line(sluice, write_case):
    path = write_case(pool(materials=[liquid(INITDENSTY=1)], PROBES=[{"HEIGHT": {"NAME": "a"}}]))
    with pytest.raises(InputError) as raised:
        Simulation(path)
    assert [f"error: {text}" for text in str(raised.value).splitlines()] == errors_in(sluice(path, status=2))

    path = write_case({**collapse(), DYNAMIC: {"MAXTIME": 1, "GRAVITY_ACCELERATION": [0, -10, 0], "TIMESTEP": 0.01,
                                               "TIMESTEP_FACTOR": 50}})
    simulation = Simulation(path)
    with pytest.raises(RunError) as raised:
        simulation.advance()
    assert f"error: {str(raised.value).splitlines()[0]}" == errors_in(sluice(path, status=3))[0]
    with pytest.raises(RunError, match="cannot go on"):
        simulation.advance()
    with pytest.warns(InputWarning, match="earlier run"):
        Simulation(path, simulation.prefix)


@pytest.mark.parametrize("call, message", [
    (lambda run: run.particles("phase2"), "no phase 'phase2'"), (lambda run: run.particles()["presure"], "'pressure'"),
    (lambda run: run.particles().writable("mass"), "cannot be written"),
    (lambda run: run.solid["velocity"], "no solid"),
    (lambda run: run.particles("boundaryphase").writable("position"), "cannot be written"),
    (lambda run: run.advance(until=5), "raise MAXTIME"), (lambda run: run.steer("tank"), "STEERED"),
    (lambda run: run.probe("gauge"), "no probe"), (lambda run: package.read("output/other"), "that folder has case")])
def test_a_wrong_call_is_named_and_the_run_goes_on(call, message):
    simulation = Simulation(pool())
    with pytest.raises(InputError, match=message):
        call(simulation)
    simulation.advance(steps=2)
    assert simulation.step == 2


@pytest.mark.parametrize("force, error", [
    (lambda particles, time: np.zeros((3, 3)), ValueError), (lambda particles, time: 1 / 0, ZeroDivisionError),
    (lambda particles, time: particles.writable("velocity"), RunError)])
def test_a_wrong_force_is_an_exception(force, error):
    with pytest.raises(error):
        Simulation(pool(), force=force)


def test_another_thread_is_refused():
    simulation, errors = Simulation(pool()), []
    thread = threading.Thread(target=lambda: errors.append(pytest.raises(RunError, simulation.advance)))
    thread.start()
    thread.join()
    assert "one thread" in str(errors[0].value)


def test_a_solid_is_seen_while_it_runs_and_read_from_any_ranks(sluice):
    simulation = Simulation(pulled_bar())
    simulation.advance()
    for nodes in (simulation.solid, package.read(sluice(pulled_bar(), ranks=3).prefix).frames()[-1]):
        np.testing.assert_allclose(nodes["displacement"][:, 0], 5e-6 * nodes["position"][:, 0], atol=3e-8)
    assert len(nodes["offsets"]) == 32 and sorted(nodes["connectivity"]) == list(range(8 * 32))


def test_a_script_runs_on_ranks_and_a_failure_on_one_ends_all(sluice, write_case):
    path = write_case(collapse())
    script = f"import sluice; run = sluice.Simulation({str(path)!r}, quiet=True); run.advance(steps=9); "
    output = run_script("-c", script + "run.advance(); print(run.finish()['state_hash'])", launcher=runs.launcher(2))
    assert "".join(output.split()) == sluice(path).report["state_hash"] * 2  # the ranks' lines may interleave
    expected = sluice(path).final()
    np.testing.assert_array_equal(package.read(Path("output") / path.name.split(".")[0]).frames()[-1]["position"],
                                  expected["Points"])
    failing = script + "assert 0 not in run.particles()['id'], 'only here'; run.advance()"
    assert "only here" in run_script("-c", failing, launcher=runs.launcher(2), status=1)


def numbers_in(text):
    return [float(number) for number in re.findall(r"\d+\.\d+", text)]


def test_the_sweep_finds_ritters_depths():
    rows = np.reshape(numbers_in(run_script(EXAMPLES / "sweep.py")), (3, 3))
    np.testing.assert_allclose(rows[:, 1], rows[:, 2], rtol=0.06)
    assert Path("output/sweep.png").exists()


def test_the_calibration_finds_the_viscosity():
    assert numbers_in(run_script(EXAMPLES / "calibration.py"))[-1] == pytest.approx(2, rel=0.02)


def test_the_controller_reaches_its_level():
    level, piston = numbers_in(run_script(EXAMPLES / "controller.py"))
    assert level == pytest.approx(0.24, abs=0.002) and piston == pytest.approx(0.1, abs=0.01)


def test_the_scripts_of_the_manual_run():
    def blocks_of(page, language):
        return "".join(re.findall(rf"```{language}\n(.*?)```", (runs.REPOSITORY / "docs" / page).read_text(), re.S))

    Path("dam.yaml").write_text(blocks_of("tutorial.md", "yaml"))
    depths = numbers_in(run_script("-c", blocks_of("tutorial.md", "python")))[1::2]
    assert depths == pytest.approx([0.058, 0.094, 0.129], abs=0.002)
    assert "layout:" in run_script("-c", blocks_of("python.md", "python"))
