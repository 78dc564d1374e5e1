TITLE: "3200 particles of water slosh in an STL wall. The benchmarks replace it by the same bowl in more facets."
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY: {DOMAINBOUNDINGBOX: [-0.6, -0.5, -0.5, 0.6, 0.5, 0.5]}
PARTICLE DYNAMIC:
  NUMSTEP: 300
  RESULTSEVERY: 0
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: [3, 0, -9.81]
  PHASE_TO_DYNLOADBALFAC: {phase1: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.0326
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
PARTICLE WALLS:
  - STL: {FILE: ../examples/data/bowl.stl, SCALE: 0.001}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [-0.5, -0.4, -0.4], UPPER: [0.5, 0.4, -0.05],
          WITHIN: {STL: {FILE: ../examples/data/bowl.stl, SCALE: 0.00096}}}
