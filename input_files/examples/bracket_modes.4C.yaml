TITLE:
  - "The ten lowest natural frequencies of the steel bracket, bolted to a wall."
  - "PREFIX-frequencies.csv lists them, and each frame of PREFIX-modes.pvd is one mode."
NATURAL FREQUENCIES: {COUNT: 10}
MATERIALS:
  - {MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 2.1e11, NUE: 0.3, DENS: 7850}}
STRUCTURE GEOMETRY:
  FILE: data/bracket.msh
  SCALE: 0.001
  ELEMENT_BLOCKS: [{NAME: steel, SOLID: {MAT: 1}}]
DESIGN SURF DIRICH CONDITIONS: [{NODE_SET_NAME: bolts}]
