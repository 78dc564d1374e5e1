TITLE:
  - "Water rests for 20 s in a curved bowl from an STL file, around a block that stands on an edge."
  - "See docs/validation.md."
PROBLEM TYPE: {PROBLEMTYPE: Particle}
BINNING STRATEGY:
  DOMAINBOUNDINGBOX: [-0.7, -0.6, -0.6, 0.7, 0.6, 0.3]
PARTICLE DYNAMIC:
  MAXTIME: 20
  RESULTS_INTERVAL: 5
  RESULT_FIELDS: [pressure]
  RESTARTEVERY: 0
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  PHASE_TO_DYNLOADBALFAC: "phase1 1 boundaryphase 1"
  PHASE_TO_MATERIAL_ID: "phase1 1 boundaryphase 2"
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.0125
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1000}}
PARTICLE GEOMETRY:
  - BOX: {LOWER: [-0.5, -0.4, -0.4], UPPER: [0.5, 0.4, 0], WITHIN: bowl, HYDROSTATIC: true}
  - STL: {NAME: bowl, FILE: ../examples/data/bowl.stl, SCALE: 0.001, LINING: Outside,
          CUT: {BOX: {LOWER: [-1, -1, 0.1], UPPER: [1, 1, 1]}}}
  - BOX: {NAME: block, LINING: Inside, LOWER: [-0.075, -0.1, -0.075], UPPER: [0.075, 0.1, 0.075],
          ROTATE: {AXIS: [0, 1, 0], DEGREES: 45}, TRANSLATE: [0.22, 0, -0.28]}
PROBES:
  - LINE: {NAME: axis, FROM: [0, 0, -0.395], TO: [0, 0, -0.015], POINTS: 39, FIELDS: pressure, INTERVAL: 0.05}
  - TOTALS: {NAME: water, INTERVAL: 0.1}
