TITLE: "A wave from a broken dam bends a rubber plate and runs around it."
PROBLEM TYPE: {PROBLEMTYPE: Particle_Structure_Interaction}
PASI DYNAMIC: {MAXTIME: 0.8}
BINNING STRATEGY: {DOMAINBOUNDINGBOX: [-0.05, -0.2, -0.05, 0.85, 0.2, 0.5]}
PARTICLE DYNAMIC:
  RESULTS_INTERVAL: 0.04
  GRAVITY_ACCELERATION: [0, 0, -9.81]
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, boundaryphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, boundaryphase: 2}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.01
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1000}}
  - {MAT: 3, MAT_ElastHyper: {MATIDS: [4], DENS: 1200}}
  - {MAT: 4, ELAST_CoupNeoHooke: {YOUNG: 1.5e5, NUE: 0.4}}
STRUCTURE DOMAIN:
  bottom_corner_point: [0.5, -0.07, 0]
  top_corner_point: [0.53, 0.07, 0.14]
  subdivisions: [3, 10, 14]
  elements: {SOLID: {HEX8: {MAT: 3, KINEM: nonlinear, TECH: fbar}}}
DSURF-NODE TOPOLOGY:
  - SIDE structure z- DSURFACE 1
  - SIDE structure x- DSURFACE 2
  - SIDE structure x+ DSURFACE 2
  - SIDE structure y- DSURFACE 2
  - SIDE structure y+ DSURFACE 2
  - SIDE structure z+ DSURFACE 2
DESIGN SURF DIRICH CONDITIONS: [{E: 1, ONOFF: [1, 1, 1]}]
DESIGN SURFACE PARTICLE WALL: [{E: 2, MAT: -1}]
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, -0.15, 0], UPPER: [0.25, 0.15, 0.25], HYDROSTATIC: true}
  - TANK: {LOWER: [0, -0.15, 0], UPPER: [0.8, 0.15, 0.4], OPEN: [z+]}
PROBES:
  - STRUCTURE: {NAME: top, AT: [0.5, 0, 0.14], QUANTITIES: [dispx, dispz], INTERVAL: 0.005}
  - STRUCTURE: {NAME: foot, SURFACE: 1, QUANTITIES: reactx, INTERVAL: 0.005}
  - FORCE: {NAME: plate, PART: DSURFACE2, INTERVAL: 0.005}
PICTURES:
  - {NAME: speed, FIELD: speed, RANGE: [0, 2.5], INTERVAL: 0.04}
