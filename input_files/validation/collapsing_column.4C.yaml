TITLE:
  - "A column of water, 1 m wide and 2 m high, collapses on a dry floor. See docs/validation.md."
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [-0.2, -0.2, -0.2, 5.2, 2.4, 0.2]
PARTICLE DYNAMIC:
  MAXTIME: 0.7
  RESULTS_INTERVAL: 0.1
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: [0, -9.81, 0]
  PHASE_TO_DYNLOADBALFAC: "phase1 1 boundaryphase 1"
  PHASE_TO_MATERIAL_ID: "phase1 1 boundaryphase 2"
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.02
  BOUNDARYPARTICLEINTERACTION: NoSlipBoundaryParticle  # with the artificial viscosity, for the friction of the floor
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3, ARTIFICIAL_VISCOSITY: 0.02}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1000}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [1, 2, 0], HYDROSTATIC: true}
  - TANK: {LOWER: [0, 0, 0], UPPER: [5, 2.2, 0], OPEN: [y+]}
PROBES:
  - FRONT: {NAME: front, DIRECTION: [1, 0, 0], INTERVAL: 0.005}
