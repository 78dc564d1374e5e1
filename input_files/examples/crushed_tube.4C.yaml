TITLE:
  - "A quarter of an aluminium tube is crushed at 30 m/s between two plates, and folds onto itself."
  - "The units are millimetres, seconds, tonnes, newtons and megapascals."
STRUCTURAL DYNAMIC: {DYNAMICTYPE: CentrDiff, MAXTIME: 1.1e-3}
MATERIALS:
  - {MAT: 1, MAT_Struct_ThermoPlasticHyperElast: {YOUNG: 7.0e4, NUE: 0.33, DENS: 2.7e-9, YIELD: 150, ISOHARD: 400}}
STRUCTURE GEOMETRY:
  FILE: data/can.inp
  ELEMENT_BLOCKS: [{NAME: tube, SOLID: {MAT: 1, TECH: fbar}}]
DESIGN SURF DIRICH CONDITIONS:
  - {NODE_SET_NAME: x, ONOFF: [1, 0, 0]}
  - {NODE_SET_NAME: y, ONOFF: [0, 1, 0]}
CONTACT DYNAMIC: {FRICTION_COEFFICIENT: 0.2}
CONTACT WALLS:
  - BOX: {NAME: table, LOWER: [-30, -30, 0], UPPER: [30, 30, 0]}
  - BOX: {NAME: hammer, LOWER: [-30, -30, 50], UPPER: [30, 30, 50], MOTION: {SHIFT: [0, 0, "-3.0e4 * t"]}}
PROBES:
  - STRUCTURE: {NAME: peak, NODE_SET_NAME: tube, OP: max, QUANTITIES: [plastic_strain, contact_pressure], INTERVAL: 1.0e-5}
PICTURES:
  - {NAME: strain, FIELD: plastic_strain, VIEW: [-0.3, -1, 0.25], INTERVAL: 5.0e-5}
