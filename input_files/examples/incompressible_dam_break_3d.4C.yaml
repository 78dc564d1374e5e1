TITLE: "A column of water hits a pillar, with the pressure from PCISPH. See docs/incompressible.md."
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY: {DOMAINBOUNDINGBOX: [-0.2, -0.2, -0.2, 1.4, 0.6, 1.2]}
PARTICLE DYNAMIC:
  MAXTIME: 1.5
  RESULTS_INTERVAL: 0.05
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, boundaryphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, boundaryphase: 2}
PARTICLE DYNAMIC/SPH:
  PRESSURE_SOLVER: PCISPH
  INITIALPARTICLESPACING: 0.02
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1000}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [0.4, 0.4, 0.4], HYDROSTATIC: true}
  - TANK: {LOWER: [0, 0, 0], UPPER: [1.2, 0.4, 0.8], OPEN: [z+]}
  - BOX: {NAME: pillar, PHASE: boundaryphase, LOWER: [0.8, 0.14, 0], UPPER: [0.92, 0.26, 0.5]}
PROBES:
  - FORCE: {NAME: pillar, PART: pillar, INTERVAL: 0.005}
PICTURES:
  - {NAME: pressure, FIELD: pressure, RANGE: [0, 4000], INTERVAL: 0.05}
