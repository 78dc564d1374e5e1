TITLE:
  - "A tank with two chambers is tilted by gravity. One holds water and the other gravel."
  - "They share the mesh walls and the clock, and the grains take sub-steps."
PARTICLE DYNAMIC:
  MAXTIME: 1
  GRAVITY_ACCELERATION: [3, 0, -9.3]
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.01
PARTICLE DYNAMIC/DEM:
  COEFF_RESTITUTION: 0.5
  FRICT_COEFF_TANG: 0.5
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleDEM: {INITRADIUS: 0.006, INITDENSITY: 2600}}
PARTICLE WALLS:
  - BOX: {NAME: wet, LOWER: [0, 0, 0], UPPER: [0.4, 0.1, 0.3], OPEN: [z+]}
  - BOX: {NAME: dry, LOWER: [0, 0.15, 0], UPPER: [0.4, 0.25, 0.3], OPEN: [z+]}
PARTICLE GEOMETRY:
  - BOX: {MAT: 1, LOWER: [0, 0, 0], UPPER: [0.4, 0.1, 0.08]}
  - BOX: {MAT: 2, LOWER: [0, 0.15, 0], UPPER: [0.4, 0.25, 0.14], SOLID_FRACTION: 0.28}
PROBES:
  - TOTALS: {NAME: water, MAT: 1, INTERVAL: 0.01}
  - TOTALS: {NAME: gravel, MAT: 2, INTERVAL: 0.01}
  - FORCE: {NAME: wet, PART: wet, INTERVAL: 0.01}
  - FORCE: {NAME: dry, PART: dry, INTERVAL: 0.01}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 1]}
