TITLE:
  - "Flow between two plates at Re = 10, from an inlet with a mean speed of 1 to an outlet."
  - "See docs/validation.md."
PROBLEM TYPE:
  PROBLEMTYPE: Particle
  NUMERICS: Corrected
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [-0.5, -0.5, -0.1, 3.5, 1.5, 0.1]
PARTICLE DYNAMIC:
  INTERACTION: SPH
  PRECISION: Mixed
  ADAPTIVE_TIMESTEP: true
  MAXTIME: 12
  RESULTS_INTERVAL: 1
  RESTARTEVERY: 0
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, boundaryphase: 1, dirichletphase: 1, neumannphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, boundaryphase: 2, dirichletphase: 1, neumannphase: 1}
FUNCT1:
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "6 * y * (1 - y) * (1 - exp(-t^2))"}
PARTICLE DYNAMIC/SPH:
  KERNEL: QuinticSpline
  KERNEL_SPACE_DIM: Kernel2D
  INITIALPARTICLESPACING: 0.05
  BOUNDARYPARTICLEFORMULATION: AdamiBoundaryFormulation
  TRANSPORTVELOCITYFORMULATION: StandardTransportVelocity
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid:
      INITRADIUS_IN_SPACINGS: 3
      INITDENSITY: 1
      BULK_MODULUS: 900
      EXPONENT: 1
      REFDENSFAC: 1
      BACKGROUNDPRESSURE: 50
      DYNAMIC_VISCOSITY: 0.1
      BULK_VISCOSITY: 0
      ARTIFICIAL_VISCOSITY: 0
  - MAT: 2
    MAT_ParticleSPHBoundary: {INITRADIUS_IN_SPACINGS: 3, INITDENSITY: 1}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [3, 1, 0]}
  - TANK: {LOWER: [-0.3, 0, 0], UPPER: [3.3, 1, 0], OPEN: [x-, x+]}
  - INLET: {LOWER: [0, 0, 0], UPPER: [0, 1, 0], OUTWARD_NORMAL: [-1, 0, 0], FUNCT: 1}
  - OUTLET: {LOWER: [3, 0, 0], UPPER: [3, 1, 0], OUTWARD_NORMAL: [1, 0, 0]}
PROBES:
  - LINE: {NAME: across, FROM: [2, 0.05, 0], TO: [2, 0.95, 0], POINTS: 19, FIELDS: velocity_x, INTERVAL: 0.02}
  - LINE: {NAME: along, FROM: [0.5, 0.5, 0], TO: [2.5, 0.5, 0], POINTS: 21, FIELDS: pressure, INTERVAL: 0.02}
  - FLOW: {NAME: flow, AT: [2.5, 0.5, 0], NORMAL: [1, 0, 0], INTERVAL: 0.02}
