TITLE: "A steel cantilever of 315 900 unknowns under a load at its end. See docs/performance.md."
PROBLEM TYPE: {PROBLEMTYPE: Structure}
STRUCTURAL DYNAMIC: {DYNAMICTYPE: Statics, NUMSTEP: 1, NORM_RESF: Rel, TOLRES: 1.0e-7, NORMCOMBI_RESFDISP: Or}
MATERIALS:
  - {MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 2.1e11, NUE: 0.3, DENS: 7850}}
STRUCTURE DOMAIN:
  bottom_corner_point: [0, 0, 0]
  top_corner_point: [4, 1, 1]
  subdivisions: [116, 29, 29]
  elements: {SOLID: {HEX8: {MAT: 1, KINEM: linear}}}
DSURF-NODE TOPOLOGY: [SIDE structure x- DSURFACE 1, SIDE structure x+ DSURFACE 2]
DESIGN SURF DIRICH CONDITIONS: [{E: 1, ONOFF: [1, 1, 1]}]
DESIGN SURF NEUMANN CONDITIONS: [{E: 2, ONOFF: [0, 0, 1], VAL: [0, 0, -1.0e6]}]
PROBES:
  - STRUCTURE: {NAME: end, AT: [4, 0, 0], QUANTITIES: dispz}
IO/RUNTIME VTK OUTPUT/STRUCTURE: {OUTPUT_STRUCTURE: false}
