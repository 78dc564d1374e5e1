TITLE:
  - "A slice of a rotating drum with two sizes of grains, which avalanche and begin to part."
PROBLEM TYPE:
  PROBLEMTYPE: Particle
  NUMERICS: Corrected
  RANDSEED: 1
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [-0.08, -0.08, 0.1, 0.08, 0.08, 0.124]
  PERIODICONOFF: [0, 0, 1]
PARTICLE DYNAMIC:
  INTERACTION: DEM
  TIMESTEP: 3.0e-5
  NUMSTEP: 100000
  MAXTIME: 3
  RESULTS_INTERVAL: 0.1
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: [0, -9.81, 0]
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, phase2: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, phase2: 2}
PARTICLE DYNAMIC/DEM:
  MAX_RADIUS: 2.5e-3
  NORMALCONTACTLAW: NormalLinearSpringDamp
  NORMAL_STIFF: 1000
  COEFF_RESTITUTION: 0.5
  TANGENTIALCONTACTLAW: TangentialLinSpringDamp
  FRICT_COEFF_TANG: 0.5
  ROLLINGCONTACTLAW: RollingCoulomb
  FRICT_COEFF_ROLL: 0.05
  POISSON_RATIO: 0.3
MATERIALS:
  - MAT: 1
    MAT_ParticleDEM: {INITRADIUS: 2.5e-3, INITDENSITY: 2500}
  - MAT: 2
    MAT_ParticleDEM: {INITRADIUS: 1.5e-3, INITDENSITY: 2500}
  - MAT: 3
    MAT_ParticleWallDEM: {FRICT_COEFF_TANG: 0.8, FRICT_COEFF_ROLL: 0.2}
PARTICLE WALLS:
  # A wall has no periodic images, so the tube runs on beyond both periodic sides.
  - STL: {NAME: drum, FILE: data/tube.stl, SCALE: 0.15, MAT: 3,
          MOTION: {DEGREES: "120 * t", AXIS: [0, 0, 1], ABOUT: [0, 0, 0]}}
PARTICLE GEOMETRY:
  - CYLINDER: {FROM: [0, 0, 0.1], TO: [0, 0, 0.124], RADIUS: 0.075, SOLID_FRACTION: 0.12}
  - CYLINDER: {FROM: [0, 0, 0.1], TO: [0, 0, 0.124], RADIUS: 0.075, SOLID_FRACTION: 0.08, PHASE: phase2}
PROBES:
  - FORCE: {NAME: drum, PART: drum, INTERVAL: 0.01}
  - LINE: {NAME: profile, FROM: [0, 0, 0.112], TO: [0.04, -0.062, 0.112], POINTS: 25, FIELDS: velocity, INTERVAL: 0.5}
PICTURES:
  - {NAME: sizes, INTERVAL: 0.1, VIEW: [0, 0, 1], UP: [0, 1, 0], SIZE: 700, WALLS: Solid}
