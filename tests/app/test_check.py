"""--check, and input as people type it."""
import re
import subprocess

import pytest
from matplotlib.image import imread

from cases import CONDITIONS, DYNAMIC, EXAMPLES, SPH, box, errors_in, line, still_water


@pytest.mark.parametrize("ranks", [None, 2])
def test_it_describes_and_draws_the_start_and_simulates_nothing(sluice, tmp_path, ranks):
    case = still_water(1000, [box([0, 0, 0], [0.1, 0.1, 0], PHASE="boundaryphase", NAME="step")], TIMESTEP=0.01)
    case["PARTICLES"] = [line([0.21, 0.21, 0]), line([0.31, 0.117, 0]), line([0.21, -0.01, 0])]
    result = sluice(case, "--check", "--check-memory", ranks=ranks)
    assert result.report["steps"] == 0 and [path.name for path in (tmp_path / "output").iterdir()] == ["run0-check.png"]
    for expected in ("278 phase1", "stable step: about 0.000237", "42 sub-steps", "leaves 25 particles out for 'step'",
                     "memory:    about ", "3 particles are coincident with another; 5 overlap one"):
        assert expected in result.stdout
    for expected in ("of phase1 are coincident with one of phase1; the first is particle 0 at (0.21, 0.21, 0)",
                     "1 particles of phase1 are coincident with one of boundaryphase"):
        assert expected in result.stderr
    red, _, blue = imread(tmp_path / "output/run0-check.png").T
    assert 0.2 < (blue > red + 0.4).mean() < 0.5


def test_it_reports_all_independent_mistakes_at_once_and_no_other(sluice):
    case = still_water(0, [{"SPHERE": {"CENTER": [0, 0, 0], "RADIUS": 0.1, "WITHIN": "jar"}}], MAXTIM=1,
                       PHASE_TO_MATERIAL_ID="phase1 7 boundaryphase 1")
    case.update({CONDITIONS: {"INITIAL_VELOCITY_FIELD": "phase1 3"}, "PICTURES": [{"NAME": "a", "EVERY": "often"}],
                 "PROBE": []})
    errors = errors_in(sluice(case, "--check", status=2))
    expected = ["did you mean 'MAXTIME'", "EVERY: expected an integer", "did you mean 'PROBES'", "no section FUNCT3",
                "no entry MAT: 7", "needs a MAT_ParticleSPHBoundary", "has the NAME 'jar'"]
    assert len(errors) == len(expected) and all(words in error for words, error in zip(expected, errors))


@pytest.mark.parametrize("example, key", [
    ("chute", "LOWER"), ("flexible_plate_3d", "STRESS_RANGE"), ("flip_surge_3d", "SPECIES"),
    ("heated_pipe", "THERMAL DYNAMIC"), ("melt_pool_3d", "PHASE_TO_MATERIAL_ID"), ("moored_float_2d", "FAIRLEAD"),
    ("moored_float_2d", "TO"), ("peristalsis_3d", "CYLINDER"), ("powder_bed", "THERMO DOMAIN")])
def test_a_misspelt_key_brings_no_other_mistake_with_it(sluice, tmp_path, example, key):
    (tmp_path / "data").symlink_to(EXAMPLES / "data")
    case = tmp_path / "case.yaml"
    case.write_text(re.sub(rf"\b{key}:", f"{key}X:", (EXAMPLES / f"{example}.4C.yaml").read_text()))
    errors = errors_in(sluice(case, "--check", status=2))
    assert errors and all(f"'{key}X'" in error for error in errors)


def test_a_heap_of_coincident_particles_is_refused(sluice):
    case = {**still_water(1), "PARTICLES": [line([0.2, 0.4, 0])] * 25000}
    assert "25000 particles lie within one support radius" in sluice(case, status=3).stderr


@pytest.mark.parametrize("retype", [
    lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(), lambda text: text.encode("utf-16"),
    lambda text: text.lower().encode(),
    lambda text: text.upper().replace("DATA/PADDLE.CSV", "data/paddle.csv").encode(),
    lambda text: re.sub(r'"phase1 1 boundaryphase (\d)"', r"{phase1: 1, boundaryphase: \1}", text).encode(),
    lambda text: re.sub(r"\[([-\d., ]+)\]", r'"\1"', text).encode(), lambda text: re.sub(
        r"\b0\.(\d)", r".\1", text).replace(": 1000", ": 1000.").replace("MAT: 1\n", "MAT: 1.\n").encode()
], ids=["windows", "utf16", "lower", "upper", "maps", "strings", "numbers"])
def test_a_file_as_people_type_it_gives_the_same_bits(sluice, tmp_path, retype):
    clean = EXAMPLES / "wave_tank_2d.4C.yaml"
    (tmp_path / "data").symlink_to(EXAMPLES / "data")
    (tmp_path / "typed.yaml").write_bytes(retype(clean.read_text()))
    options = ["--set", f"{DYNAMIC}:NUMSTEP=3", "--set", f"{SPH}:INITIALPARTICLESPACING=0.05", "--set", "PICTURES=[]"]
    as_typed, as_shipped = (sluice(path, *options) for path in (tmp_path / "typed.yaml", clean))
    assert as_typed.report["state_hash"] == as_shipped.report["state_hash"]


@pytest.mark.parametrize("text, message", [
    ("TITLE: " + "[" * 100_000, "levels deep"), ("".join(f"S{k}: 1\n" for k in range(20_000)), "more than 10000 keys"),
    ("FUNCT1: [{SYMBOLIC_FUNCTION_OF_TIME: " + "1+" * 60_000 + "1}]", "longer than 100000 characters"),
    ("PROBES: [" + "1," * 100_001 + "]", "at most 100000 entries"), ("INCLUDES: huge.yaml", "larger than 4.0 GiB")],
    ids=["nesting", "keys", "expression", "entries", "file"])
def test_input_beyond_a_limit_is_refused_by_it(binary, tmp_path, text, message):
    with open(tmp_path / "huge.yaml", "wb") as sparse:
        sparse.truncate(5 << 30)
    (tmp_path / "case.yaml").write_text(text)
    done = subprocess.run([binary, "case.yaml"], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2 and message in done.stderr
