TITLE:
  - "A box of half the water's density heaves, rolls and drifts in the waves of a paddle."
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [-0.3, -0.1, -0.1, 4.2, 0.7, 0.1]
PARTICLE DYNAMIC:
  MAXTIME: 6
  RESULTS_INTERVAL: 0.1
  GRAVITY_ACCELERATION: [0, -9.81, 0]
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, boundaryphase: 1, rigidphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, boundaryphase: 2, rigidphase: 3}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.0125
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1000}}
  - {MAT: 3, MAT_ParticleSPHBoundary: {INITDENSITY: 500}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [4, 0.3, 0], HYDROSTATIC: true}
  - TANK: {NAME: tank, LOWER: [-0.2, 0, 0], UPPER: [4, 0.6, 0], OPEN: [x-, y+]}
  - BOX: {PHASE: boundaryphase, LOWER: [-0.05, 0, 0], UPPER: [0, 0.6, 0], MOTION: {TABLE: data/paddle.csv}}
  - BOX: {NAME: beach, PHASE: boundaryphase, LOWER: [0, -0.45, 0], UPPER: [2.2, 0, 0],
          ROTATE: {AXIS: [0, 0, 1], DEGREES: 12}, TRANSLATE: [2, 0, 0], WITHIN: tank}
  - BOX: {NAME: box, PHASE: rigidphase, LOWER: [1.2, 0.225, 0], UPPER: [1.5, 0.375, 0]}
PROBES:
  - BODY: {NAME: box, PART: box, INTERVAL: 0.02}
  - HEIGHT: {NAME: gauge, AT: [0.8, 0, 0], INTERVAL: 0.02}
PICTURES:
  - {NAME: pressure, FIELD: pressure, RANGE: [0, 3500], INTERVAL: 0.1}
