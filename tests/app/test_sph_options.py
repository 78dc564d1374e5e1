"""Random combinations of all SPH options, with two unlike fluids and a moving wall, against the plain reference."""
import itertools
import random

import numpy as np
import pytest

from cases import CONDITIONS, DYNAMIC, SPH, free_particles, function, line
from reference_sph import Reference

SPACING, TIME_STEP, STEPS = 0.1, 5e-4, 6


def random_settings(seed, choose):
    scheme, correction = [("DensitySummation", "NoCorrection"), ("DensityIntegration", "NoCorrection"),
                          *(("DensityPredictCorrect", f"{kind}Correction")
                            for kind in ("Interior", "Normalized", "Randles"))][seed % 5]
    is_gas = seed % 7 == 0
    return {"KERNEL": ["CubicSpline", "QuinticSpline", "WendlandC2"][seed % 3],
            "KERNEL_SPACE_DIM": f"Kernel{1 + seed // 3 % 3}D", "INITIALPARTICLESPACING": SPACING,
            "DENSITYEVALUATION": scheme, "DENSITYCORRECTION": correction,
            "EQUATIONOFSTATE": "IdealGas" if is_gas else "GenTait",
            "MOMENTUMFORMULATION": choose(["Adami", "Monaghan"]) + "MomentumFormulation",
            "BOUNDARYPARTICLEFORMULATION": choose(["Adami"] * 4 + ["No"] * (not is_gas)) + "BoundaryFormulation",
            "BOUNDARYPARTICLEINTERACTION": choose(["NoSlip", "FreeSlip"]) + "BoundaryParticle",
            "TRANSPORTVELOCITYFORMULATION": choose(["No", "No", "Standard", "Generalized"]) + "TransportVelocity",
            "BOUNDARYPARTICLESUCTION": choose([True, False]),
            "ARTIFICIAL_VISCOSITY_APPROACHING_ONLY": choose([True, False]),
            "DENSITY_DIFFUSION": 0 if scheme == "DensitySummation" else choose([0, 0.1]),
            "BOUNDARYPARTICLEREPULSION": choose([True, False]), "PARTICLE_SHIFTING": False}


def random_materials(choose):
    viscosity, exponent, factor = choose([0, 30]), choose([1, 1.4, 2]), choose([1.002, 0.98])
    fluids = [{"INITRADIUS": radius, "INITDENSITY": density, "BULK_MODULUS": modulus, "EXPONENT": exponent,
               "REFDENSFAC": factor, "BACKGROUNDPRESSURE": 0.3 * modulus, "DYNAMIC_VISCOSITY": viscosity * scale,
               "BULK_VISCOSITY": viscosity / 4, "ARTIFICIAL_VISCOSITY": 0.2 * scale}
              for radius, density, modulus, scale in ((0.29, 1000, 1e5, 1), (0.26, 700, 1.2e5, 0.5))]
    return {"phase1": fluids[0], "phase2": fluids[1], "boundaryphase": {"INITRADIUS": 0.28, "INITDENSITY": 900}}


@pytest.mark.parametrize("seed", range(45))
def test_solver_follows_the_equations(sluice, seed):
    choose, numbers = random.Random(seed).choice, np.random.default_rng(seed)
    sph, materials = random_settings(seed, choose), random_materials(choose)
    d = int(sph["KERNEL_SPACE_DIM"][6])
    in_use = np.arange(3) < d
    cells = np.array(list(itertools.product(range(-2, 6), *(range(7 if k < d else 1) for k in (1, 2)))))
    phases = np.where(cells[:, 0] < 0, "boundaryphase", numbers.choice(["phase1", "phase2"], len(cells)))
    phases[-1], phases[-2] = "phase1", "phase2"
    is_fluid = phases != "boundaryphase"
    x = SPACING * (cells + 0.5 + 0.2 * numbers.uniform(-1, 1, cells.shape) * in_use)
    v = np.sin(9 * x[:, [0]] + 5 * x[:, [1]] + [0, 1, 2]) * in_use * is_fluid[:, None]
    gravity, wall_acceleration = np.array([-9, 2, 1]) * in_use, np.array([30, -10, 0]) * in_use

    case = free_particles([line(*pair) for pair in zip(x, phases)], STEPS, TIME_STEP, (-1, 0, -1, 2, 0.7, 2),
                          DYNAMICTYPE="VelocityVerlet", GRAVITY_ACCELERATION=gravity.tolist(),
                          PHASE_TO_DYNLOADBALFAC="phase1 1 phase2 1 boundaryphase 1",
                          PHASE_TO_MATERIAL_ID="phase1 0 phase2 1 boundaryphase 2")
    case["BINNING STRATEGY"]["PERIODICONOFF"] = "0 1 0"
    case[SPH] = sph
    case["MATERIALS"] = [{"MAT": k, "MAT_ParticleSPH" + ("Boundary" if k == 2 else "Fluid"): material}
                         for k, material in enumerate(materials.values())]
    case[CONDITIONS] = {"INITIAL_VELOCITY_FIELD": "phase1 1 phase2 1",
                        "DIRICHLET_BOUNDARY_CONDITION": "boundaryphase 2"}
    case["FUNCT1"] = function(*(f"{int(used)}*sin(9*x+5*y+{k})" for k, used in enumerate(in_use)))
    case["FUNCT2"] = function(*(f"{a}*t^2/2" for a in wall_acceleration))
    expected = Reference(sph, [materials[phase] for phase in phases], is_fluid, x, v, gravity,
                         np.array([0, 0.7, 0])).run(STEPS, TIME_STEP, wall_acceleration)

    for precision, tolerance in (("Double", 1e-11), ("Mixed", 1e-4)):
        result = sluice(case, "--set", f"{DYNAMIC}:PRECISION={precision}", "--check-memory", "--threads=1")
        fluid_states = {"acceleration": expected.a, "velocity": expected.v, "density": expected.rho[:, 0]}
        wall_states = {"boundary pressure": expected.p_wall, "boundary velocity": expected.v_wall}
        for phase in materials:
            found = result.final(phase)
            for name, values in (wall_states if phase == "boundaryphase" else fluid_states).items():
                scale = 1e4 if name == "boundary pressure" else np.abs(values).max()
                np.testing.assert_allclose(found[name], values[phases == phase], rtol=0, atol=tolerance * scale,
                                           equal_nan=False, err_msg=f"{name} of {phase} in {precision}: {sph}")
        assert result.report["loop_transfer_bytes"] == 0
