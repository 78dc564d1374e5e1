TITLE:
  - "A closed tank, a third full, is shaken near the frequency of its first wave."
  - "Stop it with Ctrl-C, and go on with --restart=last_possible on any number of ranks."
PARTICLE DYNAMIC:
  MAXTIME: 3.0
  GRAVITY_ACCELERATION: "0 0 -9.81"
PARTICLE DYNAMIC/INITIAL AND BOUNDARY CONDITIONS:
  DIRICHLET_BOUNDARY_CONDITION: "boundaryphase 1"
FUNCT1:
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "0.02 * (1 - cos(5.8 * t))"}
  - {COMPONENT: 1, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "0"}
  - {COMPONENT: 2, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "0"}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.015
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [0.6, 0.3, 0.15]}
  - TANK: {LOWER: [0, 0, 0], UPPER: [0.6, 0.3, 0.45]}
PROBES:
  - SURFACE: {NAME: water, FIELD: speed}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 1.5], SURFACE: Smooth}
