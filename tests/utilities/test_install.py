"""What `cmake --install` and the .deb deliver, used away from the checkout."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from cases import DYNAMIC, free_particles, line, probe, still_water
from grain_cases import grain, grains
from sluice_tools.runs import REPOSITORY


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    """An installation in `moved`, and the programs of tests/package in `built`."""
    folder = tmp_path_factory.mktemp("installation")
    build = Path(os.environ.get("SLUICE", REPOSITORY / "build/default/sluice")).resolve().parent
    run("cmake", "--install", build, "--prefix", folder / "first", cwd=folder)
    prefix = (folder / "first").rename(folder / "moved")
    shutil.copytree(REPOSITORY / "tests/package", folder / "user")
    run("cmake", "-G", "Ninja", "-S", "user", "-B", "built", f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_CXX_COMPILER={os.environ.get('SLUICE_CXX', 'c++')}", cwd=folder)
    run("cmake", "--build", "built", "-j2", cwd=folder)
    return folder


def run_example(prefix, folder):
    shutil.copytree(prefix / "share/sluice/examples", folder / "examples")
    run(prefix / "bin/sluice", "examples/stirred_bowl_3d.4C.yaml", "--set", "PARTICLE DYNAMIC:MAXTIME=0.01", cwd=folder)
    run(sys.executable, prefix / "bin/sluice-plot", "output/stirred_bowl_3d-probe-blade.csv:force_z", cwd=folder)
    assert (folder / "output/stirred_bowl_3d-probe-blade.png").exists()
    assert (prefix / "share/sluice/sluice.schema.json").exists() and (prefix / "share/man/man1/sluice.1").exists()


def test_a_moved_installation_runs_an_example_and_serves_another_project(installation, tmp_path):
    run_example(installation / "moved", tmp_path)
    assert f"{REPOSITORY}/src" not in (installation / "built/build.ninja").read_text()
    for program in ("user", "sweep"):
        run(installation / "built" / program, cwd=tmp_path)


def with_charges(case, **keys):
    case[f"{DYNAMIC}/CHARGES"] = {"CHARGE": 2, "STRENGTH": 50, "RANGE": 0.1, **keys}
    return case


class TestAModelFromOutside:
    @pytest.fixture
    def binary(self, installation):
        return installation / "built/charges"

    def test_two_charges_part_with_the_energy_of_their_spring(self, sluice):
        case = with_charges(free_particles([line([0, 0, 0]), line([0.024, 0.032, 0])], 2000, 1e-4))
        first, second = sluice(case).final()["velocity"]
        np.testing.assert_allclose(second - first, np.sqrt(2 * 50) * 2 * 0.06 * np.array([0.6, 0.8, 0]), rtol=1e-5)
        np.testing.assert_allclose(first + second, 0, atol=1e-12)

    def test_its_keys_are_checked_and_described(self, sluice, binary, tmp_path):
        case = with_charges(free_particles([line([0, 0, 0])], 1, 1e-4), LEAKGE=1)
        assert "did you mean 'LEAKAGE'" in sluice(case, status=2).stderr
        assert "The rate at which charge is lost." in run(binary, "--input-reference", cwd=tmp_path)

    @pytest.mark.parametrize("matter", ["points", "fluid", "grains"])
    def test_it_gets_ranks_restarts_output_and_probes(self, sluice, matter):
        places = np.random.default_rng(1).uniform(-0.25, 0.25, (150, 3))
        lattice = 0.07 * np.stack(np.meshgrid(*[np.arange(5)] * 3), axis=-1).reshape(-1, 3)
        case = {"points": free_particles([line(place) for place in places], 200, 5e-4),
                "fluid": still_water(200, TIMESTEP=2e-4),
                "grains": grains([grain(place, 0.034) for place in lattice], 200, 2e-4, MAX_RADIUS=0.1)}[matter]
        case[DYNAMIC]["RESTARTEVERY"] = 80
        plain = sluice(case)
        case = with_charges(case, LEAKAGE=5)
        if matter == "fluid":
            case["PROBES"] = [{"POINT": {"NAME": "middle", "AT": [0.2, 0.15, 0], "FIELDS": "charge", "EVERY": 10}}]
        whole = sluice(case)
        assert np.abs(whole.final()["velocity"] - plain.final()["velocity"]).max() > 0.05
        np.testing.assert_allclose(whole.final()["charge"], 2 * np.exp(-5 * 200 * case[DYNAMIC]["TIMESTEP"]), rtol=1e-6)
        if matter == "fluid":
            series = probe(whole, "middle")
            np.testing.assert_allclose(series["charge"], 2 * np.exp(-5 * series["time"]), rtol=1e-5)
        others = [sluice(case, ranks=3), sluice(case, "--check-memory"),
                  sluice(case, "--restart=80", f"--restartfrom={whole.prefix}", ranks=2)]
        assert {result.report["state_hash"] for result in others} == {whole.report["state_hash"]}


class TestAFieldFromOutside:
    @pytest.fixture
    def binary(self, installation):
        return installation / "built/lumped_body"

    def test_it_shares_the_clock_and_gets_probes_ranks_and_restarts(self, sluice):
        case = still_water(300, ADAPTIVE_TIMESTEP=True, TIMESTEP=1, RESTARTEVERY=100)
        case["LUMPED BODY"] = {"TEMPERATURE": 80, "TIME_CONSTANT": 1e-3}
        case["PROBES"] = [{"LUMPED": {"NAME": "body", "EVERY": 10}}]
        whole = sluice(case)
        continued = sluice(case, "--restart=100", f"--restartfrom={whole.prefix}", ranks=2)
        for result in (whole, continued):
            series = probe(result, "body")
            np.testing.assert_allclose(series["time"], np.linspace(0, 300e-4, 31), err_msg="its step is the shortest")
            np.testing.assert_allclose(series["temperature"], 80 * np.exp(-series["time"] / 1e-3), rtol=1e-6)


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian's tools")
def test_the_debian_package_names_its_libraries_and_runs_an_example(binary, tmp_path):
    run("cpack", "--config", binary.parent / "CPackConfig.cmake", cwd=tmp_path)
    [package] = tmp_path.glob("sluice_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends", cwd=tmp_path)
    assert all(library in depends for library in ("libpng", "libyaml-cpp", "libhdf5", "mpi"))
    run("dpkg-deb", "--extract", package, "root", cwd=tmp_path)
    run_example(tmp_path / "root/usr", tmp_path)
