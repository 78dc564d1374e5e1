"""What a user sees of a mistake."""
import subprocess

import pytest

from cases import CONDITIONS, DAM_BREAK, DYNAMIC, EXAMPLES, SPH, clock_of, coarse_dam_break, first_solve_in_brief
from sluice_tools import runs

FLUID = "MATERIALS:0:MAT_ParticleSPHFluid"
WALL = "MAT_ParticleSPHBoundary: {INITDENSITY: 1000}"
SCALAR = "[{SYMBOLIC_FUNCTION_OF_TIME: t}]"
SHORT_TABLE = ("[{SYMBOLIC_FUNCTION_OF_TIME: a}, {VARIABLE: 0, NAME: a, TYPE: linearinterpolation, NUMPOINTS: 2, "
               "TIMES: [0, 1], VALUES: [0, 1]}]")


@pytest.mark.parametrize("settings, message", [
    ({f"{SPH}:KERNEL": "Wendland"}, "nearest: 'WendlandC2'"),
    ({f"{SPH}:DENSITYEVALUATION": "DensityPredictCorrect", f"{SPH}:DENSITYCORRECTION": "NoCorrection"},
     "DensityPredictCorrect needs InteriorCorrection"),
    ({f"{SPH}:DENSITYEVALUATION": "DensitySummation", f"{SPH}:DENSITYCORRECTION": "RandlesCorrection"},
     "a correction needs"),
    ({f"{SPH}:TRANSPORTVELOCITYFORMULATION": "StandardTransportVelocity",
      f"{DYNAMIC}:DYNAMICTYPE": "SemiImplicitEuler"}, "needs DYNAMICTYPE: VelocityVerlet"),
    ({f"{SPH}:MOMENTUMFORMULATION": "MonaghanMomentumFormulation", f"{FLUID}:DYNAMIC_VISCOSITY": 1,
      f"{FLUID}:BULK_VISCOSITY": 2}, "at most 5/3"),
    ({f"{SPH}:TEMPERATUREEVALUATION": "TemperatureIntegration"}, "THERMALCAPACITY: with a temperature"),
    ({f"{DYNAMIC}:INTERACTION": "DEM", "PARTICLE GEOMETRY:0:BOX:MAT": 1}, "material 1 needs INTERACTION: SPH"),
    ({f"{DYNAMIC}:PHASE_TO_DYNLOADBALFAC": "phase1 1", "PARTICLES": "[TYPE phase2 POS 0 0 0]"},
     "'phase2' is not among the phases"),
    ({f"{DYNAMIC}:PHASE_TO_DYNLOADBALFAC": "phase1 1 phase1 2"}, "named twice"),
    ({f"{DYNAMIC}:PHASE_TO_MATERIAL_ID": "phase1 2 boundaryphase 2", "MATERIALS": f"[{{MAT: 2, {WALL}}}]"},
     "needs a MAT_ParticleSPHFluid"),
    ({f"{DYNAMIC}:PHASE_TO_MATERIAL_ID": "phase1 7 boundaryphase 2"}, "no entry MAT: 7"),
    ({f"{DYNAMIC}:GRAVITY_RAMP_FUNCT": 2}, "no section FUNCT2"),
    ({f"{DYNAMIC}:GRAVITY_RAMP_FUNCT": 1, "FUNCT1": SHORT_TABLE}, "defined only on [0, 1]"),
    ({f"{CONDITIONS}:INITIAL_VELOCITY_FIELD": "phase1 1", "FUNCT1": SCALAR}, "function of 3 components"),
    ({f"{FLUID}:INITRADIUS": 0.1, f"{FLUID}:INITRADIUS_IN_SPACINGS": 3}, "only one of INITRADIUS"),
    ({"MATERIALS": f"[{{MAT: 1, {WALL}}}, {{MAT: 1, {WALL}}}]"}, "defined twice"),
    ({"PARTICLES": "[TYPE phase1 POS 0 0]"}, "expected 'TYPE phase POS x y z'"),
    ({"PARTICLES": "[TYPE phase1 POS 0 0 0 DIRICHLET_FUNCT 1]"}, "DIRICHLET_BOUNDARY_CONDITION_FLAGGED"),
    ({"DESIGN SURF DIRICH CONDITIONS": "[]"}, "'DESIGN SURF DIRICH CONDITIONS' is not supported"),
    ({"BINNING STRATEGY:PERIODICONOFF": "0 0 1", "BINNING STRATEGY:DOMAINBOUNDINGBOX": "-1 -1 -0.01 5 7 0.01"},
     "at least two support radii"),
    ({f"{DYNAMIC}:DYNAMICTYPE": "SingleSweepVerlet", f"{SPH}:DENSITYEVALUATION": "DensitySummation"},
     "SingleSweepVerlet needs DensityIntegration"),
    ({"PROBLEM SIZE:DIM": 2}, "expected 3"),
])
def test_bad_input_is_named_before_any_output(sluice, tmp_path, settings, message):
    result = sluice(DAM_BREAK, *runs.assignments(settings), status=2)
    assert result.stderr.startswith("error: ") and message in result.stderr
    assert not (tmp_path / "output").exists()


def test_a_mistake_in_an_included_file_gives_that_file_and_line(sluice, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "main.yaml").write_text(DAM_BREAK.read_text() + "INCLUDES: [parts/a.yaml]\n")
    (tmp_path / "parts/a.yaml").write_text("INCLUDES: [b.yaml]\n")

    def error_with(contents):
        (tmp_path / "parts/b.yaml").write_text(contents)
        return sluice(tmp_path / "main.yaml", "--check", status=None).stderr

    assert error_with("IO: {STDOUTEVERY: 5}") == ""
    assert f"b.yaml:2: {CONDITIONS}:CONSTRANT: unknown key" in error_with(f"{CONDITIONS}:\n  CONSTRANT: 1")
    assert "b.yaml:1: MATERIALS: the section appears twice" in error_with("MATERIALS: []")
    assert "reached twice" in error_with("INCLUDES: [../main.yaml]")
    assert "cannot read" in error_with("INCLUDES: [c.yaml]")


def test_harmless_sections_change_nothing(sluice):
    harmless = {"SOLVER 1:SOLVER": "UMFPACK", "IO:VERBOSITY": "Standard", "IO/MONITOR STRUCTURE DBC:X": 1,
                "STRUCTURAL DYNAMIC:TIMESTEP": 1, "PROBLEM SIZE:NODES": 5, "BINNING STRATEGY:WRITEBINS": "none",
                f"{SPH}:WALLFORMULATION": "NoWallFormulation"}
    plain, cluttered = (sluice(DAM_BREAK, *coarse_dam_break(3), *runs.assignments(extra)) for extra in ({}, harmless))
    assert cluttered.stderr == "" and cluttered.report["state_hash"] == plain.report["state_hash"]


@pytest.mark.parametrize("numerics, warnings, excess", [("Compatible", 1, 360 / 359), ("Corrected", 0, 1)])
def test_the_quintic_constant_follows_4c_with_a_warning_unless_corrected(sluice, numerics, warnings, excess):
    result = sluice(runs.REPOSITORY / "input_files/benchmarks/dam_break_3d.4C.yaml", *runs.assignments({
        "PROBLEM TYPE:NUMERICS": numerics, f"{SPH}:KERNEL": "QuinticSpline", f"{SPH}:INITIALPARTICLESPACING": 0.05,
        f"{SPH}:DENSITYEVALUATION": "DensitySummation", f"{DYNAMIC}:DYNAMICTYPE": "VelocityVerlet",
        f"{DYNAMIC}:NUMSTEP": 0, f"{DYNAMIC}:RESULTSEVERY": 1}))
    assert result.stderr.count("warning: ") == warnings
    assert result.final()["density"].max() == pytest.approx(1000 * excess, rel=1e-4)


@pytest.mark.parametrize("arguments, message", [
    ([], "no input file"), (["missing.yaml"], "cannot read 'missing.yaml'"), (["."], "is a folder"),
    ([DAM_BREAK, "--thread=2"], "did you mean '--threads'"), ([DAM_BREAK, "--threads=0"], "--threads"),
    ([DAM_BREAK, "a", "b"], "unexpected argument 'b'"), ([DAM_BREAK, "--device-memory=much"], "--device-memory")])
def test_wrong_usage_has_status_2(binary, tmp_path, arguments, message):
    done = subprocess.run([binary, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.startswith("error: ") and message in done.stderr


def test_the_prefix_defaults_to_the_name_of_the_input(binary, tmp_path):
    subprocess.run([binary, DAM_BREAK, *coarse_dam_break(1)], cwd=tmp_path, check=True)
    assert (tmp_path / "output/dam_break_2d-particle-phase1-owned.pvd").exists()


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.name)
def test_every_example_starts_without_a_warning(sluice, example):
    leading = clock_of(example)
    # Five steps give no spectrum, and asking for one is an error.
    no_spectra = ["--set", "PROBES=[]"] if leading == "MAXWELL DYNAMIC" else []
    result = sluice(example, "--set", f"{leading}:NUMSTEP=5", *first_solve_in_brief(example), *no_spectra)
    assert result.stderr == "" and "NUMERICS" not in example.read_text()
    assert result.report["steps"] == 5
