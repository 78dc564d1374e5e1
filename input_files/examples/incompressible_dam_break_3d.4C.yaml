TITLE: "A column of water hits a pillar, with the pressure from PCISPH. See docs/incompressible.md."
PROBLEM TYPE: {PROBLEMTYPE: Particle, NUMERICS: Corrected}
BINNING STRATEGY: {DOMAINBOUNDINGBOX: [-0.2, -0.2, -0.2, 1.4, 0.6, 1.2]}
PARTICLE DYNAMIC:
  INTERACTION: SPH
  DYNAMICTYPE: VelocityVerlet
  PRECISION: Mixed
  ADAPTIVE_TIMESTEP: true
  MAXTIME: 1.5
  RESULTS_INTERVAL: 0.05
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, boundaryphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, boundaryphase: 2}
PARTICLE DYNAMIC/SPH:
  PRESSURE_SOLVER: PCISPH
  DENSITY_TOLERANCE: 1.0e-3
  KERNEL: WendlandC2
  KERNEL_SPACE_DIM: Kernel3D
  INITIALPARTICLESPACING: 0.02
  DENSITYEVALUATION: DensityIntegration
  DENSITY_DIFFUSION: 0.1
  BOUNDARYPARTICLEFORMULATION: AdamiBoundaryFormulation
  BOUNDARYPARTICLESUCTION: false
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid:
      INITRADIUS_IN_SPACINGS: 3
      INITDENSITY: 1000
      BULK_MODULUS: 1.0e5  # a speed of 5 sqrt(g H), which only scales viscosity, diffusion and the walls' repulsion
      EXPONENT: 7
      REFDENSFAC: 1
      BACKGROUNDPRESSURE: 0
      DYNAMIC_VISCOSITY: 1.0e-3
      BULK_VISCOSITY: 0
      ARTIFICIAL_VISCOSITY: 0.08
  - MAT: 2
    MAT_ParticleSPHBoundary: {INITRADIUS_IN_SPACINGS: 3, INITDENSITY: 1000}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [0.4, 0.4, 0.4], HYDROSTATIC: true}
  - TANK: {LOWER: [0, 0, 0], UPPER: [1.2, 0.4, 0.8], OPEN: [z+]}
  - BOX: {NAME: pillar, PHASE: boundaryphase, LOWER: [0.8, 0.14, 0], UPPER: [0.92, 0.26, 0.5]}
PROBES:
  - FORCE: {NAME: pillar, PART: pillar, INTERVAL: 0.005}
PICTURES:
  - {NAME: pressure, FIELD: pressure, RANGE: [0, 4000], INTERVAL: 0.05}
