TITLE:
  - "Flow past a cylinder in a channel at Re = 100, in the proportions of Schäfer & Turek (1996). It sheds vortices."
PROBLEM TYPE:
  PROBLEMTYPE: Particle
  NUMERICS: Corrected
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [-0.1, -0.1, -0.1, 1.6, 0.5, 0.1]
PARTICLE DYNAMIC:
  INTERACTION: SPH
  DYNAMICTYPE: SingleSweepVerlet
  PRECISION: Mixed
  ADAPTIVE_TIMESTEP: true
  MAXTIME: 6
  RESULTS_INTERVAL: 0.1
  RESTARTEVERY: 0
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, boundaryphase: 1, dirichletphase: 1, neumannphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, boundaryphase: 2, dirichletphase: 1, neumannphase: 1}
FUNCT1:
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "6 * y * (0.41 - y) / 0.41^2 * (1 - exp(-4 * t^2))"}
PARTICLE DYNAMIC/SPH:
  KERNEL: WendlandC2
  KERNEL_SPACE_DIM: Kernel2D
  INITIALPARTICLESPACING: 0.01
  BOUNDARYPARTICLEFORMULATION: AdamiBoundaryFormulation
  DENSITYEVALUATION: DensityIntegration
  DENSITY_DIFFUSION: 0.1
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid:
      INITRADIUS_IN_SPACINGS: 3
      INITDENSITY: 1
      BULK_MODULUS: 400
      EXPONENT: 1
      REFDENSFAC: 0.99  # a pressure of 4 at rest, as at the outlet, or the wake would tear open
      BACKGROUNDPRESSURE: 0
      DYNAMIC_VISCOSITY: 0.001
      BULK_VISCOSITY: 0
      ARTIFICIAL_VISCOSITY: 0
  - MAT: 2
    MAT_ParticleSPHBoundary: {INITRADIUS_IN_SPACINGS: 3, INITDENSITY: 1}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [1.5, 0.41, 0]}
  - TANK: {LOWER: [-0.05, 0, 0], UPPER: [1.55, 0.41, 0], OPEN: [x-, x+]}
  - SPHERE: {NAME: cylinder, PHASE: boundaryphase, CENTER: [0.2, 0.2, 0], RADIUS: 0.05}
  - INLET: {LOWER: [0, 0, 0], UPPER: [0, 0.41, 0], OUTWARD_NORMAL: [-1, 0, 0], FUNCT: 1}
  - OUTLET: {LOWER: [1.5, 0, 0], UPPER: [1.5, 0.41, 0], OUTWARD_NORMAL: [1, 0, 0], PRESSURE: 4}
PROBES:
  - FORCE: {NAME: cylinder, PART: cylinder, ABOUT: [0.2, 0.2, 0], INTERVAL: 0.005}
  - FLOW: {NAME: outflow, AT: [1.4, 0.2, 0], NORMAL: [1, 0, 0], INTERVAL: 0.02}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 2], INTERVAL: 0.1}
