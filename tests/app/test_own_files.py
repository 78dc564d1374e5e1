"""A run changes and moves only files that sluice wrote, and what it writes is whole."""
import re
import subprocess
from pathlib import Path

import pytest
from matplotlib.image import imread

from cases import EXAMPLES, clock_of, errors_in, first_solve_in_brief, free_particles, line, sloshing, wave_tank
from sluice import vtk
from sluice_tools import runs

FAULTS = Path(__file__).parent / "faults"


def contents_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def put(path, words="mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(words)
    return path


@pytest.mark.parametrize("name", ["a.run", "a-probe-POINT.csv", "a-particle-phase1-owned.pvd",
                                  "a-pictures/speed-00000000.png", "a-restart/step-00115/part-0.h5"])
def test_a_run_that_needs_the_name_of_a_users_file_is_refused(sluice, tmp_path, name):
    put(tmp_path / "output" / name)
    [error] = errors_in(sluice(wave_tank(1), prefix="a", status=2))
    assert name in error and contents_of(tmp_path / "output") == {Path(name): b"mine"}


def test_a_continuation_passes_over_a_prefix_with_a_users_file(sluice, tmp_path):
    sluice(sloshing(5, RESTARTEVERY=5), prefix="a")
    files = [put(tmp_path / "output" / name) for name in ("a-1.run", "a-2-particle-phase1-owned.pvd")]
    assert sluice(sloshing(6), "--restart=5", prefix="a").prefix.name == "a-3"
    assert all(file.read_text() == "mine" for file in files)


def test_a_report_replaces_only_a_report(binary, write_case, tmp_path):
    def run(report, *options):
        return subprocess.run([binary, case, tmp_path / "a", f"--report={report}", *options], capture_output=True)

    case = write_case(free_particles([line([0, 0, 0])], 1, 0.1))
    before = case.read_text()
    assert [run(case).returncode, run(case, "--check").returncode] == [2, 2] and case.read_text() == before
    assert [run(tmp_path / "report.json").returncode for _ in range(2)] == [0, 0]
    assert b'"state_hash"' in run("/dev/stdout").stdout
    assert run(tmp_path / "a-particle-phase1-owned.pvd").returncode == 2 and len(runs.list_steps(tmp_path / "a")) == 2


def test_a_check_replaces_only_its_own_picture(sluice, tmp_path):
    mine = put(tmp_path / "output/a-check.png")
    assert "is not a picture of sluice" in sluice(sloshing(1), "--check", prefix="a").stderr
    assert mine.read_text() == "mine"
    for _ in range(2):
        assert "b-check.png" in sluice(sloshing(1), "--check", prefix="b").stdout
    assert imread(tmp_path / "output/b-check.png").ndim == 3


def test_a_new_run_moves_all_files_of_the_earlier_one_and_no_others(sluice, tmp_path):
    folder = tmp_path / "output"
    case = wave_tank(2, RESTARTEVERY=1, WRITE_GHOSTED_PARTICLES=True)
    sluice(case, prefix="r", ranks=2)
    own = contents_of(folder)
    for neighbour in ("r-probe-x", "r-1"):
        sluice(case, prefix=neighbour)
    for name in ("r-probe-measured.csv", "r-pictures/speed.mp4", "r-vtk-files/notes.txt", "r-failure-phase1.pvd"):
        put(folder / name)
    others = {path: data for path, data in contents_of(folder).items() if path not in own}
    sluice(free_particles([line([0, 0, 0])], 1, 0.1, PHASE_TO_DYNLOADBALFAC="phase2 1") | {"PARTICLES": []}, prefix="r")
    assert contents_of(folder / "r-earlier-1") == own
    assert others.items() <= contents_of(folder).items()


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.name)
def test_the_list_of_a_run_names_all_its_files(sluice, tmp_path, example):
    sluice(example, "--set", f"{clock_of(example)}:NUMSTEP=0", *first_solve_in_brief(example), prefix="a", status=None)
    names = [row.split("\t")[0] for row in (tmp_path / "output/a.run").read_text().splitlines()[1:]]
    pattern = "|".join(re.escape(name).replace(r"\\d", r"\d+") for name in [*names, ".run"])
    assert all(re.fullmatch(f"a({pattern})", str(path)) for path in contents_of(tmp_path / "output"))


def test_a_list_that_cannot_grow_stays_whole(sluice):
    case = free_particles([line([0, 0, 0])], 200, 0.001, RESULTSEVERY=1)
    result = sluice(case, status=3, wrapper=["prlimit", "--fsize=4000"])
    assert ".pvd': File too large" in result.stderr
    steps = runs.list_steps(result.prefix)
    assert len(steps) > 20 and len(vtk.read_step(steps[-1][1])["globalid"]) == 1


def test_a_table_that_cannot_grow_ends_with_a_whole_row(sluice):
    case = {**sloshing(200), "PROBES": [{"TOTALS": {"NAME": "all", "EVERY": 1}}]}
    result = sluice(case, status=3, wrapper=["prlimit", "--fsize=3000"])
    rows = Path(f"{result.prefix}-probe-all.csv").read_text()
    assert ".csv': File too large" in result.stderr and rows.endswith("\n") and rows.count("\n") > 20


def test_a_restart_that_cannot_be_written_after_netcdf_was_used_ends_with_status_3(sluice):
    result = sluice(FAULTS / "exodus.yaml", "--set", "STRUCTURAL DYNAMIC:RESTARTEVERY=1", "--set",
                    "IO/RUNTIME VTK OUTPUT:INTERVAL_STEPS=-1", status=None, wrapper=["prlimit", "--fsize=3072"])
    if "netCDF" in result.stderr:
        pytest.skip("Exodus files need netCDF")
    assert result.status == 3 and ".h5': File too large" in result.stderr
