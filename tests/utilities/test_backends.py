"""A Kokkos that sluice cannot run on is refused when configuring."""
import subprocess

import pytest

from sluice_tools.runs import REPOSITORY


@pytest.mark.parametrize("devices, version, message", [
    ("SYCL;SERIAL", "4.7.1", "has the backend SYCL"),
    ("OPENMP;OPENACC", "4.7.1", "has the backend OPENACC"),
    ("HIP;SERIAL", "3.4.1", "HIP needs Kokkos 4"),
    ("HIP;OPENMP", "4.7.1", None),
])
def test_the_backends_of_a_named_kokkos(tmp_path, devices, version, message):
    (tmp_path / "KokkosConfig.cmake").write_text(f"set(Kokkos_DEVICES {devices})\nset(Kokkos_VERSION {version})\n")
    (tmp_path / "CMakeLists.txt").write_text(
        f'cmake_minimum_required(VERSION 3.25)\nproject(mock NONE)\ninclude("{REPOSITORY}/cmake/kokkos.cmake")\n')
    done = subprocess.run(["cmake", "-G", "Ninja", "-B", "build", f"-DKokkos_ROOT={tmp_path}"], cwd=tmp_path,
                          capture_output=True, text=True)
    assert (done.returncode == 0) == (message is None), done.stderr
    assert (message or "") in " ".join(done.stderr.split())
