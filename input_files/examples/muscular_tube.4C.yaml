TITLE:
  - "A wave of activation runs along a tube of tissue, of which this is a quarter, and its circular muscle contracts."
  - "The units are millimetres, seconds and kilopascals."
STRUCTURAL DYNAMIC: {DYNAMICTYPE: Statics, MAXTIME: 8, TIMESTEP: 0.2}
MATERIALS:
  - {MAT: 1, MAT_ElastHyper: {MATIDS: [2, 3, 4, 5], DENS: 1.0e-6}}
  - {MAT: 2, ELAST_IsoNeoHooke: {MUE: 10}}
  - {MAT: 3, ELAST_VolSussmanBathe: {KAPPA: 300}}
  - {MAT: 4, ELAST_CoupAnisoExpoTwoCoup: {A4: 5, B4: 2, A6: 5, B6: 2, A8: 0, B8: 0, FIB_COMP: false, FIBER_FUNCT: 1}}
  - MAT: 5
    ELAST_AnisoActiveStress_Evolution:
      {SIGMA: 40, MAX_ACTIVATION: 3, MIN_ACTIVATION: -2, SOURCE_ACTIVATION: 3, FIBER_FUNCT: 2}
FUNCT1:  # two helices of collagen
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "-y"}
  - {COMPONENT: 1, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "x"}
  - {COMPONENT: 2, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "45"}
  - {COMPONENT: 3, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "-y"}
  - {COMPONENT: 4, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "x"}
  - {COMPONENT: 5, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "-45"}
FUNCT2:  # rings of muscle
  - {COMPONENT: 0, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "-y"}
  - {COMPONENT: 1, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "x"}
  - {COMPONENT: 2, SYMBOLIC_FUNCTION_OF_SPACE_TIME: "0"}
FUNCT3: [{SYMBOLIC_FUNCTION_OF_SPACE_TIME: "exp(-((z + 50 - 30 * t) / 35)^2)"}]
STRUCTURE GEOMETRY:
  FILE: data/pipe.inp
  ELEMENT_BLOCKS: [{NAME: tube, SOLID: {MAT: 1}}]
DESIGN SURF DIRICH CONDITIONS:
  - {NODE_SET_NAME: x, ONOFF: [1, 0, 0]}
  - {NODE_SET_NAME: y, ONOFF: [0, 1, 0]}
  - {NODE_SET_NAME: bottom, ONOFF: [0, 0, 1]}
  - {NODE_SET_NAME: top, ONOFF: [0, 0, 1]}
PROBES:
  - STRUCTURE: {NAME: middle, AT: [40, 0, 100], QUANTITIES: dispx}
PICTURES:
  - {NAME: wave, FIELD: displacement, VIEW: [-0.3, -1, 0.2], EVERY: 2}
