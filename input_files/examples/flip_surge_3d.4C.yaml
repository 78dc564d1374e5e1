TITLE:
  - "A surge of dyed water runs past a pier and sweeps a floating crate along, by FLIP. See docs/flip.md."
PARTICLE DYNAMIC:
  MAXTIME: 3
  GRAVITY_ACCELERATION: [0, 0, -9.81]
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.02
  PRESSURE_SOLVER: FLIP
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 400}}
SPECIES:
  - {NAME: dye, phase1: {INITIAL: "heaviside(0.6 - x)"}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [2.4, 0.8, 0.2]}
  - BOX: {LOWER: [0, 0, 0.2], UPPER: [0.6, 0.8, 0.56]}
  - TANK: {LOWER: [0, 0, 0], UPPER: [2.4, 0.8, 0.8], OPEN: [z+]}
  - CYLINDER: {NAME: pier, FROM: [1.1, 0.28, 0], TO: [1.1, 0.28, 0.7], RADIUS: 0.1, PHASE: boundaryphase}
  - BOX: {NAME: crate, PHASE: rigidphase, MAT: 2, LOWER: [1.4, 0.36, 0.14], UPPER: [1.68, 0.6, 0.28]}
PROBES:
  - FORCE: {NAME: pier, PART: pier, ABOUT: [1.1, 0.28, 0], INTERVAL: 0.01}
  - BODY: {NAME: crate, PART: crate, INTERVAL: 0.02}
PICTURES:
  - {NAME: dye, FIELD: dye, RANGE: [0, 1], SURFACE: Smooth}
