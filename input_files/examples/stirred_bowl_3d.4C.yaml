TITLE:
  - "A blade stirs water in a bowl, which comes from an STL file in millimetres. Look at it first with --check."
PROBLEM TYPE:
  PROBLEMTYPE: Particle
  NUMERICS: Corrected
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [-0.7, -0.6, -0.6, 0.7, 0.6, 0.5]
PARTICLE DYNAMIC:
  INTERACTION: SPH
  DYNAMICTYPE: SingleSweepVerlet
  PRECISION: Mixed
  ADAPTIVE_TIMESTEP: true
  MAXTIME: 3
  RESULTS_INTERVAL: 0.1
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  PHASE_TO_DYNLOADBALFAC: "phase1 1 boundaryphase 1"
  PHASE_TO_MATERIAL_ID: "phase1 1 boundaryphase 2"
PARTICLE DYNAMIC/SPH:
  KERNEL: WendlandC2
  KERNEL_SPACE_DIM: Kernel3D
  INITIALPARTICLESPACING: 0.025
  DENSITYEVALUATION: DensityIntegration
  DENSITY_DIFFUSION: 0.1
  BOUNDARYPARTICLEFORMULATION: AdamiBoundaryFormulation
  BOUNDARYPARTICLEINTERACTION: NoSlipBoundaryParticle
  BOUNDARYPARTICLESUCTION: false
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid:
      INITRADIUS_IN_SPACINGS: 3
      INITDENSITY: 1000
      BULK_MODULUS: 6.0e5  # a sound speed of 24 m/s
      EXPONENT: 7
      REFDENSFAC: 1
      BACKGROUNDPRESSURE: 0
      DYNAMIC_VISCOSITY: 1.0e-3
      BULK_VISCOSITY: 0
      ARTIFICIAL_VISCOSITY: 0.05
  - MAT: 2
    MAT_ParticleSPHBoundary: {INITRADIUS_IN_SPACINGS: 3, INITDENSITY: 1000}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [-0.5, -0.4, -0.4], UPPER: [0.5, 0.4, -0.05], WITHIN: bowl, HYDROSTATIC: true}
  - STL: {NAME: bowl, FILE: data/bowl.stl, SCALE: 0.001, LINING: Outside,
          CUT: {BOX: {LOWER: [-1, -1, 0.2], UPPER: [1, 1, 1]}}}
  - BOX: {NAME: blade, PHASE: boundaryphase, LOWER: [-0.2, -0.05, -0.25], UPPER: [0.2, 0.05, 0.1],
          MOTION: {DEGREES: "360 * (sqrt(1 + t^2) - 1)", AXIS: [0, 0, 1], ABOUT: [0, 0, 0]}}
PROBES:
  - FORCE: {NAME: blade, PART: blade, INTERVAL: 0.01}
  - TOTALS: {NAME: water, INTERVAL: 0.01}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 1.5], VIEW: [0.4, -1, 1], SIZE: 800, INTERVAL: 0.05}
