TITLE:
  - "A water column, 1 m wide and 2 m high, collapses and runs up the far wall of a tank 4 m long."
  - "To refine it, lower INITIALPARTICLESPACING."
PARTICLE DYNAMIC:
  MAXTIME: 2.0
  GRAVITY_ACCELERATION: "0 -9.81 0"
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.02
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [1, 2, 0]}
  - TANK: {LOWER: [0, 0, 0], UPPER: [4, 6, 0]}
