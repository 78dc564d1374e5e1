TITLE: "A piston makes an irregular sea. A float rides it on two chains, and a zone at the far end takes the waves."
PARTICLE DYNAMIC:
  MAXTIME: 12
  GRAVITY_ACCELERATION: [0, -9.81, 0]
PARTICLE DYNAMIC/SPH: {INITIALPARTICLESPACING: 0.02}
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 450}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [6, 0.5, 0]}
  - TANK: {LOWER: [-0.4, 0, 0], UPPER: [6, 0.8, 0], OPEN: [y+]}
  - BOX: {PHASE: boundaryphase, LOWER: [-0.08, 0, 0], UPPER: [0, 0.8, 0],
          MOTION: {WAVES: {HEIGHT: 0.1, PERIOD: 1.4, DEPTH: 0.5, DIRECTION: [1, 0, 0], SPECTRUM: JONSWAP, ABSORB: true}}}
  - BOX: {NAME: float, PHASE: rigidphase, MAT: 2, LOWER: [2, 0.42, 0], UPPER: [2.4, 0.58, 0]}
ABSORBING ZONES:
  - {FROM: [3.5, 0, 0], TO: [6, 0, 0]}
MOORING LINES:  # As all of a flat case, they are per metre of depth.
  - {NAME: seaward, BODY: float, FAIRLEAD: [2, 0.42, 0], ANCHOR: [0.8, 0, 0], LENGTH: 1.35, STIFFNESS: 1.0e5,
     MASS_PER_LENGTH: 5, DIAMETER: 0.03, SEABED: true}
  - {NAME: leeward, BODY: float, FAIRLEAD: [2.4, 0.42, 0], ANCHOR: [3.6, 0, 0], LENGTH: 1.35, STIFFNESS: 1.0e5,
     MASS_PER_LENGTH: 5, DIAMETER: 0.03, SEABED: true}
PROBES:
  - HEIGHT: {NAME: sea, AT: [1.2, 0, 0], INTERVAL: 0.02}
  - BODY: {NAME: float, PART: float, INTERVAL: 0.02}
  - TOTALS: {NAME: chains, INTERVAL: 0.02}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 0.4]}
