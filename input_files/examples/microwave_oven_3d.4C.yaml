TITLE:
  - "A cup of water makes half a turn in a small oven of 600 W. See docs/microwave-heating.md."
PARTICLE DYNAMIC:
  MAXTIME: 5
  GRAVITY_ACCELERATION: [0, 0, -9.81]
PARTICLE DYNAMIC/SPH: {INITIALPARTICLESPACING: 0.003, PRESSURE_SOLVER: FLIP}
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3, INITTEMPERATURE: 15, THERMALCAPACITY: 4180,
                           THERMALCONDUCTIVITY: 0.6}
  - MAT: 2  # water at 2.45 GHz, by the formula of Kaatze (1989)
    MAT_Dielectric:
      TEMPERATURES: [10, 20, 30, 40, 50, 60]
      PERMITTIVITY: [81.1, 78.6, 75.7, 72.6, 69.6, 66.5]
      LOSS_FACTOR: [14.78, 10.7, 7.94, 6.05, 4.73, 3.8]
PARTICLE GEOMETRY:
  - CYLINDER: {FROM: [0.035, 0, 0.018], TO: [0.035, 0, 0.063], RADIUS: 0.027}
  - CYLINDER: {FROM: [0.035, 0, 0.018], TO: [0.035, 0, 0.075], RADIUS: 0.027, LINING: Outside,
               CUT: {BOX: {LOWER: [-1, -1, 0.075], UPPER: [1, 1, 1]}},
               MOTION: {DEGREES: "40 * (t - (1 - exp(-2 * t)) / 2)", AXIS: [0, 0, 1]}}
MAXWELL DYNAMIC:
  LOWER: [-0.08, -0.08, 0]
  UPPER: [0.08, 0.08, 0.112]
  METAL: [x, y, z]
  FREQUENCY: 2.45e9
  SPACING: 0.0016  # Far too coarse for more than a picture, but quick on a CPU. On a GPU, leave it out.
MAXWELL SOURCES:
  - TE10: {SIDE: x-, LOWER: [-0.08, -0.0432, 0.056], UPPER: [-0.08, 0.0432, 0.0992], POWER: 600}
MAXWELL HEATING:
  LOADS: [{MAT: 1, MEDIUM: 2}]
  CHANGE: 0.4  # The same holds for this.
PROBES:
  - EM_POWER: {NAME: power}
  - STATISTICS: {NAME: water, FIELDS: temperature, INTERVAL: 0.1}
PICTURES:
  - {NAME: field, FIELD: amplitude, LOWER: [-0.08, -0.08, 0], UPPER: [0.08, 0.08, 0.07], WALLS: Hidden}
  - {NAME: water, FIELD: temperature, LOWER: [-0.08, -0.08, 0], UPPER: [0.08, 0.08, 0.04], WALLS: Hidden}
