TITLE: "A quarter of a copper bar hits a smooth wall at 227 m/s and mushrooms, as in Taylor's test."
STRUCTURAL DYNAMIC: {DYNAMICTYPE: CentrDiff, MAXTIME: 7.0e-5}
MATERIALS:
  - {MAT: 1, MAT_Struct_ThermoPlasticHyperElast: {YOUNG: 1.17e11, NUE: 0.35, DENS: 8930, YIELD: 4.0e8, ISOHARD: 1.0e8}}
STRUCTURE GEOMETRY:
  FILE: ../validation/data/round_bar.msh
  SCALE: 0.001
  ELEMENT_BLOCKS: [{NAME: bar, SOLID: {HEX8: {MAT: 1, TECH: fbar}}}]
DESIGN SURF DIRICH CONDITIONS:
  - {NODE_SET_NAME: x_plane, ONOFF: [1, 0, 0]}
  - {NODE_SET_NAME: y_plane, ONOFF: [0, 1, 0]}
  - {NODE_SET_NAME: bottom, ONOFF: [0, 0, 1]}
DESIGN VOL INITIAL FIELD CONDITIONS:
  - {NODE_SET_NAME: bar, FIELD: Velocity, FUNCT: 1}
FUNCT1:
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "0"}
  - {COMPONENT: 1, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "0"}
  - {COMPONENT: 2, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "-227"}
PROBES:
  - STRUCTURE: {NAME: wall, NODE_SET_NAME: bottom, QUANTITIES: reactz, INTERVAL: 5.0e-7}
  - STRUCTURE: {NAME: bar, NODE_SET_NAME: bar, OP: max, QUANTITIES: [dispx, plastic_strain, kinetic_energy], INTERVAL: 2.0e-6}
PICTURES:
  - {NAME: plastic_strain, FIELD: plastic_strain, RANGE: [0, 2.5], VIEW: [-1, -0.6, 0.4], SIZE: 700}
