TITLE: "A steel block of 97 556 elements hits a wall. Material 2 makes it plastic. See docs/performance.md."
PROBLEM TYPE: {PROBLEMTYPE: Structure}
STRUCTURAL DYNAMIC: {DYNAMICTYPE: CentrDiff, LUMPMASS: true, TIMESTEP: 3.0e-6, NUMSTEP: 100}
MATERIALS:
  - {MAT: 1, MAT_Struct_StVenantKirchhoff: {YOUNG: 2.1e11, NUE: 0.3, DENS: 7850}}
  - {MAT: 2, MAT_Struct_ThermoPlasticHyperElast: {YOUNG: 2.1e11, NUE: 0.3, DENS: 7850, YIELD: 3.0e8, ISOHARD: 1.0e9}}
STRUCTURE DOMAIN:
  bottom_corner_point: [0, 0, 0]
  top_corner_point: [4, 1, 1]
  subdivisions: [116, 29, 29]
  elements: {SOLID: {HEX8: {MAT: 1, KINEM: nonlinear}}}
DSURF-NODE TOPOLOGY: [SIDE structure x- DSURFACE 1, SIDE structure x+ DSURFACE 2]
DESIGN SURF DIRICH CONDITIONS: [{E: 1, ONOFF: [1, 1, 1]}]
DVOL-NODE TOPOLOGY: [VOLUME structure DVOL 1]
DESIGN VOL INITIAL FIELD CONDITIONS: [{E: 1, FIELD: Velocity, FUNCT: 1}]
FUNCT1:
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "-50"}
  - {COMPONENT: 1, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "0"}
  - {COMPONENT: 2, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "0"}
PROBES:
  - STRUCTURE: {NAME: side, AT: [0.5, 0, 0], QUANTITIES: [dispx, dispz], EVERY: 100}
IO/RUNTIME VTK OUTPUT/STRUCTURE: {OUTPUT_STRUCTURE: false}
