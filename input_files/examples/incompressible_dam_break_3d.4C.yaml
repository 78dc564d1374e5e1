TITLE: "A column of water hits a pillar, with the pressure from PCISPH. See docs/incompressible.md."
PARTICLE DYNAMIC:
  MAXTIME: 1.5
  GRAVITY_ACCELERATION: [0, 0, -9.81]
PARTICLE DYNAMIC/SPH:
  PRESSURE_SOLVER: PCISPH
  INITIALPARTICLESPACING: 0.02
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [0.4, 0.4, 0.4]}
  - TANK: {LOWER: [0, 0, 0], UPPER: [1.2, 0.4, 0.8], OPEN: [z+]}
  - BOX: {NAME: pillar, PHASE: boundaryphase, LOWER: [0.8, 0.14, 0], UPPER: [0.92, 0.26, 0.5]}
PROBES:
  - FORCE: {NAME: pillar, PART: pillar, INTERVAL: 0.005}
PICTURES:
  - {NAME: pressure, FIELD: pressure, RANGE: [0, 4000]}
