import pytest

from cases import DAM_BREAK, coarse_dam_break
from sluice_tools import dam_break, runs

CASES = {
    "2d": lambda precision: [DAM_BREAK, *coarse_dam_break(600, PRECISION=precision)],
    "3d": lambda precision: [dam_break.INPUT, *runs.assignments({
        **dam_break.resolution(0.05), "PARTICLE DYNAMIC:NUMSTEP": 150, "PARTICLE DYNAMIC:PRECISION": precision})],
}


@pytest.mark.parametrize("precision", ["Double", "Mixed"])
@pytest.mark.parametrize("name", CASES)
def test_the_bits_depend_on_neither_threads_nor_memory_checks(sluice, name, precision, monkeypatch):
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")
    reports = [sluice(*CASES[name](precision), *options).report for options in
               (["--threads=1"], ["--threads=2"], ["--threads=2"], ["--threads=5"], ["--check-memory"])]
    assert len({report["state_hash"] for report in reports}) == 1
    assert reports[0]["timers"]["search::list"] > 0, "the run should be long enough to rebuild its lists"
    assert [report["loop_transfer_bytes"] for report in reports] == [0] * 5
    assert reports[-1]["peak_device_bytes"] > 0


def test_the_hash_sees_a_tiny_change(sluice):
    hashes = {sluice(DAM_BREAK, *coarse_dam_break(1, GRAVITY_ACCELERATION=f"0 {g} 0")).report["state_hash"]
              for g in ("-9.81", "-9.810000000000002")}
    assert len(hashes) == 2
