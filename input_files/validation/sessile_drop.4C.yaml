TITLE:
  - "Half a drop on a floor settles to its contact angle, without gravity."
  - "See docs/validation.md."
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [-0.6, -0.1, -0.1, 0.6, 0.6, 0.1]
  PERIODICONOFF: [1, 0, 0]
PARTICLE DYNAMIC:
  MAXTIME: 1.5
  RESULTS_INTERVAL: 0.1
  RESTARTEVERY: 0
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, phase2: 1, boundaryphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, phase2: 1, boundaryphase: 2}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.0125
  KERNEL: QuinticSpline
  BOUNDARYPARTICLEINTERACTION: FreeSlipBoundaryParticle  # or the contact line would creep for long
  SURFACETENSIONCOEFFICIENT: 1
  STATICCONTACTANGLE: 60
MATERIALS:
  # A soft fluid under a pressure of 21. With the defaults, the obtuse angle is 5.4 degrees too small at this spacing.
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1, DYNAMIC_VISCOSITY: 0.05, BULK_MODULUS: 300, REFDENSFAC: 0.93}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1}}
PARTICLE GEOMETRY:
  - SPHERE: {CENTER: [0, 0, 0], RADIUS: 0.2, WITHIN: vessel}
  - BOX: {PHASE: phase2, LOWER: [-0.6, 0, 0], UPPER: [0.6, 0.4, 0]}
  - TANK: {NAME: vessel, LOWER: [-0.6, 0, 0], UPPER: [0.6, 0.4, 0], OPEN: [x-, x+]}
