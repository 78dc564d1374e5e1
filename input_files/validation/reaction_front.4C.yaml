TITLE:
  - "B turns A into more B, and a front runs along a strip at the speed sqrt(k D / 2) = 1. See docs/validation.md."
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY: {DOMAINBOUNDINGBOX: [-1, 0, -1, 51, 2, 1], PERIODICONOFF: [0, 1, 0]}
PARTICLE DYNAMIC:
  PRECISION: Double  # so that A + B can be held to rounding
  MAXTIME: 20
  RESULTS_INTERVAL: 5
  RESTARTEVERY: 0
  PHASE_TO_DYNLOADBALFAC: {phase1: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.25
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1, DYNAMIC_VISCOSITY: 0}}
SPECIES:
  - {NAME: A, phase1: {DIFFUSIVITY: 1, INITIAL: 1 / (1 + exp(15 - x))}}
  - {NAME: B, phase1: {DIFFUSIVITY: 1, INITIAL: 1 / (1 + exp(x - 15))}}
REACTIONS:
  - {EQUATION: A + 2 B -> 3 B, ARRHENIUS: {FACTOR: 2}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [50, 2, 0]}
PROBES:
  - TOTALS: {NAME: all, INTERVAL: 0.5}
  - LINE: {NAME: line, FROM: [25, 1, 0], TO: [45, 1, 0], POINTS: 81, FIELDS: B, INTERVAL: 5}
