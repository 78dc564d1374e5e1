TITLE:
  - "A slice of a rotating drum with two sizes of grains, which avalanche and begin to part."
BINNING STRATEGY:  # the slice repeats along the axis
  DOMAINBOUNDINGBOX: [-0.08, -0.08, 0.1, 0.08, 0.08, 0.124]
  PERIODICONOFF: [0, 0, 1]
PARTICLE DYNAMIC:
  MAXTIME: 3
  GRAVITY_ACCELERATION: [0, -9.81, 0]
PARTICLE DYNAMIC/DEM:
  NORMAL_STIFF: 1000  # sluice cannot choose it where walls move
  COEFF_RESTITUTION: 0.5
  FRICT_COEFF_TANG: 0.5
  FRICT_COEFF_ROLL: 0.05
MATERIALS:
  - MAT: 1
    MAT_ParticleDEM: {INITRADIUS: 2.5e-3, INITDENSITY: 2500}
  - MAT: 2
    MAT_ParticleDEM: {INITRADIUS: 1.5e-3, INITDENSITY: 2500}
  - MAT: 3
    MAT_ParticleWallDEM: {FRICT_COEFF_TANG: 0.8, FRICT_COEFF_ROLL: 0.2}
PARTICLE WALLS:
  - STL: {NAME: drum, FILE: data/tube.stl, SCALE: 0.15, MAT: 3,
          MOTION: {DEGREES: "120 * t", AXIS: [0, 0, 1], ABOUT: [0, 0, 0]}}
PARTICLE GEOMETRY:
  - CYLINDER: {MAT: 1, FROM: [0, 0, 0.1], TO: [0, 0, 0.124], RADIUS: 0.075, SOLID_FRACTION: 0.12}
  - CYLINDER: {MAT: 2, FROM: [0, 0, 0.1], TO: [0, 0, 0.124], RADIUS: 0.075, SOLID_FRACTION: 0.08}
PROBES:
  - FORCE: {NAME: drum, PART: drum, INTERVAL: 0.01}
  - LINE: {NAME: profile, FROM: [0, 0, 0.112], TO: [0.04, -0.062, 0.112], POINTS: 25, FIELDS: velocity, INTERVAL: 0.5}
  - MIXING: {NAME: mixing, MAT: 2, CELL: 0.02, INTERVAL: 0.05}
PICTURES:
  - {NAME: sizes, VIEW: [0, 0, 1], UP: [0, 1, 0], SIZE: 700, WALLS: Solid}
