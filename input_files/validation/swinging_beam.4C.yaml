TITLE: "A beam swings under its own weight: case CSM3 of Turek & Hron (2006). See docs/validation.md."
PROBLEM TYPE: {PROBLEMTYPE: Structure}
STRUCTURAL DYNAMIC: {TIMESTEP: 0.005, MAXTIME: 10, PLANE_STRAIN: true, PREDICT: ConstVel, NORMCOMBI_RESFDISP: Or}
MATERIALS:
  - {MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 1.4e6, NUE: 0.4, DENS: 1000}}
STRUCTURE GEOMETRY:
  FILE: data/flag.msh
  ELEMENT_BLOCKS: [{NAME: beam, SOLID: {HEX27: {MAT: 1, KINEM: nonlinear}}}]
DESIGN SURF DIRICH CONDITIONS:
  - {NODE_SET_NAME: root, ONOFF: [1, 1, 1]}
DESIGN VOL NEUMANN CONDITIONS:
  - {NODE_SET_NAME: beam, ONOFF: [0, 1, 0], VAL: [0, -2000, 0]}
PROBES:
  - STRUCTURE: {NAME: tip, AT: [0.4, 0, 0], QUANTITIES: [dispx, dispy]}
IO/RUNTIME VTK OUTPUT: {INTERVAL: 0.1}
