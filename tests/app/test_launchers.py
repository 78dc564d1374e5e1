"""What sluice takes from the environment of a job."""
import json
import os
import subprocess

import pytest

from cases import free_particles, line, sloshing
from solid_cases import cantilever
from sluice_tools import runs

INTERACTIVE_JOB = {"SLURM_JOBID": "7", "SLURM_JOB_ID": "7", "SLURM_STEPID": "0", "SLURM_STEP_ID": "0",
                   "SLURM_NODELIST": "localhost", "SLURM_PROCID": "0", "SLURM_NTASKS": "4", "SLURM_NNODES": "1"}


@pytest.mark.parametrize("variables", [INTERACTIVE_JOB, {**INTERACTIVE_JOB, "PMI_RANK": "0", "SLUICE_MPI": "0"}])
def test_a_job_without_a_launcher_runs_as_one_rank(sluice, variables):
    wrapper = ["env", *(f"{name}={value}" for name, value in variables.items())]
    assert sluice(free_particles([line([0, 0, 0])], 1, 0.1), wrapper=wrapper).report["ranks"] == 1
    assert sluice(cantilever(1, "Statics", LINEAR_METHOD="Multigrid"), wrapper=wrapper).report["ranks"] == 1


def test_mpi_can_be_turned_off_under_a_launcher(binary):
    done = subprocess.run([*runs.launcher(2), binary, "--version"], env={**os.environ, "SLUICE_MPI": "0"}, text=True,
                          capture_output=True)
    assert done.stdout.count(subprocess.check_output([binary, "--version"], text=True).splitlines()[0]) == 2


def test_multigrid_does_not_join_the_launchers_ranks_when_mpi_is_turned_off(sluice, binary, write_case, tmp_path):
    case = write_case(cantilever(1, "Statics", LINEAR_METHOD="Multigrid"))
    script = f'SLUICE_MPI=0 exec "$@" "{tmp_path}/alone$$" "--report={tmp_path}/alone$$.json"'
    subprocess.run([*runs.launcher(2), "sh", "-c", script, "sh", binary, case], capture_output=True, timeout=300)
    hashes = [json.loads(path.read_text())["state_hash"] for path in tmp_path.glob("alone*.json")]
    assert hashes == 2 * [sluice(case).report["state_hash"]]


def test_open_mpi_is_not_told_by_a_variable_of_mpich_to_take_device_buffers(sluice):
    version = subprocess.run([*runs.launcher(1)[:-2], "--version"], text=True, capture_output=True).stdout
    if "open-mpi" not in version:
        pytest.skip("this is not Open MPI")
    plain, of_mpich, asked = (
        sluice(sloshing(5), "--check-memory", ranks=2, wrapper=["env", variable]).report["loop_transfer_bytes"]
        for variable in ("SLUICE_GPU_AWARE_MPI=", "MPICH_GPU_SUPPORT_ENABLED=1", "SLUICE_GPU_AWARE_MPI=1"))
    assert plain == of_mpich > asked
