TITLE:
  - "A settled bed of 100 000 frictional spheres, from 5 x 5 copies of a periodic tile."
  - "For n x n tiles, set COPIES and make the domain n times 0.028 wide."
PROBLEM TYPE:
  PROBLEMTYPE: Particle
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [0, 0, -0.001, 0.14, 0.14, 0.05]
  PERIODICONOFF: [1, 1, 0]
PARTICLE DYNAMIC:
  INTERACTION: DEM
  TIMESTEP: 1.0e-5
  NUMSTEP: 2000
  RESULTSEVERY: 0
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  PHASE_TO_DYNLOADBALFAC: {phase1: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1}
PARTICLE DYNAMIC/DEM:
  INITIAL_RADIUS: RadiusFromParticleInput
  MIN_RADIUS: 0.9e-3
  MAX_RADIUS: 1.1e-3
  NORMALCONTACTLAW: NormalLinearSpringDamp
  NORMAL_STIFF: 1000
  COEFF_RESTITUTION: 0.5
  TANGENTIALCONTACTLAW: TangentialLinSpringDamp
  FRICT_COEFF_TANG: 0.5
  POISSON_RATIO: 0.3
MATERIALS:
  - MAT: 1
    MAT_ParticleDEM: {INITRADIUS: 1.0e-3, INITDENSITY: 2500}
  - MAT: 2
    MAT_ParticleWallDEM: {FRICT_COEFF_TANG: 0.5}
PARTICLE WALLS:
  - BOX: {NAME: floor, LOWER: [-1, -1, 0], UPPER: [3, 3, 0], MAT: 2}
PARTICLE GEOMETRY:
  # The tile is what 40 000 steps of this file make of 4000 grains with UniformRadiusDistribution,
  # scattered over 0.028 x 0.028 x 0.092 in a domain of one tile.
  - POINTS: {FILE: data/bed_tile.csv, COPIES: [5, 5, 1], COPY_SHIFT: [0.028, 0.028, 0]}
