TITLE: "A block of 137 000 particles floats among a million of water. It times the sums over one large rigid body."
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY: {DOMAINBOUNDINGBOX: [-0.1, -0.1, -0.1, 1.3, 1.3, 1.2]}
PARTICLE DYNAMIC:
  NUMSTEP: 2000
  RESULTSEVERY: 0
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, boundaryphase: 1, rigidphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, boundaryphase: 2, rigidphase: 3}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.01
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1000}}
  - {MAT: 3, MAT_ParticleSPHBoundary: {INITDENSITY: 500}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [1.2, 1.2, 0.75], HYDROSTATIC: true}
  - TANK: {LOWER: [0, 0, 0], UPPER: [1.2, 1.2, 0.9], OPEN: [z+]}
  - BOX: {PHASE: rigidphase, LOWER: [0.3, 0.3, 0.58], UPPER: [0.9, 0.9, 0.955]}
