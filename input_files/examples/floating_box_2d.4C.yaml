TITLE:
  - "A box of half the water's density heaves, rolls and drifts in the waves of a paddle."
PARTICLE DYNAMIC:
  MAXTIME: 6
  GRAVITY_ACCELERATION: [0, -9.81, 0]
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.0125
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 500}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [4, 0.3, 0]}
  - TANK: {NAME: tank, LOWER: [-0.2, 0, 0], UPPER: [4, 0.6, 0], OPEN: [x-, y+]}
  - BOX: {LOWER: [-0.05, 0, 0], UPPER: [0, 0.6, 0], MOTION: {TABLE: data/paddle.csv}}
  - BOX: {NAME: beach, PHASE: boundaryphase, LOWER: [0, -0.45, 0], UPPER: [2.2, 0, 0],
          ROTATE: {AXIS: [0, 0, 1], DEGREES: 12}, TRANSLATE: [2, 0, 0], WITHIN: tank}
  - BOX: {NAME: box, PHASE: rigidphase, MAT: 2, LOWER: [1.2, 0.225, 0], UPPER: [1.5, 0.375, 0]}
PROBES:
  - BODY: {NAME: box, PART: box, INTERVAL: 0.02}
  - HEIGHT: {NAME: gauge, AT: [0.8, 0, 0], INTERVAL: 0.02}
PICTURES:
  - {NAME: pressure, FIELD: pressure, RANGE: [0, 3500]}
