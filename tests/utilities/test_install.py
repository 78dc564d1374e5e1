"""What `cmake --install` and the .deb deliver, used away from the checkout."""
import os
import shutil
import subprocess
import sys

import pytest

from sluice_tools.runs import REPOSITORY


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_example(prefix, folder):
    shutil.copytree(prefix / "share/sluice/examples", folder / "examples")
    run(prefix / "bin/sluice", "examples/stirred_bowl_3d.4C.yaml", "--set", "PARTICLE DYNAMIC:MAXTIME=0.01", cwd=folder)
    run(sys.executable, prefix / "bin/sluice-plot", "output/stirred_bowl_3d-probe-blade.csv:force_z", cwd=folder)
    assert (folder / "output/stirred_bowl_3d-probe-blade.png").exists()
    assert (prefix / "share/sluice/sluice.schema.json").exists() and (prefix / "share/man/man1/sluice.1").exists()


def test_a_moved_installation_runs_an_example_and_serves_another_project(binary, tmp_path):
    run("cmake", "--install", binary.parent, "--prefix", tmp_path / "first", cwd=tmp_path)
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    run_example(prefix, tmp_path)
    shutil.copytree(REPOSITORY / "tests/package", tmp_path / "user")
    run("cmake", "-G", "Ninja", "-S", "user", "-B", "built", f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_CXX_COMPILER={os.environ.get('SLUICE_CXX', 'c++')}", cwd=tmp_path)
    assert f"{REPOSITORY}/src" not in (tmp_path / "built/build.ninja").read_text()
    run("cmake", "--build", "built", cwd=tmp_path)
    for program in ("user", "sweep"):
        run(tmp_path / "built" / program, cwd=tmp_path)


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian's tools")
def test_the_debian_package_names_its_libraries_and_runs_an_example(binary, tmp_path):
    run("cpack", "--config", binary.parent / "CPackConfig.cmake", cwd=tmp_path)
    [package] = tmp_path.glob("sluice_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends", cwd=tmp_path)
    assert all(library in depends for library in ("libpng", "libyaml-cpp", "libhdf5", "mpi"))
    run("dpkg-deb", "--extract", package, "root", cwd=tmp_path)
    run_example(tmp_path / "root/usr", tmp_path)
