TITLE:
  - "A slice of a rubber cord of 5 mm lies in a groove, and a lid squeezes it by 28 %, until it meets the sides."
  - "Nothing but contact holds it. The units are millimetres, newtons and megapascals."
STRUCTURAL DYNAMIC: {DYNAMICTYPE: Statics, PLANE_STRAIN: true, MAXTIME: 1, TIMESTEP: 0.05}
MATERIALS:
  - {MAT: 1, MAT_ElastHyper: {MATIDS: [2, 3], DENS: 1.2e-9}}
  - {MAT: 2, ELAST_IsoMooneyRivlin: {C1: 0.74, C2: 0.18}}
  - {MAT: 3, ELAST_VolSussmanBathe: {KAPPA: 500}}
STRUCTURE GEOMETRY:
  FILE: data/cord.inp
  ELEMENT_BLOCKS: [{NAME: cord, SOLID: {MAT: 1, TECH: fbar}}]
CONTACT DYNAMIC: {FRICTION_COEFFICIENT: 0.2}
CONTACT WALLS:
  - BOX: {NAME: groove, LOWER: [-3, -2.5, -1], UPPER: [3, 3, 1], OPEN: [y+, z-, z+]}
  - BOX: {NAME: lid, LOWER: [-4, 2.5, -1], UPPER: [4, 2.5, 1], MOTION: {SHIFT: [0, "-1.4 * t", 0]}}
PROBES:
  - STRUCTURE: {NAME: peak, NODE_SET_NAME: cord, OP: max, QUANTITIES: contact_pressure}
PICTURES:
  - {NAME: stress, VIEW: [0, 0, 1], EVERY: 2}
