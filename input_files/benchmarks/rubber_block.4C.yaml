TITLE: "A neo-Hookean cube of 10.3 M unknowns, clamped at two ends and squeezed by 10 %. See docs/performance.md."
STRUCTURAL DYNAMIC: {DYNAMICTYPE: Statics, PREDICT: TangDis, LINEAR_TOLERANCE: 1.0e-3}
MATERIALS:
  - {MAT: 1, MAT_ElastHyper: {MATIDS: [2], DENS: 1000}}
  - {MAT: 2, ELAST_CoupNeoHooke: {YOUNG: 1.0e6, NUE: 0.3}}
STRUCTURE DOMAIN:
  bottom_corner_point: [0, 0, 0]
  top_corner_point: [1, 1, 1]
  subdivisions: [75, 75, 75]
  elements: {SOLID: {HEX27: {MAT: 1}}}
DESIGN SURF DIRICH CONDITIONS: [{NODE_SET_NAME: z-}, {NODE_SET_NAME: z+, VAL: [0, 0, -0.1]}]
PROBES:
  - STRUCTURE: {NAME: top, NODE_SET_NAME: z+, QUANTITIES: reactz}
IO/RUNTIME VTK OUTPUT/STRUCTURE: {OUTPUT_STRUCTURE: false}
