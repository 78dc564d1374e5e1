TITLE:
  - "Flow past a cylinder in a channel at Re = 100, in the proportions of Schäfer & Turek (1996). It sheds vortices."
PARTICLE DYNAMIC:
  MAXTIME: 6
FUNCT1:
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "6 * y * (0.41 - y) / 0.41^2 * (1 - exp(-4 * t^2))"}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.01
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1, DYNAMIC_VISCOSITY: 0.001}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [1.5, 0.41, 0]}
  - TANK: {LOWER: [-0.05, 0, 0], UPPER: [1.55, 0.41, 0], OPEN: [x-, x+]}
  - SPHERE: {NAME: cylinder, PHASE: boundaryphase, CENTER: [0.2, 0.2, 0], RADIUS: 0.05}
  - INLET: {LOWER: [0, 0, 0], UPPER: [0, 0.41, 0], OUTWARD_NORMAL: [-1, 0, 0], FUNCT: 1}
  - OUTLET: {LOWER: [1.5, 0, 0], UPPER: [1.5, 0.41, 0], OUTWARD_NORMAL: [1, 0, 0]}
PROBES:
  - FORCE: {NAME: cylinder, PART: cylinder, ABOUT: [0.2, 0.2, 0], INTERVAL: 0.005}
  - FLOW: {NAME: outflow, AT: [1.4, 0.2, 0], NORMAL: [1, 0, 0], INTERVAL: 0.02}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 2]}
