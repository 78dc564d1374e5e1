"""A run that cannot go on says why, once, with status 3."""
import re
from pathlib import Path

import numpy as np
import pytest

from cases import (CONDITIONS, DYNAMIC, SPH, box, errors_in, flow, fluid, free_particles, function, line, sloshing,
                   spilling)
from sluice import vtk


@pytest.mark.parametrize("integrator", ["VelocityVerlet", "SingleSweepVerlet"])
@pytest.mark.parametrize("exponent", [1, 7])
def test_a_step_that_is_too_large_is_named_and_the_state_can_be_viewed(sluice, integrator, exponent):
    case = sloshing(10**6, TIMESTEP=5e-3, DYNAMICTYPE=integrator)
    case["PROBLEM TYPE"]["NUMERICS"] = "Compatible"  # otherwise the step is divided
    case["MATERIALS"][0]["MAT_ParticleSPHFluid"]["EXPONENT"] = exponent
    alone, shared = (sluice(case, status=3, ranks=ranks) for ranks in (None, 3))
    what, cause, where = errors_in(shared)
    assert [what, cause] == errors_in(alone)[:2]
    step, particle = re.search(r"step (\d+) at t = [\d.]+: particle (\d+) of phase1 at the position \(", what).groups()
    assert int(step) < 50 and "TIMESTEP is 0.005, above the stable step of about 0.000474" in cause
    assert f"{shared.prefix}-failure-" in where
    state = vtk.read_step(Path(f"{shared.prefix}-vtk-files/failure-phase1-{int(step):05}.pvtu"))
    assert int(particle) in state["globalid"] and np.isfinite(state["Points"]).all()


def test_a_density_that_is_not_positive_is_named(sluice):
    """Particles that are packed much closer than their mass says, and fly apart."""
    shapes = [box([0, 0, 0], [0.2, 0.2, 0], SPACING=0.01)]
    case = flow(shapes, (-1, -1, -1, 1, 1, 1), 0.05, 100, 1e-3, fluid(BULK_MODULUS=1))
    case[CONDITIONS] = {"INITIAL_VELOCITY_FIELD": "phase1 1"}
    case["FUNCT1"] = function("200*x", "200*y", "0")
    assert re.search(r"in step 2 .* has the density -[\d.]+, which is not positive", sluice(case, status=3).stderr)


@pytest.mark.parametrize("steps", [4, 100])
def test_nan_stops_the_run_and_never_reaches_a_restart(sluice, steps):
    case = free_particles([line([0, 0, 0])], steps, 0.1, GRAVITY_ACCELERATION="0 -1 0", GRAVITY_RAMP_FUNCT=1,
                          RESTARTEVERY=2)
    case["FUNCT1"] = [{"SYMBOLIC_FUNCTION_OF_TIME": "sqrt(0.35-t)"}]
    result = sluice(case, status=3)
    assert "step 4 at t = 0.4: particle 0 of phase1" in result.stderr and "NaN" in result.stderr
    assert [path.name for path in Path(f"{result.prefix}-restart").iterdir()] == ["step-00002"]


@pytest.mark.parametrize("key, name", [("RESULTSEVERY", ".vtu"), ("RESTARTEVERY", ".h5")])
def test_a_file_that_cannot_grow_is_named(sluice, key, name):
    result = sluice(sloshing(10, **{key: 5}), status=3, wrapper=["prlimit", "--fsize=20000"])
    [error] = errors_in(result)
    assert re.search(rf"cannot write '.*{name}': File too large", error)
    assert not list(result.prefix.parent.glob("*-restart/*"))


def test_a_full_disk_under_one_rank_ends_all_with_one_message(sluice, tmp_path):
    """Once the run has made its folder, the later pieces of rank 1 become links to a device that is always full."""
    folder = tmp_path / "output/a-vtk-files"
    link = f"for k in $(seq -w 1 99); do ln -sf /dev/full {folder}/particle-phase1-owned-${{k}}000-1.vtu; done"
    script = f'(until [ -d {folder} ]; do sleep 0.01; done; {link}) 2>/dev/null & exec "$@"'
    result = sluice(sloshing(10**5, RESULTSEVERY=1000), status=3, ranks=2, prefix="a",
                    wrapper=["sh", "-c", script, "sh"])
    [error] = errors_in(result)
    assert re.fullmatch(r"error: cannot write '.*000-1.vtu': No space left on device", error)


def test_a_folder_that_cannot_be_made_is_named_before_the_run(sluice, tmp_path):
    (tmp_path / "output").mkdir()
    (tmp_path / "output/file").touch()
    [error] = errors_in(sluice(sloshing(10**8), status=3, prefix="file/a", ranks=2))
    assert "cannot make the folder" in error


def test_a_case_too_large_for_memory_is_refused_before_it_is_made(sluice):
    case = spilling(1)
    case[SPH]["INITIALPARTICLESPACING"] = 2e-5
    [error] = errors_in(sluice(case, status=3))
    assert re.search(r"too large: 10500000000000 particles need at least [\d.]+ TiB of .* is available", error)


def test_ranks_that_fail_alone_end_the_others_with_one_message(sluice):
    """Ranks 1 and 2 run out of memory in their first list build, while rank 0 waits for them."""
    cap = '[ "${OMPI_COMM_WORLD_RANK:-$PMI_RANK}" = 0 ] || set -- "$@" --device-memory=300kB; exec "$@"'
    case = spilling(100, NEIGHBOUR_SEARCH="Lists")
    case[SPH]["INITIALPARTICLESPACING"] = 0.035
    [error] = errors_in(sluice(case, "--check-memory", status=3, ranks=3, wrapper=["sh", "-c", cap, "sh"]))
    assert "out of device memory" in error


def test_the_sweeps_walk_the_cells_when_lists_do_not_fit(sluice):
    case = spilling(30, PRECISION="Mixed", TIMESTEP=2e-4, GRAVITY_ACCELERATION="500 0 0")
    case[SPH]["INITIALPARTICLESPACING"] = 0.01
    result = sluice(case, "--check-memory", "--device-memory=30MB")
    assert result.report["search"] == "Cells" and "lists do not fit in memory" in result.stdout
    case[DYNAMIC]["NEIGHBOUR_SEARCH"] = "Cells"
    assert sluice(case).report["state_hash"] == result.report["state_hash"]
