TITLE: "A wave from a broken dam bends a rubber plate and runs around it."
PARTICLE DYNAMIC:
  MAXTIME: 0.8
  GRAVITY_ACCELERATION: [0, 0, -9.81]
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.01
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ElastHyper: {MATIDS: [3], DENS: 1200}}
  - {MAT: 3, ELAST_CoupNeoHooke: {YOUNG: 1.5e5, NUE: 0.4}}
STRUCTURE DOMAIN:
  bottom_corner_point: [0.5, -0.07, 0]
  top_corner_point: [0.53, 0.07, 0.14]
  subdivisions: [3, 10, 14]
  elements: {SOLID: {HEX8: {MAT: 2, TECH: fbar}}}
DESIGN SURF DIRICH CONDITIONS: [{NODE_SET_NAME: z-}]
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, -0.15, 0], UPPER: [0.25, 0.15, 0.25]}
  - TANK: {LOWER: [0, -0.15, 0], UPPER: [0.8, 0.15, 0.4], OPEN: [z+]}
PROBES:
  - STRUCTURE: {NAME: top, AT: [0.5, 0, 0.14], QUANTITIES: [dispx, dispz], INTERVAL: 0.005}
  - STRUCTURE: {NAME: foot, NODE_SET_NAME: z-, QUANTITIES: reactx, INTERVAL: 0.005}
  - FORCE: {NAME: plate, PART: solid, INTERVAL: 0.005}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 2.5], STRESS_RANGE: [0, 3.0e4]}
