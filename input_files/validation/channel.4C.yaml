TITLE:
  - "Flow between two plates at Re = 10, from an inlet with a mean speed of 1 to an outlet."
  - "See docs/validation.md."
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [-0.5, -0.5, -0.1, 3.5, 1.5, 0.1]
PARTICLE DYNAMIC:
  MAXTIME: 12
  RESULTS_INTERVAL: 1
  RESTARTEVERY: 0
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, boundaryphase: 1, dirichletphase: 1, neumannphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, boundaryphase: 2, dirichletphase: 1, neumannphase: 1}
FUNCT1:
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "6 * y * (1 - y) * (1 - exp(-t^2))"}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.05
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1, DYNAMIC_VISCOSITY: 0.1}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [3, 1, 0]}
  - TANK: {LOWER: [-0.3, 0, 0], UPPER: [3.3, 1, 0], OPEN: [x-, x+]}
  - INLET: {LOWER: [0, 0, 0], UPPER: [0, 1, 0], OUTWARD_NORMAL: [-1, 0, 0], FUNCT: 1}
  - OUTLET: {LOWER: [3, 0, 0], UPPER: [3, 1, 0], OUTWARD_NORMAL: [1, 0, 0]}
PROBES:
  - LINE: {NAME: across, FROM: [2, 0.05, 0], TO: [2, 0.95, 0], POINTS: 19, FIELDS: velocity_x, INTERVAL: 0.02}
  - LINE: {NAME: along, FROM: [0.5, 0.5, 0], TO: [2.5, 0.5, 0], POINTS: 21, FIELDS: pressure, INTERVAL: 0.02}
  - FLOW: {NAME: flow, AT: [2.5, 0.5, 0], NORMAL: [1, 0, 0], INTERVAL: 0.02}
