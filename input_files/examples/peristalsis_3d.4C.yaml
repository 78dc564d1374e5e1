TITLE: "Rings of muscle run along a half-filled tube, as in a stomach. They mix two juices, whose acid dissolves a bite of food."
PARTICLE DYNAMIC:
  MAXTIME: 3
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  RIGID_BODY_MOTION: true
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.005
  PHASECHANGETYPE: OneWayScalarBelowToAbovePhaseChange
  PHASECHANGEDEFINITION: rigidphase phase1 sugar 0.5
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 0.1}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1000}}
  - {MAT: 3, MAT_ElastHyper: {MATIDS: [4], DENS: 1100}}
  - {MAT: 4, ELAST_CoupNeoHooke: {YOUNG: 1.0e5, NUE: 0.2}}
SPECIES:  # Diffusion and digestion are far quicker than in life, so that seconds show them.
  - NAME: acid
    phase1: {DIFFUSIVITY: 2.0e-5, INITIAL: 1}
    phase2: {DIFFUSIVITY: 2.0e-5}
    rigidphase: {DIFFUSIVITY: 1.0e-5}
  - {NAME: starch, phase1: {}, phase2: {}, rigidphase: {INITIAL: 1}}
  - {NAME: sugar, phase1: {DIFFUSIVITY: 2.0e-5}, phase2: {DIFFUSIVITY: 2.0e-5}, rigidphase: {}}
REACTIONS:
  - {EQUATION: starch + acid -> sugar + acid, ARRHENIUS: {FACTOR: 3}}
STRUCTURE GEOMETRY:
  FILE: data/hose.msh
  ELEMENT_BLOCKS: [{NAME: hose, SOLID: {HEX8: {MAT: 3}}}]
DESIGN SURF DIRICH CONDITIONS:  # the muscle
  - {NODE_SET_NAME: outside, VAL: [0, -0.45, -0.45], FUNCT: [0, 1, 1]}
FUNCT1:
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "0"}
  - {COMPONENT: 1, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "y * sin(pi * x / 0.3) * sin(pi * (x / 0.2 - t))^4 * (1 - exp(-10 * t^2))"}
  - {COMPONENT: 2, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "z * sin(pi * x / 0.3) * sin(pi * (x / 0.2 - t))^4 * (1 - exp(-10 * t^2))"}
DESIGN SURFACE PARTICLE WALL: [{NODE_SET_NAME: inside}]
PARTICLE WALLS:
  - BOX: {LOWER: [0.005, -0.06, -0.06], UPPER: [0.005, 0.06, 0.06]}
  - BOX: {LOWER: [0.295, -0.06, -0.06], UPPER: [0.295, 0.06, 0.06]}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0.005, -0.05, -0.05], UPPER: [0.15, 0.05, 0],
          WITHIN: {CYLINDER: {FROM: [0, 0, 0], TO: [0.3, 0, 0], RADIUS: 0.048}}}
  - BOX: {PHASE: phase2, LOWER: [0.15, -0.05, -0.05], UPPER: [0.295, 0.05, 0],
          WITHIN: {CYLINDER: {FROM: [0, 0, 0], TO: [0.3, 0, 0], RADIUS: 0.048}}}
  - SPHERE: {NAME: food, PHASE: rigidphase, MAT: 2, CENTER: [0.1, 0, -0.02], RADIUS: 0.0175}
PROBES:
  - TOTALS: {NAME: food, PHASE: rigidphase, INTERVAL: 0.05}
  - TOTALS: {NAME: juices, INTERVAL: 0.05}
  - FLOW: {NAME: first_food, PHASE: phase1, AT: [0.15, 0, 0], NORMAL: [1, 0, 0], INTERVAL: 0.05}
PICTURES:
  - {NAME: foods, VIEW: [0, -1, 0.3], UP: [0, 0, 1]}
  - {NAME: sugar, FIELD: sugar, RANGE: [0, 0.5], VIEW: [0, -1, 0.3], UP: [0, 0, 1]}
