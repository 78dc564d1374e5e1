TITLE:
  - "A steel bracket, bolted to a wall and pulled down by 2 kN at a pin."
  - "Gmsh's file has linear tetrahedra, and sluice raises them to the second order."
STRUCTURAL DYNAMIC: {DYNAMICTYPE: Statics}
MATERIALS:
  - {MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 2.1e11, NUE: 0.3, DENS: 7850}}
STRUCTURE GEOMETRY:
  FILE: data/bracket.msh
  SCALE: 0.001
  ELEMENT_BLOCKS: [{NAME: steel, SOLID: {MAT: 1}}]
DESIGN SURF DIRICH CONDITIONS: [{NODE_SET_NAME: bolts}]
DESIGN SURF NEUMANN CONDITIONS: [{NODE_SET_NAME: pin, FORCE: [0, 0, -2000]}]
PROBES:
  - STRUCTURE: {NAME: pin, NODE_SET_NAME: pin, OP: mean, QUANTITIES: dispz}
  - STRUCTURE: {NAME: bolts, NODE_SET_NAME: bolts, QUANTITIES: reactz}
PICTURES:
  - {NAME: stress, MAGNIFY: 20, VIEW: [1, -0.8, 0.6]}
