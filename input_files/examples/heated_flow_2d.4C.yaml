TITLE:
  - "Water flows across a waveguide, in front of a short, and leaves it warmer. See docs/microwave-heating.md."
PARTICLE DYNAMIC:
  MAXTIME: 5
PARTICLE DYNAMIC/SPH: {INITIALPARTICLESPACING: 0.0005}
MATERIALS:
  - MAT: 1
    MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3, INITTEMPERATURE: 15, THERMALCAPACITY: 4180,
                           THERMALCONDUCTIVITY: 0.6}
  - MAT: 2  # water at 2.45 GHz, by the formula of Kaatze (1989)
    MAT_Dielectric:
      TEMPERATURES: [10, 20, 30, 40, 50, 60]
      PERMITTIVITY: [81.1, 78.6, 75.7, 72.6, 69.6, 66.5]
      LOSS_FACTOR: [14.78, 10.7, 7.94, 6.05, 4.73, 3.8]
FUNCT1:
  - SYMBOLIC_FUNCTION_OF_SPACE_TIME: "6 * 0.05 * x * (0.007 - x) / 0.007^2 * (1 - exp(-20 * t^2))"
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, -0.01, 0], UPPER: [0.007, 0.106, 0]}
  - TANK: {LOWER: [0, -0.013, 0], UPPER: [0.007, 0.109, 0], OPEN: [y-, y+]}
  - INLET: {LOWER: [0, -0.01, 0], UPPER: [0.007, -0.01, 0], OUTWARD_NORMAL: [0, -1, 0], FUNCT: 1}
  - OUTLET: {LOWER: [0, 0.106, 0], UPPER: [0.007, 0.106, 0], OUTWARD_NORMAL: [0, 1, 0]}
MAXWELL DYNAMIC:
  LOWER: [-0.03, 0, 0]
  UPPER: [0.047, 0.086, 0]
  METAL: [x+, y]
  FREQUENCY: 2.45e9
MAXWELL SOURCES:
  - TE10: {SIDE: x-, POWER: 1.0e4}  # for each metre of the guide's height
MAXWELL HEATING:
  LOADS: [{MAT: 1, MEDIUM: 2}]
PROBES:
  - EM_POWER: {NAME: power}
  - LINE: {NAME: outflow, FROM: [0, 0.095, 0], TO: [0.007, 0.095, 0], POINTS: 15, FIELDS: [temperature, velocity_y], INTERVAL: 0.1}
PICTURES:
  - {NAME: field, FIELD: amplitude}
  - {NAME: water, FIELD: temperature}
