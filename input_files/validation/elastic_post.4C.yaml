TITLE: "A dam breaks onto an elastic post (Idelsohn and others 2008). See docs/validation.md."
PROBLEM TYPE: {PROBLEMTYPE: Particle_Structure_Interaction}
PASI DYNAMIC: {MAXTIME: 0.35, RESTARTEVERY: 0}
STRUCTURAL DYNAMIC: {PLANE_STRAIN: true}
BINNING STRATEGY: {DOMAINBOUNDINGBOX: [-0.02, -0.02, -0.01, 0.61, 0.7, 0.01]}
PARTICLE DYNAMIC:
  RESULTS_INTERVAL: 0.05
  GRAVITY_ACCELERATION: [0, -9.81, 0]
  PHASE_TO_DYNLOADBALFAC: {phase1: 1, boundaryphase: 1}
  PHASE_TO_MATERIAL_ID: {phase1: 1, boundaryphase: 2}
PARTICLE DYNAMIC/SPH:
  INITIALPARTICLESPACING: 0.002
MATERIALS:
  - {MAT: 1, MAT_ParticleSPHFluid: {INITDENSITY: 1000, DYNAMIC_VISCOSITY: 1.0e-3}}
  - {MAT: 2, MAT_ParticleSPHBoundary: {INITDENSITY: 1000}}
  - {MAT: 3, MAT_ElastHyper: {MATIDS: [4], DENS: 2500}}
  - {MAT: 4, ELAST_CoupNeoHooke: {YOUNG: 1.0e6, NUE: 0}}
STRUCTURE DOMAIN:
  bottom_corner_point: [0.286, 0, -0.005]
  top_corner_point: [0.298, 0.08, 0.005]
  subdivisions: [6, 40, 1]
  elements: {SOLID: {HEX8: {MAT: 3, KINEM: nonlinear}}}
DSURF-NODE TOPOLOGY:
  - SIDE structure y- DSURFACE 1
  - SIDE structure x- DSURFACE 2
  - SIDE structure x+ DSURFACE 2
  - SIDE structure y+ DSURFACE 2
DESIGN SURF DIRICH CONDITIONS: [{E: 1, ONOFF: [1, 1, 1]}]
DESIGN SURFACE PARTICLE WALL: [{E: 2, MAT: -1}]
DVOL-NODE TOPOLOGY: [VOLUME structure DVOL 1]
DESIGN VOL NEUMANN CONDITIONS: [{E: 1, ONOFF: [0, 1, 0], VAL: [0, -24525, 0]}]  # its weight
PARTICLE GEOMETRY:
  - BOX: {LOWER: [0, 0, 0], UPPER: [0.146, 0.292, 0], HYDROSTATIC: true}
  - TANK: {LOWER: [0, 0, 0], UPPER: [0.584, 0.68, 0], OPEN: [y+]}
PROBES:
  - STRUCTURE: {NAME: tip, AT: [0.286, 0.08, 0], QUANTITIES: [dispx, dispy], INTERVAL: 0.002}
PICTURES:
  - {NAME: pressure, FIELD: pressure, RANGE: [0, 3000], INTERVAL: 0.05}
