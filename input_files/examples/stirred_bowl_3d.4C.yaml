TITLE:
  - "A blade stirs water in a bowl, which comes from an STL file in millimetres. Look at it first with --check."
PARTICLE DYNAMIC:
  MAXTIME: 3
  GRAVITY_ACCELERATION: [0, 0, -9.81]
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.025
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [-0.5, -0.4, -0.4], UPPER: [0.5, 0.4, -0.05], WITHIN: bowl}
  - STL: {NAME: bowl, FILE: data/bowl.stl, SCALE: 0.001, LINING: Outside,
          CUT: {BOX: {LOWER: [-1, -1, 0.2], UPPER: [1, 1, 1]}}}
  - BOX: {NAME: blade, LOWER: [-0.2, -0.05, -0.25], UPPER: [0.2, 0.05, 0.1],
          MOTION: {DEGREES: "360 * (sqrt(1 + t^2) - 1)", AXIS: [0, 0, 1], ABOUT: [0, 0, 0]}}
PROBES:
  - FORCE: {NAME: blade, PART: blade, INTERVAL: 0.01}
  - TOTALS: {NAME: water, INTERVAL: 0.01}
  - STATISTICS: {NAME: speeds, FIELDS: speed, INTERVAL: 0.05}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 1.5], VIEW: [0.4, -1, 1], SIZE: 800}
