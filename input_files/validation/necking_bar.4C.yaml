TITLE: "An eighth of a round bar is pulled until it necks, in N and mm. See docs/validation.md."
PROBLEM TYPE: {PROBLEMTYPE: Structure}
STRUCTURAL DYNAMIC: {DYNAMICTYPE: Statics, MAXTIME: 1, PREDICT: ConstVel, MAXITER: 15}
MATERIALS:
  - {MAT: 1, MAT_Struct_PlasticNlnLogNeoHooke: {YOUNG: 2.0e5, NUE: 0.3, DENS: 0, HARDENING_FUNC: 2}}
FUNCT1: [{SYMBOLIC_FUNCTION_OF_TIME: t}]
FUNCT2:
  - VARFUNCTION: >-
      451 + 4166.7 * epsp
      - 397.44 * (epsp - 0.006) * (epsp > 0.006)
      - 716.6 * (epsp - 0.019) * (epsp > 0.019)
      - 945.49 * (epsp - 0.038) * (epsp > 0.038)
      - 1267.6 * (epsp - 0.066) * (epsp > 0.066)
      - 649.7 * (epsp - 0.147) * (epsp > 0.147)
      - 81.802 * (epsp - 0.5) * (epsp > 0.5)
STRUCTURE GEOMETRY:
  FILE: data/round_bar.msh
  ELEMENT_BLOCKS: [{NAME: bar, SOLID: {HEX8: {MAT: 1, KINEM: nonlinear, TECH: fbar}}}]
DESIGN SURF DIRICH CONDITIONS:
  - {NODE_SET_NAME: x_plane, ONOFF: [1, 0, 0]}
  - {NODE_SET_NAME: y_plane, ONOFF: [0, 1, 0]}
  - {NODE_SET_NAME: bottom, ONOFF: [0, 0, 1]}
  - {NODE_SET_NAME: top, ONOFF: [1, 1, 1], VAL: [0, 0, 7], FUNCT: [0, 0, 1]}
PROBES:
  - STRUCTURE: {NAME: grip, NODE_SET_NAME: top, QUANTITIES: reactz}
IO/RUNTIME VTK OUTPUT: {INTERVAL_STEPS: 10}
