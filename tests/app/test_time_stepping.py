"""Integrators, conditions and housekeeping, on particles whose motion has a closed form."""
import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, box, flow, fluid, free_particles, function, line, still_water
from sluice import vtk
from sluice_tools import runs

ORIGIN = [line([0, 0, 0])]


def with_velocity(case, *components):
    case.setdefault(CONDITIONS, {})["INITIAL_VELOCITY_FIELD"] = "phase1 1"
    case["FUNCT1"] = function(*components)
    return case


@pytest.mark.parametrize("integrator, lead", [("VelocityVerlet", 0), ("SemiImplicitEuler", 0.01)])
def test_free_fall(sluice, integrator, lead):
    state = sluice(free_particles(ORIGIN, 50, 0.01, GRAVITY_ACCELERATION="0 0 -2", DYNAMICTYPE=integrator)).final()
    assert state["velocity"][0, 2] == pytest.approx(-1, abs=1e-14)
    assert state["Points"][0, 2] == pytest.approx(-0.5 * (0.5 + lead), abs=1e-14)


def test_the_gravity_ramp_scales_gravity_and_damping_is_a_rate(sluice):
    case = free_particles(ORIGIN, 1000, 0.001, GRAVITY_ACCELERATION="1 0 0", GRAVITY_RAMP_FUNCT=1, VISCOUS_DAMPING=2)
    case["FUNCT1"] = [{"SYMBOLIC_FUNCTION_OF_TIME": "t"}]
    assert sluice(case).final()["velocity"][0, 0] == pytest.approx(0.5 - (1 - np.exp(-2)) / 4, rel=2e-3)


def test_the_run_ends_at_the_earlier_of_time_and_step(sluice):
    assert sluice(free_particles(ORIGIN, 100, 0.1, MAXTIME=1)).report["steps"] == 10
    assert sluice(free_particles(ORIGIN, 100, 0.3, MAXTIME=1)).report["steps"] == 4
    assert sluice(free_particles(ORIGIN, 3, 0.1, MAXTIME=1)).report["steps"] == 3


@pytest.mark.parametrize("gravity, velocity", [("0 0 0", 0.15), ("0 1 0", 0)])
def test_an_initial_acceleration_gives_one_half_kick_unless_gravity_replaces_it(sluice, gravity, velocity):
    case = free_particles(ORIGIN, 3, 0.1, GRAVITY_ACCELERATION=gravity)
    case[CONDITIONS] = {"INITIAL_ACCELERATION_FIELD": "phase1 1"}
    case["FUNCT1"] = function("3", "0", "0")
    result = sluice(case)
    assert result.final()["velocity"][0, 0] == pytest.approx(velocity, abs=1e-15)
    assert ("gravity replaces it" in result.stderr) == (velocity == 0)


@pytest.mark.parametrize("numerics, acceleration", [("Compatible", 0), ("Corrected", -np.sin(1))])
def test_prescribed_motion_has_exact_derivatives(sluice, numerics, acceleration):
    case = free_particles([line([0, 0.5, 0])], 10, 0.1, GRAVITY_ACCELERATION="0 0 -9")
    case["PROBLEM TYPE"]["NUMERICS"] = numerics
    case[CONDITIONS] = {"DIRICHLET_BOUNDARY_CONDITION": "phase1 1"}
    case["FUNCT1"] = function("2*y*sin(t)", "-t/2", "0")
    result = sluice(case)
    state = result.final()
    np.testing.assert_allclose(state["Points"][0], [np.sin(1), 0, 0], atol=1e-14)
    np.testing.assert_allclose(state["velocity"][0], [np.cos(1), -0.5, 0], atol=1e-14)
    assert state["acceleration"][0, 0] == pytest.approx(acceleration, abs=1e-14)
    assert result.stderr.count("warning: ") == (numerics == "Compatible")


@pytest.mark.parametrize("whole_phase, others", [("none", 0.1), ("phase1 3", -0.3)])
def test_a_flagged_particle_follows_its_own_function(sluice, whole_phase, others):
    case = with_velocity(free_particles([line([0, 0, 0], extra="DIRICHLET_FUNCT 2"), *ORIGIN], 10, 0.1),
                         "0.1", "0", "0")
    case[CONDITIONS].update(DIRICHLET_BOUNDARY_CONDITION_FLAGGED=["phase1"], DIRICHLET_BOUNDARY_CONDITION=whole_phase)
    case["FUNCT2"], case["FUNCT3"] = function("0.7*t^2", "0", "0"), function("-0.3*t", "0", "0")
    state = sluice(case, "--check-memory").final()
    np.testing.assert_allclose(state["Points"][:, 0], [0.7, others], atol=1e-14)
    np.testing.assert_allclose(state["acceleration"][:, 0], [1.4, 0], atol=1e-14)


def test_a_prescribed_fluid_is_not_at_rest_for_its_neighbours(sluice):
    shapes = [box([0, 0, 0], [0.5, 0, 0]), box([0.5, 0, 0], [1, 0, 0], PHASE="phase2")]
    case = with_velocity(flow(shapes, (-1, -1, -1, 2, 1, 1), 0.05, 20, 1e-3, fluid(), dimension=1,
                              TRANSPORTVELOCITYFORMULATION="StandardTransportVelocity"), "1", "0", "0")
    case[DYNAMIC].update(PHASE_TO_DYNLOADBALFAC="phase1 1 phase2 1", PHASE_TO_MATERIAL_ID="phase1 1 phase2 1")
    del case[SPH]["BOUNDARYPARTICLEFORMULATION"]
    case[CONDITIONS]["DIRICHLET_BOUNDARY_CONDITION"] = "phase2 2"
    case["FUNCT2"] = function("t", "0", "0")
    np.testing.assert_allclose(sluice(case).final()["density"], 1000, rtol=1e-13)


def test_particles_that_leave_are_removed_and_counted_by_face(sluice):
    lines = [line(x) for x in ([5, 0, 0], [1, 0, 0], [0.5, 0, 0], [0, -0.5, 0], [0, -0.6, 0], [0.01, 0, 0])]
    case = with_velocity(free_particles(lines, 20, 0.1), "x", "y", "0")
    case["RESULT DESCRIPTION"] = [{"PARTICLE": {"ID": k, "QUANTITY": "posx", "VALUE": 0.03, "TOLERANCE": 1e-12}}
                                  for k in (5, 2)]
    result = sluice(case, status=1)
    assert result.final()["globalid"].tolist() == [5] and result.report["particles"] == {"phase1": 1}
    assert "2 particles lie outside" in result.stderr and "1 through x+, 2 through y-" in result.stderr
    assert [entry["value"] for entry in result.report["results"]] == [pytest.approx(0.03), None]


@pytest.mark.parametrize("dynamic, position", [({}, 1.05), ({"TRANSFER_EVERY": True}, -0.95),
                                               ({"RESULTSEVERY": 2}, -0.95), ({"NUMSTEP": 8}, -0.65)])
def test_positions_wrap_only_when_housekeeping_is_due(sluice, dynamic, position):
    case = with_velocity(free_particles([line([0.95, 0, 0])], 2, 0.05, RESULTSEVERY=0), "1", "0", "0")
    case[DYNAMIC].update(dynamic)
    case["BINNING STRATEGY"].update(PERIODICONOFF="1 0 0", BIN_PER_DIR="4 4 4")
    case["RESULT DESCRIPTION"] = [{"PARTICLE": {"ID": 0, "QUANTITY": "posx", "VALUE": position, "TOLERANCE": 1e-13}}]
    assert sluice(case, status=None).status == 0


def test_the_perturbation_restarts_its_stream_for_each_phase(sluice):
    case = free_particles([line([0, 0, 0], phase) for phase in ("phase1", "phase2", "boundaryphase")], 0, 1,
                          INITIAL_POSITION_AMPLITUDE="0.1 0 0.2",
                          PHASE_TO_DYNLOADBALFAC="phase1 1 phase2 1 boundaryphase 1")
    case["PROBLEM TYPE"]["RANDSEED"] = 1
    result = sluice(case)
    low, high = np.random.RandomState(1).randint(2**32, size=(3, 2), dtype=np.uint64).T
    expected = np.array([0.1, 0, 0.2]) * (2 * (low + 2.0**32 * high) / 2.0**64 - 1)
    for phase in ("phase1", "phase2"):
        np.testing.assert_allclose(result.final(phase)["Points"][0], expected, atol=1e-16)
    assert not result.final("boundaryphase")["Points"].any()


def test_a_projection_keeps_particles_in_their_plane(sluice):
    case = free_particles([line([0, 0.2, 0]), line([0.1, 0.2, 0.1])], 10, 0.1, GRAVITY_ACCELERATION="1 1 0")
    case[CONDITIONS] = {"CONSTRAINT": "Projection2D"}
    np.testing.assert_allclose(sluice(case).final()["Points"][0], [0.5, 0.2, 0], atol=1e-14)
    result = sluice(case, *runs.assignments({f"{CONDITIONS}:CONSTRAINT": "Projection1D"}), status=2)
    assert "extend in 2 directions" in result.stderr


def test_results_come_in_the_first_step_that_reaches_each_interval(sluice):
    case = free_particles([line([0, 0, 0])], 1000, 0.004, RESULTSEVERY=0, RESULTS_INTERVAL=0.01, MAXTIME=0.04,
                          RESTART_INTERVAL=0.02)
    result = sluice(case)
    assert [time for time, _ in runs.list_steps(result.prefix)] == pytest.approx([0, 0.012, 0.02, 0.032, 0.04])
    assert sorted(path.name for path in result.prefix.parent.glob("*-restart/*")) == ["step-00005", "step-00010"]


def test_the_adaptive_step_follows_the_speed_and_meets_the_output_times(sluice):
    """A drop in free fall, whose speed passes that of sound."""
    case = flow([box([0, 0, 0], [0.2, 0.2, 0])], (-1, -40, -1, 1, 1, 1), 0.05, 10**6, 1, fluid())
    case[DYNAMIC].update(ADAPTIVE_TIMESTEP=True, TIMESTEP_FACTOR=0.5, GRAVITY_ACCELERATION="0 -10 0", MAXTIME=2,
                         RESULTSEVERY=0, RESULTS_INTERVAL=0.7)
    result = sluice(case)
    assert result.stderr == "" and "stable step: about 0.0018" in result.stdout
    assert result.report["steps"] == pytest.approx((10 * 2 + 10 * 2**2 / 2) / (0.5 * 0.25 * 0.075), rel=0.005)
    for expected, (time, path) in zip((0, 0.7, 1.4), runs.list_steps(result.prefix), strict=True):
        assert time == pytest.approx(expected, abs=1e-12)
        assert vtk.read_step(path)["Points"][:, 1].mean() == pytest.approx(0.1 - 5 * time**2, abs=1e-9)
    case[DYNAMIC]["TIMESTEP"] = 1e-4
    assert sluice(case, "--set", f"{DYNAMIC}:MAXTIME=0.01").report["steps"] == 100


def test_a_fixed_step_above_the_stable_one_is_divided(sluice):
    long, short = (sluice(still_water(steps, TIMESTEP=4e-3 / steps)) for steps in (10, 20))
    assert long.stderr == "" and "2 sub-steps" in long.stdout
    np.testing.assert_allclose(long.final()["velocity"], short.final()["velocity"], atol=1e-12)
    result = sluice(still_water(1, TIMESTEP=3e-4), "--set", "PROBLEM TYPE:NUMERICS=Compatible")
    assert "TIMESTEP: 0.0003 is above the stable step of about 0.000237" in result.stderr
