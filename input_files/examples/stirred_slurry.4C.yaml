TITLE: "A pitched paddle lifts hot beads from the floor of a vessel, and the water cools them."
PARTICLE DYNAMIC:
  MAXTIME: 1.5
  GRAVITY_ACCELERATION: [0, 0, -9.81]
PARTICLE DYNAMIC/SPH: {INITIALPARTICLESPACING: 0.004}
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3, INITTEMPERATURE: 20, THERMALCAPACITY: 4180,
                           THERMALCONDUCTIVITY: 0.6}
  - MAT: 2
    MAT_ParticleDEM: {INITRADIUS: 1.0e-3, INITDENSITY: 1100, YOUNG: 1.0e6, COEFF_RESTITUTION: 0.3, FRICT_COEFF_TANG: 0.3,
                      INITTEMPERATURE: 80, THERMALCAPACITY: 1500, THERMALCONDUCTIVITY: 0.3}
PARTICLE WALLS:
  - BOX: {NAME: vessel, LOWER: [-0.04, -0.04, 0], UPPER: [0.04, 0.04, 0.1], OPEN: [z+]}
  - BOX: {NAME: blade, LOWER: [0.004, -0.008, 0.024], UPPER: [0.028, 0.008, 0.024],
          ROTATE: {DEGREES: 45, AXIS: [1, 0, 0], ABOUT: [0, 0, 0.024]},
          MOTION: {DEGREES: "-1440 * (t - (1 - exp(-5 * t)) / 5)", AXIS: [0, 0, 1]}}
  - BOX: {NAME: other_blade, LOWER: [-0.028, -0.008, 0.024], UPPER: [-0.004, 0.008, 0.024],
          ROTATE: {DEGREES: -45, AXIS: [1, 0, 0], ABOUT: [0, 0, 0.024]},
          MOTION: {DEGREES: "-1440 * (t - (1 - exp(-5 * t)) / 5)", AXIS: [0, 0, 1]}}
PARTICLE GEOMETRY:
  - BOX: {MAT: 1, LOWER: [-0.04, -0.04, 0], UPPER: [0.04, 0.04, 0.06]}
  - BOX: {MAT: 2, LOWER: [-0.04, -0.04, 0], UPPER: [0.04, 0.04, 0.016], SOLID_FRACTION: 0.15}
PROBES:
  - TOTALS: {NAME: water, MAT: 1, INTERVAL: 0.02}
  - TOTALS: {NAME: beads, MAT: 2, INTERVAL: 0.02}
  - FORCE: {NAME: blade, PART: blade, INTERVAL: 0.02}
PICTURES:
  - {NAME: beads, FIELD: temperature, RANGE: [20, 80], HIDE: [phase1], VIEW: [0.3, -1, 0.4]}
