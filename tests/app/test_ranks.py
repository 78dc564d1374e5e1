"""A run on several ranks is the same run."""
import os

import numpy as np
import pytest

from cases import DYNAMIC, errors_in, flow, fluid, free_particles, line, sheared_layers, sloshing, spilling
from sluice import vtk
from sluice_tools import runs


@pytest.mark.parametrize("precision", ["Double", "Mixed"])
@pytest.mark.parametrize("case, steps", [(sloshing, 1500), (sheared_layers, 400), (spilling, 400)])
def test_the_bits_are_the_same_on_1_to_5_ranks(sluice, case, steps, precision):
    reports = [sluice(case(steps, PRECISION=precision), *options, ranks=ranks).report
               for ranks, options in [(1, []), (2, []), (3, ["--check-memory"]), (4, []), (5, [])]]
    assert [report["ranks"] for report in reports] == [1, 2, 3, 4, 5]
    assert len({(report["state_hash"], str(report["particles"])) for report in reports}) == 1
    assert all(report["balance"]["most_ghosts"] > 0 for report in reports[1:])


def test_particles_that_leave_are_counted_by_face_over_all_ranks(sluice):
    alone, shared = (sluice(spilling(400), ranks=ranks) for ranks in (None, 3))
    [warning] = [text for text in alone.stderr.splitlines() if "left the domain" in text]
    assert f"warning: {480 - alone.report['particles']['phase1']} particles" in warning and "through x+" in warning
    assert shared.stderr.count(warning) == 1


def test_walking_the_cells_has_the_same_bits_on_any_ranks_and_follows_the_lists(sluice):
    results = [sluice(sheared_layers(200, NEIGHBOUR_SEARCH=search, RESULTSEVERY=200), ranks=ranks)
               for search, ranks in [("Lists", None), ("Cells", None), ("Cells", 3)]]
    assert [result.report["search"] for result in results] == ["Lists", "Cells", "Cells"]
    assert results[1].report["state_hash"] == results[2].report["state_hash"]
    np.testing.assert_allclose(results[1].final()["Points"], results[0].final()["Points"], atol=1e-10)


def test_the_regions_follow_the_water(sluice):
    result = sluice(sloshing(3000, RESULTSEVERY=3000), ranks=2)
    water = result.final()
    assert result.report["balance"]["rebalances"] > 0 and water["Points"][:, 0].mean() > 1.5
    assert 0.3 < np.mean(water["owner"] == 0) < 0.7


def test_each_rank_writes_its_piece_and_its_ghosts(sluice):
    result = sluice(sloshing(100, RESULTSEVERY=100, WRITE_GHOSTED_PARTICLES=True), ranks=3)
    water, folder = result.final(), runs.list_steps(result.prefix)[-1][1].parent
    assert len(water["globalid"]) == 13 * 25
    for rank in range(3):
        owned, ghosts = (vtk.read_piece(folder / f"particle-phase1-{kind}-00100-{rank}.vtu")
                         for kind in ("owned", "ghosted"))
        assert set(owned["owner"]) == {rank} and rank not in ghosts["owner"]
        for name in ("Points", "pressure", "owner"):
            np.testing.assert_array_equal(ghosts[name], water[name][ghosts["globalid"]])
        gaps = np.linalg.norm(water["Points"][:, None] - owned["Points"], axis=2).min(axis=1)
        assert set(np.flatnonzero(gaps < 0.24)) <= {*owned["globalid"], *ghosts["globalid"]}


@pytest.mark.parametrize("count", [0, 1, 2])
@pytest.mark.parametrize("interacts", [False, True])
def test_more_ranks_than_particles(sluice, count, interacts):
    case = flow([], (-1, -1, -1, 1, 1, 1), 0.05, 60, 1e-3, fluid()) if interacts else free_particles([], 60, 1e-3)
    case["PARTICLES"] = [line([0.04 * k, 0, 0]) for k in range(count)]
    case[DYNAMIC].update(GRAVITY_ACCELERATION="0 -100 0", RESTARTEVERY=30)
    alone, shared = sluice(case), sluice(case, ranks=4, prefix="shared")
    continued = sluice(case, "--restart=30", ranks=3, prefix="shared")
    assert alone.report["state_hash"] == shared.report["state_hash"] == continued.report["state_hash"]
    assert len(shared.final()["globalid"]) == shared.report["particles"]["phase1"] == count


def test_only_messages_cross_to_the_host_and_not_even_those_if_mpi_takes_device_buffers(sluice, monkeypatch):
    still = sloshing(10, GRAVITY_ACCELERATION="0 0 0")
    staged = sluice(still, "--check-memory", ranks=2).report
    records_per_step = 2 * 2 * 2 * staged["balance"]["most_ghosts"]  # twice a step, out and in, on two ranks
    assert 0 < staged["loop_transfer_bytes"] <= 10 * records_per_step * 64
    if staged["backend"] == "Cuda":
        return  # only a real CUDA-aware MPI could go on
    monkeypatch.setenv("SLUICE_GPU_AWARE_MPI", "1")
    direct = sluice(still, "--check-memory", ranks=2).report
    assert direct["loop_transfer_bytes"] == 0 and direct["state_hash"] == staged["state_hash"]


def test_ranks_share_the_cores_and_warn_of_too_many_threads(sluice, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    cores = sorted(os.sched_getaffinity(0))[:2]
    confined = ["taskset", "-c", ",".join(map(str, cores))]
    result = sluice(sloshing(1), ranks=len(cores), wrapper=confined)
    if result.report["backend"] != "OpenMP":
        pytest.skip("needs threads")
    assert f"{len(cores)} rank" in result.stdout and " x 1 thread on 1 node" in result.stdout
    assert "oversubscribed" not in result.stderr
    assert "oversubscribed" in sluice(sloshing(1), "--threads=3", wrapper=confined).stderr


def test_a_mistake_in_the_input_is_reported_once(sluice):
    result = sluice(sloshing(1, TIMESTEP=-1), status=2, ranks=3)
    assert len(errors_in(result)) == 1 and "TIMESTEP" in result.stderr
