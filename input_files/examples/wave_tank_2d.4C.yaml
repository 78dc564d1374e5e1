TITLE:
  - "A paddle, driven by a table, sends waves up a beach, while a cylinder measures their force."
PARTICLE DYNAMIC:
  MAXTIME: 8
  GRAVITY_ACCELERATION: [0, -9.81, 0]
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.0125
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [4, 0.3, 0]}
  - TANK: {NAME: tank, LOWER: [-0.2, 0, 0], UPPER: [4, 0.6, 0], OPEN: [x-, y+]}
  - BOX: {NAME: paddle, LOWER: [-0.05, 0, 0], UPPER: [0, 0.6, 0], MOTION: {TABLE: data/paddle.csv}}
  - BOX: {NAME: beach, PHASE: boundaryphase, LOWER: [0, -0.45, 0], UPPER: [2.2, 0, 0],
          ROTATE: {AXIS: [0, 0, 1], DEGREES: 12}, TRANSLATE: [2, 0, 0], WITHIN: tank}
  - SPHERE: {NAME: cylinder, CENTER: [1.4, 0.14, 0], RADIUS: 0.06, LINING: Inside}
PROBES:
  - HEIGHT: {NAME: gauge, AT: [0.8, 0, 0], INTERVAL: 0.02}
  - FORCE: {NAME: cylinder, PART: cylinder, ABOUT: [1.4, 0.14, 0], INTERVAL: 0.02}
  - FLOW: {NAME: toe, AT: [2, 0, 0], NORMAL: [1, 0, 0], INTERVAL: 0.02}
  - FRONT: {NAME: run_up, DIRECTION: [1, 0, 0], INTERVAL: 0.02}
PICTURES:
  - {NAME: pressure, FIELD: pressure, RANGE: [0, 3500]}
