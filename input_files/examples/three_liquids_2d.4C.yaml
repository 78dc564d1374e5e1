TITLE:
  - "Syrup, water and oil stand side by side in a tank, and sort themselves into layers."
  - "Each shape names its material by MAT, and so do the probes."
PARTICLE DYNAMIC:
  MAXTIME: 4
  GRAVITY_ACCELERATION: [0, -9.81, 0]
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.006
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1400, DYNAMIC_VISCOSITY: 2}}
  - {MAT: 2, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 3, MAT_ParticleSPHFluid: {INITDENSITY: 700, DYNAMIC_VISCOSITY: 0.1}}
PARTICLE GEOMETRY:
  - BOX: {MAT: 1, LOWER: [0, 0, 0], UPPER: [0.09, 0.18, 0]}
  - BOX: {MAT: 2, LOWER: [0.09, 0, 0], UPPER: [0.18, 0.18, 0]}
  - BOX: {MAT: 3, LOWER: [0.18, 0, 0], UPPER: [0.27, 0.18, 0]}
  - TANK: {LOWER: [0, 0, 0], UPPER: [0.27, 0.3, 0], OPEN: [y+]}
PROBES:
  - TOTALS: {NAME: syrup, MAT: 1, INTERVAL: 0.02}
  - TOTALS: {NAME: water, MAT: 2, INTERVAL: 0.02}
  - TOTALS: {NAME: oil, MAT: 3, INTERVAL: 0.02}
PICTURES:
  - {NAME: density, FIELD: density, RANGE: [700, 1400]}
