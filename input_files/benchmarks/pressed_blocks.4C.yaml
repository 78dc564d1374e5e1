TITLE:
  - "A crowned steel block is pressed onto another and pushed along, so that a part of it slips. See docs/performance.md."
  - "utilities/benchmark writes the mesh."
STRUCTURAL DYNAMIC: {DYNAMICTYPE: Statics, MAXTIME: 1, NUMSTEP: 2}
CONTACT DYNAMIC: {FRICTION_COEFFICIENT: 0.3}
MATERIALS:
  - {MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 2.1e11, NUE: 0.3, DENS: 7850}}
STRUCTURE GEOMETRY:
  FILE: blocks.inp
  ELEMENT_BLOCKS: [{NAME: all, SOLID: {HEX8: {MAT: 1}}}]
DESIGN SURF DIRICH CONDITIONS:
  - {NODE_SET_NAME: bottom}
  - {NODE_SET_NAME: top, VAL: [1.0e-3, 0, -1.0e-3], FUNCT: 1}
FUNCT1: [{SYMBOLIC_FUNCTION_OF_SPACE_TIME: t}]
PROBES:
  - STRUCTURE: {NAME: top, NODE_SET_NAME: top, QUANTITIES: [reactx, reactz]}
IO/RUNTIME VTK OUTPUT/STRUCTURE: {OUTPUT_STRUCTURE: false}
