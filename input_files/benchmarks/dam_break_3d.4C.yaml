TITLE:
  - "A water column collapses in an open tank: 1.26 million fluid particles, to t = 0.5 s. See docs/performance.md."
  - "It states all its numerics, so that its speed can be compared over time and with other codes."
  - "For another spacing, set INITIALPARTICLESPACING and scale TIMESTEP with it."
PROBLEM TYPE:
  PROBLEMTYPE: Particle
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: "-0.2 -0.2 -0.2 1.8 0.87 1.0"
PARTICLE DYNAMIC:
  INTERACTION: SPH
  DYNAMICTYPE: SingleSweepVerlet
  PRECISION: Mixed
  TIMESTEP: 3.49749e-5  # 0.2 h / c, with h = 1.5 spacings
  MAXTIME: 0.5
  NUMSTEP: 1000000
  RESULTSEVERY: 0
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: "0 0 -9.81"
  PHASE_TO_DYNLOADBALFAC: "phase1 1 boundaryphase 1"
  PHASE_TO_MATERIAL_ID: "phase1 1 boundaryphase 2"
PARTICLE DYNAMIC/SPH:
  KERNEL: WendlandC2
  INITIALPARTICLESPACING: 0.004
  MOMENTUMFORMULATION: MonaghanMomentumFormulation
  DENSITYEVALUATION: DensityIntegration
  BOUNDARYPARTICLEFORMULATION: AdamiBoundaryFormulation
  DENSITY_DIFFUSION: 0
  BOUNDARYPARTICLEINTERACTION: NoSlipBoundaryParticle
  BOUNDARYPARTICLESUCTION: false
  ARTIFICIAL_VISCOSITY_APPROACHING_ONLY: true
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid:
      INITRADIUS_IN_SPACINGS: 3
      INITDENSITY: 1000
      BULK_MODULUS: 1177200  # c = 20 sqrt(g 0.3 m) = 34.31 m/s
      EXPONENT: 7
      REFDENSFAC: 1
      BACKGROUNDPRESSURE: 0
      DYNAMIC_VISCOSITY: 0
      BULK_VISCOSITY: 0
      ARTIFICIAL_VISCOSITY: 0.1
  - MAT: 2
    MAT_ParticleSPHBoundary:
      INITRADIUS_IN_SPACINGS: 3
      INITDENSITY: 1000
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [0.4, 0.67, 0.3], HYDROSTATIC: false}
  - TANK: {LOWER: [0, 0, 0], UPPER: [1.6, 0.67, 0.6], OPEN: [z+]}
