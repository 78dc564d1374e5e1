TITLE:
  - "A source feeds pellets into a heated trough, where a screw carries them to a scale. They warm up on the way."
PARTICLE DYNAMIC:
  MAXTIME: 4
  GRAVITY_ACCELERATION: [0, 0, -9.81]
MATERIALS:
  - MAT: 1
    MAT_ParticleDEM: {INITRADIUS: 2.0e-3, INITDENSITY: 2700, YOUNG: 5.0e6, COEFF_RESTITUTION: 0.4, FRICT_COEFF_TANG: 0.4,
                      FRICT_COEFF_ROLL: 0.05, THERMALCAPACITY: 900, THERMALCONDUCTIVITY: 200, INITTEMPERATURE: 20}
  - MAT: 2
    MAT_ParticleWallDEM: {FRICT_COEFF_TANG: 0.3, TEMPERATURE: 120, THERMALCONDUCTIVITY: 50}
PARTICLE WALLS:
  - BOX: {NAME: trough, LOWER: [0, -0.025, -0.025], UPPER: [0.19, 0.025, 0.06], OPEN: [x+, z+], MAT: 2}
  - STL: {NAME: screw, FILE: data/screw.stl, SCALE: 0.001,
          MOTION: {DEGREES: "-720 * t", AXIS: [1, 0, 0], ABOUT: [0, 0, 0]}}
PARTICLE GEOMETRY:
  - BOX: {NAME: feed, LOWER: [0.015, -0.02, 0.035], UPPER: [0.05, 0.02, 0.055],
          SOURCE: {MASS_RATE: 0.06, VELOCITY: [0, 0, -0.2]}}
GRAIN SINKS:
  - {NAME: scale, LOWER: [-1, -1, -0.08], UPPER: [1, 1, -0.05]}
PROBES:
  - TOTALS: {NAME: balance, INTERVAL: 0.02}
  - FORCE: {NAME: screw, PART: screw, INTERVAL: 0.02}
PICTURES:
  - {NAME: temperature, FIELD: temperature, RANGE: [20, 60], VIEW: [0.3, -1, 0.7]}
